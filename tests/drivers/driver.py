"""Plays the scenes with each exported agent. See tests/all/exports/scenes.rs."""

import importlib
import json
import sys
from pathlib import Path


def play(module, make, calls):
    cells = {}
    agent = None

    def cell_at(x, y):
        return cells.get((x, y), module.WALL)

    def show(event):
        print(f"{event.name} {agent.x},{agent.y} {agent.heading}", end=";")

    for name, x, y, a, b in calls:
        if name == "put":
            cells[x, y] = a
        elif name == "new":
            agent = make(cell_at, x, y, a, b)
        elif name == "step":
            for _ in range(x):
                show(agent.step())
        elif name == "toward":
            show(agent.move_toward(x, y))
        elif name == "goal":
            agent.set_goal(x, y)
        elif name == "chase" and hasattr(agent, "chase"):
            agent.chase(x, y)
        elif name == "place":
            agent.move_to(x, y, 2)
        elif name == "forget" and hasattr(agent, "forget_trail"):
            agent.forget_trail()
        elif name == "changed":
            agent.map_changed()
        elif name == "reload":
            state = json.loads(json.dumps(agent.save_state()))
            agent = make(cell_at, 0, 0, 0, 0)
            assert agent.load_state(state) and not agent.load_state([0, *state[1:]])
            print(*state, end=";")
        elif name == "end":
            print()

    for position in (0.5, float("nan")):
        for call in (agent.move_toward, agent.set_goal):
            try:
                call(position, 0)
            except (TypeError, ValueError):
                continue
            raise AssertionError(f"{call} took {position}")


lines = [line.split() for line in Path("scenes.txt").read_text().splitlines()]
calls = [(name, *map(int, numbers)) for name, *numbers in lines]
for number, name in enumerate(sys.argv[1:]):
    module = importlib.import_module(f"agent{number}")
    assert module.OCCUPIED == -128
    play(module, getattr(module, name), calls)
