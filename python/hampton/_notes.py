"""What the package tells the user as it works: notes and progress."""

from __future__ import annotations

import inspect
import sys
import time
import warnings


class Note(UserWarning):
    """Something was passed over or assumed."""


def warn(text: str) -> None:
    """Issue a note, at the line of the user's code that called the package."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(text, Note, stacklevel=level)


class Progress:
    """A line on standard error that rewrites itself. In a log, it is a new line now and then."""

    def __init__(self, is_wanted: bool) -> None:
        self.is_wanted = is_wanted and sys.stderr is not None
        self.is_live = self.is_wanted and (sys.stderr.isatty() or "ipykernel" in sys.modules)
        self.due = time.monotonic() + (0.5 if self.is_live else 2)
        self.width = 0

    def show(self, text: str) -> None:
        if self.is_wanted and time.monotonic() >= self.due:
            self.due = time.monotonic() + (0.2 if self.is_live else 10)
            self.width = max(self.width, len(text))
            sys.stderr.write(f"\r{text:{self.width}}" if self.is_live else f"{text}\n")
            sys.stderr.flush()

    def __enter__(self) -> Progress:
        return self

    def __exit__(self, *exception: object) -> None:
        if self.is_live and self.width:
            sys.stderr.write(f"\r{'':{self.width}}\r")
            sys.stderr.flush()
