"""A small roguelike whose monsters were evolved. README.md says how to play it."""

from __future__ import annotations

import argparse
from collections.abc import Iterator

import numpy as np
import tcod.console
import tcod.context
import tcod.event
import tcod.path
from dungeon import FLOOR, HEIGHT, LIGHT, WATER, WIDTH, Cell
from rules import Game
from tcod.event import KeySym

GROUND = {FLOOR: (44, 44, 52), WATER: (30, 70, 130), LIGHT: (140, 115, 45)}
WHITE, GREY = (255, 255, 255), (150, 150, 160)
KEYS = {
    (-1, -1): (KeySym.KP_7, KeySym.Y),
    (0, -1): (KeySym.KP_8, KeySym.K, KeySym.UP),
    (1, -1): (KeySym.KP_9, KeySym.U),
    (-1, 0): (KeySym.KP_4, KeySym.H, KeySym.LEFT),
    (0, 0): (KeySym.KP_5, KeySym.PERIOD, KeySym.SPACE),
    (1, 0): (KeySym.KP_6, KeySym.L, KeySym.RIGHT),
    (-1, 1): (KeySym.KP_1, KeySym.B),
    (0, 1): (KeySym.KP_2, KeySym.J, KeySym.DOWN),
    (1, 1): (KeySym.KP_3, KeySym.N),
}


def status(game: Game) -> str:
    news = "You die." if game.health <= 0 else "You escape!" if game.is_over() else "Reach the stairs (>)."
    return f"Turn {game.turns}. Health {max(game.health, 0)}. {news}"


def draw(game: Game) -> tcod.console.Console:
    console = tcod.console.Console(WIDTH, HEIGHT + 1)
    for (x, y), symbol in game.level.items():
        console.print(x, y, symbol, fg=(90, 90, 100), bg=GROUND[symbol])
    console.print(*game.stairs, ">", fg=WHITE)
    for (x, y), monster in game.monsters.items():
        console.print(x, y, monster.species.letter, fg=(0, 0, 0), bg=monster.species.colour)
    console.print(*game.player, "@", fg=(0, 0, 0), bg=WHITE)
    console.print(1, HEIGHT, f"{status(game):<43}zombie hound shade guard kobold", fg=GREY)
    return console


def keyboard() -> Iterator[Cell]:
    while True:
        for event in tcod.event.wait():
            key = event.sym if isinstance(event, tcod.event.KeyDown) else None
            if isinstance(event, tcod.event.Quit) or key == KeySym.ESCAPE:
                return
            yield from (step for step, keys in KEYS.items() if key in keys)


def bot(game: Game, turns: int) -> Iterator[Cell]:
    """Walks to the stairs, resting at every second turn so that monsters can catch up."""
    is_open = np.array([[(x, y) in game.level for y in range(HEIGHT)] for x in range(WIDTH)], dtype=np.int8)
    while game.turns < turns and not game.is_over():
        x, y = tcod.path.AStar(is_open).get_path(*game.player, *game.stairs)[0]
        yield (x - game.player[0], y - game.player[1]) if game.turns % 2 else (0, 0)


def main() -> None:
    parser = argparse.ArgumentParser(description="Reach the stairs before the monsters have worn you down.")
    parser.add_argument("--seed", type=int, default=1, help="the level")
    parser.add_argument("--bot", type=int, metavar="TURNS", help="let the computer play, for so many turns at most")
    parser.add_argument("--screenshot", metavar="PNG", help="save the last frame")
    options = parser.parse_args()
    game = Game(options.seed)
    with tcod.context.new(console=draw(game), title="Hampton's dungeon") as window:
        window.present(draw(game))
        for step in keyboard() if options.bot is None else bot(game, options.bot):
            if not game.is_over():
                game.play(*step)
            window.present(draw(game))
        if options.screenshot:
            window.save_screenshot(options.screenshot)
    print(status(game))


if __name__ == "__main__":
    main()
