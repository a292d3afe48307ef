"""The game without its window: reach the stairs before the monsters have worn you down."""

from __future__ import annotations

import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import hound
import runner
import shade
import tcod.los
import watchman
import zombie
from dungeon import FLOOR, LIGHT, WALL, WATER, Cell, dungeon

HEALTH = 30
SIGHT = 8

Mind = Callable[..., Any]
PLAIN = {WALL: hound.WALL, FLOOR: 0, WATER: 0, LIGHT: 0}


@dataclass(frozen=True)
class Species:
    letter: str
    colour: tuple[int, int, int]
    # What each symbol of the level is to it.
    terrain: dict[str, int]
    # The exported class with which it hunts, and any with which it first patrols, or runs once it is hurt.
    hunter: Mind
    patroller: Mind | None = None
    runner: Mind | None = None


ZOMBIE = Species("z", (130, 210, 110), PLAIN, zombie.Zombie)
HOUND = Species("h", (255, 100, 80), PLAIN, hound.Hound)
SHADE = Species("s", (200, 140, 255), PLAIN | {WATER: shade.WATER, LIGHT: shade.TORCHLIGHT}, shade.Shade)
GUARD = Species("g", (110, 180, 255), PLAIN, hound.Hound, patroller=watchman.Watchman)
KOBOLD = Species("k", (255, 210, 90), PLAIN, hound.Hound, runner=runner.Runner)


@dataclass(eq=False)
class Monster:
    species: Species
    agent: Any
    is_patrolling: bool
    is_hurt: bool = False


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
        kinds = [ZOMBIE] * 6 + [HOUND] * 4 + [SHADE] * 4 + [GUARD] * 3 + [KOBOLD] * 3
        starts = chance.sample([cell for cell in floor if apart(cell, self.player) > 10], len(kinds))
        self.monsters: dict[Cell, Monster] = {}
        for start, species in zip(starts, kinds, strict=True):
            agent = self.agent(species.patroller or species.hunter, species, start)
            self.monsters[start] = Monster(species, agent, is_patrolling=species.patroller is not None)

    def agent(self, mind: Mind, species: Species, cell: Cell) -> Any:
        return mind(self.look_up(species), *cell, *self.player)

    def look_up(self, species: Species) -> Callable[[int, int], int]:
        """All that a monster is ever told about the level."""

        def cell_at(x: int, y: int) -> int:
            if (x, y) in self.monsters or (x, y) == self.player:
                return hound.OCCUPIED
            return species.terrain[self.level.get((x, y), WALL)]

        return cell_at

    def is_over(self) -> bool:
        return self.health <= 0 or self.player == self.stairs

    def sees_player(self, cell: Cell) -> bool:
        line = tcod.los.bresenham(cell, self.player).tolist()
        return len(line) <= SIGHT + 1 and all((x, y) in self.level for x, y in line)

    def play(self, dx: int, dy: int) -> None:
        """The player steps, waits, or strikes the monster in the way. Then each monster bites or moves."""
        to = (self.player[0] + dx, self.player[1] + dy)
        if to in self.monsters:
            self.strike(to)
        elif to in self.level:
            self.player = to
        self.turns += 1
        for cell in list(self.monsters):
            monster = self.monsters.pop(cell)
            self.direct(monster, cell)
            self.monsters[monster.agent.x, monster.agent.y] = monster

    def strike(self, cell: Cell) -> None:
        """One blow kills any monster but one that can run."""
        monster = self.monsters[cell]
        if monster.is_hurt or monster.species.runner is None:
            del self.monsters[cell]
        else:
            monster.is_hurt = True
            monster.agent = self.agent(monster.species.runner, monster.species, cell)

    def direct(self, monster: Monster, cell: Cell) -> None:
        if monster.is_patrolling and self.sees_player(cell):
            monster.is_patrolling = False
            monster.agent = self.agent(monster.species.hunter, monster.species, cell)
        if monster.is_patrolling:
            monster.agent.explore()
        elif monster.is_hurt:
            monster.agent.move_away(*self.player)
        elif apart(cell, self.player) == 1:
            self.health -= 1
        else:
            monster.agent.move_toward(*self.player)
