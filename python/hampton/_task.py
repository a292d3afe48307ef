"""A Gymnasium environment as a task."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from . import _native
from ._native import Error
from ._program import Program, natives
from ._settings import Path, count

Command = tuple[int, int | None, list[int]]
Reply = tuple[list[bool], float, bool, bool]
MOST_STEPS = 100_000


@dataclass
class Environments:
    """A task, for the native module."""

    name: str
    senses: list[str]
    actions: list[str]
    max_steps: int
    slots: int
    advance: Callable[[list[Command]], list[Reply]]


@dataclass
class _Slot:
    env: Any
    earned: float = 0.0


class Task:
    """Any Gymnasium environment with discrete actions, for `evolve(task=...)`.

    A program's efficiency is its mean return. An episode counts as arrived if its last `info` has a true `is_success`,
    or if it terminates with a reward above 0. The same seed and actions must give the same episode.

    Args:
        env: A registered id, or a function that makes an environment.
        actions: A name for each action in order, with `None` for one to leave out; or a dict of names and numbers.
        senses: `senses(observation)` returns a dict of names and yes/no answers, with the same names each time.
        max_steps: An episode ends after so many steps, if the environment has not ended it.
        envs: How many environments are stepped at a time.
        name: What a run records. It resumes only with a task of that name.
    """

    def __init__(
        self,
        env: str | Callable[[], Any],
        actions: Sequence[str | None] | Mapping[str, int],
        senses: Callable[[Any], Mapping[str, object]],
        *,
        max_steps: int = 1000,
        envs: int = 64,
        name: str | None = None,
    ) -> None:
        if not (isinstance(env, str) or callable(env)):
            raise TypeError("a task makes many environments, so env is an id or a function that makes one")
        if not 1 <= count("max_steps", max_steps) <= MOST_STEPS or count("envs", envs) == 0:
            raise Error(
                f"a number of the task is out of range\n  help: give 1 to {MOST_STEPS} max_steps, and some envs"
            )
        self._env, self._senses = env, senses
        self._slots = [_Slot(self._make())]
        first = self._slots[0].env
        self._actions = _numbered(actions, first.action_space)
        self._names = list(_as_mapping(senses(first.reset(seed=0)[0])))
        for word in [*self._names, *self._actions]:
            if not (isinstance(word, str) and re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]*", word)):
                raise Error(f"{word!r} cannot be a name\n  help: begin with a letter, and use letters, digits, - and _")
        name = name or getattr(getattr(first, "spec", None), "id", None) or type(first).__name__
        self._native = Environments(name, self._names, list(self._actions), max_steps, envs, self._advance)

    def play(self, program: Program | Path, *, episodes: int = 100, seed: int = 1) -> dict[str, float]:
        """Play episodes on which no evolution trains. Returns `cases`, `arrived` and `efficiency`."""
        return dict(json.loads(self._try_out(program, episodes, seed)[0]))

    def explain(self, program: Program | Path, *, episodes: int = 100, seed: int = 1) -> str:
        """The program as if/else text, with how often each branch runs in those episodes."""
        return self._try_out(program, episodes, seed)[1]

    def close(self) -> None:
        """Close its environments. It makes others if it is used again."""
        while self._slots:
            self._slots.pop().env.close()

    def __repr__(self) -> str:
        return f"<Task {self._native.name}: {', '.join(self._names)}; {', '.join(self._actions)}>"

    def _try_out(self, program: Program | Path, episodes: int, seed: int) -> tuple[str, str]:
        words = [f"(sense {name} (game))" for name in self._names] + [f"(action {name})" for name in self._actions]
        if isinstance(program, str) and program in self._actions:
            program = Program(program, words=" ".join(words))
        first, *others = natives(program, " ".join(words))
        if others:
            raise Error(f"there are {1 + len(others)} programs, where one is needed\n  help: play each in turn")
        return _native.play(self._native, first, count("episodes", episodes), count("seed", seed))

    def _make(self) -> Any:
        if callable(self._env):
            return self._env()
        import gymnasium  # Only an id needs it.

        return gymnasium.make(self._env)

    def _advance(self, commands: list[Command]) -> list[Reply]:
        numbers, replies = list(self._actions.values()), []
        for place, seed, actions in commands:
            while len(self._slots) <= place:
                self._slots.append(_Slot(self._make()))
                if self._slots[-1].env is self._slots[0].env:
                    self._slots.pop()
                    raise Error("env gave the same environment twice\n  help: make a new one in each call")
            slot, is_over, succeeded = self._slots[place], False, False
            if seed is not None:
                observation, slot.earned = slot.env.reset(seed=seed >> 33)[0], 0.0
            for action in actions:
                if is_over:
                    raise Error("an episode went another way when it was played again\n  help: seed it in reset")
                observation, reward, terminated, truncated, info = slot.env.step(numbers[action])
                slot.earned += float(reward)
                is_over = bool(terminated or truncated)
                succeeded = bool(info.get("is_success", terminated and reward > 0))
            if not math.isfinite(slot.earned):
                raise Error(f"the return of an episode is {slot.earned}\n  help: give finite rewards")
            replies.append(([] if is_over else self._answers(observation), slot.earned, is_over, succeeded))
        return replies

    def _answers(self, observation: object) -> list[bool]:
        given = _as_mapping(self._senses(observation))
        if len(given) != len(self._names) or not all(name in given for name in self._names):
            raise Error(f"the senses gave {list(given)}, and at first {self._names}\n  help: give the same each time")
        answers = [given[name] for name in self._names]
        for name, answer in zip(self._names, answers, strict=True):
            if not (isinstance(answer, int | np.bool_ | np.integer) and answer in (0, 1)):
                raise Error(f"the sense {name} gave {answer!r}\n  help: answer True or False")
        return list(map(bool, answers))


def _as_mapping(answers: object) -> Mapping[str, object]:
    if isinstance(answers, Mapping) and answers:
        return answers
    raise Error(f"the senses gave {answers!r:.60}\n  help: return a dict, as in {{'isWallAhead': True}}")


def _numbered(actions: Sequence[str | None] | Mapping[str, int], space: Any) -> dict[str, int]:
    """The number of each action that has a name."""
    if np.ndim(getattr(space, "n", [])) != 0 or getattr(space, "shape", ()) != ():
        raise Error(f"the actions of the environment are {space}\n  help: a task needs a Discrete space")
    known = range(first := int(getattr(space, "start", 0)), first + int(space.n))
    if isinstance(actions, Mapping):
        numbered = {name: int(number) for name, number in actions.items()}
    elif isinstance(actions, str) or len(actions) > len(known):
        raise Error(f"the environment has {len(known)} actions\n  help: give a list of up to so many names")
    else:
        numbered = {name: number for name, number in zip(actions, known, strict=False) if name is not None}
        if len(numbered) < sum(name is not None for name in actions):
            raise Error("two actions have one name\n  help: give each its own")
    if not numbered or not all(number in known for number in numbered.values()):
        raise Error(f"the actions are {numbered}\n  help: name some of the numbers {known[0]} to {known[-1]}")
    return numbered
