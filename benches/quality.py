"""The tables of results.py that say how good the trees are. Only the techniques' depends on the machine's speed."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from command import ROOT, Hampton, Rows, spread

CHART = ROOT / "docs/pictures/compare.svg"
GENERATED = ("--cases", 3000)
CHAMPIONS = ("ranger", "scout", "tracker", "hampton")
DRAGON_AGE = ("arena", "brc000d", "den009d", "den312d", "lak110d", "orz203d")
OWN_LEVELS = ("den312d.map.scen", "den009d.map.scen", "brc000d.map.scen", "room-64-64-8-random-1.scen")
# The flags of a run, its seeds, and the best hand-written walker with about its memory.
RUNS = (
    ("", 5, "weighted-lrta"),
    ("--senses tracker", 3, "least-visited"),
    ("--senses scout", 3, "bug"),
    ("--senses hampton", 3, "lrta"),
)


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
        rivals = "fog-astar,da-rtaa,rtaa,weighted-lrta,least-visited,tremaux,bug,rta,lrta"
        trees = (*CHAMPIONS, "hand-ways")
        self.hampton("compare", *trees, *GENERATED, "--against", rivals, "--picture", CHART)
        usual = self.hampton("compare", *trees, "hand-least-visited", *GENERATED, "--against", rivals)
        entries = [(usual, result, label(result)) for result in usual["results"]]
        for view in (2, 5):
            far_sighted = self.hampton("compare", "ranger", *GENERATED, "--against=fog-astar", "--view", view)
            entries.append((far_sighted, far_sighted["results"][1], f"`fog-astar --view {view}`"))
        yield (
            "Walker",
            "Arrives",
            "Efficiency",
            "Lead over `ranger`",
            "Mean cost",
            *(g["name"] for g in usual["groups"]),
        )
        for comparison, result, name in sorted(entries, key=lambda entry: -entry[1]["efficiency"]):
            groups = (each for group in comparison["groups"] for each in group["results"])
            yield (
                name,
                share(result),
                f"{result['efficiency']:.3f}",
                "" if result["name"] == "ranger" else with_interval(lead(comparison, result["name"], "ranger")),
                round(result["total_cost"] / result["arrived"]),
                *(f"{each['efficiency']:.2f}" for each in groups if each["name"] == result["name"]),
            )

    def side_by_side(self, columns: dict[str, Any]) -> Rows:
        """A row for each walker, and a column for each comparison."""
        yield "Walker", *columns
        for results in sorted(zip(*columns.values(), strict=True), key=lambda results: -results[0]["efficiency"]):
            yield ", ".join(dict.fromkeys(map(label, results))), *map(efficiency, results)

    def real_levels(self) -> Rows:
        walkers = (*CHAMPIONS, "hand-ways", "--against=fog-astar,bug,tremaux")
        sets = {"Dragon Age": self.dragon_age, "Roguelike dungeons": self.bsp}
        return self.side_by_side({name: self.results(*walkers, *cases) for name, cases in sets.items()})

    def evolution(self) -> Rows:
        yield "Maps", "`hand-ways`", "**`ranger`**", "Lead of `ranger`"
        sets = {"Generated": GENERATED, "Dragon Age": self.dragon_age, "Roguelike dungeons": self.bsp}
        for name, cases in sets.items():
            comparison = self.hampton("compare", "hand-ways", "ranger", *cases, "--against=none")
            yield name, *map(efficiency, comparison["results"]), with_interval(lead(comparison, "ranger", "hand-ways"))

    def eight_ways(self) -> Rows:
        rivals = "--against=fog-astar,da-rtaa,rtaa,weighted-lrta,least-visited,tremaux,bug"
        return self.side_by_side(
            {f"`{way}`": self.results(f"tracker-{way}", *GENERATED, rivals) for way in ("octile", "king")}
        )

    def own_runs(self) -> Rows:
        yield "Command", "Seeds", "Generated maps", "Dragon Age", "Seeds that beat the rival"
        for flags, seeds, rival in RUNS:
            name = flags.split()[-1] if flags else "default"
            runs = [
                self.hampton.evolve(self.runs / f"{name}-{seed}", *flags.split(), "--seed", seed)
                for seed in range(1, seeds + 1)
            ]
            rivals = [rival] if flags else ["fog-astar", rival]
            generated = self.hampton("compare", *runs, *GENERATED, "--against", ",".join(rivals))
            tests = (generated["results"][:seeds], self.results(*runs, *self.dragon_age, "--against=none"))
            wins = (f"`{r}`: {sum(lead(generated, run.name, r)['interval'][0] > 0 for run in runs)}" for r in rivals)
            figures = (spread([result["efficiency"] for result in results]) for results in tests)
            yield f"`{f'evolve {flags}'.strip()}`", seeds, *figures, ", ".join(wins)

    def own_levels(self) -> Rows:
        rivals = ("ranger", "fog-astar", "least-visited", "bug")
        yield "Level", "Efficiency", *(f"Lead over `{rival}`" for rival in rivals)
        for scenario in (self.levels / name for name in OWN_LEVELS):
            level = scenario.with_name(Path(scenario.read_text().splitlines()[1].split()[1]).name)
            run = self.hampton.evolve(self.runs / level.stem, level)
            comparison = self.hampton("compare", run, rivals[0], "--maps", scenario, "--against", ",".join(rivals[1:]))
            leads = (with_interval(lead(comparison, run.name, rival)) for rival in rivals)
            yield level.stem, efficiency(comparison["results"][0]), *leads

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
