"""The speed table of results.py. It builds the `radiate` peer under target/."""

from __future__ import annotations

import json
import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median

from command import ROOT, Hampton, Rows, ratio, spread

SEEDS = range(1, 5)
PEER_SECONDS = 120


def run(*command: object, folder: Path = ROOT, **environment: str) -> str:
    words, variables = list(map(str, command)), os.environ | environment
    return subprocess.run(words, cwd=folder, env=variables, check=True, stdout=subprocess.PIPE, text=True).stdout


def seconds(*jobs: Callable[[], object], repeats: int = 1) -> list[float]:
    """The median time of each job. They take turns, so that a busy moment slows all alike."""

    def once(job: Callable[[], object]) -> float:
        began = time.monotonic()
        job()
        return time.monotonic() - began

    return [median(times) for times in zip(*([once(job) for job in jobs] for _ in range(repeats)), strict=True)]


def radiate_peer() -> Path:
    run("cargo", "build", "-qr", "--manifest-path=benches/radiate/Cargo.toml", "--target-dir=target/radiate")
    return ROOT / "target/radiate/release/radiate-peer"


class Table:
    def __init__(self, ours: Hampton, desk: Path) -> None:
        self.ours, self.desk = ours, desk
        self.peer = radiate_peer()
        self.maps, self.test_maps = self.generated(300, seed=10), self.generated(3000, seed=13)
        self.trees = Path(self.evolve("--senses=tracker", "--generations=30")) / "population.trees"

    def generated(self, count: int, seed: int) -> Path:
        folder = self.desk / f"maps-{count}-{seed}"
        self.ours("map", "generate", "--count", count, "--seed", seed, "-o", folder)
        return folder

    def evolve(self, *flags: object) -> str:
        """The run's folder."""
        folder = tempfile.mkdtemp(dir=self.desk)
        self.ours("evolve", *flags, "--out", folder)
        return folder

    def champion(self, flags: str, seed: int) -> float:
        """Its efficiency on maps that no run has seen."""
        comparison = self.ours(
            "compare", self.evolve(*flags.split(), "--seed", seed), "--maps", self.test_maps, "--against=none"
        )
        return float(comparison["results"][0]["efficiency"])

    def walks(self) -> Rows:
        flags = ("compare", self.trees, "--maps", self.maps, "--against=none", "--threads=1")
        jobs = partial(run, self.ours.binary, *flags), partial(run, self.peer, "walk", self.trees, self.maps)
        ours, plain = seconds(*jobs, repeats=7)
        yield ratio("Walking a population on 300 maps, on one core", ours, "a plain interpreter", plain, "{:.2f} s")

    def radiate(self) -> Rows:
        maps = (self.generated(1200, seed=11), self.generated(300, seed=12), self.test_maps)

        def peer(seed: int) -> float:
            return float(json.loads(run(self.peer, "evolve", "tracker", PEER_SECONDS, seed, *maps))["efficiency"])

        # Each run has one core, so two go side by side.
        with ThreadPoolExecutor(2) as pool:
            scores = list(pool.map(peer, SEEDS))
            for limit in (3, 6, 12, 18, 24, 40, 60, PEER_SECONDS):
                champion = partial(self.champion, f"--senses=tracker --threads=1 --time={limit}")
                ours = median(pool.map(champion, SEEDS))
                if ours >= median(scores):
                    break
        other = f"`radiate`: {spread(scores)} in {PEER_SECONDS} s"
        yield "A `tracker` champion, on one core", f"{ours:.3f} in {limit} s", other, f"{PEER_SECONDS / limit:.1f}"

    def scaling(self) -> Rows:
        def tracker(flags: str) -> Callable[[], object]:
            return partial(self.evolve, "--senses=tracker", "--generations=40", *flags.split())

        both, one = seconds(tracker("--threads=2"), tracker("--threads=1"), repeats=3)
        yield ratio("40 generations of `tracker`, on two threads", both, "on one", one, "{:.1f} s")


def table(hampton: Hampton) -> Rows:
    # Only this table needs the Python package and DEAP.
    import against_deap
    import own_fitness

    yield "Job", "Ours", "The other", "Ratio"
    with tempfile.TemporaryDirectory() as desk:
        own = Table(hampton, Path(desk))
        parts = (own.walks, own.scaling, own.radiate)
        for part in (*parts, partial(against_deap.rows, hampton), own_fitness.rows):
            yield from part()
