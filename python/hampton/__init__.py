"""Hampton evolves pathfinders by genetic programming.

A program is a small tree of yes/no senses and move/turn actions. It sees only the cells near it, and crosses weighted
grids that it has never seen.

    run = hampton.evolve(seed=3, generations=10)
    print(run.champion)
    print(hampton.compare(run.champion))

Settings have the names of the command's settings file, with `_` for `-`.
"""

import importlib.util as _importlib

from ._archive import Archive, hypervolume, pareto_ranks
from ._evolution import Evolution, Run, evolve
from ._map import Map
from ._native import VERSION as __version__
from ._native import Error, IllegalTree
from ._notes import Note
from ._parts import Operator, Population, PrimitiveSet
from ._program import Program
from ._study import Cases, Report, Verdict, compare, evaluate, verify
from ._table import Table
from ._task import Task
from ._walk import Walk
from ._walks import Walks

__all__ = [
    "Archive",
    "Cases",
    "Error",
    "Evolution",
    "IllegalTree",
    "Map",
    "Note",
    "Operator",
    "Population",
    "PrimitiveSet",
    "Program",
    "Report",
    "Run",
    "Table",
    "Task",
    "Verdict",
    "Walk",
    "Walks",
    "__version__",
    "compare",
    "evaluate",
    "evolve",
    "hypervolume",
    "pareto_ranks",
    "verify",
]


def _register_environments() -> None:
    import gymnasium

    for task in ("walk", "chase", "flee", "explore", "collect"):
        if (name := f"hampton/{task.title()}-v0") not in gymnasium.registry:
            gymnasium.register(name, "hampton._environment:Environment", kwargs={"task": task})


if _importlib.find_spec("gymnasium"):
    _register_environments()
