"""What a user's own fitness, selection, operators and source of cases are given, and the checks on their answers."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.random import Generator, default_rng
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._map import Map
from ._native import Error, IllegalTree
from ._program import Program, wrapped
from ._settings import as_json, count, listed
from ._table import Table
from ._walks import Walks


class Population:
    """Trees with their errors on the cases of one generation. Each array has an entry for each tree.

    The best tree comes first, by its mean error and the price of its size.
    """

    def __init__(self, native: _native.Population) -> None:
        members, figures = native.figures()
        figures = figures.reshape(members, -1)
        self._native = native
        self.nodes: NDArray[np.int64] = figures[:, 0].astype(np.int64)
        self.depth: NDArray[np.int64] = figures[:, 1].astype(np.int64)
        self.arrived: NDArray[np.int64] = figures[:, 2].astype(np.int64)
        """The number of cases on which the tree arrived."""
        self.efficiency: NDArray[np.float64] = figures[:, 3]
        self.error: NDArray[np.float64] = figures[:, 4]
        """The tree's mean error."""
        self.errors: NDArray[np.float64] = figures[:, 5:]
        """Its error on each case, as `errors[tree, case]`."""

    @cached_property
    def programs(self) -> list[Program]:
        """The trees."""
        return [wrapped(program) for program in self._native.programs()]

    @property
    def table(self) -> Table:
        """A row for each tree."""
        figures = {name: getattr(self, name) for name in ("nodes", "depth", "error", "efficiency", "arrived")}
        return Table(figures, tree=np.array([str(program) for program in self.programs]))

    def __len__(self) -> int:
        return len(self.nodes)

    def __getstate__(self) -> dict[str, object]:
        return {"programs": self.programs} | {name: it for name, it in vars(self).items() if name != "_native"}

    def __repr__(self) -> str:
        return f"<Population: {len(self)} trees on {self.errors.shape[1]} cases, best error {self.error[0]:.3f}>"


class PrimitiveSet:
    """The functions and terminals that a run may use. It has a run's defaults for its `senses`.

    The other settings are `words`, `max_nodes`, `simplify`, `movement`, `task`, `crowd`, and the dials.
    """

    _settings: str | None = None

    def __init__(self, senses: str | None = None, **settings: Any) -> None:
        self._settings = as_json(settings if senses is None else settings | {"senses": senses})
        self._native = _native.PrimitiveSet(self._settings)

    def __getstate__(self) -> str:
        if self._settings is None:
            raise TypeError("a run's own PrimitiveSet cannot be pickled; make one with its senses")
        return self._settings

    def __setstate__(self, settings: str) -> None:
        self._settings = settings
        self._native = _native.PrimitiveSet(settings)

    @property
    def questions(self) -> list[str]:
        """The names of the questions."""
        return self._native.questions()

    @property
    def actions(self) -> list[Program]:
        """The terminals, each as a tree of one node."""
        return [wrapped(action) for action in self._native.actions()]

    @property
    def max_nodes(self) -> int:
        """The size of the largest tree that the run keeps."""
        return self._native.max_nodes()

    def random_tree(self, levels: int, rng: Generator) -> Program:
        """A random tree of at most this many levels."""
        return wrapped(self._native.random_tree(count("levels", levels), int(rng.integers(2**63))))

    def first_tree(self, rng: Generator) -> Program:
        """A random tree of the kind with which a run begins."""
        return wrapped(self._native.first_tree(int(rng.integers(2**63))))

    def join(self, function: str, left: Program, right: Program) -> Program:
        """As `Program.join`, where the question may be one of the run's own words."""
        return wrapped(self._native.join(function, left._native, right._native))


class Operator:
    """One of the built-in operators, by its name. With no name, it draws among them all, as a run does."""

    NAMES = tuple(_native.PrimitiveSet.operators())

    def __init__(self, name: str | None = None) -> None:
        if name is not None and name not in self.NAMES:
            raise Error(f"unknown operator `{name}`\n  help: choose from {', '.join(self.NAMES)}")
        self._name = name
        self.__name__ = name or "built-in"

    def __call__(self, parent: Program, mate: Program, primitives: PrimitiveSet, rng: Generator) -> Program | None:
        """A child of `parent`, or `None` if it would be illegal or too large. A mutation ignores `mate`."""
        child = primitives._native.vary(self._name, (parent._native, mate._native), int(rng.integers(2**63)))
        return None if child is None else wrapped(child)

    def __repr__(self) -> str:
        return f"Operator({self._name!r})"


Fitness = Callable[[Walks], ArrayLike]
Selection = Callable[[Population, int, Generator], ArrayLike]
Variation = Callable[[Program, Program, PrimitiveSet, Generator], Program | None]
Source = Callable[[str, int, int, Generator], Map | Iterable[Map]]
Named = tuple[str, Callable[..., object]]


@dataclass
class Functions:
    """The user's functions with their names, wrapped for the native module."""

    fitness: Named | None
    selection: Named | None
    operators: list[tuple[str, float, Callable[..., object]]]
    source: Named | None

    @staticmethod
    def take(settings: dict[str, Any]) -> Functions:
        """Take the functions out of the settings, and leave the names of built-in parts there."""

        def taken(name: str, wrapper: Callable[..., object]) -> Named | None:
            function = settings.pop(name) if callable(settings.get(name)) else None
            return None if function is None else (name_of(function), partial(wrapper, function))

        operators: list[tuple[str, float, Callable[..., object]]] = []
        if isinstance(weights := settings.get("operators"), Mapping):
            operators = [
                (name_of(key), weight, partial(_vary, key)) for key, weight in weights.items() if callable(key)
            ]
            settings["operators"] = {key: weight for key, weight in weights.items() if not callable(key)}
        elif weights is not None and not isinstance(weights, str):
            raise TypeError("operators is a dict that gives each function or name a weight, as in {my_mutation: 20}")
        functions = Functions(taken("fitness", _errors), taken("selection", _select), operators, taken("source", _draw))
        if "source" in settings:
            raise TypeError("source is a function that makes maps; give maps themselves as the first argument")
        return functions


def name_of(function: object) -> str:
    function = function.func if isinstance(function, partial) else function
    return str(getattr(function, "__name__", type(function).__name__))


def _one_each(answer: ArrayLike, wanted: int, kinds: str, source: str, each: str) -> NDArray[Any]:
    array = np.asarray(answer)
    if array.shape == (wanted,) and array.dtype.kind in kinds:
        return array
    given = "None" if answer is None else f"{array.dtype} values of the shape {array.shape}"
    raise Error(f"{source} gave {given}\n  help: return {each}, in an array of the shape ({wanted},)")


def _errors(fitness: Fitness, native: _native.Walks) -> NDArray[np.float64]:
    walks = Walks(native)
    answer = fitness(walks)
    # Its columns are objectives or behaviours, which the run refuses unless its recipe has those.
    columns = np.asarray(answer).T if np.ndim(answer) == 2 and np.shape(answer)[0] == len(walks) else [answer]
    source = f"the fitness `{name_of(fitness)}`"
    errors = [_one_each(column, len(walks), "biuf", source, "a number for each walk") for column in columns]
    return np.array(errors, dtype=np.float64).T.flatten()


def _select(selection: Selection, native: _native.Population, parents: int, seed: int) -> list[int]:
    source = f"the selection `{name_of(selection)}`"
    chosen = _one_each(
        selection(Population(native), parents, default_rng(seed)), parents, "iu", source, "an index for each parent"
    )
    if (chosen < 0).any():
        raise Error(f"{source} chose the index {chosen.min()}\n  help: the first member's is 0")
    return [int(index) for index in chosen]


def _vary(
    operator: Variation, parent: _native.Program, mate: _native.Program, primitives: _native.PrimitiveSet, seed: int
) -> _native.Program | None:
    given = PrimitiveSet.__new__(PrimitiveSet)
    given._native = primitives
    try:
        child = operator(wrapped(parent), wrapped(mate), given, default_rng(seed))
    except IllegalTree:
        return None
    if child is not None and not isinstance(child, Program):
        raise Error(
            f"the operator `{name_of(operator)}` gave {type(child).__name__}\n  help: return one Program, or None"
        )
    return None if child is None else child._native


def _draw(source: Source, name: str, era: int, cases: int, seed: int) -> list[_native.Level]:
    maps = listed(source(name, era, cases, default_rng(seed)))
    for item in maps:
        if not isinstance(item, Map):
            raise Error(f"the source `{name_of(source)}` gave {type(item).__name__}\n  help: return a list of Map")
    return [item._native for item in maps]
