"""The table of results.py in which exported hunters play a game that is not ours.

The game is a Python module with `dungeon(seed)`, `text(floor)`, `play(make)` and its own `HUNTERS`. It plays seeds
below 30.
"""

from __future__ import annotations

import functools
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

from command import DUNGEONS, Hampton, Rows, load

Cell = tuple[int, int]
TRAINING_SEEDS = range(1000, 1300)


def exported(hampton: Hampton, program: Path) -> Callable[..., Callable[[Cell], Cell]]:
    """A maker of monsters, as the game's `play` wants it."""
    source = program / "hunter.py"
    subprocess.run([hampton.binary, "export", program, "-o", source], check=True, capture_output=True)
    hunter = load(source)

    def make(floor: set[Cell], taken: set[Cell], start: Cell, player: Cell) -> Callable[[Cell], Cell]:
        def cell_at(x: int, y: int) -> Any:
            return hunter.OCCUPIED if (x, y) in taken else 0 if (x, y) in floor else hunter.WALL

        agent = hunter.Agent(cell_at, *start, *player)

        def move(player: Cell) -> Cell:
            agent.move_toward(*player)
            return agent.x, agent.y

        return move

    return make


def measure(hampton: Hampton, runs: Path, game: Any) -> dict[str, str]:
    levels = runs / "levels"
    levels.mkdir(parents=True, exist_ok=True)
    for seed in TRAINING_SEEDS:
        (levels / f"{seed}.txt").write_text(game.text(game.dungeon(seed)))
    game_flags = ("--task=chase", "--movement=king", "--crowd", game.MONSTERS, "--max-moves", game.TURNS)
    flags = ("--senses=tracker", *game_flags)
    evolved = (hampton.evolve(runs / str(seed), levels, *flags, "--seed", seed) for seed in (1, 2, 3))
    shares = {"**Evolved**, seeds 1 to 3": ", ".join(f"{game.play(exported(hampton, run)):.1%}" for run in evolved)}
    return shares | {f"`{name}`": f"{game.play(make):.1%}" for name, make in game.HUNTERS.items()}


def table(hampton: Hampton, runs: Path, game: Any) -> Rows:
    tunnels, bsp = measure(hampton, runs / "hunters-tunnels", game), load(DUNGEONS)
    game.dungeon = functools.cache(lambda seed: frozenset(bsp.dungeon(seed, bare=True)))
    yield "Monsters that catch the player", "Rooms joined with loops", "Roguelike dungeons"
    for name, share in measure(hampton, runs / "hunters-bsp", game).items():
        yield name, tunnels[name], share
