"""The tables of results.py about archives, levels of difficulty, and a neural policy."""

from __future__ import annotations

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from command import ROOT, Hampton, Rows
from hunters import TRAINING_SEEDS, exported

NEURAL_SECONDS = 120


def levels(hampton: Hampton, runs: Path, game: Any) -> Rows:
    maps, picks = runs / "arena", runs / "cast-levels"
    maps.mkdir(parents=True, exist_ok=True)
    for seed in TRAINING_SEEDS:
        (maps / f"{seed}.txt").write_text(game.text(game.dungeon(seed)))
    flags = ("--task=chase", "--movement=king", "--max-moves", game.TURNS, "--recipe=map-elites", "--time=60s")
    run = hampton.evolve(runs / "cast", maps, *flags)
    shutil.rmtree(picks, ignore_errors=True)
    yield "Hunter", "Catches, as `pick` reports", "Reversals", "Catches in the game"
    for pick in hampton("pick", run, "--levels=3", "--out", picks)["picks"]:
        caught = game.play(exported(hampton, pick["file"], picks / "hunter.py"))
        figures = pick["figures"]
        yield f"**`{pick['name']}`**", f"{figures['arrival']:.0%}", f"{figures['reversals']:.0%}", f"{caught:.0%}"
    shutil.copy(picks / "paths.svg", ROOT / "docs/pictures/levels.svg")


def printed(python: object, script: str, *words: object) -> str:
    return subprocess.run(
        list(map(str, [python, ROOT / script, *words])), check=True, capture_output=True, text=True
    ).stdout


def archives() -> Rows:
    yield "MAP-Elites", "QD score", "Coverage"
    for line in printed(sys.executable, "examples/pyribs_archive.py", 20).splitlines():
        name, figures = line.split(":")
        yield name, *re.findall(r"\d+\.\d+", figures)


def neural(python: Path) -> Rows:
    found = json.loads(printed(python, "benches/neural_policy.py", NEURAL_SECONDS))
    yield "Walker", "Arrives", "Efficiency"
    for name, cases, arrived, efficiency in found["rows"]:
        label = f"PPO, after {found['steps'] / 1e6:.1f} million steps" if name == "network" else f"**`{name}`**"
        yield label, f"{arrived / cases:.1%}", f"{efficiency:.3f}"
