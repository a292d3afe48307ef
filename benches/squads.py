"""The tables of results.py about crowds. No tree trains on the battlefields of seeds below 100."""

from __future__ import annotations

import math
import subprocess
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from command import ROOT, Hampton, Rows, load
from quality import label

Cell = tuple[int, int]
POGEMA = ROOT / "target/pogema/bin/python"
CROWDS = (8, 32, 64)
# From the raw results of Skrynnik and others, "POGEMA: A Benchmark Platform for Cooperative Multi-Agent Pathfinding".
PUBLISHED = {
    "LaCAM": (1.00, 1.00, 1.00, 1.00, 1.00, 0.99),
    "SCRIMP": (1.00, 0.99, 0.92, 1.00, 0.92, 0.68),
    "DCC": (1.00, 0.99, 0.81, 0.99, 0.89, 0.54),
    "MAMBA": (0.92, 0.44, 0.19, 0.91, 0.41, 0.15),
    "QPLEX": (0.67, 0.46, 0.29, 0.78, 0.47, 0.24),
}


def look_up(module: Any, cells: dict[Cell, str], taken: set[Cell]) -> Callable[[int, int], int]:
    codes = {".": 0, "1": 1, "f": module.FOREST, "~": module.WATER, "V": module.ENEMY, "X": module.WALL}
    return lambda x, y: int(module.OCCUPIED if (x, y) in taken else codes[cells.get((x, y), "X")])


def gathered(source: Path, shares: bool) -> Any:
    module = load(source)

    def move(agent: Any, goal: Cell) -> Cell:
        agent.gather_at(*goal)
        return agent.x, agent.y

    def make(cells: dict[Cell, str], taken: set[Cell], starts: list[Cell], goal: Cell) -> list[Callable[[], Cell]]:
        squad = [module.Agent(look_up(module, cells, taken), *start, *goal) for start in starts]
        for agent in squad if shares else []:
            agent.share_memory(squad[0])
        return [partial(move, agent, goal) for agent in squad]

    return import_module("rally").play(make)


def evolved(hampton: Hampton, runs: Path) -> Path:
    """The exported file of a squad that has evolved on 20 battlefields."""
    fields = runs / "battlefields-training"
    import_module("battlefield").write(fields, 100, 20, 40)
    flags = ("--words", fields / "battlefield.words", "--movement=octile", "--task=rally", "--crowd=20", "--time=120s")
    hampton.exported(hampton.evolve(runs / "rally", fields, *flags), runs / "squad.py")
    return runs / "squad.py"


def rally(hampton: Hampton, runs: Path) -> Rows:
    squad, plain, game = evolved(hampton, runs), runs / "plain.tree", import_module("rally")
    follower = "(isRouteAheadA (isRouteAheadLeftA turnRight moveAheadLeft) moveForward)"
    plain.write_text(f"(movement octile) {import_module('battlefield').WORDS} {follower}")
    hampton.exported(plain, plain.with_suffix(".py"))
    yield "Squad", "Gather", "Enter a camp", "Still move"
    with ProcessPoolExecutor() as pool:
        games = {
            "**Evolved**, with one memory": pool.submit(gathered, squad, True),
            "**Evolved**, each with its own": pool.submit(gathered, squad, False),
            "The plain route, with one memory": pool.submit(gathered, plain.with_suffix(".py"), True),
            "A flow field that knows the map": pool.submit(game.play, game.flow_field),
        }
        for name, shares in games.items():
            yield name, *(f"{share:.1%}" for share in shares.result())


def again(hampton: Hampton, runs: Path) -> Rows:
    """Each order has a new memory, and five new units walk it in turn."""
    module, fields, prices = load(evolved(hampton, runs)), import_module("battlefield"), import_module("rally").PRICES
    orders = [
        (cells, *order) for n in range(4) for cells in [fields.battlefield(n)] for order in fields.orders(cells, n, 10)
    ]
    totals = [0.0] * 5
    for cells, start, goal in orders:
        squad = [module.Agent(look_up(module, cells, set()), *start, *goal) for _ in totals]
        for number, agent in enumerate(squad):
            agent.share_memory(squad[0])
            while (was := (agent.x, agent.y)) != goal:
                agent.move_toward(*goal)
                totals[number] += math.dist(was, (agent.x, agent.y)) * prices[cells[agent.x, agent.y]]
    yield "Time", "First", "Second", "Third", "Fourth", "Fifth"
    yield "Mean cost", *(f"{total / len(orders):.0f}" for total in totals)


def pogema(hampton: Hampton, runs: Path, trial: Path, maps: Path) -> Rows:
    """An exported agent is slow in Python, so it plays only one size of crowd in POGEMA itself."""
    hampton.exported("navigator-crowd", runs / "crowd.py")
    columns = [(maps / name, agents) for name in ("random.yaml", "mazes.yaml") for agents in CROWDS]

    def run(script: Path, *words: object) -> bytes:
        return subprocess.run([POGEMA, script, *map(str, words)], check=True, capture_output=True).stdout

    def simulated(file: Path, agents: int) -> Any:
        run(ROOT / "benches/pogema_scenario.py", file, agents, runs / "pogema.scen")
        flags = ("--task=mapf", "--crowd", agents, "--view=5", "--guard", "--maps", runs / "pogema.scen")
        return hampton("compare", "navigator-crowd", "hand-route", "ranger", *flags)["results"]

    def real(file: Path, agents: int) -> str:
        return f"{float(run(trial, runs / 'crowd.py', file, agents).split()[0]):.3f}" if agents == CROWDS[1] else ""

    yield "Agents", "Random: 8", 32, 64, "Mazes: 8", 32, 64
    for row in zip(*(simulated(*column) for column in columns), strict=True):
        yield label(row[0]), *(f"{it['arrived'] / it['cases']:.3f}" for it in row)
    with ThreadPoolExecutor() as pool:
        yield "**`navigator-crowd`**, exported, in POGEMA itself", *pool.map(real, *zip(*columns, strict=True))
    yield from ((name, *(f"{it:.2f}" for it in shares)) for name, shares in PUBLISHED.items())


def breeding(hampton: Hampton, runs: Path) -> Rows:
    report = hampton("experiment", "run", ROOT / "experiments/crowds.toml", "--out", runs / "crowds")
    seeds = sorted({run["seed"] for run in report["runs"]})
    yield "Bred", *(f"Seed {seed}" for seed in seeds)
    for name in (variant["name"] for variant in report["variants"]):
        yield name, *(f"{run['arrival']:.1%}" for run in report["runs"] if run["variant"] == name)
