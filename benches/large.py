"""The tables of results.py about the speed of routes, and of runs on large levels."""

from __future__ import annotations

import os
import subprocess
import tempfile
from pathlib import Path

from command import ROOT, Hampton, Rows, spread
from quality import Quality

SIDES = (128, 400, 1280)
RIVALS = {"fog-astar": "`fog-astar --view 5`", "replanning": "Replanning with the `pathfinding` crate"}


def route_speed(quality: Quality) -> Rows:
    def timed(*maps: object) -> dict[str, list[str]]:
        command = ["cargo", "run", "-qr", "--example=replanning", "--", *map(str, maps)]
        one_core = os.environ | {"RAYON_NUM_THREADS": "1"}
        lines = subprocess.run(command, cwd=ROOT, env=one_core, check=True, stdout=subprocess.PIPE, text=True).stdout
        return {name: figures for name, *figures in map(str.split, lines.splitlines())}

    def cells(found: dict[str, list[str]], name: str) -> tuple[str, ...]:
        micros, ours = int(found[name][0]), int(found["navigator"][0])
        return f"{micros:,} µs", f"{micros / ours:.1f}", found[name][1]

    sets = timed(), timed(*(word for word in quality.dragon_age if str(word).endswith(".scen")))
    yield "Walker", "40×40: a walk", "Ratio", "Efficiency", "Dragon Age: a walk", "Ratio", "Efficiency"
    for name, label in ({"navigator": "**`navigator`**"} | RIVALS).items():
        yield label, *(cell for found in sets for cell in cells(found, name))


def short_runs(quality: Quality) -> Rows:
    runs = [
        quality.hampton.evolve(quality.runs / f"short-{seed}", "--time=20s", "--seed", seed) for seed in range(1, 6)
    ]
    results = quality.results(*runs, "--cases=3000", "--against=none")
    yield "Run", "Efficiency"
    yield "`hampton evolve --time 20s`", spread([result["efficiency"] for result in results])


def levels(hampton: Hampton) -> Rows:
    def usage(side: int, senses: str) -> str:
        with tempfile.TemporaryDirectory() as desk:
            hampton("map", "generate", "dungeon", "--size", side, "--seed=5", "-o", "level.txt", folder=desk)
            evolve = [hampton.binary, "evolve", "level.txt", "--generations=10", "--senses", senses]
            timed = ["time", "--format=%e %M", "--output=usage", *map(str, evolve)]
            subprocess.run(timed, cwd=desk, check=True, capture_output=True)
            seconds, kilobytes = map(float, Path(desk, "usage").read_text().split())
        return f"{seconds:.0f} s, {kilobytes / 1024:,.0f} MB"

    yield "Side", *(f"{side:,}" for side in SIDES)
    for senses in ("navigator", "ranger"):
        yield f"`{senses}`", *(usage(side, senses) for side in SIDES)
