"""The table of docs/results.md in which exported hunters play a game that is not ours. It needs tcod.

    python benches/hunters.py target/release/hampton runs arena.py

The game is a Python module with `dungeon(seed)`, `text(floor)`, `play(make)` and its own `HUNTERS`. It plays seeds
below 30. Runs are kept in the folder, and those that are there are not made again.
"""

from __future__ import annotations

import argparse
import functools
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

from command import Hampton, load, row

Cell = tuple[int, int]
TRAINING_SEEDS = range(1000, 1300)


def exported(hampton: Hampton, program: Path) -> Callable[..., Callable[[Cell], Cell]]:
    """A maker of monsters, as the game's `play` wants it."""
    source = program / "hunter.py"
    subprocess.run([hampton.binary, "export", program, "--guard", "-o", source], check=True, capture_output=True)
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


def measure(hampton: Hampton, runs: Path, game: Any, seeds: int) -> None:
    levels = runs / "levels"
    levels.mkdir(parents=True, exist_ok=True)
    for seed in TRAINING_SEEDS:
        (levels / f"{seed}.txt").write_text(game.text(game.dungeon(seed)))
    for seed in range(1, seeds + 1):
        run = runs / str(seed)
        if not (run / "best.json").exists():
            flags = ("--task", "chase", "--movement", "king", "--crowd", game.MONSTERS, "--max-moves", game.TURNS)
            hampton("evolve", levels, *flags, "--time", "120s", "--seed", seed, "--out", run)
        row(runs.name, f"evolved, seed {seed}", f"{game.play(exported(hampton, run)):.1%}")
    for name, make in game.HUNTERS.items():
        row(runs.name, name, f"{game.play(make):.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Evolved hunters in another program's game.")
    parser.add_argument("hampton", type=Hampton, help="the release binary")
    parser.add_argument("runs", type=Path, help="the folder for the runs")
    parser.add_argument("game", type=lambda path: load(Path(path)), help="the game's Python file")
    parser.add_argument("--seeds", type=int, default=3, help="the evolutions for each kind of dungeon")
    options = parser.parse_args()
    measure(options.hampton, options.runs / "tunnels", options.game, options.seeds)
    bsp = load(Path(__file__).parent.parent / "examples/roguelike/dungeon.py")
    options.game.dungeon = functools.cache(lambda seed: frozenset(bsp.dungeon(seed, bare=True)))
    measure(options.hampton, options.runs / "bsp", options.game, options.seeds)


if __name__ == "__main__":
    main()
