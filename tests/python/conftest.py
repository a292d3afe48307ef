import os
import signal
import threading

import pytest


@pytest.fixture
def press_ctrl_c():
    """A function that presses it after some seconds."""
    # A job that is started in the background ignores the signal.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    return lambda seconds: threading.Timer(seconds, os.kill, (os.getpid(), signal.SIGINT)).start()
