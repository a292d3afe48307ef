"""A small roguelike that shares no code with Hampton: monsters that block each other hunt a roaming player.

Moves are a king's. The player walks at half speed between random cells. A monster beside it has caught it, and leaves.
Run this file for the figures of the hand-written hunters.
"""

from __future__ import annotations

import random
from collections import Counter, deque
from collections.abc import Callable
from functools import lru_cache
from typing import Any

Cell = tuple[int, int]
Floor = frozenset[Cell]
# One monster: from the player's cell to its own next cell.
Monster = Callable[[Cell], Cell]
Maker = Callable[[Floor, set[Cell], Cell, Cell], Monster]
# How little a monster likes a cell, given its visits and the player's cell.
Rank = Callable[[Floor, Counter[Cell], Cell, Cell], Any]

WIDTH, HEIGHT, MONSTERS, TURNS = 80, 45, 50, 200
KING = [(a, b) for a in (0, 1, -1) for b in (0, 1, -1) if a or b]


def dungeon(seed: int) -> Floor:
    """The open cells: rooms, each tunnelled to the nearest earlier one, and a few tunnels more."""
    r = random.Random(f"dungeon-{seed}")
    floor: set[Cell] = set()
    centres: list[Cell] = []

    def tunnel(a: Cell, b: Cell) -> None:
        bend = r.choice([(a[0], b[1]), (b[0], a[1])])
        for p in (a, b):
            floor.update(
                (x, y)
                for x in range(min(p[0], bend[0]), max(p[0], bend[0]) + 1)
                for y in range(min(p[1], bend[1]), max(p[1], bend[1]) + 1)
            )

    for _ in range(60):
        w, h = r.randint(4, 12), r.randint(4, 9)
        x, y = r.randint(1, WIDTH - w - 1), r.randint(1, HEIGHT - h - 1)
        if not any((a, b) in floor for a in range(x - 1, x + w + 1) for b in range(y - 1, y + h + 1)):
            floor.update((a, b) for a in range(x, x + w) for b in range(y, y + h))
            centres.append((x + w // 2, y + h // 2))

    def by_distance(c: Cell, others: list[Cell]) -> list[Cell]:
        return sorted(others, key=lambda o: abs(o[0] - c[0]) + abs(o[1] - c[1]))

    for i, centre in enumerate(centres[1:], 1):
        tunnel(centre, by_distance(centre, centres[:i])[0])
    for centre in r.sample(centres, 6):
        tunnel(centre, by_distance(centre, centres)[3])
    return frozenset(floor)


def text(floor: Floor) -> str:
    return "".join("".join("." if (x, y) in floor else "#" for x in range(WIDTH)) + "\n" for y in range(HEIGHT))


def around(p: Cell) -> list[Cell]:
    return [(p[0] + a, p[1] + b) for a, b in KING]


def apart(p: Cell, q: Cell) -> int:
    return max(abs(p[0] - q[0]), abs(p[1] - q[1]))


def beeline(p: Cell, q: Cell) -> int:
    return (p[0] - q[0]) ** 2 + (p[1] - q[1]) ** 2


@lru_cache(8)
def field(floor: Floor, goal: Cell) -> dict[Cell, int]:
    steps, queue = {goal: 0}, deque([goal])
    while queue:
        p = queue.popleft()
        for q in around(p):
            if q in floor and q not in steps:
                steps[q] = steps[p] + 1
                queue.append(q)
    return steps


def play(make: Maker, seeds: range = range(30)) -> float:
    """The share of monsters that catch the player. `make(floor, taken, start, player)` gives one monster."""
    caught = 0
    for seed in seeds:
        floor, r = dungeon(seed), random.Random(seed)
        cells = sorted(floor)
        route = [r.choice(cells)]
        while len(route) < TURNS:
            steps = field(floor, r.choice(cells))
            while steps[route[-1]]:
                route += [min((q for q in around(route[-1]) if q in floor), key=steps.__getitem__)] * 2
        taken = set(r.sample([c for c in cells if apart(c, route[0]) > 5], MONSTERS))
        monsters = {make(floor, taken, start, route[0]): start for start in sorted(taken)}
        for player in route[:TURNS]:
            for monster, was in list(monsters.items()):
                now = monster(player)
                assert now == was or (now in floor and now not in taken and apart(was, now) == 1), "illegal move"
                taken.remove(was)
                if apart(now, player) <= 1:
                    del monsters[monster]
                    caught += 1
                else:
                    monsters[monster] = now
                    taken.add(now)
    return caught / (MONSTERS * len(seeds))


def by_hand(rank: Rank) -> Maker:
    """A hunter that counts its visits, and steps to the free neighbour of lowest rank."""

    def make(floor: Floor, taken: set[Cell], at: Cell, _: Cell) -> Monster:
        visits: Counter[Cell] = Counter()

        def move(player: Cell) -> Cell:
            nonlocal at
            visits[at] += 1
            free = (q for q in around(at) if q in floor and q not in taken)
            at = min(free, key=lambda q: (apart(q, player) > 1, rank(floor, visits, q, player)), default=at)
            return at

        return move

    return make


HUNTERS = {
    "dijkstra-map": by_hand(lambda floor, visits, q, player: field(floor, player)[q]),
    "greedy": by_hand(lambda floor, visits, q, player: beeline(q, player)),
    "least-visited": by_hand(lambda floor, visits, q, player: (visits[q], beeline(q, player))),
    "tuned": by_hand(
        lambda floor, visits, q, player: (
            3 * visits[q] + sum(visits[r] > 0 for r in around(q)) + beeline(q, player) ** 0.5
        )
    ),
}

if __name__ == "__main__":
    for name, make in HUNTERS.items():
        print(name, round(play(make), 3))
