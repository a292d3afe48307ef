"""The tables of results.py about navigators that it evolves, on battlefields and in an experiment."""

from __future__ import annotations

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import mean
from typing import Any

from command import ROOT, Rows, spread
from quality import Quality

TIME = "--time=120s"
ORDERS = 40


def efficiencies(results: list[Any]) -> str:
    return spread([result["efficiency"] for result in results])


def battlefields(quality: Quality, maker: Any) -> Rows:
    training, test = quality.runs / "battlefields-training", quality.runs / "battlefields-test"
    maker.write(training, 100, 20, ORDERS)
    maker.write(test, 0, 8, ORDERS)
    rules = ("--words", test / "battlefield.words", "--movement=octile")
    orders = [(scenario, case) for scenario in sorted(test.glob("*.scen")) for case in range(1, ORDERS + 1)]

    def figures(*walker: object) -> tuple[str, str]:
        def walk(order: tuple[Path, int]) -> tuple[float, bool]:
            found = quality.hampton(*walker, order[0], "--case", order[1], *rules)
            rows = order[0].with_suffix("").read_text().split()
            in_camp = any(rows[y][x] == "V" for x, y in found["path"])
            return found["optimum"] / found["cost"] if found["outcome"] == "arrived" else 0, in_camp

        with ThreadPoolExecutor() as pool:
            scores, camps = zip(*pool.map(walk, orders), strict=True)
        return f"{mean(scores):.3f}", f"{mean(camps):.1%}"

    yield "Walker", "Efficiency", "Orders that enter a camp"
    run = quality.hampton.evolve(quality.runs / "battlefield-1", training, *rules, TIME, "--seed=1")
    yield "**Evolved** on 20 other battlefields", *figures("run", run)
    yield "`fog-astar --view 5`", *figures("solve", "fog-astar", "--view=5")
    for name in ("navigator-octile", "tracker-octile"):
        yield f"**`{name}`**", *figures("run", name)


def controls(quality: Quality) -> Rows:
    report = quality.hampton("experiment", "run", ROOT / "experiments/routes.toml", "--out", quality.runs / "routes")
    yield "Variant", "Efficiency"
    for variant in report["variants"]:
        runs = sorted((quality.runs / "routes").glob(f"{variant['name'].replace(' ', '-')}*/seed-*"))
        yield variant["name"], efficiencies(quality.results(*runs, "--cases=1200", "--seed=2", "--against=none"))
