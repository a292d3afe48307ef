"""In arena.py's dungeons, one monster runs from a player who knows the way and moves at half speed.

Run this file for the figures of the hand-written monsters.
"""

from __future__ import annotations

import heapq
import random
from collections import Counter
from collections.abc import Callable
from functools import lru_cache

from arena import Cell, Floor, Monster, Rank, apart, around, beeline, dungeon, field

Maker = Callable[[Floor, Cell, Cell], Monster]

GAMES, TURNS = 5, 150


def play(make: Maker, seeds: range = range(20)) -> float:
    """The share of monsters that are never caught. `make(floor, start, player)` gives one monster."""
    free = 0
    for seed in seeds:
        floor, r = dungeon(seed), random.Random(seed)
        for _ in range(GAMES):
            at = r.choice(sorted(floor))
            player = r.choice(sorted(p for p, steps in field(floor, at).items() if 4 <= steps <= 8))
            move = make(floor, at, player)
            for turn in range(TURNS):
                was, at = at, move(player)
                assert at in floor and apart(was, at) <= 1, f"illegal move {was} to {at}"
                if turn % 2:
                    player = min((q for q in around(player) if q in floor), key=field(floor, at).__getitem__)
                if apart(player, at) <= 1:
                    break
            else:
                free += 1
    return free / (GAMES * len(seeds))


@lru_cache(8)
def flee_map(floor: Floor, player: Cell) -> dict[Cell, float]:
    """The usual roguelike method: the distances from the player, times -1.2, settled again."""
    value: dict[Cell, float] = {}
    queue = [(-1.2 * steps, p) for p, steps in field(floor, player).items()]
    heapq.heapify(queue)
    while queue:
        cost, p = heapq.heappop(queue)
        if p not in value:
            value[p] = cost
            for q in around(p):
                if q in floor and q not in value and apart(q, player) > 1:
                    heapq.heappush(queue, (cost + 1, q))
    return value


def by_hand(rank: Rank) -> Maker:
    def make(floor: Floor, at: Cell, _: Cell) -> Monster:
        visits: Counter[Cell] = Counter()

        def move(player: Cell) -> Cell:
            nonlocal at
            visits[at] += 1
            at = min(
                (q for q in [*around(at), at] if q in floor),
                key=lambda q: (apart(q, player) <= 2, rank(floor, visits, q, player)),
            )
            return at

        return move

    return make


MONSTERS = {
    "flee-map (knows the level)": by_hand(lambda floor, visits, q, player: flee_map(floor, player)[q]),
    "greedy": by_hand(lambda floor, visits, q, player: -beeline(q, player)),
    "tuned": by_hand(
        lambda floor, visits, q, player: (
            3 * visits[q] + sum(visits[r] > 0 for r in around(q)) - beeline(q, player) ** 0.5
        )
    ),
}

if __name__ == "__main__":
    for name, make in MONSTERS.items():
        print(name, round(play(make), 3))
