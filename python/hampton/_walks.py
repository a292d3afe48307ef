"""A batch of walks."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from . import _map, _native, _program
from ._map import Map
from ._program import Program
from ._table import Table
from ._walk import Walk

Counts = NDArray[np.int64]
Numbers = NDArray[np.float64]

COLUMNS = "program case outcome arrived moves turns cost optimum efficiency nearest end_x end_y error".split()


class Walks:
    """A batch of finished walks. Each array has one entry for each walk, and `walks[i]` is one of them.

    An array is made when you first use it. `paths` makes the walks again, about ten times more slowly.
    """

    def __init__(self, native: _native.Walks) -> None:
        self._native = native

    @cached_property
    def program(self) -> Counts:
        """The index of the walk's program in `programs`."""
        return self._native.column("program")

    @cached_property
    def case(self) -> Counts:
        """The index of its case in `cases`."""
        return self._native.column("case")

    @cached_property
    def outcome(self) -> NDArray[np.str_]:
        """How it ended: `arrived`, `died` on a wall, `stuck` in a loop, `exhausted` of moves, or `unreachable`."""
        outcomes: NDArray[np.str_] = np.array(_native.Walks.outcomes())[self._native.column("outcome")]
        return outcomes

    @cached_property
    def arrived(self) -> NDArray[np.bool_]:
        """Whether it reached its goal."""
        return self._native.column("arrived")

    @cached_property
    def moves(self) -> Counts:
        """The cells that it entered."""
        return self._native.column("moves")

    @cached_property
    def turns(self) -> Counts:
        """Its quarter turns."""
        return self._native.column("turns")

    @cached_property
    def game_turns(self) -> Counts:
        """Its moves, and in a chase or a crowd its waits too."""
        return self._native.column("game_turns")

    @cached_property
    def cost(self) -> Numbers:
        """Its moves, penalties and priced turns, as far as it went."""
        return self._native.column("cost")

    @cached_property
    def optimum(self) -> Numbers:
        """The cheapest cost of its case; infinite if there is no route."""
        return self._native.column("optimum")

    @cached_property
    def efficiency(self) -> Numbers:
        """The optimum over the cost; 0 if it did not arrive."""
        return self._native.column("efficiency")

    @cached_property
    def nearest(self) -> Counts:
        """The nearest that it came to the goal, in columns plus rows."""
        return self._native.column("nearest")

    @cached_property
    def end_x(self) -> Counts:
        """The column where it ended."""
        return self._native.column("end_x")

    @cached_property
    def end_y(self) -> Counts:
        """The row where it ended."""
        return self._native.column("end_y")

    @cached_property
    def error(self) -> Numbers:
        """The task's error. For a walk it is 1 - efficiency on arrival, and from 3 to 3.5 on failure."""
        return self._native.column("error")

    @cached_property
    def reversals(self) -> Counts:
        """Its moves straight back into the cell that it had just left."""
        return self._native.column("reversals")

    @cached_property
    def revisits(self) -> Counts:
        """Its moves into a cell that it had stood on before."""
        return self._native.column("revisits")

    @cached_property
    def along_walls(self) -> Counts:
        """Its moves into a cell that has a wall on one of its four sides."""
        return self._native.column("along_walls")

    @cached_property
    def detour(self) -> Counts:
        """The most moves in a row that brought it no nearer its goal than it had been."""
        return self._native.column("detour")

    @cached_property
    def expanded(self) -> Counts:
        """The cells that its routes expanded."""
        return self._native.column("expanded")

    @property
    def work(self) -> Numbers:
        """Its actions and the cells that it expanded, for each game turn."""
        return (self.game_turns + self.turns + self.expanded) / np.maximum(self.game_turns, 1)

    def entered(self, kind: str) -> Counts:
        """Its moves into cells of a kind, such as `"water"` or one of your own."""
        return self._native.entered(kind)

    @cached_property
    def paths(self) -> list[NDArray[np.int32]]:
        """For each walk, a row `x, y` for every cell that it stood on."""
        return [path.reshape(-1, 2) for path in self._native.paths()]

    @cached_property
    def programs(self) -> list[Program]:
        """The programs that walked."""
        return [_program.wrapped(program) for program in self._native.programs()]

    @cached_property
    def cases(self) -> list[Map]:
        """The cases, each a map with a start and a goal."""
        return [_map.wrapped(level) for level in self._native.cases()]

    @property
    def table(self) -> Table:
        """A row for each walk, with the arrays that need no second walk."""
        return Table({name: getattr(self, name) for name in COLUMNS})

    def __len__(self) -> int:
        return self._native.count()

    def __getitem__(self, index: int) -> Walk:
        return Walk(self._native.replay(range(len(self))[index]))

    def __repr__(self) -> str:
        return f"<Walks: {len(self)} walks, of which {self.arrived.sum()} arrived>"

    def __reduce__(self) -> tuple[Callable[[str], Walks], tuple[str]]:
        return _unpickled, (self._native.json(),)


def _unpickled(text: str) -> Walks:
    return Walks(_native.Walks.of_json(text))
