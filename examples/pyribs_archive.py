"""MAP-Elites twice, for the same time: Hampton's recipe, and a pyribs archive that a loop of our own fills.

pip install . ribs
python examples/pyribs_archive.py [SECONDS]
"""

from __future__ import annotations

import sys
import time

import hampton
import numpy as np
from ribs.archives import GridArchive

SENSES, BATCH = "tracker", 200


def new_archive() -> GridArchive:
    """The recipe's own grid of turns and revisits. A solution is the index of a tree in a list."""
    return GridArchive(solution_dim=1, dims=[12, 12], ranges=[(0, 2), (0, 1)], seed=1)


def add(archive: GridArchive, trees: list[hampton.Program], first: int, cases: hampton.Cases) -> None:
    walks = cases.evaluate(trees[first:])
    moves = np.maximum(walks.moves, 1)
    figures = np.stack([walks.efficiency, walks.turns / moves, walks.revisits / moves])
    means = figures.reshape(3, -1, len(cases)).mean(axis=2)
    archive.add(np.arange(first, len(trees))[:, None], means[0], means[1:].T)


def with_pyribs(seconds: float) -> list[hampton.Program]:
    primitives, vary, rng = hampton.PrimitiveSet(SENSES), hampton.Operator(), np.random.default_rng(1)
    archive, trees = new_archive(), [primitives.first_tree(rng) for _ in range(BATCH)]
    # The first call waits for Numba's compiler, which is not held against pyribs.
    add(new_archive(), trees, 0, hampton.Cases(cases=1))
    # Of the numbers of cases that we tried, this one does best. Wanderers are cut short, as in the recipe.
    end, first, training = time.monotonic() + seconds, 0, hampton.Cases(cases=24, max_moves=1000, seed=101)
    while time.monotonic() < end:
        add(archive, trees, first, training)
        pairs, first = archive.sample_elites(2 * BATCH)["solution"].astype(int).reshape(BATCH, 2), len(trees)
        trees += [vary(trees[parent], trees[mate], primitives, rng) or trees[parent] for parent, mate in pairs]
    return [trees[int(index)] for index in archive.data("solution").ravel()]


def report(name: str, trees: list[hampton.Program]) -> None:
    archive = new_archive()
    add(archive, trees, 0, hampton.Cases(cases=600, seed=102))
    print(f"{name}: QD score {archive.stats.qd_score:.1f} and coverage {archive.stats.coverage:.2f} on new maps")


if __name__ == "__main__":
    began = time.monotonic()
    run = hampton.evolve(recipe="map-elites", senses=SENSES, time=float((sys.argv[1:] or ["5"])[0]), progress=False)
    seconds = time.monotonic() - began
    assert run.archive
    report(f"Hampton, in {seconds:.1f} s", run.archive.programs)
    report("pyribs, in the same time", with_pyribs(seconds))
