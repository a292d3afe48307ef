"""The game's levels: libtcod's BSP rooms, with pools and torchlight.

python dungeon.py FOLDER           writes 300 levels for monsters to learn on, as text maps
python dungeon.py FOLDER --bare    the same, with nothing but walls and floor
"""

from __future__ import annotations

import argparse
import random
from pathlib import Path

import tcod.bsp
import tcod.random

WIDTH, HEIGHT = 80, 45
FLOOR, WATER, LIGHT, WALL = ".", "~", "*", "#"
# The game plays lower seeds, so its monsters have never seen its levels.
TRAINING_SEEDS = range(1_000_000, 1_000_300)

Cell = tuple[int, int]
# The symbol of each cell that is not a wall.
Level = dict[Cell, str]


def dungeon(seed: int, bare: bool = False) -> Level:
    chance = random.Random(seed)
    level: Level = {}
    rooms: list[tuple[range, range]] = []

    def dig(columns: range, rows: range) -> None:
        level.update({(x, y): FLOOR for x in columns for y in rows})

    def span(start: int, length: int) -> range:
        size = chance.randint(4, length - 2)
        first = chance.randint(start + 1, start + length - size - 1)
        return range(first, first + size)

    def between(a: int, b: int) -> range:
        return range(min(a, b), max(a, b) + 1)

    def carve(node: tcod.bsp.BSP) -> list[Cell]:
        """Digs a room in each leaf, joins the two halves at their nearest rooms, and returns the rooms' centres."""
        if not node.children:
            columns, rows = span(node.x, node.width), span(node.y, node.height)
            dig(columns, rows)
            rooms.append((columns, rows))
            return [(columns[len(columns) // 2], rows[len(rows) // 2])]
        first, second = (carve(child) for child in node.children)
        _, a, b = min((abs(a[0] - b[0]) + abs(a[1] - b[1]), a, b) for a in first for b in second)
        dig(between(a[0], b[0]), between(a[1], a[1]))
        dig(between(b[0], b[0]), between(a[1], b[1]))
        return first + second

    root = tcod.bsp.BSP(0, 0, WIDTH, HEIGHT)
    root.split_recursive(5, 8, 8, 1.5, 1.5, tcod.random.Random(seed=seed))
    carve(root)
    # Pools and light keep a cell clear of the walls, so there is always a dry, dark way round.
    for columns, rows in [] if bare else rooms:
        symbol, x, y = chance.choice([FLOOR, WATER, LIGHT, LIGHT]), chance.choice(columns), chance.choice(rows)
        level.update({(a, b): symbol for a in columns[1:-1] for b in rows[1:-1] if (a - x) ** 2 + (b - y) ** 2 < 20})
    return level


def text(level: Level) -> str:
    return "".join("".join(level.get((x, y), WALL) for x in range(WIDTH)) + "\n" for y in range(HEIGHT))


def main() -> None:
    parser = argparse.ArgumentParser(description="Writes levels to train on.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--bare", action="store_true", help="no water and no light")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    for seed in TRAINING_SEEDS:
        (options.folder / f"{seed}.txt").write_text(text(dungeon(seed, options.bare)))


if __name__ == "__main__":
    main()
