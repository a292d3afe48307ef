"""The table of results.py that sets 10,000 exported trees beside the A* and Dijkstra maps of libtcod and rot.js.

Moves are a king's, and monsters do not block each other. One that reaches its goal takes the next from a list that
every method shares. Each row has a process of its own. `monsters.mjs` does the same in JavaScript.
"""

from __future__ import annotations

import json
import random
import resource
import subprocess
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import numpy as np
import tcod.path
from command import ROOT, Hampton, Rows, load

MONSTERS = 10_000
# The turns of each method, and the monsters that it is timed on. One that does the same work in every turn needs
# only one turn, and the slowest has its figures multiplied up.
SAMPLES = {
    "**An exported tree**": (100, MONSTERS),
    "**An exported navigator**": (100, 250),
    r"A\*, once for each goal": (100, MONSTERS),
    r"A\* in every turn, as for a goal that moves": (1, MONSTERS),
    "A Dijkstra map for each goal": (100, MONSTERS),
}
PROGRAMS = {"hound": ROOT / "examples/roguelike/hound.json", "navigator": "navigator-king"}
STEPS = [(dx, dy) for dx in (0, 1, -1) for dy in (0, 1, -1) if dx or dy]

Cell = tuple[int, int]
# Given its own cell and its goal, a monster returns its next cell.
Monster = Callable[[Cell, Cell], Cell]


def species(method: str, rows: list[str], folder: Path) -> Callable[[Cell], Monster]:
    costs = np.array([[symbol == "." for symbol in line] for line in rows], dtype=np.int8).T.copy()
    astar = tcod.path.AStar(costs, diagonal=1)
    exported = load(folder / ("navigator.py" if "navigator" in method else "hound.py"))
    cells = {(x, y): 0 for y, line in enumerate(rows) for x, symbol in enumerate(line) if symbol == "."}

    def cell_at(x: int, y: int) -> Any:
        return cells.get((x, y), exported.WALL)

    def tree(start: Cell) -> Monster:
        agent = exported.Agent(cell_at, *start, *start)

        def move(_: Cell, goal: Cell) -> Cell:
            agent.move_toward(*goal)
            return agent.x, agent.y

        return move

    def planner(_: Cell) -> Monster:
        path: list[Cell] = []

        def move(at: Cell, goal: Cell) -> Cell:
            if not path:
                path.extend(reversed(astar.get_path(*at, *goal)))
            return path.pop()

        return move

    def replanner(_: Cell) -> Monster:
        return lambda at, goal: astar.get_path(*at, *goal)[0]

    def climber(_: Cell) -> Monster:
        distances = tcod.path.maxarray(costs.shape, dtype=np.int16)

        def move(at: Cell, goal: Cell) -> Cell:
            if distances[goal] != 0:
                distances.fill(np.iinfo(np.int16).max)
                distances[goal] = 0
                tcod.path.dijkstra2d(distances, costs, 1, 1, out=distances)
            return min(((at[0] + dx, at[1] + dy) for dx, dy in STEPS), key=distances.item)

        return move

    return dict(zip(SAMPLES, (tree, tree, planner, replanner, climber), strict=True))[method]


def play(method: str, folder: Path) -> list[float]:
    """The seconds, the bytes and the journeys of all the monsters."""
    scene = json.loads((folder / "scene.json").read_text())
    places: list[Cell] = [(x, y) for x, y in scene["places"]]
    spawn, journeys = species(method, scene["rows"], folder), 0
    turns, count = SAMPLES[method]
    cells, goals = places[:count], list(range(1, count + 1))
    kilobytes, began = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.perf_counter()
    monsters = [spawn(cell) for cell in cells]
    for _ in range(turns):
        for number, monster in enumerate(monsters):
            cells[number] = monster(cells[number], places[goals[number]])
            if cells[number] == places[goals[number]]:
                goals[number] += 1
                journeys += 1
    seconds = time.perf_counter() - began
    return [seconds, 1024 * (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - kilobytes), journeys]


def table(hampton: Hampton, level: Path) -> Rows:
    """The level is a text map of . and #, with walls all round and no closed room."""
    rows, chance = level.read_text().split(), random.Random(1)
    floor = [(x, y) for y, line in enumerate(rows) for x, symbol in enumerate(line) if symbol == "."]
    places = [chance.choice(floor)]
    while len(places) < MONSTERS + 200:
        places += {chance.choice(floor)} - {places[-1]}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "scene.json").write_text(json.dumps({"rows": rows, "places": places}))
        for stem, program in PROGRAMS.items():
            for extension, language in (("py", "python"), ("mjs", "javascript")):
                hampton("export", program, "--to", language, "-o", folder / f"{stem}.{extension}")
        yield (
            "Method",
            "JavaScript: a turn",
            "Memory",
            "Python: a turn",
            "Memory",
            "Goals that each reaches in 100 turns",
        )
        for number, (method, (turns, count)) in enumerate(SAMPLES.items()):
            script = Path(__file__).with_suffix(".mjs")
            node = ["node", "--expose-gc", "--max-old-space-size=8000", str(script), name]
            both = [json.loads(subprocess.check_output([*node, *map(str, (number, turns, count))]))]
            # A spawned process would start with this one's peak memory as its own.
            with ProcessPoolExecutor(1, get_context("forkserver")) as pool:
                both.append(pool.submit(play, method, folder).result())
            both = [[figure * MONSTERS / count for figure in figures] for figures in both]
            costs = ((f"{1000 * seconds / turns:,.0f} ms", f"{memory / 1e6:,.0f} MB") for seconds, memory, _ in both)
            yield (
                method,
                *(cost for pair in costs for cost in pair),
                f"{both[1][2] / MONSTERS:.2f}" if turns > 1 else "",
            )
