"""The tables of results.py that say how good the trees are. Only the techniques' depends on the machine's speed."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from command import ROOT, Hampton, Rows, spread

CHART = ROOT / "docs/pictures/compare.svg"
GENERATED = ("--cases", 3000)
CHAMPIONS = ("navigator", "ranger", "scout", "tracker", "hampton")
DRAGON_AGE = ("arena", "brc000d", "den009d", "den312d", "lak110d", "orz203d")


def against(others: str) -> tuple[str, ...]:
    """The rivals that plan, with a navigator's dials and the estimate that was best on --seed 700; and others."""
    return f"--against=fog-astar,rtaa,{others}", "--view=5", "--lookahead=64", "--estimate=2.5"


def share(result: Any) -> str:
    return "100%" if result["arrived"] == result["cases"] else f"{min(result['arrived'] / result['cases'], 0.999):.1%}"


def efficiency(result: Any) -> str:
    """With the share of arrivals, where any walk fails."""
    return f"{result['efficiency']:.3f}" + ("" if share(result) == "100%" else f" ({share(result)})")


def label(result: Any) -> str:
    name = result["name"]
    return f"**`{name}`**" if name.split("-")[0] in CHAMPIONS else f"`{name}`"


def lead(comparison: Any, name: str, baseline: str) -> Any:
    return next(each for each in comparison["differences"] if (each["name"], each["baseline"]) == (name, baseline))


def with_interval(difference: Any) -> str:
    return f"{difference['mean']:+.3f} ±{difference['interval'][1] - difference['mean']:.3f}".replace(
        "-", "\N{MINUS SIGN}"
    )


class Quality:
    def __init__(self, hampton: Hampton, runs: Path, levels: Path) -> None:
        self.hampton, self.runs, self.levels = hampton, runs, levels
        self.dragon_age = ("--maps", *(levels / f"{name}.map.scen" for name in DRAGON_AGE))
        self.bsp = ("--maps", runs / "bsp", "--cases", 10)

    def results(self, *flags: object) -> Any:
        return self.hampton("compare", *flags)["results"]

    def champions(self) -> Rows:
        trees, rivals = (
            (*CHAMPIONS, "hand-route", "hand-ways"),
            "da-rtaa,weighted-lrta,least-visited,tremaux,bug,rta,lrta",
        )
        usual = self.hampton("compare", *trees, *GENERATED, *against(rivals), "--picture", CHART)
        entries = [(usual, result, label(result)) for result in usual["results"]]
        near_sighted = self.hampton("compare", CHAMPIONS[0], *GENERATED, "--against=fog-astar")
        entries.append((near_sighted, near_sighted["results"][1], "`fog-astar`, seeing only its neighbours"))
        yield (
            "Walker",
            "Arrives",
            "Efficiency",
            "Lead over `navigator`",
            "Mean cost",
            *(g["name"] for g in usual["groups"]),
        )
        for comparison, result, name in sorted(entries, key=lambda entry: -entry[1]["efficiency"]):
            groups = (each for group in comparison["groups"] for each in group["results"])
            yield (
                name,
                share(result),
                f"{result['efficiency']:.3f}",
                "" if result is usual["results"][0] else with_interval(lead(comparison, result["name"], CHAMPIONS[0])),
                round(result["total_cost"] / result["arrived"]),
                *(f"{each['efficiency']:.2f}" for each in groups if each["name"] == result["name"]),
            )

    def side_by_side(self, columns: dict[str, Any]) -> Rows:
        """A row for each walker, and a column for each comparison."""
        yield "Walker", *columns
        for results in sorted(zip(*columns.values(), strict=True), key=lambda results: -results[0]["efficiency"]):
            yield ", ".join(dict.fromkeys(map(label, results))), *map(efficiency, results)

    def real_levels(self) -> Rows:
        walkers = (*CHAMPIONS, "hand-route", "hand-ways", "--against=fog-astar,bug,tremaux", "--view=5")
        sets = {"Dragon Age": self.dragon_age, "Roguelike dungeons": self.bsp}
        return self.side_by_side({name: self.results(*walkers, *cases) for name, cases in sets.items()})

    def evolution(self) -> Rows:
        yield "Maps", "**`navigator`** over `hand-route`", "**`ranger`** over `hand-ways`"
        sets = {"Generated": GENERATED, "Dragon Age": self.dragon_age, "Roguelike dungeons": self.bsp}
        for name, cases in sets.items():
            pairs = (("hand-route", "navigator"), ("hand-ways", "ranger"))
            leads = (lead(self.hampton("compare", *pair, *cases, "--against=none"), *pair[::-1]) for pair in pairs)
            yield name, *map(with_interval, leads)

    def eight_ways(self) -> Rows:
        rivals = against("weighted-lrta,least-visited,tremaux,bug")
        return self.side_by_side(
            {
                f"`{way}`": self.results(f"navigator-{way}", f"tracker-{way}", *GENERATED, *rivals)
                for way in ("octile", "king")
            }
        )

    def guard(self) -> Rows:
        yield "Tree", "Efficiency with the guard", "Cases where the guard took over"
        for result in self.results(*CHAMPIONS, *GENERATED, "--against=none", "--guard"):
            yield label(result), efficiency(result), f"{result['guarded_cases'] / result['cases']:.1%}"

    def techniques(self) -> Rows:
        folder, experiment = self.runs / "techniques", ROOT / "experiments/techniques.toml"
        variants = self.hampton("experiment", "run", experiment, "--out", folder)["variants"]
        large = ("--families=dungeon,ruins", "--size=80x45", "--cases=2000", "--seed=2", "--against=none")
        yield "Variant", "Six families", "Large dungeons and ruins"
        for variant in variants:
            runs = sorted(folder.glob(f"{variant['name'].replace(' ', '-')}*/seed-*"))
            tests = (self.results(*runs, *cases) for cases in ((*GENERATED, "--seed=2", "--against=none"), large))
            yield variant["name"], *(spread([result["efficiency"] for result in results]) for results in tests)
