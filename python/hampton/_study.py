"""Judging programs: `evaluate`, `compare` and `verify`."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from . import _native
from ._map import Maps, sources
from ._native import Error
from ._notes import Progress
from ._parts import name_of
from ._policy import Policy, begin
from ._program import Program, Programs, natives
from ._settings import Path, as_json, count, listed
from ._table import Table, of_records, split
from ._walks import Walks


@dataclass
class Study:
    """The arguments that the native module's three studies have in common."""

    programs: list[_native.Program]
    maps: list[_native.Level | str] | None
    cases: int | None
    threads: int
    settings: str


@dataclass
class Rivals:
    """Those that `compare` sets beside its programs."""

    policies: list[tuple[str, Callable[..., object]]]
    solvers: list[str]
    settings: str


class Cases:
    """Cases that are made ready once, so that a loop of your own can call `evaluate` for each individual.

    The arguments are those of `evaluate`. Give the result to `evaluate` or `compare` in the place of their maps.
    """

    def __init__(
        self, maps: Maps | None = None, *, cases: int | None = None, threads: int = 0, **settings: Any
    ) -> None:
        self._maps = None if maps is None else listed(maps)
        self._count, self._threads, self._settings = cases, threads, settings
        self._native = _native.Cases(_study([], self._maps, cases, threads, settings))

    def evaluate(self, programs: Programs) -> Walks:
        """Walk every program on every case."""
        return Walks(self._native.evaluate(natives(programs, self._settings.get("words"))))

    def __len__(self) -> int:
        return self._native.count()

    def __repr__(self) -> str:
        return f"<Cases: {len(self)}>"

    def __reduce__(self) -> tuple[Callable[..., Cases], tuple[object]]:
        return partial(Cases, cases=self._count, threads=self._threads, **self._settings), (self._maps,)

    def _check_alone(self, names: Iterable[str]) -> None:
        for name in names:
            raise Error(f"prepared cases have their own {name}\n  help: give it to Cases")


def _study(
    programs: Programs, maps: Maps | Cases | None, cases: int | None, threads: int, settings: dict[str, Any]
) -> Study:
    if isinstance(maps, Cases):
        maps._check_alone(["cases"] * (cases is not None) + sorted(settings.keys() - {"view", "lookahead", "memory"}))
        return _study(programs, maps._maps, maps._count, threads or maps._threads, maps._settings | settings)
    return Study(
        natives(programs, settings.get("words")),
        None if maps is None else sources(maps, settings),
        None if cases is None else count("cases", cases),
        count("threads", threads),
        as_json(settings),
    )


def evaluate(
    programs: Programs, maps: Maps | Cases | None = None, *, cases: int | None = None, threads: int = 0, **settings: Any
) -> Walks:
    """Walk every program on every case, with the fast evaluator. The first program's walks come first.

    A program is a `Program`, a tree as text, a path or a shipped name. A map is a `Map` or a path. With no maps,
    `cases` maps are generated (600 unless you say). A map with no ends has `cases` pairs drawn on it (100).

    The settings are `seed`, `families`, `size`, `movement`, `max_moves`, `turn_cost` and `words`; and for map files,
    `format`, `legend`, `walls`, `wall_tiles`, `ground`, `ground_tiles`, `level` and `skip_unreadable`.
    With `task`, `target_speed`, `crowd`, `keep`, `wrap` or `max_actions`, each case is played as a game.
    `threads=0` uses every core.
    """
    if isinstance(maps, Cases):
        maps._check_alone(["cases"] * (cases is not None) + ["threads"] * (threads != 0) + list(settings))
        return maps.evaluate(programs)
    return Walks(_native.evaluate(_study(programs, maps, cases, threads, settings)))


class Report:
    """What `compare` found."""

    def __init__(self, native: _native.Report) -> None:
        report = json.loads(native.standings())
        self._native = native
        self.unreachable: int = report["unreachable"]
        """The cases that were left out because they have no route."""
        self.standings: Table = of_records(map(_standing, report["standings"], report["differences"]))
        """A row for each walker. `difference` is its efficiency less the first walker's. Intervals are 95%."""

    @cached_property
    def per_case(self) -> Table:
        """A row for each walker and case."""
        return of_records(json.loads(self._native.per_case()))

    def __repr__(self) -> str:
        shown = "name cases arrived efficiency difference difference_low difference_high".split()
        return repr(Table({name: self.standings[name] for name in shown}))

    def _repr_svg_(self) -> str:
        return self._svg

    @cached_property
    def _svg(self) -> str:
        return self._native.svg()

    def __getstate__(self) -> dict[str, object]:
        made = {"per_case": self.per_case, "_svg": self._svg}
        return made | {name: value for name, value in vars(self).items() if name != "_native"}


def _standing(standing: dict[str, Any], difference: dict[str, Any]) -> dict[str, Any]:
    return split(
        standing | {"difference": difference["mean"], "interval": difference["interval"]},
        arrival_interval=("arrival_low", "arrival_high"),
        efficiency_interval=("efficiency_low", "efficiency_high"),
        interval=("difference_low", "difference_high"),
    )


def compare(
    programs: Program | Path | Policy | Iterable[Program | Path | Policy],
    maps: Maps | Cases | None = None,
    *,
    against: str | Policy | Iterable[str | Policy] = "all",
    guard: bool = False,
    cases: int | None = None,
    threads: int = 0,
    progress: bool = True,
    **settings: Any,
) -> Report:
    """Compare programs and solvers on the same cases, as `hampton compare` does.

    `against` names solvers, or is `"all"` for the classical ones, or `"none"`. `guard` gives the programs the guard.
    The settings are those of `evaluate`, and those of the solvers, such as `view`, `sight` and `estimate`.

    A function among the programs or the solvers is a policy. It takes an observation of `hampton/Walk-v0`, and returns
    an action. If it has a method `reset`, that is called before each case.
    """
    entrants, rivals = listed(programs), listed(against)
    of_solvers = {name: settings.pop(name) for name in _native.solver_settings() if name in settings}
    policies: list[tuple[str, Callable[..., object]]] = []
    for policy in filter(callable, entrants + rivals):
        name = name_of(policy)
        name += f":{len(policies) + 1}" * (name in dict(policies))
        policies.append((name, partial(begin, policy, name)))
    study = _study([entrant for entrant in entrants if not callable(entrant)], maps, cases, threads, settings)
    uses = Counter(program.name() for program in study.programs)
    study.programs = [
        program.named(f"{program.name()}:{number}") if uses[program.name()] > 1 else program
        for number, program in enumerate(study.programs, 1)
    ]
    solvers = [name for names in rivals if not callable(names) for name in names.split(",")]
    others = Rivals(policies, solvers or ["none"], as_json(of_solvers))
    with Progress(progress) as line:
        return Report(_native.compare(study, others, guard, lambda done, due: line.show(f"{done} of {due} walks")))


class Verdict:
    """What `verify` found. It is true if every pair arrived."""

    def __init__(self, text: str, svg: str) -> None:
        verdict = json.loads(text)
        self._svg = svg
        self.cases: int = verdict["cases"]
        """The pairs that were walked, all with a route."""
        self.arrived: int = verdict["arrived"]
        self.efficiency: float = verdict["efficiency"]
        self.unreachable: int = verdict["unreachable"]
        """The pairs that were left out because they have no route."""
        self.pairs: int = verdict["pairs"]
        """All the pairs that there are."""
        self.sampled: bool = verdict["sampled"]
        """Whether only a sample of them was tried."""
        self.guarded_cases: int = verdict["guarded_cases"]
        """The pairs on which the guard took over."""
        self.failures: Table = _findings(verdict["failures"])
        """Up to 200 of the pairs that failed."""
        self.detours: Table = _findings(verdict["detours"])
        """The ten arrivals that cost most above their optimum."""

    def __bool__(self) -> bool:
        return self.arrived == self.cases

    def __repr__(self) -> str:
        pairs = "sampled pairs" if self.sampled else "pairs"
        return f"<Verdict: arrived on {self.arrived} of {self.cases} {pairs}, efficiency {self.efficiency:.3f}>"

    def _repr_svg_(self) -> str:
        return self._svg


def _findings(findings: list[dict[str, Any]]) -> Table:
    cells = {name: (f"{name}_x", f"{name}_y") for name in ("start", "goal", "end")}
    names = ["map", *cells["start"], *cells["goal"], "outcome", *cells["end"], "cost", "optimum"]
    return of_records((split(finding, **cells) for finding in findings), names)


def verify(
    program: Program | Path,
    maps: Maps,
    *,
    guard: bool = False,
    cases: int | None = None,
    threads: int = 0,
    progress: bool = True,
    **settings: Any,
) -> Verdict:
    """Walk every start and goal pair of some maps, as `hampton verify` does.

    Past `cases` pairs, or about a minute's work, a seeded sample is walked. The settings are those of `evaluate`,
    without `families`, `size` and those of games.
    """
    study = _study(program, maps, cases, threads, settings)
    if len(study.programs) != 1:
        raise Error(f"there are {len(study.programs)} programs, where one is needed\n  help: verify each in turn")
    with Progress(progress) as line:
        return Verdict(*_native.verify(study, guard, lambda done, due: line.show(f"{done} of {due} starts")))
