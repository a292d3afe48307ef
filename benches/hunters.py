"""The table of results.py in which exported hunters play `games/arena.py`, whose seeds below 30 no tree trains on."""

from __future__ import annotations

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

from command import DUNGEONS, Hampton, Rows, load

Cell = tuple[int, int]
TRAINING_SEEDS = range(1000, 1300)


def exported(hampton: Hampton, program: Path | str, source: Path) -> Callable[..., Callable[[Cell], Cell]]:
    """A maker of monsters, as the game's `play` wants it."""
    hunter = hampton.exported(program, source)

    def make(floor: set[Cell], taken: set[Cell], start: Cell, player: Cell) -> Callable[[Cell], Cell]:
        def cell_at(x: int, y: int) -> Any:
            return hunter.OCCUPIED if (x, y) in taken else 0 if (x, y) in floor else hunter.WALL

        agent = hunter.Agent(cell_at, *start, *player)

        def move(player: Cell) -> Cell:
            agent.move_toward(*player)
            return agent.x, agent.y

        return move

    return make


def table(hampton: Hampton, runs: Path, game: Any) -> Rows:
    bsp, folder = load(DUNGEONS), runs / "hunters-bsp"
    dungeons = (game.dungeon, functools.cache(lambda seed: frozenset(bsp.dungeon(seed, bare=True))))
    levels = folder / "levels"
    levels.mkdir(parents=True, exist_ok=True)
    for seed in TRAINING_SEEDS:
        (levels / f"{seed}.txt").write_text(game.text(dungeons[1](seed)))
    flags = ("--task=chase", "--movement=king", "--crowd", game.MONSTERS, "--max-moves", game.TURNS, "--time=120s")
    evolved = hampton.evolve(folder / "navigator", levels, *flags)
    hunters = {
        "**Evolved** for the chase": exported(hampton, evolved, folder / "evolved.py"),
        "**`navigator-king`**": exported(hampton, "navigator-king", folder / "shipped.py"),
    } | {f"`{name}`": make for name, make in game.HUNTERS.items()}

    def share(make: object, dungeon: object) -> str:
        game.dungeon = dungeon
        return f"{game.play(make):.1%}"

    yield "Monsters that catch the player", "Rooms joined with loops", "Roguelike dungeons"
    for name, make in hunters.items():
        yield name, *(share(make, dungeon) for dungeon in dungeons)
