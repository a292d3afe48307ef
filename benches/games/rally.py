"""On battlefield.py's maps, 100 units that block each other are ordered through the pass, and stay where they arrive.

Run this file for the figures of a flow field, which knows the level.
"""

from __future__ import annotations

import heapq
import math
from collections.abc import Callable
from functools import partial

from battlefield import CELLS, Cell, Field, battlefield

# It returns its next cell.
Unit = Callable[[], Cell]

UNITS, TURNS, RADIUS = 100, 300, 12
PRICES = {".": 1, "1": 2, "f": 5, "~": 9, "V": 61}
WAYS = [(a, b) for a in (0, 1, -1) for b in (0, 1, -1) if a or b]


def steps(cells: Field, p: Cell) -> list[Cell]:
    x, y = p
    return [
        (x + a, y + b)
        for a, b in WAYS
        if all(cells.get(q, "X") != "X" for q in ((x + a, y + b), (x + a, y), (x, y + b)))
    ]


def costs_to(cells: Field, goal: Cell) -> dict[Cell, float]:
    cost: dict[Cell, float] = {}
    queue = [(0.0, goal)]
    while queue:
        so_far, p = heapq.heappop(queue)
        if p not in cost:
            cost[p] = so_far
            for q in steps(cells, p):
                heapq.heappush(queue, (so_far + math.dist(p, q) * PRICES[cells[p]], q))
    return cost


def is_clear(cells: Field, p: Cell) -> bool:
    return all(cells.get((p[0] + a, p[1] + b), "X") not in "XV" for a in range(-6, 7) for b in range(-6, 7))


def play(make: Callable[[Field, set[Cell], list[Cell], Cell], list[Unit]], seeds: range = range(4)) -> list[float]:
    """The shares of units that end near the goal, that ever entered a camp, and that moved in the last 20 turns.

    `make(cells, taken, starts, goal)` gives the units.
    """
    near = hurt = restless = 0
    for seed in seeds:
        cells = battlefield(seed)
        home, away = ((64, 10), (64, 112)) if seed % 2 else ((10, 64), (112, 64))
        goal = next(p for p in sorted(CELLS, key=partial(math.dist, away)) if is_clear(cells, p) and p[seed % 2] > 95)
        reached = costs_to(cells, goal)
        units = sorted((p for p in reached if cells[p] != "V"), key=partial(math.dist, home))[:UNITS]
        taken = set(units)
        in_camp: set[int] = set()
        moved: set[int] = set()
        moves = make(cells, taken, list(units), goal)
        for turn in range(TURNS):
            for i, move in enumerate(moves):
                was, now = units[i], move()
                assert now == was or now in steps(cells, was) and now not in taken, f"illegal move {was} to {now}"
                taken.remove(was)
                taken.add(now)
                units[i] = now
                in_camp.update([i] * (cells[now] == "V"))
                moved.update([i] * (now != was and turn >= TURNS - 20))
        near += sum(math.dist(p, goal) <= RADIUS for p in units)
        hurt += len(in_camp)
        restless += len(moved)
    return [count / (UNITS * len(seeds)) for count in (near, hurt, restless)]


def flow_field(cells: Field, taken: set[Cell], starts: list[Cell], goal: Cell) -> list[Unit]:
    cost = costs_to(cells, goal)

    def unit(at: Cell) -> Unit:
        def move() -> Cell:
            nonlocal at
            at = min(
                (q for q in steps(cells, at) if q not in taken and cells[q] != "V" and cost[q] < cost[at]),
                key=cost.__getitem__,
                default=at,
            )
            return at

        return move

    return [unit(at) for at in starts]


if __name__ == "__main__":
    print("flow field: near, in a camp, restless", play(flow_field))
