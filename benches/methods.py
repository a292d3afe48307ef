"""The table of results.py about the published methods."""

from __future__ import annotations

import math
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median

from command import Hampton, Rows

METHODS = ("published", "improved")
SEEDS = range(1, 10)
# The article's three goals at 30×30, each with its highest score and the iterations that the article took.
LABYRINTHS = (("29,29", 1740, 700), ("10,10", 1738, 53_500), ("1,0", 1739, 28_900))


def table(hampton: Hampton, maze: Path) -> Rows:
    def moves(solver: str, method: str, seed: int) -> float:
        walk = hampton("solve", solver, maze, "--method", method, "--seed", seed, "--threads=1")
        return float(walk["moves"]) if walk["outcome"] == "arrived" else math.inf

    def iterations(goal: str, target: int, method: str, seed: int) -> float:
        found = hampton("labyrinth", "--goal", goal, "--target", target, "--method", method, "--seed", seed)
        return float(found["found_at"]) if found["score"] >= target else math.inf

    yield "Median of nine seeds", "The article", "`published`", "`improved`"
    with ThreadPoolExecutor() as pool:
        for solver in ("path-ga", "fake-walls", "swarm"):
            medians = (median(pool.map(partial(moves, solver, method), SEEDS)) for method in METHODS)
            yield f"`{solver}`: moves", "", *(f"{figure:.0f}" for figure in medians)
        for goal, target, theirs in LABYRINTHS:
            medians = (median(pool.map(partial(iterations, goal, target, method), SEEDS)) for method in METHODS)
            label = f"`labyrinth --goal {goal} --target {target}`: iterations"
            yield label, f"{theirs:,}", *(f"{figure:,.0f}" for figure in medians)
