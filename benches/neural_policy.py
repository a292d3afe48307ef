"""Trains a small network on hampton/Walk-v0 with the PPO of Stable-Baselines3, and compares it with our trees.

    pip install . stable-baselines3
    python benches/neural_policy.py SECONDS

It prints each walker's name, arrivals and efficiency as JSON, and the steps that training took.
"""

from __future__ import annotations

import json
import sys
import time
from typing import Any

import gymnasium
import hampton
import numpy as np
import torch
from numpy.typing import NDArray
from stable_baselines3 import PPO
from stable_baselines3.common.callbacks import ConvertCallback
from stable_baselines3.common.env_util import make_vec_env

NEAR = (slice(3, 8),) * 2
INPUTS = 3 * 25 + 4
# The row and column of the neighbour that each action steps to.
NEIGHBOURS = ((5, 6), (6, 5), (5, 4), (4, 5))


def inputs(observation: dict[str, NDArray[np.float32]]) -> NDArray[np.float32]:
    """The nearest 25 cells and the way to the goal, all about 1 in size. It learns far faster than from all it sees."""
    target, visits = observation["target"], observation["visits"][NEAR]
    planes = observation["walls"][NEAR], observation["penalties"][NEAR] / 5, visits / (visits + 2)
    return np.concatenate([*planes, np.sign(target), target / (np.abs(target).sum() + 1)], axis=None, dtype=np.float32)


def open_step(observation: dict[str, NDArray[np.float32]], action: int) -> int:
    """The first step from that one, clockwise, that is not into a wall."""
    return next((step % 4 for step in range(action, action + 4) if not observation["walls"][NEIGHBOURS[step % 4]]), 0)


class Restless(gymnasium.Env[NDArray[np.float32], int]):
    """A walk in which the agent always moves. A wait loses less than a wrong step, so it would tempt a network."""

    def __init__(self) -> None:
        # Short episodes keep it from spending its time where it is stuck.
        self.walk: Any = gymnasium.make("hampton/Walk-v0", max_moves=200)
        self.observation_space = gymnasium.spaces.Box(-60, 60, (INPUTS,))
        self.action_space: Any = gymnasium.spaces.Discrete(len(NEIGHBOURS))

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> Any:
        self.seen, info = self.walk.reset(seed=seed, options=options)
        return inputs(self.seen), info

    def step(self, action: int) -> Any:
        self.seen, *rest = self.walk.step(open_step(self.seen, action))
        return inputs(self.seen), *rest


def main(seconds: float) -> None:
    torch.set_num_threads(1)
    model = PPO("MlpPolicy", make_vec_env(Restless, 64, seed=1), n_steps=64, batch_size=512, n_epochs=4,
                learning_rate=2e-3, gamma=0.95, ent_coef=0.003, seed=1)  # fmt: skip
    end = time.monotonic() + seconds
    model.learn(10**9, ConvertCallback(lambda *_: time.monotonic() < end))
    layers = [*model.policy.mlp_extractor.policy_net[::2], model.policy.action_net]
    weights = [(layer.weight.detach().numpy(), layer.bias.detach().numpy()) for layer in layers]
    rng = np.random.default_rng(1)

    def network(observation: dict[str, NDArray[np.float32]]) -> int:
        """It draws its action, as in training. Always taking the likeliest would leave it in loops."""
        values = inputs(observation)
        for weight, bias in weights[:-1]:
            values = np.tanh(weight @ values + bias)
        liking = weights[-1][0] @ values + weights[-1][1]
        return open_step(observation, int(np.argmax(liking + rng.gumbel(size=len(liking)))))

    table = hampton.compare(["navigator", "ranger", "tracker", network], against="none", progress=False).standings
    rows = zip(*(table[name].tolist() for name in ("name", "cases", "arrived", "efficiency")), strict=True)
    print(json.dumps({"steps": model.num_timesteps, "rows": list(rows)}))


if __name__ == "__main__":
    main(float(sys.argv[1]))
