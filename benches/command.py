"""What the scripts in this folder share: the command's JSON, exported agents, and rows of Markdown."""

from __future__ import annotations

import importlib.util
import json
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
DUNGEONS = ROOT / "examples/roguelike/dungeon.py"

# The rows of a table, its heading first.
Rows = Iterator[Sequence[object]]


class Hampton:
    def __init__(self, binary: str) -> None:
        self.binary = Path(binary).resolve()

    def __call__(self, *words: object, folder: str = ".") -> Any:
        command = [str(self.binary), *map(str, words), "--json"]
        return json.loads(subprocess.run(command, cwd=folder, check=True, capture_output=True).stdout)

    def evolve(self, out: Path, *flags: object) -> Path:
        """A run that is in the folder already is not made again."""
        if not (out / "best.json").exists():
            self("evolve", *flags, "--out", out, "--resume")
        return out

    def exported(self, program: Path | str, source: Path) -> Any:
        """A program as a Python module, with the guard."""
        subprocess.run([self.binary, "export", program, "-o", source], check=True, capture_output=True)
        return load(source)


def load(path: Path) -> Any:
    """The module in a Python file."""
    spec = importlib.util.spec_from_file_location(path.stem, path)
    assert spec and spec.loader, f"{path} is not a Python file"
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def spread(figures: list[float]) -> str:
    return f"{median(figures):.3f} ({min(figures):.3f} to {max(figures):.3f})"


def ratio(job: str, ours: float, name: str, other: float, form: str, is_time: bool = True) -> Sequence[object]:
    """A row of the speed table. Its ratio is that of the two figures as they are printed."""
    texts = [form.format(figure) for figure in (ours, other)]
    mine, theirs = (float(text.split()[0].replace(",", "")) for text in texts)
    gain = theirs / mine if is_time else mine / theirs
    return job, texts[0], f"{name}: {texts[1]}", f"{gain:.2f}" if gain < 1 else f"{gain:.1f}"
