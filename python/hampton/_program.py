"""Programs."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from . import _native
from ._map import Map
from ._native import Error
from ._settings import Cell, Path, as_json, count, listed, words_json
from ._walk import Walk


class Program:
    """A tree, which never changes. `text` is `(question no yes)`, `(doBoth first then)` or an action.

    `words` is a file or the text of definitions that the tree uses without repeating them.
    """

    _native: _native.Program

    def __init__(self, text: str, *, words: Path | None = None) -> None:
        self._native = _native.Program.parse(text, words_json(words))

    @staticmethod
    def load(path: Path, *, words: Path | None = None) -> Program:
        """Read a `.json` or `.tree` file, a run's folder, or a shipped program such as `"tracker"`."""
        first, *others = Program.load_all(path, words=words)
        if others:
            raise Error(
                f"{path}: there are {1 + len(others)} programs, where one is needed\n  help: use Program.load_all"
            )
        return first

    @staticmethod
    def load_all(path: Path, *, words: Path | None = None) -> list[Program]:
        """As `load`, and also a `.trees` file with a program on each line."""
        return [wrapped(program) for program in _native.Program.load(path, words_json(words))]

    @staticmethod
    def join(function: str, left: Program, right: Program, *, words: Path | None = None) -> Program:
        """A question, which runs `left` on no and `right` on yes; or `doBoth`. It may raise `IllegalTree`."""
        return wrapped(_native.Program.join(function, left._native, right._native, words_json(words)))

    @property
    def name(self) -> str:
        """What tables and exports call it."""
        return self._native.name()

    @property
    def nodes(self) -> list[str]:
        """The names of its nodes: each function, then its left subtree, then its right."""
        return self._native.nodes()

    @property
    def size(self) -> int:
        """How many nodes it has, with the terms of its routes."""
        return self._native.size()

    @property
    def depth(self) -> int:
        """How many levels it has."""
        return self._native.depth()

    @property
    def origin(self) -> dict[str, Any] | None:
        """For a champion: its run's `command`, `seed` and `settings`, and its `validation` and `test` figures."""
        origin: dict[str, Any] | None = json.loads(self._native.json()).get("origin")
        return origin

    def named(self, name: str) -> Program:
        """The same program under another name."""
        return wrapped(self._native.named(name))

    def cut(self, root: int) -> Program:
        """The subtree whose root has this index in `nodes`. An index among the terms of its routes wraps round."""
        return wrapped(self._native.cut(count("the node's index", root)))

    def graft(self, root: int, branch: Program) -> Program:
        """This tree with `branch` in the place of the subtree at `root`. It may raise `IllegalTree`."""
        return wrapped(self._native.graft(count("the node's index", root), branch._native))

    def simplified(self) -> Program:
        """A tree that acts the same, without dead and redundant code."""
        return wrapped(self._native.simplified())

    def walk(
        self, map: Map, start: Cell | None = None, goal: Cell | None = None, *, guard: bool = False, **settings: Any
    ) -> Walk:
        """Walk one map. An end that is left out is the map's own, or else its corner.

        The settings are `max_moves`, `turn_cost`, `movement`, `view`, `lookahead`, `memory` and `words`.
        """
        if not isinstance(map, Map):
            raise TypeError(f"walk takes a Map, and not {type(map).__name__}; Map.load reads a file")
        return Walk(_native.Program.walk(self._native, map._native, (start, goal), guard, as_json(settings)))

    def with_dials(self, **dials: int) -> Program:
        """The same program with another `view`, `lookahead` or `memory`. Only a program with routes has those."""
        return wrapped(self._native.turned(as_json(dials)))

    def export(
        self,
        to: str,
        *,
        guard: bool | None = None,
        guard_patience: int | None = None,
        name: str | None = None,
        also: Sequence[Program] = (),
    ) -> str:
        """The text of `hampton export --to`: python, csharp, rust, javascript, gdscript, lua, c, json, tree, dot, svg.

        Source code has the guard, which arrives wherever a route exists, unless `guard` is false. `name` is the name
        of the class, and `also` has more programs for the same file.
        """
        if to.lower() == "png":
            raise Error("a PNG is not text\n  help: use save, with a name that ends in .png")
        others = [program._native for program in also]
        return self._native.export(to, None, others, (guard, guard_patience, name)).decode()

    def save(
        self,
        path: Path,
        *,
        guard: bool | None = None,
        guard_patience: int | None = None,
        name: str | None = None,
        also: Sequence[Program] = (),
    ) -> None:
        """Write the export that the file's extension names, such as `.json`, `.py`, `.cs` or `.png`."""
        to, others = os.path.splitext(path)[1].removeprefix("."), [program._native for program in also]
        self._native.export(to, path, others, (guard, guard_patience, name))

    def __str__(self) -> str:
        return self._native.text()

    def __repr__(self) -> str:
        return f"Program({str(self)!r})"

    def _repr_svg_(self) -> str:
        return self.export("svg")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Program) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))

    def __reduce__(self) -> tuple[Callable[[str], Program], tuple[str]]:
        return Program, (self._native.json(),)


Programs = Program | Path | Iterable[Program | Path]


def wrapped(program: _native.Program) -> Program:
    wrapper = Program.__new__(Program)
    wrapper._native = program
    return wrapper


def natives(programs: Programs, words: Path | None) -> list[_native.Program]:
    """Programs, trees as text, paths and shipped names, for the native module."""
    found, settings = [], words_json(words)
    for item in listed(programs):
        if isinstance(item, Program):
            found.append(item._native)
        elif isinstance(item, str) and (item.lstrip().startswith(("(", ";")) or _native.Program.is_action(item)):
            found.append(_native.Program.parse(item, settings))
        elif isinstance(item, str | os.PathLike):
            found += _native.Program.load(item, settings)
        else:
            hint = "; give its .champion" if hasattr(item, "champion") else ""
            raise TypeError(f"a program is a Program, a tree as text or a path, and not {type(item).__name__}{hint}")
    return found
