"""What a policy is shown, and what it may answer."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._native import Error

Observation = dict[str, NDArray[np.float32]]
Policy = Callable[[Observation], Any]

# Each plane with its highest value, in the order of `Plane` in view.rs.
PLANES = {"seen": 1, "walls": 1, "penalties": 255, "units": 1, "food": 1, "visits": 255}


def observation(numbers: NDArray[np.float32], view: int) -> Observation:
    planes = numbers[:-2].reshape(len(PLANES), 2 * view + 1, 2 * view + 1)
    return dict(zip(PLANES, planes, strict=True), target=numbers[-2:])


def checked(action: Any, actions: int, source: str) -> int:
    try:
        if 0 <= (number := operator.index(action)) < actions:
            return number
    except TypeError:
        pass
    raise Error(f"{source} is {action!r:.60}\n  help: an action is a whole number from 0 to {actions - 1}")


def begin(policy: Policy, name: str, view: int, actions: int) -> Callable[[NDArray[np.float32]], int]:
    """Start a game, and give the function that the native module calls for each of its steps."""
    if callable(reset := getattr(policy, "reset", None)):
        reset()
    return lambda numbers: checked(policy(observation(numbers, view)), actions, f"the action of the policy `{name}`")
