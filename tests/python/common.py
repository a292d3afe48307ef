"""The `hampton` command, which must be on the path."""

import subprocess


def command(*words):
    return subprocess.run(["hampton", *map(str, words)], capture_output=True, text=True)
