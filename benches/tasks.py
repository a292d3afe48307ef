"""The tables of results.py about fleeing, exploring and the ant.

The games play seeds below 30 of `arena`'s dungeons. DEAP's ant is `examples/gp/ant.py` in DEAP's source, as it is.
"""

from __future__ import annotations

import contextlib
import csv
import json
import math
import random
import time
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path
from statistics import median
from typing import Any

from command import ROOT, Hampton, Rows, load
from speed import radiate_peer, run

Cell = tuple[int, int]
TRAINING_SEEDS = range(1000, 1300)
# The unevolved controls: the same search, with formulas that one would write first.
CONTROLS = {"flee": "(cost 1) (guess nearness)", "explore": "(cost 1) (guess (* 100 fresh))"}
FOLLOWER = "(isRouteAheadA (isRouteAheadLeftA turnRight moveAheadLeft) moveForward)"

ANT = ("--task=collect", "--wrap", "--max-actions=600")
TRAIL = (ROOT / "maps/ant/santa-fe.txt", "--legend=f=food")
PELLETS, POPULATION, GENERATIONS = 89, 300, 50


class SolvedError(Exception):
    """Stops DEAP's loop at its first solution."""


def roamer(module: Any) -> Callable[..., Callable[..., Cell]]:
    def make(floor: set[Cell], start: Cell, *_: Cell) -> Callable[..., Cell]:
        agent = module.Agent(lambda x, y: 0 if (x, y) in floor else module.WALL, *start, *start)

        def move(pursuer: Cell | None = None) -> Cell:
            agent.move_away(*pursuer) if pursuer else agent.explore()
            return agent.x, agent.y

        return move

    return make


def roamers(hampton: Hampton, runs: Path, task: str) -> Rows:
    arena, game, levels = import_module("arena"), import_module(task), runs / "arena"
    levels.mkdir(parents=True, exist_ok=True)
    for seed in TRAINING_SEEDS:
        (levels / f"{seed}.txt").write_text(arena.text(arena.dungeon(seed)))
    evolved = hampton.evolve(runs / task, levels, "--task", task, "--movement=king", "--time=120s")
    control = runs / f"{task}.tree"
    control.write_text(f"(movement king) (route A {CONTROLS[task]}) {FOLLOWER}")
    yield ("Monster", "Stays free") if task == "flee" else ("Sentry", "Floor seen")
    for name, program in {"**Evolved**": evolved, "The same search, with plain formulas": control}.items():
        yield name, f"{game.play(roamer(hampton.exported(program, program.with_suffix('.py')))):.0%}"
    for name, make in (game.MONSTERS if task == "flee" else game.GUARDS).items():
        yield name, f"{game.play(make):.0%}"


def effort(solved_at: list[int], runs: int) -> int:
    """Koza's computational effort: the fewest individuals that find a solution with a chance of 99%."""
    needed = (
        POPULATION * generation * math.ceil(math.log(0.01) / math.log(max(1 - rank / runs, 0.01)))
        for rank, generation in enumerate(sorted(solved_at), 1)
    )
    return min(needed)


def our_ants(hampton: Hampton, runs: Path, seeds: int) -> Iterator[tuple[int | None, float]]:
    """For each seed, the generation of its first solution, and the seconds of a whole command that stops there."""
    for seed in range(1, seeds + 1):
        flags = (*TRAIL, *ANT, "--senses=ant", "--seed", seed, "--threads=1", "--generations")
        with (hampton.evolve(runs / f"ant-{seed}", *flags, GENERATIONS) / "history.csv").open() as history:
            rows = csv.DictReader(history)
            solved = next((int(row["generation"]) for row in rows if float(row["training_best"]) == 1), None)
        began = time.perf_counter()
        hampton("evolve", *flags, solved or GENERATIONS, "--out", runs / f"ant-{seed}-{time.time_ns()}")
        yield solved, time.perf_counter() - began


def deaps_ants(example: Path, seeds: int) -> Iterator[tuple[int | None, float]]:
    """Whether DEAP's example finds one, with its own population of 300 and its 40 generations, and the seconds."""
    ant = load(example)
    with (example.parent / "ant/santafe_trail.txt").open() as trail:
        ant.ant.parse_matrix(trail)

    def evaluate(tree: object) -> object:
        if (eaten := ant.evalArtificialAnt(tree)) == (PELLETS,):
            raise SolvedError
        return eaten

    ant.toolbox.register("evaluate", evaluate)
    for seed in range(1, seeds + 1):
        random.seed(seed)
        began, population, solved = time.perf_counter(), ant.toolbox.population(n=POPULATION), True
        with contextlib.suppress(SolvedError):
            ant.algorithms.eaSimple(population, ant.toolbox, 0.5, 0.2, 40, verbose=False)
            solved = False
        yield solved, time.perf_counter() - began


def radiates_ants(seeds: int) -> Iterator[tuple[int | None, float]]:
    peer = radiate_peer()
    for seed in range(1, seeds + 1):
        found = json.loads(run(peer, "ant", TRAIL[0], seed))
        yield found["solved"], found["seconds"]


def ants(hampton: Hampton, runs: Path, example: Path) -> Rows:
    ours, theirs = list(our_ants(hampton, runs, 100)), list(deaps_ants(example, 10))
    yield "Search", "Runs that eat all 89", "Time for each solution", "Computational effort"
    for name, results in {
        "**`--senses ant`**": ours,
        "`radiate`": list(radiates_ants(100)),
        "DEAP's example": theirs,
    }.items():
        solved = [generation for generation, _ in results if generation]
        seconds = f"{sum(seconds for _, seconds in results) / len(solved):.2f} s" if solved else ""
        yield (
            name,
            f"{len(solved)} of {len(results)}",
            seconds,
            f"{effort(solved, len(ours)):,}" if results is ours else "",
        )
    yield "Plain GP (Langdon and Poli, 1998)", "", "", "189,000"
    yield "Christensen and Oppacher (2007)", "", "", "20,696"


def trails(hampton: Hampton, runs: Path) -> Rows:
    """How ants do on 600 generated trails."""
    fixed = [hampton.evolve(runs / f"ant-{seed}") for seed in range(1, 6)]
    varied = [hampton.evolve(runs / f"trails-{n}", *ANT, "--senses=ant", "--seed", n) for n in range(1, 6)]
    yield "Ant", "Food eaten"
    for name, programs in (
        ("`hand-koza`", [Path("hand-koza")]),
        ("**Evolved** on the Santa Fe trail", fixed),
        ("**Evolved** on other generated trails", varied),
    ):
        report = hampton("compare", *programs, *ANT, "--families=trail", "--size=32", "--against=none")
        yield name, f"{median(result['efficiency'] for result in report['results']):.0%}"
