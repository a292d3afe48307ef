"""Evolving programs."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass
from types import TracebackType
from typing import Any

from . import _native
from ._archive import Archive
from ._map import Maps, sources
from ._native import Error
from ._notes import Progress
from ._parts import Fitness, Functions, Population, Selection, Source, Variation
from ._program import Program, Programs, wrapped
from ._settings import Path, as_json, count, listed
from ._table import Table, of_records
from ._task import Environments, Task


@dataclass
class Start:
    """How a run begins, for the native module."""

    settings: str
    config: Path | None
    levels: list[_native.Level]
    programs: list[_native.Program]
    functions: Functions
    task: Environments | None
    out: Path | None
    resume: bool
    threads: int


class Run:
    """The result of an evolution. `training`, `validation` and `test` each have `cases`, `arrived` and `efficiency`."""

    def __init__(self, evolution: Evolution) -> None:
        champion, front, elites, text = evolution._native.finish()
        self.champion: Program = wrapped(champion)
        """The best program. `str` gives its tree."""
        self.front: list[Program] = [wrapped(member) for member in front]
        """The best tree of each size, smallest first. Each one's `origin` has its figures."""
        origin, rest = self.champion.origin or {}, json.loads(text)
        self._svg: str = rest["svg"]
        self.archive = Archive([wrapped(it) for it in elites], rest["archive"]) if rest["archive"] else None
        """The Pareto front of the recipe `nsga2`, or the grid of `map-elites`."""
        self.training: dict[str, float] | None = origin.get("training")
        self.validation: dict[str, float] = origin["validation"]
        self.test: dict[str, float] = origin["test"]
        self.test_covers: str = rest["test_covers"]
        """What the test cases are, in plain words."""
        self.generations: int = origin["generations"]
        self.stopped: str = rest["stopped"]
        """Why the run ended: `finished`, `out-of-time` or `interrupted`."""
        self.history: Table = evolution.history
        self.population: Population = evolution.population

    def __repr__(self) -> str:
        test = f"arrives on {self.test['arrived']} of {self.test['cases']}, efficiency {self.test['efficiency']:.3f}"
        # A run that was stepped and then finished early also counts as interrupted.
        ended = "stopped" if self.stopped == "interrupted" else self.stopped
        return f"<Run {ended} after {self.generations} generations: {self.champion.size} nodes, {test}>"

    def _repr_svg_(self) -> str:
        return self._svg


class Evolution:
    """An evolution that you can step and look into. Its arguments are those of `evolve`.

    With `out`, it holds that folder until it is closed, which a `with` block does.
    """

    def __init__(
        self,
        maps: Maps | None = None,
        *,
        task: Task | str | None = None,
        fitness: Fitness | str | None = None,
        selection: Selection | str | None = None,
        operators: Mapping[Any, float] | str | None = None,
        source: Source | None = None,
        from_: Programs | None = None,
        config: Path | None = None,
        out: Path | None = None,
        resume: bool = False,
        threads: int = 0,
        **settings: Any,
    ) -> None:
        if resume and out is None:
            raise Error("there is no folder to resume from\n  help: name it as out")
        earlier = [] if from_ is None else listed(from_)
        given = [] if maps is None else sources(maps, settings)
        environments = task._native if isinstance(task, Task) else None
        named = {
            "task": None if environments else task,
            "fitness": fitness,
            "selection": selection,
            "operators": operators,
            "source": source,
            "from": [_as_text(item) if isinstance(item, Program) else item for item in earlier] or None,
            "maps": [path for path in given if isinstance(path, str)] or None,
        }
        settings |= {name: value for name, value in named.items() if value is not None}
        functions, levels = Functions.take(settings), [level for level in given if not isinstance(level, str)]
        programs, threads = [item._native for item in earlier if isinstance(item, Program)], count("threads", threads)
        start = Start(as_json(settings), config, levels, programs, functions, environments, out, resume, threads)
        self._native = _native.Evolution(start)

    @property
    def settings(self) -> dict[str, Any]:
        """Every setting of the run."""
        return dict(json.loads(self._native.settings()))

    @property
    def generations(self) -> int:
        """The generations made so far."""
        return int(json.loads(self._native.state())["generations"])

    @property
    def is_finished(self) -> bool:
        """Whether the settings' generations, evaluations or time are up."""
        return bool(json.loads(self._native.state())["is_finished"])

    @property
    def history(self) -> Table:
        """A row for each generation, with the columns that `history.csv` gives an evolution."""
        return of_records(json.loads(self._native.history()))

    @property
    def champion(self) -> Program | None:
        """The champion at its last check on the validation cases; `None` before the first generation."""
        champion = self._native.champion()
        return None if champion is None else wrapped(champion)

    @property
    def population(self) -> Population:
        """The trees for the next generation, scored on some training cases."""
        return Population(self._native.population())

    def step(self) -> dict[str, float]:
        """Make one generation, whatever the limits are, and return its row of `history`."""
        return dict(json.loads(self._native.step())["last"])

    def finish(self) -> Run:
        """Pick the champion of the generations so far, and test it. The evolution can go on afterwards."""
        return Run(self)

    def run(self, *, progress: bool = True) -> Run:
        """Step until the limits are up, and finish. Ctrl-C ends it early with the best so far; a second one raises."""
        state, last = json.loads(self._native.state()), self.settings["generations"]
        with Progress(progress) as line:
            try:
                while not state["is_finished"]:
                    state = json.loads(self._native.step())
                    line.show(_describe(state["last"], last))
                return self.finish()
            except KeyboardInterrupt:
                if state["generations"] == 0:
                    raise
            return self.finish()

    def close(self) -> None:
        """Let go of the run's folder and memory."""
        self._native.close(True)

    def __enter__(self) -> Evolution:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        # Closing waits for the generation in hand, which a user who has pressed Ctrl-C should not have to.
        self._native.close(not isinstance(error, KeyboardInterrupt))


def _as_text(program: Program) -> str:
    """A run records a program as its text, which a bracket tells from a path."""
    return text if (text := str(program)).startswith("(") else f"(movement four) {text}"


def _describe(row: dict[str, float], last: int | None) -> str:
    of = "" if last is None else f" of {last}"
    figures = f"validation efficiency {row['validation_best_so_far']:.3f}, training mean {row['training_mean']:.3f}"
    return f"generation {row['generation']}{of}: {figures}"


def evolve(
    maps: Maps | None = None,
    *,
    task: Task | str | None = None,
    fitness: Fitness | str | None = None,
    selection: Selection | str | None = None,
    operators: Mapping[Variation | str, float] | Mapping[Variation, float] | Mapping[str, float] | str | None = None,
    source: Source | None = None,
    from_: Programs | None = None,
    config: Path | None = None,
    out: Path | None = None,
    resume: bool = False,
    threads: int = 0,
    progress: bool = True,
    **settings: Any,
) -> Run:
    """Evolve a program, as `hampton evolve` does. One seed gives one result, on any number of threads.

    Args:
        maps: `Map`s or paths to train on. With none, maps are generated.
        task: A `Task` of your own, or a built-in name such as `"flee"`.
        fitness: `fitness(walks)` returns an error for each walk of a batch, and lower is better. Or a built-in name.
            For the recipes `nsga2` and `map-elites`, it may return a row of figures for each walk.
        selection: `selection(population, count, rng)` returns the indices of `count` parents. Or a built-in name.
        operators: The weight of each operator. One is a built-in name, or `operator(parent, mate, primitives, rng)`,
            which returns a child or `None`. The built-in weights come to about 100, and `"others": 0` drops them.
        source: `source(set, era, count, rng)` returns maps for the set `"training"`, `"validation"` or `"test"`.
        from_: Programs, their files or shipped names, to go on from.
        config: A settings file, which the other arguments override.
        out: A folder for checkpoints and results. With none, nothing is written.
        resume: Go on with the run in `out`.
        threads: How many to use; 0 is one for each core.
        progress: Show progress on standard error.
        settings: Any others of the command, such as `seed`, `generations`, `time`, `senses` or `words`.
    """
    evolution = Evolution(
        maps,
        task=task,
        fitness=fitness,
        selection=selection,
        operators=operators,
        source=source,
        from_=from_,
        config=config,
        out=out,
        resume=resume,
        threads=threads,
        **settings,
    )
    with evolution:
        return evolution.run(progress=progress)
