"""The row of results.py that says what a fitness in NumPy costs, against the built-in one with sprints off."""

from __future__ import annotations

import time
from statistics import median
from typing import Any

import hampton
from command import Rows, ratio


def walks_a_second(**settings: Any) -> float:
    began = time.monotonic()
    run = hampton.evolve(senses="tracker", generations=40, progress=False, **settings)
    return float(run.history["evaluations"][-1]) / (time.monotonic() - began)


def rows() -> Rows:
    built_in, own = (
        round(median(walks_a_second(seed=seed, **settings) for seed in (1, 2, 3)), -3)
        for settings in ({"sprint": 0}, {"fitness": lambda walks: walks.error})
    )
    yield ratio(
        "Walks a second, with a fitness in NumPy", own, "the same, built in", built_in, "{:,.0f}", is_time=False
    )
