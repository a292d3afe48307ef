"""The tables of docs/methods.md.

python benches/methods.py target/release/hampton test_maze.txt FOLDER_OF_MAPS
"""

from __future__ import annotations

import argparse
import math
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import mean, median, quantiles
from typing import Any

from command import Hampton, row

METHODS = ("published", "improved")
# The article's three goals at 30×30, each with its highest score.
LABYRINTHS = (("29,29", 1740), ("10,10", 1738), ("1,0", 1739))


def solve(hampton: Hampton, solver: str, method: str, job: tuple[Path, int]) -> Any:
    began = time.monotonic()
    walk = hampton("solve", solver, job[0], "--method", method, "--seed", job[1], "--threads", 1)
    ratio = walk["cost"] / walk["optimum"] if walk["outcome"] == "arrived" else math.inf
    return walk | {"ratio": ratio, "seconds": time.monotonic() - began}


def report(hampton: Hampton, solver: str, jobs: list[tuple[Path, int]]) -> None:
    for method in METHODS:
        with ThreadPoolExecutor(2) as pool:
            walks = list(pool.map(partial(solve, hampton, solver, method), jobs))
        ratios = [walk["ratio"] for walk in walks]
        row(
            solver,
            method,
            f"{sum(map(math.isfinite, ratios))} of {len(walks)} arrive",
            f"{ratios.count(1)} at the optimum",
            f"cost / optimum: median {median(ratios):.3f}, 90% {quantiles(ratios, n=10)[-1]:.3f}",
            f"seconds: mean {mean(walk['seconds'] for walk in walks):.2f}, "
            f"most {max(walk['seconds'] for walk in walks):.1f}",
        )


def labyrinth(hampton: Hampton, method: str, test: tuple[str, int], seed: int) -> float:
    """The iteration that reached the target."""
    goal, target = test
    found = hampton("labyrinth", "--goal", goal, "--target", target, "--method", method, "--seed", seed)
    return float(found["found_at"]) if found["score"] >= target else math.inf


def main() -> None:
    parser = argparse.ArgumentParser(description="The tables of docs/methods.md.")
    parser.add_argument("hampton", type=Hampton, help="the release binary")
    parser.add_argument("maze", type=Path, help="the fake-wall article's maze")
    parser.add_argument("maps", type=Path, help="a folder of .txt maps")
    options = parser.parse_args()
    hampton = options.hampton

    for solver, seeds in (("path-ga", 30), ("fake-walls", 30), ("swarm", 10)):
        report(hampton, solver, [(options.maze, seed) for seed in range(1, seeds + 1)])
    for solver in ("path-ga", "fake-walls"):
        report(hampton, solver, [(file, 1) for file in sorted(options.maps.rglob("*.txt"))])
    for test in LABYRINTHS:
        for method in METHODS:
            with ThreadPoolExecutor(2) as pool:
                needed = list(pool.map(partial(labyrinth, hampton, method, test), range(1, 10)))
            row(test, method, f"{sum(map(math.isfinite, needed))} of 9 reach it", f"median {median(needed):,.0f}")


if __name__ == "__main__":
    main()
