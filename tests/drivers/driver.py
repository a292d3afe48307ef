"""Plays the scenes with each exported agent. See tests/all/exports/scenes.rs."""

import contextlib
import functools
import importlib
import json
import sys
from pathlib import Path

import numpy as np


def play(module, make, calls):
    cells = {}
    numbers = []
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
        elif name == "away":
            show(agent.move_away(x, y))
        elif name == "gather":
            show(agent.gather_at(x, y))
        elif name == "explore":
            show(agent.explore())
        elif name == "goal":
            agent.set_goal(x, y)
        elif name == "chase":
            agent.chase(x, y)
        elif name == "place":
            agent.move_to(x, y, 2)
        elif name == "stay":
            agent.move_to(agent.x, agent.y, agent.heading)
        elif name == "number":
            numbers.append(x)
        elif name == "load":
            print(agent.load_state(numbers), end=";")
            numbers.clear()
        elif name == "forget":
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

    for wrong in (2**40, 0.5, float("nan"), float("inf"), True, np.True_, "1", None):
        assert not agent.load_state(wrong) and not agent.load_state([2, wrong, *agent.save_state()[2:]])
        for call in (agent.move_toward, agent.set_goal):
            with contextlib.suppress(TypeError, ValueError):
                call(wrong, 0)
                raise AssertionError(f"{call} took {wrong}")
        lost = make(lambda x, y, cell=wrong: cell, 0, 0, 5, 0)
        with contextlib.suppress(TypeError):
            lost.move_toward(5, 0)
        assert (lost.x, lost.y) == (0, 0)


def as_numpy(number):
    """The narrowest of NumPy's integers that holds a number."""
    return next(kind(number) for kind in (np.int8, np.int64) if np.iinfo(kind).min <= number <= np.iinfo(kind).max)


lines = [line.split() for line in Path("scenes.txt").read_text().splitlines()]
calls = [(name, *map(int, numbers)) for name, *numbers in lines]
numpy_calls = [(name, *map(as_numpy, numbers)) for name, *numbers in calls]
for number, (name, brain) in enumerate(zip(sys.argv[1:], Path("brains.txt").read_text().split(), strict=True)):
    module = importlib.import_module(f"agent{number}")
    assert module.OCCUPIED == -128
    choice = {} if brain == "-1" else {"brain": module.Brain(int(brain))}
    play(module, functools.partial(getattr(module, name), **choice), numpy_calls if number % 5 == 0 else calls)
