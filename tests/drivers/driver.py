"""Plays the scenes with each exported agent. See tests/all/exports.rs."""

import importlib
import sys
from pathlib import Path


def play(module, numbers):
    width, height, *spots = numbers[:12]
    cells = numbers[12:]

    def cell_at(x, y):
        return cells[y * width + x] if 0 <= x < width and 0 <= y < height else module.WALL

    agent = module.Agent(cell_at, *spots[:4])
    for step in range(1500):
        if step == 60:
            agent.set_goal(*spots[4:6])
        elif step == 90 and hasattr(agent, "forget_trail"):
            agent.forget_trail()
        elif step == 120:
            agent.move_to(*spots[6:8], 2)
        elif step == 130:
            changed = spots[9] * width + spots[8]
            cells[changed] = 0 if cells[changed] == module.WALL else module.WALL
            agent.map_changed()
        elif step >= 1300 and hasattr(agent, "chase"):
            target = 2 * (step // 7 % 5)
            agent.chase(*spots[target : target + 2])
        yield f"{agent.step().name} {agent.x},{agent.y} {agent.heading};"


for number in range(int(sys.argv[1])):
    for line in Path("scenes.txt").read_text().splitlines():
        print("".join(play(importlib.import_module(f"agent{number}"), [int(word) for word in line.split()])))
