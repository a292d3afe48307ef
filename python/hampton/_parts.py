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
from ._settings import count, listed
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

    def __repr__(self) -> str:
        return f"<Population: {len(self)} trees on {self.errors.shape[1]} cases, best error {self.error[0]:.3f}>"


class PrimitiveSet:
    """The functions and terminals that a run may use."""

    def __init__(self, native: _native.PrimitiveSet) -> None:
        self._native = native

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

    def join(self, function: str, left: Program, right: Program) -> Program:
        """As `Program.join`, where the question may be one of the run's own words."""
        return wrapped(self._native.join(function, left._native, right._native))


Fitness = Callable[[Walks], ArrayLike]
Selection = Callable[[Population, int, Generator], ArrayLike]
Operator = Callable[[Program, Program, PrimitiveSet, Generator], Program | None]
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
            return None if function is None else (_name(function), partial(wrapper, function))

        operators: list[tuple[str, float, Callable[..., object]]] = []
        if isinstance(weights := settings.get("operators"), Mapping):
            operators = [(_name(key), weight, partial(_vary, key)) for key, weight in weights.items() if callable(key)]
            settings["operators"] = {key: weight for key, weight in weights.items() if not callable(key)}
        elif weights is not None and not isinstance(weights, str):
            raise TypeError("operators is a dict that gives each function or name a weight, as in {my_mutation: 20}")
        functions = Functions(taken("fitness", _errors), taken("selection", _select), operators, taken("source", _draw))
        if "source" in settings:
            raise TypeError("source is a function that makes maps; give maps themselves as the first argument")
        return functions


def _name(function: object) -> str:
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
    errors = _one_each(fitness(walks), len(walks), "biuf", f"the fitness `{_name(fitness)}`", "a number for each walk")
    return np.array(errors, dtype=np.float64)


def _select(selection: Selection, native: _native.Population, parents: int, seed: int) -> list[int]:
    source = f"the selection `{_name(selection)}`"
    chosen = _one_each(
        selection(Population(native), parents, default_rng(seed)), parents, "iu", source, "an index for each parent"
    )
    if (chosen < 0).any():
        raise Error(f"{source} chose the index {chosen.min()}\n  help: the first member's is 0")
    return [int(index) for index in chosen]


def _vary(
    operator: Operator, parent: _native.Program, mate: _native.Program, primitives: _native.PrimitiveSet, seed: int
) -> _native.Program | None:
    try:
        child = operator(wrapped(parent), wrapped(mate), PrimitiveSet(primitives), default_rng(seed))
    except IllegalTree:
        return None
    if child is not None and not isinstance(child, Program):
        raise Error(
            f"the operator `{_name(operator)}` gave {type(child).__name__}\n  help: return one Program, or None"
        )
    return None if child is None else child._native


def _draw(source: Source, name: str, era: int, cases: int, seed: int) -> list[_native.Level]:
    maps = listed(source(name, era, cases, default_rng(seed)))
    for item in maps:
        if not isinstance(item, Map):
            raise Error(f"the source `{_name(source)}` gave {type(item).__name__}\n  help: return a list of Map")
    return [item._native for item in maps]
