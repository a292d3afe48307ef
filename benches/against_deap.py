"""The same job on DEAP and on hampton, one after the other, each on one core.

    pip install deap
    python benches/against_deap.py target/release/hampton

Both evolve trees of the `hampton` senses on generated maps. DEAP is used the way its manual's
artificial ant uses it: a tree compiles to closures that act on a simulator. Half of its parents come
from epsilon-lexicase and half from tournaments. Both champions are judged by `hampton compare`.
"""

from __future__ import annotations

import argparse
import math
import operator
import random
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from command import Hampton
from deap import algorithms, base, creator, gp, tools

POPULATION = 500
CASES = 48
MAX_NODES = 100
WAYS = ((1, 0), (0, 1), (-1, 0), (0, -1))
PENALTIES = {".": 0, "S": 0, "G": 0, "~": 5, "V": 9} | {str(digit): digit for digit in range(10)}

Point = tuple[int, int]
Routine = Callable[[], None]


@dataclass
class Case:
    cells: dict[Point, str]
    start: Point
    goal: Point
    optimum: int


class WalkEnded(Exception):
    """The agent arrived, died or ran out of moves."""


class Simulator:
    """One agent, which the compiled trees sense and steer."""

    def reset(self, case: Case) -> None:
        self.cells, self.goal = case.cells, case.goal
        self.x, self.y = case.start
        self.heading = self.cost = 0
        self.moves_left = 8 * len(case.cells)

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
        if (self.x, self.y) == self.goal or self.moves_left == 0:
            raise WalkEnded

    def error(self, routine: Routine, case: Case) -> float:
        """Any arrival is better than any failure, and a failure is better the nearer it ends."""
        self.reset(case)
        seen = set()
        try:
            while (state := (self.x, self.y, self.heading)) not in seen:
                seen.add(state)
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


def flaws(tree: Any) -> int:
    """How many of a tree's doBoth nodes have no terminal child, and 1 more if it is too large."""
    is_flawed = (
        node.name == "doBoth" and tree[at + 1].arity > 0 and tree[tree.searchSubtree(at + 1).stop].arity > 0
        for at, node in enumerate(tree)
    )
    return sum(is_flawed) + (len(tree) > MAX_NODES)


def as_text(tree: Any) -> str:
    stack: list[str] = []
    for node in reversed(tree):
        stack.append(f"({node.name} {stack.pop()} {stack.pop()})" if node.arity else node.name)
    return stack[0]


def evolve_with_deap(training: list[Case], validation: list[Case], seconds: float) -> tuple[str, float]:
    """The champion, and the walks a second."""
    agent, toolbox = Simulator(), base.Toolbox()
    words = primitives(agent)
    creator.create("Errors", base.Fitness, weights=(-1.0,) * CASES)
    creator.create("Tree", gp.PrimitiveTree, fitness=creator.Errors)
    toolbox.register("mate", gp.cxOnePoint)
    toolbox.register("mutate", gp.mutUniform, expr=partial(gp.genGrow, min_=0, max_=3), pset=words)
    for name in ("mate", "mutate"):
        toolbox.decorate(name, gp.staticLimit(flaws, 0))

    def errors(tree: Any, cases: list[Case]) -> tuple[float, ...]:
        routine = gp.compile(tree, words)
        return tuple(agent.error(routine, case) for case in cases)

    population: list[Any] = []
    while len(population) < POPULATION:
        tree = creator.Tree(gp.genHalfAndHalf(words, 1, 5))
        population += [tree] * (flaws(tree) == 0)
    began, walks, winners = time.monotonic(), 0, []
    while time.monotonic() - began < seconds:
        cases = random.sample(training, CASES)
        for tree in population:
            tree.fitness.values = errors(tree, cases)
            tree.merit = -sum(tree.fitness.values)
        walks += POPULATION * CASES
        winners.append(max(population, key=operator.attrgetter("merit")))
        parents = tools.selEpsilonLexicase(population, POPULATION // 2, epsilon=0.25)
        parents += tools.selTournament(population, POPULATION // 2, tournsize=7, fit_attr="merit")
        random.shuffle(parents)
        population = [winners[-1], *algorithms.varAnd(parents, toolbox, cxpb=0.5, mutpb=0.4)[1:]]
    pace = walks / (time.monotonic() - began)
    return as_text(min(winners[-20:], key=lambda tree: sum(errors(tree, validation)))), pace


def main() -> None:
    parser = argparse.ArgumentParser(description="The same job on DEAP and on hampton.")
    parser.add_argument("hampton", type=Hampton, help="the release binary")
    parser.add_argument("--seconds", type=float, default=120, help="DEAP's time")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    random.seed(options.seed)

    with tempfile.TemporaryDirectory() as folder:

        def hampton(line: str) -> Any:
            return options.hampton(*line.split(), "--threads", 1, folder=folder)

        def read(file: str) -> Case:
            level = hampton(f"map show {file}")
            cells = {(x, y): cell for y, row in enumerate(level["rows"]) for x, cell in enumerate(row) if cell != "X"}
            return Case(cells, tuple(level["start"]), tuple(level["goal"]), level["optimum"])

        cases = [read(file) for file in hampton("map generate --count 900 --seed 1000 -o maps")["files"]]
        champion, deap_pace = evolve_with_deap(cases[:600], cases[600:], options.seconds)
        Path(folder, "deap.tree").write_text(champion)
        began = time.monotonic()
        run = hampton(f"evolve --senses hampton --time 4s --seed {options.seed} --out hampton")
        took = time.monotonic() - began
        results = hampton("compare deap.tree hampton/best.tree --against none --cases 3000")["results"]

    pace = run["evaluations"] / took
    for name, seconds, walks, result in zip(
        ("DEAP", "hampton"), (options.seconds, took), (deap_pace, pace), results, strict=True
    ):
        quality = f"arrives {result['arrived'] / result['cases']:.1%}   efficiency {result['efficiency']:.3f}"
        print(f"{name:8}{seconds:6.1f} s {walks:11,.0f} walks/s   {quality}")
    print(f"hampton makes {pace / deap_pace:.0f} times the walks a second")


if __name__ == "__main__":
    main()
