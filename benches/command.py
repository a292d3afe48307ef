"""What the scripts in this folder share: the command's JSON, exported agents, and rows of Markdown."""

from __future__ import annotations

import importlib.util
import json
import subprocess
from pathlib import Path
from typing import Any


class Hampton:
    def __init__(self, binary: str) -> None:
        self.binary = Path(binary).resolve()

    def __call__(self, *words: object, folder: str = ".") -> Any:
        command = [str(self.binary), *map(str, words), "--json"]
        return json.loads(subprocess.run(command, cwd=folder, check=True, capture_output=True).stdout)


def load(path: Path) -> Any:
    """The module in a Python file."""
    spec = importlib.util.spec_from_file_location(path.stem, path)
    assert spec and spec.loader, f"{path} is not a Python file"
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)
