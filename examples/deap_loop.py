"""DEAP's trees, operators, selection and loop, with Hampton as the evaluator.

pip install . deap
python examples/deap_loop.py
"""

from __future__ import annotations

import random
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from types import SimpleNamespace
from typing import Any

import hampton
import numpy as np
from deap import algorithms, base, creator, gp, tools
from numpy.typing import NDArray

POPULATION = 500
CASES = 48
MAX_NODES = 100

QUESTIONS = ["isEnemyAhead", "isSteeperAhead", "isLessSteepAhead"]
QUESTIONS += [f"isBlockedAhead{reach}" for reach in range(1, 6)] + [f"isWaterAhead{reach}" for reach in range(1, 4)]
QUESTIONS += [f"isGoal{side}" for side in ("Ahead", "Right", "Behind", "Left")]
ACTIONS = ["moveForward", "turnLeft", "turnRight"]

creator.create("Error", base.Fitness, weights=(-1.0,))
creator.create("Tree", gp.PrimitiveTree, fitness=creator.Error)

Evaluator = Callable[[list[Any], list[hampton.Map]], NDArray[np.float64]]


def errors(trees: list[Any], cases: list[hampton.Map], threads: int = 0) -> NDArray[np.float64]:
    """A row for each tree. Any arrival is better than any failure, and a failure is better the nearer it ends."""
    walks = hampton.evaluate([as_text(tree) for tree in trees], cases, threads=threads)
    start, goal = np.array([[case.start, case.goal] for case in cases])[walks.case].transpose(1, 2, 0)
    to_go = np.hypot(*(goal - [walks.end_x, walks.end_y])) / np.hypot(*(goal - start))
    waste = np.log(np.maximum(walks.cost / walks.optimum, 1))
    return np.where(walks.arrived, np.minimum(waste, 5.9), 6 + 2 * to_go).reshape(len(trees), len(cases))


def as_text(tree: Any) -> str:
    stack: list[str] = []
    for node in reversed(tree):
        stack.append(f"({node.name} {stack.pop()} {stack.pop()})" if node.arity else node.name)
    return stack[0]


def is_illegal(tree: Any) -> bool:
    """Whether it is too large, or has a `doBoth` with no action among its children."""
    return len(tree) > MAX_NODES or any(
        node.name == "doBoth" and tree[at + 1].arity and tree[tree.searchSubtree(at + 1).stop].arity
        for at, node in enumerate(tree)
    )


def lexicase(trees: list[Any], table: NDArray[np.float64], count: int) -> list[Any]:
    """DEAP's lexicase is slower than the walks, so trees with equal errors enter it once, with a plain tuple."""
    alike = defaultdict(list)
    for tree, row in zip(trees, table.tolist(), strict=True):
        alike[tuple(row)].append(tree)
    entries = [SimpleNamespace(fitness=SimpleNamespace(values=row, weights=[-1] * CASES)) for row in alike]
    return [random.choice(alike[entry.fitness.values]) for entry in tools.selEpsilonLexicase(entries, count, 0.25)]


def generations(evaluate: Evaluator, training: list[hampton.Map]) -> Iterator[Any]:
    """The best tree of each generation."""
    words = gp.PrimitiveSet("main", 0)
    for name in [*QUESTIONS, "doBoth"]:
        words.addPrimitive(None, 2, name=name)
    for name in ACTIONS:
        words.addTerminal(name, name=name)
    toolbox = base.Toolbox()
    toolbox.register("mate", gp.cxOnePoint)
    toolbox.register("mutate", gp.mutUniform, expr=partial(gp.genGrow, min_=0, max_=3), pset=words)
    for name in ("mate", "mutate"):
        toolbox.decorate(name, gp.staticLimit(is_illegal, False))

    population: list[Any] = []
    while len(population) < POPULATION:
        if not is_illegal(tree := creator.Tree(gp.genHalfAndHalf(words, 1, 5))):
            population.append(tree)
    while True:
        table = evaluate(population, random.sample(training, CASES))
        for tree, error in zip(population, table.mean(axis=1).tolist(), strict=True):
            tree.fitness.values = (error,)
        yield (best := tools.selBest(population, 1)[0])
        parents = lexicase(population, table, POPULATION // 2) + tools.selTournament(population, POPULATION // 2, 7)
        random.shuffle(parents)
        population = [best, *algorithms.varAnd(parents, toolbox, cxpb=0.5, mutpb=0.4)[1:]]


if __name__ == "__main__":
    random.seed(1)
    maps = hampton.Map.generate(900, seed=1000)
    winners = list(islice(generations(errors, maps[:600]), 40))
    champion = hampton.Program(as_text(winners[errors(winners, maps[600:]).mean(axis=1).argmin()]))
    print(champion)
    print(hampton.compare(champion, against="greedy,least-visited"))
