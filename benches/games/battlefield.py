"""Maps of a small strategy game: grass, roads, forest, a river, enemy camps and one pass.

usage: battlefield.py FOLDER FIRST_SEED MAPS ORDERS_PER_MAP
It writes the maps, a scenario of orders for each, and battlefield.words with their prices. Units move as `octile`.
"""

from __future__ import annotations

import math
import random
import sys
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

Cell = tuple[int, int]
Field = dict[Cell, str]

SIDE = 128
WORDS = '(terrain forest "f" 4)\n(terrain water "~" 8)\n(terrain enemy "V" 60)\n'
CELLS = [(x, y) for y in range(SIDE) for x in range(SIDE)]


def patches(r: random.Random, coarse: int, fine: int) -> dict[Cell, float]:
    def noise(grain: int) -> Callable[[int, int], float]:
        knots = [[r.random() for _ in range(SIDE // grain + 2)] for _ in range(SIDE // grain + 2)]

        def at(x: int, y: int) -> float:
            (i, u), (j, v) = divmod(x / grain, 1), divmod(y / grain, 1)
            above, below = (knots[int(k)][int(i)] * (1 - u) + knots[int(k)][int(i) + 1] * u for k in (j, j + 1))
            return above * (1 - v) + below * v

        return at

    a, b = noise(coarse), noise(fine)
    return {p: 0.72 * a(*p) + 0.28 * b(*p) for p in CELLS}


def battlefield(seed: int) -> Field:
    r = random.Random(f"battlefield-{seed}")
    forest, rock, bend, gap = patches(r, 12, 5), patches(r, 10, 4), 6 * r.random(), r.randrange(50, 78)
    cells = {
        (x, y): "X"
        if 86 <= x < 90
        else "~"
        if abs(x - 40 - 9 * math.sin(y / 14 + bend)) < 2
        else "X"
        if rock[x, y] > 0.74
        else "f"
        if forest[x, y] > 0.62
        else "1"
        for x, y in CELLS
    }
    for north in (True, False):
        stops = [
            (6, 20 if north else 105),
            (25, 30 if north else 95),
            (55, 30 if north else 95),
            (75, gap),
            (100, gap),
            (120, 30 if north else 105),
        ]
        for (a, b), (c, d) in pairwise(stops):
            for t in range(101):
                x, y = round(a + (c - a) * t / 100), round(b + (d - b) * t / 100)
                cells.update({(x + i, y + j): "." for i in (0, 1) for j in (0, 1)})
    cells.update({(x, y): "." for x in range(84, 92) for y in range(gap, gap + 3)})
    for camp in r.sample([p for p in CELLS if min(p) >= 18 and max(p) < 112 and math.dist(p, (88, gap)) > 18], 7):
        cells.update({p: "V" for p in CELLS if math.dist(p, camp) <= 6 and cells[p] != "X"})
    return {(y, x): c for (x, y), c in cells.items()} if seed % 2 else cells


def orders(cells: Field, seed: int, count: int) -> list[list[Cell]]:
    """Pairs at least 40 cells apart, with a route that enters no camp."""
    r, reached = random.Random(f"orders-{seed}"), [next(p for p in CELLS if cells[p] == "." and max(p) > 88)]
    known = set(reached)
    for x, y in reached:
        fresh = [
            p
            for p in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1))
            if cells.get(p, "X") not in "XV" and p not in known
        ]
        known.update(fresh)
        reached += fresh
    pairs = (r.sample(reached, 2) for _ in range(20 * count))
    return [pair for pair in pairs if math.dist(*pair) >= 40][:count]


def write(folder: Path | str, first: int, maps: int, count: int) -> None:
    Path(folder).mkdir(parents=True, exist_ok=True)
    Path(folder, "battlefield.words").write_text(WORDS)
    for seed in range(first, first + maps):
        cells, name = battlefield(seed), f"field{seed}.txt"
        Path(folder, name).write_text("".join("".join(cells[x, y] for x in range(SIDE)) + "\n" for y in range(SIDE)))
        rows = (f"0\t{name}\t{SIDE}\t{SIDE}\t{a}\t{b}\t{c}\t{d}\t0\n" for (a, b), (c, d) in orders(cells, seed, count))
        Path(folder, name + ".scen").write_text("version 1\n" + "".join(rows))


if __name__ == "__main__":
    write(sys.argv[1], *map(int, sys.argv[2:]))
