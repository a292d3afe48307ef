"""Measures every table of docs/results.md, and writes it into that page. It takes over an hour on two cores.

    pip install . deap ribs stable-baselines3 tcod
    npm install --prefix benches
    python benches/results.py runs --levels movingai --deap deap-1.4.4 --pogema pogema --maze test_maze.txt

The champions' table also draws the README's chart.

Run it on an idle machine. Evolutions are kept in the folder that is named first, and are not made again. `--only` names
the tables to make. The tables of speed need GNU `time`. POGEMA must be in target/pogema, where .ci/run puts it.
"""

from __future__ import annotations

import argparse
import re
import subprocess
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

import characters
import hunters
import large
import methods
import monsters
import navigators
import speed
import squads
import tasks
from command import DUNGEONS, ROOT, Hampton, Rows
from quality import Quality

GAMES = ROOT / "benches/games"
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
    parser.add_argument("--maze", type=Path, required=True, help="test_maze.txt, from Aluminus/GAMazeSolverIoT")
    parser.add_argument("--deap", type=Path, required=True, help="the folder of DEAP's source")
    parser.add_argument("--pogema", type=Path, required=True, help="the folder of its random.yaml and mazes.yaml")
    parser.add_argument("--neural-python", default=sys.executable, help="a Python that has stable-baselines3")
    parser.add_argument("--hampton", default=ROOT / "target/release/hampton", help="the release binary")
    parser.add_argument("--only", nargs="+", metavar="TABLE", help="the names in the page's comments")
    options = parser.parse_args()
    sys.path.append(str(GAMES))
    hampton, runs = Hampton(options.hampton), options.runs.resolve()
    subprocess.run([sys.executable, DUNGEONS, runs / "bsp", "--bare"], check=True)
    quality = Quality(hampton, runs, options.levels)
    tables: dict[str, Callable[[], Rows]] = {
        "champions": quality.champions,
        "levels": quality.real_levels,
        "evolution": quality.evolution,
        "battlefields": lambda: navigators.battlefields(quality, import_module("battlefield")),
        "routes": lambda: navigators.controls(quality),
        "eight-ways": quality.eight_ways,
        "guard": quality.guard,
        "techniques": quality.techniques,
        "hunters": lambda: hunters.table(hampton, runs, import_module("arena")),
        "flee": lambda: tasks.roamers(hampton, runs, "flee"),
        "explore": lambda: tasks.roamers(hampton, runs, "explore"),
        "ant": lambda: tasks.ants(hampton, runs, options.deap / "examples/gp/ant.py"),
        "trails": lambda: tasks.trails(hampton, runs),
        "rally": lambda: squads.rally(hampton, runs),
        "again": lambda: squads.again(hampton, runs),
        "pogema": lambda: squads.pogema(hampton, runs, GAMES / "pogema_trial.py", options.pogema),
        "breeding": lambda: squads.breeding(hampton, runs),
        "cast": lambda: characters.levels(hampton, runs, import_module("arena")),
        "archives": characters.archives,
        "neural": lambda: characters.neural(options.neural_python),
        "monsters": lambda: monsters.table(hampton, min((runs / "bsp").iterdir())),
        "route-speed": lambda: large.route_speed(quality),
        "short": lambda: large.short_runs(quality),
        "large": lambda: large.levels(hampton),
        "speed": lambda: speed.table(hampton),
        "methods": lambda: methods.table(hampton, options.maze),
    }
    for name in options.only or tables:
        publish(name, tables[name]())


if __name__ == "__main__":
    main()
