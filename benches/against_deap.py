"""The rows of results.py that make one job in three ways, one after the other, each on one core.

All evolve trees of the `hampton` senses on generated maps. First the loop of `examples/deap_loop.py` runs with DEAP's
own kind of evaluator, as in its manual's artificial ant: a tree compiles to closures that act on a simulator. Then the
same loop makes as many generations on Hampton's evaluator, and last comes `hampton evolve`. The champions all walk the
same new maps.
"""

from __future__ import annotations

import math
import random
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

import hampton
import numpy as np
from command import Hampton, Rows, load, ratio
from deap import gp
from numpy.typing import NDArray

loop = load(Path(__file__).parents[1] / "examples/deap_loop.py")

WAYS = ((1, 0), (0, 1), (-1, 0), (0, -1))
PENALTIES = {".": 0, "S": 0, "G": 0, "~": 5, "V": 9} | {str(digit): digit for digit in range(10)}

Point = tuple[int, int]
Routine = Callable[[], None]


class Result(NamedTuple):
    champion: hampton.Program
    seconds: float
    walks: int


@dataclass
class Case:
    cells: dict[Point, str]
    start: Point
    goal: Point
    optimum: float


@cache
def case_of(level: hampton.Map) -> Case:
    rows = str(level).splitlines()
    cells = {(x, y): cell for y, row in enumerate(rows) for x, cell in enumerate(row) if cell != "X"}
    assert level.start and level.goal
    return Case(cells, level.start, level.goal, hampton.Program("turnLeft").walk(level).optimum)


class WalkEnded(Exception):
    """The agent arrived, died or ran out of moves."""


class Simulator:
    """One agent, which the compiled trees sense and steer."""

    def reset(self, case: Case) -> None:
        self.cells, self.goal = case.cells, case.goal
        self.x, self.y = case.start
        self.heading = self.cost = 0
        self.moves_left = 8 * len(case.cells)
        self.record = self.distance()
        # As in Hampton, a walk is stuck when the tree starts twice in one state with no new record in between.
        self.seen: set[tuple[int, int, int]] = set()

    def distance(self) -> int:
        return abs(self.goal[0] - self.x) + abs(self.goal[1] - self.y)

    def ahead(self, cells: int) -> str | None:
        dx, dy = WAYS[self.heading]
        return self.cells.get((self.x + cells * dx, self.y + cells * dy))

    def blocked(self, reach: int) -> bool:
        return any(self.ahead(cells) is None for cells in range(1, reach + 1))

    def water(self, reach: int) -> bool:
        for cells in range(1, reach + 1):
            cell = self.ahead(cells)
            if cell is None or cell == "~":
                return cell is not None
        return False

    def slope(self, sign: int) -> bool:
        cell = self.ahead(1)
        return cell is not None and sign * (PENALTIES[cell] - PENALTIES[self.cells[self.x, self.y]]) > 0

    def goalward(self, quarters: int) -> bool:
        dx, dy = WAYS[(self.heading + quarters) % 4]
        return (self.goal[0] - self.x) * dx + (self.goal[1] - self.y) * dy > 0

    def turn(self, quarters: int) -> None:
        self.heading = (self.heading + quarters) % 4

    def move(self) -> None:
        cell = self.ahead(1)
        if cell is None:
            raise WalkEnded
        self.x += WAYS[self.heading][0]
        self.y += WAYS[self.heading][1]
        self.cost += 1 + PENALTIES[cell]
        self.moves_left -= 1
        if (distance := self.distance()) < self.record:
            self.record = distance
            self.seen.clear()
        if (self.x, self.y) == self.goal or self.moves_left == 0:
            raise WalkEnded

    def error(self, routine: Routine, case: Case) -> float:
        self.reset(case)
        try:
            while (state := (self.x, self.y, self.heading)) not in self.seen:
                self.seen.add(state)
                routine()
        except WalkEnded:
            pass
        if (self.x, self.y) == case.goal:
            return min(math.log(self.cost / case.optimum), 5.9)
        return 6 + 2 * math.dist((self.x, self.y), case.goal) / math.dist(case.start, case.goal)


def primitives(agent: Simulator) -> Any:
    def ask(sense: Callable[[], bool], no: Routine, yes: Routine) -> Routine:
        return lambda: yes() if sense() else no()

    def both(first: Routine, second: Routine) -> Routine:
        def run() -> None:
            first()
            second()

        return run

    senses: dict[str, Callable[[], bool]] = {
        "isEnemyAhead": lambda: agent.ahead(1) == "V",
        "isSteeperAhead": partial(agent.slope, 1),
        "isLessSteepAhead": partial(agent.slope, -1),
    }
    senses |= {f"isBlockedAhead{reach}": partial(agent.blocked, reach) for reach in range(1, 6)}
    senses |= {f"isWaterAhead{reach}": partial(agent.water, reach) for reach in range(1, 4)}
    sides = ("Ahead", "Right", "Behind", "Left")
    senses |= {f"isGoal{side}": partial(agent.goalward, quarters) for quarters, side in enumerate(sides)}
    words = gp.PrimitiveSet("main", 0)
    for name, sense in senses.items():
        words.addPrimitive(partial(ask, sense), 2, name=name)
    words.addPrimitive(both, 2, name="doBoth")
    # The tree's text names a terminal, and compiling looks that name up.
    for name, action in (
        ("moveForward", agent.move),
        ("turnLeft", partial(agent.turn, 3)),
        ("turnRight", partial(agent.turn, 1)),
    ):
        words.addTerminal(partial(action), name=name)
    return words


def simulated(trees: list[Any], levels: list[hampton.Map]) -> NDArray[np.float64]:
    """The example's `errors`, from the simulator."""
    agent, cases = Simulator(), [case_of(level) for level in levels]
    words = primitives(agent)
    routines = (gp.compile(tree, words) for tree in trees)
    return np.array([[agent.error(routine, case) for case in cases] for routine in routines])


SEED, DEAP_SECONDS = 1, 120


def run_loop(evaluate: Any, maps: list[hampton.Map], seed: int, is_done: Callable[[float, int], bool]) -> Result:
    """`is_done` is asked with the seconds and the walks so far."""
    random.seed(seed)
    began, winners = time.monotonic(), []
    for winner in loop.generations(evaluate, maps[:600]):
        winners.append(winner)
        seconds, walks = time.monotonic() - began, len(winners) * loop.POPULATION * loop.CASES
        if is_done(seconds, walks):
            break
    champion = winners[-20:][loop.errors(winners[-20:], maps[600:]).mean(axis=1).argmin()]
    return Result(hampton.Program(loop.as_text(champion)), seconds, walks)


def run_command(command: Hampton, seed: int) -> Result:
    with tempfile.TemporaryDirectory() as folder:
        began = time.monotonic()
        run = command("evolve", "--senses=hampton", "--time=4s", "--threads=1", "--seed", seed, folder=folder)
        return Result(hampton.Program(run["program"]), time.monotonic() - began, run["evaluations"])


def rows(command: Hampton) -> Rows:
    # The simulator reads a map's text, where the two ends are plain ground, so both evaluators get that.
    maps = [hampton.Map(str(level)) for level in hampton.Map.generate(900, seed=1000)]
    # Reading them is no part of the time.
    for level in maps:
        case_of(level)

    deap = run_loop(simulated, maps, SEED, lambda seconds, _: seconds >= DEAP_SECONDS)
    ours = run_loop(partial(loop.errors, threads=1), maps, SEED, lambda _, walks: walks >= deap.walks)
    assert ours.champion == deap.champion, "the two loops found different champions"
    fast, slow = (round(run.walks / run.seconds, -1) for run in (ours, deap))
    yield ratio("Walks a second, in DEAP's own loop", fast, "DEAP's evaluator", slow, "{:,.0f}", is_time=False)
    mine, theirs = (
        f"{hampton.evaluate(run.champion, cases=3000).efficiency.mean():.3f} in {run.seconds:.0f} s"
        for run in (run_command(command, SEED), deap)
    )
    yield "A champion with the `hampton` senses, on one core", mine, f"DEAP: {theirs}", ""
