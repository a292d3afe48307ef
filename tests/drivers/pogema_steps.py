"""Prints random steps of crowds in POGEMA: where the agents were, where they wished to be, and where they ended."""

import json
import random

from pogema import GridConfig, pogema_v0

steps = []
chance = random.Random(1)
for seed, agents in enumerate([4, 12, 18, 24] * 8):
    config = GridConfig(
        size=8, density=0.05, num_agents=agents, seed=seed, on_target="nothing", collision_system="soft", obs_radius=1
    )
    env = pogema_v0(config).unwrapped
    env.reset()
    for _ in range(128):
        before = [list(map(int, cell)) for cell in env.grid.get_agents_xy()]
        actions = chance.choices(range(5), [1, 4, 4, 4, 4], k=agents)
        moves = [config.MOVES[action] for action in actions]
        # No agent of ours wishes to enter a wall.
        wishes = [
            [x, y] if env.grid.has_obstacle(x + dx, y + dy) else [x + dx, y + dy]
            for (x, y), (dx, dy) in zip(before, moves, strict=True)
        ]
        env.step(actions)
        steps.append([before, wishes, [list(map(int, cell)) for cell in env.grid.get_agents_xy()]])
print(json.dumps(steps))
