"""What the scripts in this folder share: the command's JSON, and rows of Markdown."""

from __future__ import annotations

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


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)
