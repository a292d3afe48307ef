"""The speed table of docs/results.md, in one run of about 35 minutes on two cores.

    python benches/speed.py --trees static.trees tracker.trees --maps suite

It builds this checkout, the first release and the `radiate` peer under target/, and then runs one job at a time. With
no --trees or --maps it makes its own. The Arm rows need `qemu-aarch64`, `aarch64-linux-gnu-gcc`, and a Rust with the
target aarch64-unknown-linux-gnu: name its folder of programs with --arm-rust if that is not the usual one.
"""

from __future__ import annotations

import argparse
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

from command import Hampton, row

ROOT = Path(__file__).resolve().parent.parent
FIRST_RELEASE = "1bd3904"
ARM = "aarch64-unknown-linux-gnu"
SEEDS = range(1, 6)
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
    def __init__(self, desk: Path, trees: list[Path], maps: Path | None, arm_rust: Path | None) -> None:
        self.desk, self.arm_rust, self.old = desk, arm_rust, ROOT / "target/first-release"
        if not self.old.exists():
            run("git", "archive", "--output", desk / "first-release.tar", FIRST_RELEASE)
            shutil.unpack_archive(desk / "first-release.tar", self.old)
        for folder in (ROOT, self.old):
            run("cargo", "build", "--quiet", "--release", folder=folder)
        run("cargo", "build", "-qr", "--manifest-path=benches/radiate/Cargo.toml", "--target-dir=target/radiate")
        self.ours, self.first = (Hampton(str(folder / "target/release/hampton")) for folder in (ROOT, self.old))
        self.peer = ROOT / "target/radiate/release/radiate-peer"
        self.maps = maps.resolve() if maps else self.generated(300, seed=10)
        self.trees = [path.resolve() for path in trees] or [self.population("hampton,sides,record,trail")]
        self.test_maps = self.generated(3000, seed=13)

    def generated(self, count: int, seed: int) -> Path:
        folder = self.desk / f"maps-{count}-{seed}"
        self.ours("map", "generate", "--count", count, "--seed", seed, "-o", folder)
        return folder

    def population(self, senses: str) -> Path:
        self.ours("evolve", "--senses", senses, "--generations=30", "--out", self.desk / "run")
        return self.desk / "run" / "population.trees"

    def evolve(self, command: Hampton, *flags: object) -> str:
        """The run's folder."""
        folder = tempfile.mkdtemp(dir=self.desk)
        command("evolve", *flags, "--out", folder)
        return folder

    def champion(self, command: Hampton, flags: str, seed: int) -> float:
        """Its efficiency on maps that no run has seen."""
        folder = self.evolve(command, *flags.split(), "--seed", seed)
        return float(
            self.ours("compare", folder, "--maps", self.test_maps, "--against=none")["results"][0]["efficiency"]
        )

    def walks(self) -> None:
        for trees in self.trees:
            flags = ("compare", trees, "--maps", self.maps, "--against=none", "--threads=1")
            jobs = [partial(run, command.binary, *flags) for command in (self.ours, self.first)]
            avx2 = [partial(job, HAMPTON_SIMD="avx2") for job in jobs]
            peer = partial(run, self.peer, "walk", trees, self.maps)
            ours, first, ours_avx2, first_avx2, plain = seconds(*jobs, *avx2, peer, repeats=11)
            for job, mine, name, other in (
                ("", ours, "first release", first),
                (", with AVX2", ours_avx2, "first release", first_avx2),
                ("", ours, "the peer's interpreter", plain),
            ):
                row(f"Walking `{trees.name}`{job}", f"{mine:.2f} s", f"{name}: {other:.2f} s", f"{other / mine:.2f}")

    def arm(self) -> None:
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

        for trees in self.trees:
            lines = [line for line in trees.read_text().splitlines() if line.startswith("(")]
            few_trees.write_text("\n".join(lines[:: len(lines) // 20]))
            ours, first = walking(ROOT), walking(self.old)
            job = f"Instructions on Arm, for a sample of `{trees.name}`"
            row(job, f"{ours:.0f} million", f"first release: {first:.0f} million", f"{first / ours:.2f}")

    def scout(self) -> None:
        def summary(command: Hampton, limit: str) -> str:
            scores = [self.champion(command, f"--senses=scout --time={limit}", seed) for seed in SEEDS]
            return f"{median(scores):.3f} ({min(scores):.3f} to {max(scores):.3f}) in {limit[:-1]} s"

        row(
            "A `scout` champion's efficiency",
            summary(self.ours, "60s"),
            f"first release: {summary(self.first, '180s')}",
            "",
        )

    def radiate(self) -> None:
        maps = (self.generated(1200, seed=11), self.generated(300, seed=12), self.test_maps)

        def peer(seed: int) -> float:
            return float(json.loads(run(self.peer, "evolve", "tracker", PEER_SECONDS, seed, *maps))["efficiency"])

        # Each run has one core, so two go side by side.
        with ThreadPoolExecutor(2) as pool:
            scores = list(pool.map(peer, SEEDS))
            for limit in (3, 6, 12, 18, 24, 40, 60, PEER_SECONDS):
                champion = partial(self.champion, self.ours, f"--senses=tracker --threads=1 --time={limit}")
                ours = median(pool.map(champion, SEEDS))
                if ours >= median(scores):
                    break
        other = f"`radiate`: {median(scores):.3f} ({min(scores):.3f} to {max(scores):.3f}) in {PEER_SECONDS} s"
        row("A `tracker` champion on one core", f"{ours:.3f} in {limit} s", other, f"{PEER_SECONDS / limit:.3g}")

    def scaling(self) -> None:
        def tracker(flags: str) -> Callable[[], object]:
            return partial(self.evolve, self.ours, "--senses=tracker", "--generations=40", *flags.split())

        def two_alone() -> None:
            with ThreadPoolExecutor(2) as pool:
                list(pool.map(lambda job: job(), [tracker("--threads=1")] * 2))

        both, one, pair = seconds(tracker("--threads=2"), tracker("--threads=1"), two_alone, repeats=3)
        row("40 generations of `tracker` on two threads", f"{both:.1f} s", f"on one: {one:.1f} s", f"{one / both:.2f}")
        row("Two one-thread runs at once", f"{pair:.1f} s", f"in turn: {2 * one:.1f} s", f"{2 * one / pair:.2f}")
        # A run's time depends on how soon its trees learn to arrive, so this adds up several seeds.
        small, large = (
            sum(seconds(*(tracker(f"--population={trees} --seed={seed}") for seed in SEEDS[:3])))
            for trees in (1000, 10_000)
        )
        row(
            "Three two-thread runs",
            f"{small:.1f} s",
            f"with ten times the population: {large:.1f} s",
            f"{large / small:.1f}",
        )


def main() -> None:
    parts = ["walks", "arm", "scaling", "radiate", "scout"]
    parser = argparse.ArgumentParser(description="Hampton's speed beside its first release and the radiate crate.")
    parser.add_argument(
        "--trees", type=Path, nargs="+", default=[], help=".trees files of the tracker senses, less the flags"
    )
    parser.add_argument("--maps", type=Path, help="a folder of text maps, each with its start and goal")
    parser.add_argument("--arm-rust", type=Path, help="the folder of a cargo and rustc that build for Arm")
    parser.add_argument("--only", nargs="+", choices=parts, default=parts, help="make only these rows")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as desk:
        table = Table(Path(desk), options.trees, options.maps, options.arm_rust)
        print("| Job | Ours | The other | Ratio |\n|---|--:|--:|--:|")
        for part in options.only:
            getattr(table, part)()


if __name__ == "__main__":
    main()
