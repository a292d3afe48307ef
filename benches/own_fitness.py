"""What a fitness in NumPy costs, against the built-in one with sprints off.

pip install .
python benches/own_fitness.py
"""

from __future__ import annotations

import time
from typing import Any

import hampton
from command import row

FITNESSES = {
    "the built-in error": lambda walks: walks.error,
    "1 - efficiency + 0.01 * turns": lambda walks: 1 - walks.efficiency + 0.01 * walks.turns,
}


def walks_a_second(**settings: Any) -> float:
    began = time.monotonic()
    run = hampton.evolve(senses="tracker", generations=60, progress=False, **settings)
    return float(run.history["evaluations"][-1]) / (time.monotonic() - began)


def main() -> None:
    row("Seed", "Built in, walks a second", *(f"In NumPy: {name}" for name in FITNESSES))
    for seed in (1, 2, 3):
        built_in = walks_a_second(seed=seed, sprint=0)
        shares = (walks_a_second(seed=seed, fitness=fitness) / built_in for fitness in FITNESSES.values())
        row(seed, f"{built_in:,.0f}", *(f"{share:.2f}" for share in shares))


if __name__ == "__main__":
    main()
