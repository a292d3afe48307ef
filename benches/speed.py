"""The speed table of results.py. It builds the first release and the `radiate` peer under target/."""

from __future__ import annotations

import json
import os
import re
import shutil
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median

from command import ROOT, Hampton, Rows, ratio, spread

FIRST_RELEASE = "1bd3904"
ARM = "aarch64-unknown-linux-gnu"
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


def emulated_instructions(*command: object) -> int:
    """QEMU logs the instructions of each block of code once, and then a line whenever it runs that block."""
    qemu = ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", "-d", "in_asm,exec,nochain", *map(str, command)]
    sizes: Counter[int] = Counter()
    runs: Counter[bytes] = Counter()
    block, variables = None, os.environ | {"RAYON_NUM_THREADS": "1"}
    with subprocess.Popen(qemu, env=variables, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        for line in process.stderr or ():
            if line.startswith(b"Trace"):
                runs[line.split(b"/", 2)[1]] += 1
            elif line.startswith(b"IN:"):
                block = None
            elif instruction := re.match(rb"0x([0-9a-f]+):", line):
                if block is None:
                    block = int(instruction[1], 16)
                    sizes[block] = 0
                sizes[block] += 1
    assert process.returncode == 0, f"{command[0]} failed"
    return sum(sizes[int(block, 16)] * count for block, count in runs.items())


class Table:
    def __init__(self, ours: Hampton, desk: Path, arm_rust: Path | None) -> None:
        self.ours, self.desk, self.arm_rust, self.old = ours, desk, arm_rust, ROOT / "target/first-release"
        if not self.old.exists():
            run("git", "archive", "--output", desk / "first-release.tar", FIRST_RELEASE)
            shutil.unpack_archive(desk / "first-release.tar", self.old)
        run("cargo", "build", "--quiet", "--release", folder=self.old)
        run("cargo", "build", "-qr", "--manifest-path=benches/radiate/Cargo.toml", "--target-dir=target/radiate")
        self.first, self.peer = self.old / "target/release/hampton", ROOT / "target/radiate/release/radiate-peer"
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

    def default_run(self) -> Rows:
        # A direct child would start with this process's peak memory as its own.
        run(
            "time",
            "--format=%e %M",
            "--output=usage",
            self.ours.binary,
            "evolve",
            "--senses=ranger",
            "--json",
            folder=self.desk,
        )
        elapsed, kilobytes = map(float, (self.desk / "usage").read_text().split())
        yield "`hampton evolve --senses ranger`", f"{elapsed:.0f} s, {kilobytes / 1024:.0f} MB", "", ""

    def walks(self) -> Rows:
        flags = ("compare", self.trees, "--maps", self.maps, "--against=none", "--threads=1")
        jobs = [partial(run, binary, *flags) for binary in (self.ours.binary, self.first)]
        ours, first, plain = seconds(*jobs, partial(run, self.peer, "walk", self.trees, self.maps), repeats=7)
        for name, other in (("a plain interpreter", plain), ("the first release", first)):
            yield ratio("Walking a population on 300 maps, on one core", ours, name, other, "{:.2f} s")

    def arm(self) -> Rows:
        path = os.pathsep.join(map(str, filter(None, (self.arm_rust, os.environ["PATH"]))))
        variables = {"PATH": path, f"CARGO_TARGET_{ARM.upper().replace('-', '_')}_LINKER": "aarch64-linux-gnu-gcc"}
        shutil.copy2(ROOT / "benches/count_walks.rs", self.old / "examples")
        build = f"cargo build -qr --no-default-features --example count_walks --target {ARM} --target-dir target/arm"
        for folder in (ROOT, self.old):
            run("env", *(f"{name}={value}" for name, value in variables.items()), *build.split(), folder=folder)
        few_maps, few_trees = self.desk / "few-maps", self.desk / "few.trees"
        few_maps.mkdir()
        for level in sorted(self.maps.iterdir())[::3]:
            shutil.copy(level, few_maps)

        def walking(folder: Path) -> float:
            """Millions of instructions, less those of a run that reads the same files and makes one move a walk."""
            program = folder / f"target/arm/{ARM}/release/examples/count_walks"
            whole, bare = (emulated_instructions(program, few_trees, few_maps, moves) for moves in (12_800, 1))
            return (whole - bare) / 1e6

        lines = [line for line in self.trees.read_text().splitlines() if line.startswith("(")]
        few_trees.write_text("\n".join(lines[:: len(lines) // 10]))
        job = "Instructions on Arm, for a sample of those walks"
        yield ratio(job, walking(ROOT), "the first release", walking(self.old), "{:.0f} million")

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
        # A run's time depends on how soon its trees learn to arrive, so this adds up several seeds.
        small, large = (
            sum(seconds(*(tracker(f"--population={trees} --seed={seed}") for seed in SEEDS[:3])))
            for trees in (1000, 10_000)
        )
        yield ratio("Three such runs", small, "with ten times the population", large, "{:.1f} s")


def table(hampton: Hampton, arm_rust: Path | None) -> Rows:
    # Only this table needs the Python package and DEAP.
    import against_deap
    import own_fitness

    yield "Job", "Ours", "The other", "Ratio"
    with tempfile.TemporaryDirectory() as desk:
        own = Table(hampton, Path(desk), arm_rust)
        parts = (own.default_run, own.walks, own.arm, own.scaling, own.radiate)
        for part in (*parts, partial(against_deap.rows, hampton), own_fitness.rows):
            yield from part()
