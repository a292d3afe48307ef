"""A Gymnasium environment as a task: in MiniGrid, fetch the key, unlock the door and reach the goal.

It needs `pip install minigrid`. The senses and the rewards for the key and the door are written by hand.
"""

from __future__ import annotations

from typing import Any

import gymnasium
import hampton
from minigrid.core.constants import OBJECT_TO_IDX as THING
from minigrid.envs.doorkey import DoorKeyEnv

STEPS = 40
EPISODES = 12_000
# The agent sees 3 by 3 cells. It stands in the middle of the last row, where the picture shows what it carries.
AHEAD, LEFT, RIGHT, HAND = (1, 1), (0, 2), (2, 2), (1, 2)


class Milestones(gymnasium.Wrapper[Any, Any, Any, Any]):
    """No random tree reaches the goal, so the key and the door each earn a quarter, once."""

    def reset(self, **options: Any) -> Any:
        self.passed = 0
        return super().reset(**options)

    def step(self, action: Any) -> Any:
        observation, reward, terminated, truncated, info = super().step(action)
        level: Any = self.unwrapped
        is_open = any(thing and thing.type == "door" and thing.is_open for thing in level.grid.grid)
        before, self.passed = self.passed, max(self.passed, (level.carrying is not None) + is_open)
        return observation, float(reward) / 2 + (self.passed - before) / 4, terminated, truncated, info


def senses(observation: Any) -> dict[str, bool]:
    things, states = observation["image"][:, :, 0], observation["image"][:, :, 2]
    return {
        "hasKey": things[HAND] == THING["key"],
        "isKeyAhead": things[AHEAD] == THING["key"],
        "isShutAhead": things[AHEAD] == THING["door"] and states[AHEAD] != 0,
        "isWallAhead": things[AHEAD] == THING["wall"],
        "isDoorLeft": things[LEFT] == THING["door"],
        "isDoorRight": things[RIGHT] == THING["door"],
    }


def main() -> None:
    task = hampton.Task(
        lambda: Milestones(DoorKeyEnv(size=5, max_steps=STEPS, agent_view_size=3)),
        ["left", "right", "forward", "pickUp", None, "toggle"],
        senses,
        name="door-key",
    )
    reached = {}
    for recipe in ("random", "standard"):
        run = hampton.evolve(
            task=task,
            recipe=recipe,
            evaluations=EPISODES,
            population=100,
            cases=4,
            training_cases=24,
            validation_cases=24,
            test_cases=24,
        )
        reached[recipe] = task.play(run.champion, episodes=100)["arrived"]
    print(task.explain(run.champion))
    print(f"Of 100 new levels, random search solves {reached['random']} and evolution {reached['standard']}.")
    assert reached["standard"] > reached["random"] + 30


if __name__ == "__main__":
    main()
