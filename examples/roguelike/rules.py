"""The game without its window: reach the stairs before the monsters have worn you down."""

from __future__ import annotations

import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import hound
import shade
import zombie
from dungeon import FLOOR, LIGHT, WALL, WATER, Cell, dungeon

HEALTH = 30


@dataclass(frozen=True)
class Species:
    letter: str
    colour: tuple[int, int, int]
    # The exported class, and what each symbol of the level is to it.
    agent: Callable[..., Any]
    terrain: dict[str, int]


ZOMBIE = Species("z", (130, 210, 110), zombie.Zombie, {WALL: zombie.WALL, FLOOR: 0, WATER: 0, LIGHT: 0})
HOUND = Species("h", (255, 100, 80), hound.Hound, {WALL: hound.WALL, FLOOR: 0, WATER: 0, LIGHT: 0})
SHADE = Species(
    "s", (200, 140, 255), shade.Shade, {WALL: shade.WALL, FLOOR: 0, WATER: shade.WATER, LIGHT: shade.TORCHLIGHT}
)


def apart(a: Cell, b: Cell) -> int:
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


class Game:
    def __init__(self, seed: int) -> None:
        chance = random.Random(seed)
        self.level = dungeon(seed)
        floor = sorted(cell for cell, symbol in self.level.items() if symbol == FLOOR)
        self.player = chance.choice(floor)
        self.stairs = max(floor, key=lambda cell: apart(cell, self.player))
        self.health = HEALTH
        self.turns = 0
        kinds = [ZOMBIE] * 6 + [HOUND] * 4 + [SHADE] * 4
        starts = chance.sample([cell for cell in floor if apart(cell, self.player) > 10], len(kinds))
        self.monsters = {
            start: (species, species.agent(self.look_up(species), *start, *self.player))
            for start, species in zip(starts, kinds, strict=True)
        }

    def look_up(self, species: Species) -> Callable[[int, int], int]:
        """All that a monster is ever told about the level."""

        def cell_at(x: int, y: int) -> int:
            if (x, y) in self.monsters or (x, y) == self.player:
                return hound.OCCUPIED
            return species.terrain[self.level.get((x, y), WALL)]

        return cell_at

    def is_over(self) -> bool:
        return self.health <= 0 or self.player == self.stairs

    def play(self, dx: int, dy: int) -> None:
        """The player steps, waits, or kills the monster in the way. Then each monster bites or moves."""
        to = (self.player[0] + dx, self.player[1] + dy)
        if to in self.monsters:
            del self.monsters[to]
        elif to in self.level:
            self.player = to
        self.turns += 1
        for cell in list(self.monsters):
            if apart(cell, self.player) == 1:
                self.health -= 1
                continue
            species, agent = self.monsters.pop(cell)
            agent.move_toward(*self.player)
            self.monsters[agent.x, agent.y] = species, agent
