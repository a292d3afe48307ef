"""One walk."""

from __future__ import annotations

import json
import math
from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray

from . import _native


class Walk:
    """One finished walk. Its figures are those that `Walks` describes."""

    def __init__(self, native: _native.Walk) -> None:
        figures = json.loads(native.json())
        self._draw: Callable[[], str] = native.svg
        self.outcome: str = figures["outcome"]
        self.arrived: bool = self.outcome == "arrived"
        self.moves: int = figures["moves"]
        self.turns: int = figures["turns"]
        self.cost: float = figures["cost"]
        self.optimum: float = math.inf if figures["optimum"] is None else figures["optimum"]
        self.efficiency: float = figures["efficiency"]
        self.reversals: int = figures["reversals"]
        self.revisits: int = figures["revisits"]
        self.path: NDArray[np.int32] = native.path().reshape(-1, 2)

    def __repr__(self) -> str:
        return f"<Walk {self.outcome}: {self.moves} moves, {self.turns} turns, efficiency {self.efficiency:.3f}>"

    def _repr_svg_(self) -> str:
        return self._draw()

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_draw": partial(str, self._draw())}
