"""Several figures at once."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._native import Error
from ._program import Program
from ._table import Table


class Archive:
    """The Pareto front of the recipe `nsga2`, or the grid of `map-elites`. The best by its first figure comes first."""

    def __init__(self, programs: list[Program], fields: dict[str, Any]) -> None:
        names, rows = fields["table"]
        self._svg: str = fields["svg"]
        self.programs = programs
        self.table = Table(zip(names, np.array(rows).T, strict=True), tree=np.array([str(it) for it in programs]))
        """A row for each program, with its figures on the test cases."""
        self.cells: NDArray[np.int64] = np.array(fields["cells"], dtype=np.int64)
        """In a grid, each program's place along each behaviour."""
        self.test: dict[str, float] = fields["test"]
        """Its `hypervolume`, or its `coverage` and `qd_score`, on the test cases."""

    def __len__(self) -> int:
        return len(self.programs)

    def __repr__(self) -> str:
        return f"<Archive: {len(self)} programs, {', '.join(f'{name} {it:.3f}' for name, it in self.test.items())}>"

    def _repr_svg_(self) -> str:
        return self._svg


def _rows(points: ArrayLike) -> list[list[float]]:
    array = np.asarray(points, dtype=np.float64)
    if array.ndim != 2 and array.size:
        raise Error(f"the points have the shape {array.shape}\n  help: give a row of figures for each point")
    return list(array.tolist())


def pareto_ranks(points: ArrayLike) -> NDArray[np.int64]:
    """Non-dominated sorting: the front of each row, where 0 is the best. Lower figures are better."""
    return np.array(_native.pareto_ranks(_rows(points)), dtype=np.int64)


def hypervolume(points: ArrayLike, reference: ArrayLike) -> float:
    """The volume between some rows and a reference point that is worse. Lower figures are better."""
    return _native.hypervolume(_rows(points), np.asarray(reference, dtype=np.float64).ravel().tolist())
