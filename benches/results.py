"""Measures every table of docs/results.md, and writes it into that page. It takes over an hour on two cores.

    pip install . deap tcod
    npm install --prefix benches
    python benches/results.py runs --levels movingai --game arena.py --battlefields battlefield.py

The champions' table also draws the README's chart.

Run it on an idle machine. Evolutions are kept in the folder that is named first, and are not made again. `--only` names
the tables to make. The speed table needs GNU `time`, `qemu-aarch64`, `aarch64-linux-gnu-gcc`, and a Rust with the
target aarch64-unknown-linux-gnu.
"""

from __future__ import annotations

import argparse
import re
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import hunters
import monsters
import navigators
import speed
from command import DUNGEONS, ROOT, Hampton, Rows, load
from quality import Quality

PAGE = ROOT / "docs/results.md"


def publish(name: str, rows: Rows) -> None:
    """Replaces the table below the page's comment that has its name."""
    heading, *body = (f"| {' | '.join(map(str, row))} |\n" for row in rows)
    table = "".join([heading, f"|---|{'--:|' * (heading.count(' | '))}\n", *body])
    print(table, flush=True)
    place = rf"(<!-- {name} -->\n\n)(\|.*\n)*\n?"
    page, found = re.subn(place, lambda mark: f"{mark[1]}{table}\n", PAGE.read_text("utf-8"))
    assert found == 1, f"{PAGE} has no place for the table {name}"
    PAGE.write_text(page, "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description="The tables of docs/results.md.")
    parser.add_argument("runs", type=Path, help="the folder for the evolutions")
    parser.add_argument("--levels", type=Path, required=True, help="a folder with the Moving AI maps and scenarios")
    parser.add_argument("--game", type=Path, required=True, help="the hunters' game; see hunters.py")
    parser.add_argument("--battlefields", type=Path, required=True, help="their maker; see navigators.py")
    parser.add_argument("--arm-rust", type=Path, help="the folder of a cargo and rustc that build for Arm")
    parser.add_argument("--hampton", default=ROOT / "target/release/hampton", help="the release binary")
    parser.add_argument("--only", nargs="+", metavar="TABLE", help="the names in the page's comments")
    options = parser.parse_args()
    hampton, runs = Hampton(options.hampton), options.runs.resolve()
    subprocess.run([sys.executable, DUNGEONS, runs / "bsp", "--bare"], check=True)
    quality = Quality(hampton, runs, options.levels)
    tables: dict[str, Callable[[], Rows]] = {
        "champions": quality.champions,
        "levels": quality.real_levels,
        "evolution": quality.evolution,
        "navigators": lambda: navigators.own_runs(quality),
        "battlefields": lambda: navigators.battlefields(quality, load(options.battlefields)),
        "routes": lambda: navigators.controls(quality),
        "runs": quality.own_runs,
        "own-levels": quality.own_levels,
        "eight-ways": quality.eight_ways,
        "guard": quality.guard,
        "techniques": quality.techniques,
        "hunters": lambda: hunters.table(hampton, runs, load(options.game)),
        "monsters": lambda: monsters.table(hampton, min((runs / "bsp").iterdir())),
        "speed": lambda: speed.table(hampton, options.arm_rust),
    }
    for name in options.only or tables:
        publish(name, tables[name]())


if __name__ == "__main__":
    main()
