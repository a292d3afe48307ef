"""In arena.py's dungeons, one guard has 300 turns to see as much of the floor as it can.

It sees five cells, and not through walls. Run this file for the figures of the hand-written guards.
"""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Callable

from arena import Cell, Floor, apart, around, dungeon

# It gives a guard: a function that returns its next cell.
Maker = Callable[[Floor, Cell], Callable[[], Cell]]

GAMES, TURNS, SIGHT = 4, 300, 5
OFFSETS = [
    (a, b) for a in range(-SIGHT, SIGHT + 1) for b in range(-SIGHT, SIGHT + 1) if 0 < a * a + b * b <= SIGHT * SIGHT
]
LINES = [
    [(round(a * t / n), round(b * t / n)) for t in range(1, n + 1)] for a, b in OFFSETS for n in [max(abs(a), abs(b))]
]


def in_sight(floor: Floor, at: Cell) -> set[Cell]:
    x, y = at
    return {
        (x + line[-1][0], y + line[-1][1]) for line in LINES if all((x + a, y + b) in floor for a, b in line[:-1])
    } | {at}


def play(make: Maker, seeds: range = range(30)) -> float:
    """The mean share of the floor that was seen."""
    total = 0.0
    for seed in seeds:
        floor, r = dungeon(seed), random.Random(seed)
        for at in r.sample(sorted(floor), GAMES):
            move, seen = make(floor, at), in_sight(floor, at)
            for _ in range(TURNS):
                was, at = at, move()
                assert at in floor and apart(was, at) <= 1, f"illegal move {was} to {at}"
                seen |= in_sight(floor, at)
            total += len(seen & floor) / len(floor)
    return total / (GAMES * len(seeds))


def by_hand(step: Callable[[Floor, Counter[Cell], set[Cell], Cell], Cell]) -> Maker:
    def make(floor: Floor, at: Cell) -> Callable[[], Cell]:
        visits: Counter[Cell] = Counter()
        seen: set[Cell] = set()

        def move() -> Cell:
            nonlocal at
            visits[at] += 1
            seen.update(in_sight(floor, at))
            at = step(floor, visits, seen, at)
            return at

        return move

    return make


def to_nearest_unseen(floor: Floor, visits: Counter[Cell], seen: set[Cell], at: Cell) -> Cell:
    first = {q: q for q in around(at) if q in floor}
    queue = list(first)
    for p in queue:
        for q in around(p):
            if q not in seen:
                return first[p]
            if q in floor and q not in first:
                first[q] = first[p]
                queue.append(q)
    return at


GUARDS = {
    "nearest-unseen (searches all that it has seen)": by_hand(to_nearest_unseen),
    "least-visited": by_hand(
        lambda floor, visits, seen, at: min((q for q in around(at) if q in floor), key=visits.__getitem__)
    ),
    "tuned": by_hand(
        lambda floor, visits, seen, at: min(
            (q for q in around(at) if q in floor), key=lambda q: 3 * visits[q] + sum(visits[r] for r in around(q))
        )
    ),
}

if __name__ == "__main__":
    for name, make in GUARDS.items():
        print(name, round(play(make), 3))
