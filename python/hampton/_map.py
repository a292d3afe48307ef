"""Maps."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._native import Error
from ._settings import Cell, Path, as_json, count, listed


class Map:
    """A grid, with a start and a goal if it has them. A cell is `(x, y)`: its column and row, from 0 at the top left.

    `cells` is the text of a map, or an array with a row for each row of the map. In an array, 0 to 9 are penalties, and
    -1 and infinity are walls, as is whatever a masked array masks. `legend` gives other meanings, as in
    `legend="1=wall"`, and `words` adds terrain.
    """

    _native: _native.Level

    def __init__(
        self,
        cells: str | ArrayLike,
        start: Cell | None = None,
        goal: Cell | None = None,
        *,
        name: str = "map",
        **settings: Any,
    ) -> None:
        if isinstance(cells, os.PathLike) or (isinstance(cells, str) and os.path.isfile(cells)):
            raise Error(f"{cells} is a file, where the cells of a map are needed\n  help: read it with Map.load")
        if isinstance(cells, list | tuple) and all(isinstance(row, str) for row in cells):
            cells = "\n".join(map(str, cells))
        if isinstance(cells, str):
            level = _native.Level.of_text(name, cells, as_json(settings))
        else:
            level = _of_array(name, cells, as_json(settings))
        self._native = level.with_ends(start, goal)

    @staticmethod
    def load(path: Path, **settings: Any) -> Map:
        """Read one map, in any format that the command reads.

        The settings are `format`, `legend`, `walls`, `wall_tiles`, `ground`, `ground_tiles`, `level`,
        `skip_unreadable` and `words`.
        """
        first, *others = Map.load_all(path, **settings)
        if others:
            raise Error(f"{path}: there are {1 + len(others)} maps, where one is needed\n  help: use Map.load_all")
        return first

    @staticmethod
    def load_all(path: Path, **settings: Any) -> list[Map]:
        """Read the maps of a folder, an LDtk project or a `.scen` file. A `.scen`'s maps keep its cases."""
        return [wrapped(level) for level in _native.read_maps(path, as_json(settings))]

    @staticmethod
    def generate(maps: int, **settings: Any) -> list[Map]:
        """Generate maps, each with a start and a goal. The settings are `families`, `size`, `seed` and `words`."""
        return [wrapped(level) for level in _native.Level.generate(count("maps", maps), as_json(settings))]

    def between(self, start: Cell, goal: Cell) -> Map:
        """The same grid with these ends."""
        return wrapped(self._native.with_ends(start, goal))

    @property
    def name(self) -> str:
        """The name of its file or its family, or the name that it was given."""
        return self._native.name()

    @property
    def start(self) -> Cell | None:
        """Its start; of a `.scen` file, the first."""
        return self._native.ends()[0]

    @property
    def goal(self) -> Cell | None:
        """Its goal; of several, the cheapest to reach."""
        return self._native.ends()[1]

    @property
    def penalties(self) -> NDArray[np.int64]:
        """What entering each cell costs beyond the move, as `penalties[y, x]`. A wall is -1."""
        return self._native.penalties().reshape(self._native.shape())

    def __str__(self) -> str:
        """Its cells as text, where `S` and `G` hide the penalties of the two ends."""
        return self._native.text()

    def __repr__(self) -> str:
        height, width = self._native.shape()
        return f"<Map {self.name!r}, {width} x {height}, start {self.start}, goal {self.goal}>"

    def _repr_svg_(self) -> str:
        return self._native.svg()

    def __deepcopy__(self, memo: object) -> Map:
        return self

    def __reduce__(self) -> tuple[Callable[[str], Map], tuple[str]]:
        return _unpickled, (self._native.json(),)


Maps = Map | Path | Iterable[Map | Path]


def wrapped(level: _native.Level) -> Map:
    wrapper = Map.__new__(Map)
    wrapper._native = level
    return wrapper


def _unpickled(text: str) -> Map:
    return wrapped(_native.Level.of_json(text))


def sources(maps: Maps, settings: dict[str, Any]) -> list[_native.Level | str]:
    """Maps and paths, for the native module."""
    if unread := sorted({"families", "size"} & settings.keys()):
        raise Error(f"{unread[0]} is for generated maps, and you gave your own\n  help: leave out one or the other")
    if not (items := listed(maps)):
        raise Error("the list of maps is empty\n  help: give at least one map")
    for item in items:
        if not isinstance(item, Map | str | os.PathLike):
            raise TypeError(f"a map is a Map or a path, and not {type(item).__name__}; Map(array) makes one")
    return [item._native if isinstance(item, Map) else os.fspath(item) for item in items]


def _of_array(name: str, given: ArrayLike, settings: str) -> _native.Level:
    array: np.ma.MaskedArray[Any, Any] = np.ma.asarray(given)
    if array.ndim != 2:
        raise Error(f"the array has the shape {array.shape}\n  help: a map has two dimensions: rows and columns")
    is_given = ~np.ma.getmaskarray(array)
    values, places = np.unique(np.asarray(array)[is_given], return_inverse=True)
    cells = np.full(array.shape, len(values))
    cells[is_given] = places
    fields = [
        str(int(value)) if isinstance(value, int | float) and value % 1 == 0 else str(value)
        for value in values.tolist()
    ]
    return _native.Level.of_array(
        name, (array.shape[0], array.shape[1]), fields, cells.astype(np.uintp).ravel(), settings
    )
