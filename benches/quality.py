"""The tables of docs/results.md that need evolutions. Run it on an idle machine.

    python benches/quality.py target/release/hampton runs presets
    python benches/quality.py target/release/hampton runs ranger arena.map.scen den312d.map.scen
    python benches/quality.py target/release/hampton runs presets --movement octile
    python benches/quality.py target/release/hampton runs levels den312d.map.scen room-64-64-8-random-1.scen

Runs are kept in the folder, and those that are there are not made again.
"""

from __future__ import annotations

import argparse
import subprocess
import sys
from pathlib import Path
from typing import Any

from command import Hampton, row

# Each preset's time, and the hand-written algorithms with about its memory.
PRESETS = {"tracker": ("60s", "least-visited,tremaux"), "scout": ("60s", "bug"), "hampton": ("180s", "lrta")}
DUNGEONS = Path(__file__).parents[1] / "examples" / "roguelike" / "dungeon.py"
LEVEL_RIVALS = "least-visited,tremaux,bug,rta,weighted-lrta"
DIAGONAL_PRESETS = {"tracker": ("120s", LEVEL_RIVALS)}


def evolve(hampton: Hampton, out: Path, *flags: object) -> Path:
    if not (out / "best.json").exists():
        hampton("evolve", *flags, "--out", out)
    return out


def figures(comparison: Any) -> list[str]:
    """The champion's arrivals and efficiency, and its paired lead over each rival."""
    result = comparison["results"][0]
    leads = (
        f"{lead['mean']:+.3f} ±{lead['interval'][1] - lead['mean']:.3f} {lead['baseline']}"
        for lead in comparison["differences"]
        if lead["name"] == result["name"]
    )
    return [f"{result['arrived'] / result['cases']:.1%}", f"{result['efficiency']:.3f}", *leads]


def presets(hampton: Hampton, runs: Path, movement: str) -> None:
    for senses, (time, rivals) in (PRESETS if movement == "four" else DIAGONAL_PRESETS).items():
        for seed in range(1, 6):
            flags = ("--senses", senses, "--movement", movement, "--time", time, "--seed", seed)
            run = evolve(hampton, runs / f"{senses}-{movement}-{seed}", *flags)
            row(run.name, *figures(hampton("compare", run, "--cases", 3000, "--against", rivals)))


def ranger(hampton: Hampton, runs: Path, scenarios: list[Path]) -> None:
    """Trains on generated maps, and tests on new ones, on the scenarios and on libtcod's dungeons."""
    subprocess.run([sys.executable, DUNGEONS, runs / "bsp", "--bare"], check=True)
    tests = {
        "generated": ("--cases", 3000, "--against", f"fog-astar,{LEVEL_RIVALS}"),
        "scenarios": ("--maps", *scenarios, "--against", "fog-astar,bug"),
        "bsp": ("scout", "--maps", runs / "bsp", "--cases", 10, "--against", "fog-astar"),
    }
    for seed in range(1, 6):
        run = evolve(hampton, runs / f"ranger-{seed}", "--time", "120s", "--seed", seed)
        for name, flags in tests.items():
            row(run.name, name, *figures(hampton("compare", run, *flags)))


def levels(hampton: Hampton, runs: Path, scenarios: list[Path], movement: str) -> None:
    """Trains on each scenario's bare map, and tests on the scenario."""
    for scenario in scenarios:
        level = scenario.with_name(Path(scenario.read_text().splitlines()[1].split()[1]).name)
        flags = ("--senses", "tracker", "--movement", movement, "--time", "60s")
        run = evolve(hampton, runs / f"{level.stem}-{movement}", level, *flags)
        row(run.name, *figures(hampton("compare", run, "--maps", scenario, "--against", LEVEL_RIVALS)))


def main() -> None:
    parser = argparse.ArgumentParser(description="The tables of docs/results.md.")
    parser.add_argument("hampton", type=Hampton, help="the release binary")
    parser.add_argument("runs", type=Path, help="the folder for the runs")
    parser.add_argument("table", choices=("presets", "ranger", "levels"))
    parser.add_argument(
        "scenarios", type=Path, nargs="*", help="for ranger and levels: .scen files, each beside its map"
    )
    parser.add_argument("--movement", choices=("four", "octile", "king"), default="four")
    options = parser.parse_args()
    if options.table == "presets":
        presets(options.hampton, options.runs, options.movement)
    elif options.table == "ranger":
        ranger(options.hampton, options.runs, options.scenarios)
    else:
        levels(options.hampton, options.runs, options.scenarios, options.movement)


if __name__ == "__main__":
    main()
