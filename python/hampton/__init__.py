"""Hampton evolves pathfinders by genetic programming.

A program is a small tree of yes/no senses and move/turn actions. It sees only the cells near it, and crosses weighted
grids that it has never seen.

    run = hampton.evolve(seed=3, generations=10)
    print(run.champion)
    print(hampton.compare(run.champion))

Settings have the names of the command's settings file, with `_` for `-`.
"""

from ._evolution import Evolution, Run, evolve
from ._map import Map
from ._native import VERSION as __version__
from ._native import Error, IllegalTree
from ._notes import Note
from ._parts import Population, PrimitiveSet
from ._program import Program
from ._study import Report, Verdict, compare, evaluate, verify
from ._table import Table
from ._walk import Walk
from ._walks import Walks

__all__ = [
    "Error",
    "Evolution",
    "IllegalTree",
    "Map",
    "Note",
    "Population",
    "PrimitiveSet",
    "Program",
    "Report",
    "Run",
    "Table",
    "Verdict",
    "Walk",
    "Walks",
    "__version__",
    "compare",
    "evaluate",
    "evolve",
    "verify",
]
