"""The tasks for one agent, as Gymnasium environments. Only Gymnasium imports this."""

from __future__ import annotations

import json
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces

from . import _native
from ._map import Maps, sources
from ._native import Error
from ._policy import PLANES, Observation, checked, observation
from ._settings import as_json

LONGEST_SIDE = 4096


class Environment(gymnasium.Env[Any, Any]):
    """One of Hampton's tasks, in which a policy sees what a tree may see.

    An observation has the way to the `target`, in columns and rows, and square arrays with the agent in the middle:
    `seen`, `walls`, `penalties`, `units`, `food` and `visits`. They are 0 for a cell that is out of `view`, or hidden.
    The actions are to step east, south, west or north; then any diagonal steps, clockwise from the south-east; and last
    to wait. A step into a wall is a wait.

    Each episode is on a new generated map, or on one of `maps`. The settings are those of `evaluate`.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 8}  # noqa: RUF012

    def __init__(self, maps: Maps | None = None, render_mode: str | None = None, **settings: Any) -> None:
        if render_mode not in (None, "ansi"):
            raise Error(f"there is no render_mode {render_mode!r}\n  help: the only one is 'ansi'")
        self.render_mode = render_mode
        self._native = _native.Environment(None if maps is None else sources(maps, settings), as_json(settings))
        self._episode: _native.Episode | None = None
        self._view, self._actions = self._native.shape()
        square = (2 * self._view + 1,) * 2
        planes: dict[str, spaces.Space[Any]] = {name: spaces.Box(0, most, square) for name, most in PLANES.items()}
        planes["target"] = spaces.Box(-LONGEST_SIDE, LONGEST_SIDE, (2,))
        self.observation_space = spaces.Dict(planes)
        self.action_space = spaces.Discrete(self._actions)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._episode = self._native.begin(int(self.np_random.integers(2**63, dtype=np.uint64)))
        return observation(self._episode.observe(), self._view), {}

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        episode = self._begun()
        reward, is_decided, is_over = episode.step(checked(action, self._actions, "the action"))
        info = json.loads(episode.figures()) if is_over else {}
        return observation(episode.observe(), self._view), reward, is_decided, is_over and not is_decided, info

    def render(self) -> Any:
        return self._begun().text() if self.render_mode else None

    def _begun(self) -> _native.Episode:
        if self._episode is None:
            raise Error("no episode has begun\n  help: call reset first")
        return self._episode
