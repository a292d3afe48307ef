"""An exported Python agent in POGEMA, the multi-agent benchmark (pip install pogema==1.4.0 pyyaml).

usage: pogema_trial.py AGENT.py MAPS.yaml AGENTS [MAPS]
All agents move at once, each has a goal of its own and stays on it, and an episode has 128 steps. An agent is told
of the cells and agents within five cells of it, and of nothing else. It prints the share that end on their goals
(ISR), and the share of episodes in which all do (CSR).
"""

from __future__ import annotations

import runpy
import sys
from typing import Any

import yaml
from pogema import GridConfig, pogema_v0

ACTIONS = {(0, 0): 0, (0, -1): 1, (0, 1): 2, (-1, 0): 3, (1, 0): 4}
SIGHT = 5


def xy(own: Any, key: str) -> tuple[int, int]:
    return int(own[key][1]), int(own[key][0])


def episode(export: dict[str, Any], grid: str, agents: int, steps: int = 128) -> tuple[float, float]:
    env = pogema_v0(
        GridConfig(
            map=grid,
            num_agents=agents,
            seed=0,
            on_target="nothing",
            collision_system="soft",
            observation_type="MAPF",
            max_episode_steps=steps,
            obs_radius=SIGHT,
        )
    )
    seen, _ = env.reset()
    walls = seen[0]["global_obstacles"].tolist()
    taken: set[tuple[int, int]] = set()

    def cell_at(x: int, y: int) -> Any:
        assert max(abs(x - at[0]), abs(y - at[1])) <= SIGHT + 1, "the agent looked beyond its sight"
        if not (0 <= y < len(walls) and 0 <= x < len(walls[0])) or walls[y][x]:
            return export["WALL"]
        return export["OCCUPIED"] if (x, y) in taken else 0

    team = []
    for own in seen:
        at = xy(own, "global_xy")
        team.append(export["Agent"](cell_at, *at, *xy(own, "global_target_xy")))
    while True:
        taken, actions = {xy(own, "global_xy") for own in seen}, []
        for agent, own in zip(team, seen, strict=True):
            at = xy(own, "global_xy")
            if (agent.x, agent.y) != at:
                agent.move_to(*at, agent.heading)
            agent.move_toward(*xy(own, "global_target_xy"))
            actions.append(ACTIONS[agent.x - at[0], agent.y - at[1]])
        seen, _, done, cut, info = env.step(actions)
        if all(done) or all(cut):
            return info[0]["metrics"]["ISR"], info[0]["metrics"]["CSR"]


if __name__ == "__main__":
    export, maps = runpy.run_path(sys.argv[1]), list(yaml.safe_load(open(sys.argv[2])).values())
    results = [episode(export, grid, int(sys.argv[3])) for grid in maps[: int(sys.argv[4]) if sys.argv[4:] else None]]
    print(*(round(sum(column) / len(results), 3) for column in zip(*results, strict=True)))
