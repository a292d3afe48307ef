"""Pickles, prepared cases, operators, policies, archives and Gymnasium."""

import pickle
import subprocess
import sys

import gymnasium
import hampton
import joblib
import numpy as np
import pytest
from deap import base, tools
from deap.benchmarks.tools import hypervolume
from gymnasium.utils.env_checker import check_env

TINY = dict(population=30, size=14, cases=12, training_cases=54, validation_cases=36, test_cases=36, progress=False)
MUD = '(terrain mud "m" 30)'


def twin(value):
    return pickle.loads(pickle.dumps(value))


@pytest.mark.parametrize("figures", [2, 3, 4, 5])
def test_sorting_and_hypervolume_equal_deaps(figures):
    class Fitness(base.Fitness):
        weights = (-1.0,) * figures

    class Individual:
        def __init__(self, values):
            self.fitness = Fitness(tuple(values))

    rng = np.random.default_rng(figures)
    for count in (1, 2, 9, 40, 120):
        for points in (rng.random((count, figures)), rng.integers(5, size=(count, figures)) / 4):
            individuals = [Individual(point) for point in points]
            fronts = tools.sortNondominated(individuals, count)
            ranks = {id(it): rank for rank, front in enumerate(fronts) for it in front}
            assert hampton.pareto_ranks(points).tolist() == [ranks[id(it)] for it in individuals]
            reference = np.full(figures, 0.9)
            assert hampton.hypervolume(points, reference) == pytest.approx(hypervolume(individuals, reference))
    with pytest.raises(hampton.Error, match="finite"):
        hampton.pareto_ranks([[0, np.nan]])


def test_runs_come_back_from_other_processes():
    job = joblib.delayed(hampton.evolve)
    runs = joblib.Parallel(2)(job(seed=seed, recipe="nsga2", generations=2, **TINY) for seed in (1, 2))
    here = hampton.evolve(seed=2, recipe="nsga2", generations=2, **TINY)
    assert runs[1].champion == here.champion and runs[1].population.programs == here.population.programs
    assert runs[1].archive.programs == here.archive.programs and runs[1]._repr_svg_() == here._repr_svg_()


def test_maps_walks_and_reports_pickle_whole():
    level = hampton.Map("S.m.\n.#m.\n..mG", words=MUD, name="bog")
    assert (str(twin(level)), repr(twin(level)), twin(level)._repr_svg_()) == (
        str(level),
        repr(level),
        level._repr_svg_(),
    )
    shut_in = hampton.Map("S#G")
    for walks in (
        hampton.evaluate(["tracker", "turnLeft"], [level, shut_in], words=MUD),
        hampton.evaluate("navigator", cases=3, size=12, task="chase", crowd=3),
    ):
        again = twin(walks)
        assert repr(again.table) == repr(walks.table) and again.programs == walks.programs
        assert again.revisits.tolist() == walks.revisits.tolist() and twin(again[0]).cost == walks.cost[0]
        assert all(map(np.array_equal, again.paths, walks.paths))
    assert twin(hampton.evaluate("tracker", level, words=MUD)).entered("mud").tolist() == [1]
    report = hampton.compare("tracker", cases=6, progress=False)
    assert (repr(twin(report)), repr(twin(report).per_case)) == (repr(report), repr(report.per_case))


def test_a_mask_is_wall_whatever_it_hides():
    array = np.ma.masked_invalid([[0, np.nan, 2], [-1, 0, np.nan]])
    assert hampton.Map(array).penalties.tolist() == [[0, -1, 2], [-1, 0, -1]]
    assert hampton.Map(array, legend="-1=3").penalties.tolist() == [[0, -1, 2], [3, 0, -1]]


@pytest.mark.parametrize("settings", [{}, {"task": "chase"}, {"movement": "king"}])
def test_prepared_cases_give_what_a_batch_does(settings):
    names, settings = ["hand-greedy", "scout", "ranger", "navigator"], settings | dict(cases=30, size=14)
    batch, cases = hampton.evaluate(names, **settings), twin(hampton.Cases(**settings))
    singles = [
        (walks.error, walks.revisits, walks.detour) for name in names for walks in [hampton.evaluate(name, cases)]
    ]
    assert np.array_equal(np.hstack(singles), [batch.error, batch.revisits, batch.detour])
    assert batch.revisits.tolist() == [len(path) - len(np.unique(path, axis=0)) for path in batch.paths]
    assert hampton.compare("scout", cases, against="none", progress=False).standings["cases"][0] == len(cases) == 30
    with pytest.raises(hampton.Error, match="their own seed"):
        hampton.evaluate("scout", cases, seed=2)


def test_operators_work_in_a_loop_of_ones_own():
    primitives, rng = twin(hampton.PrimitiveSet("navigator", max_nodes=40)), np.random.default_rng(1)
    parents = [primitives.first_tree(rng) for _ in range(30)]
    for name in (None, *hampton.Operator.NAMES):
        children = [hampton.Operator(name)(parent, parents[0], primitives, rng) for parent in parents]
        assert all(child.size <= 40 for child in children if child) and any(children), name
    with pytest.raises(hampton.Error, match="choose from"):
        hampton.Operator("shuffle")


def test_a_run_goes_on_from_a_program_under_its_task(tmp_path):
    hunter = hampton.evolve(task="chase", senses="tracker", generations=2, **TINY).champion
    for generations in (1, 2):
        run = hampton.evolve(from_=hunter, out=tmp_path, resume=generations > 1, generations=generations, **TINY)
    assert run.champion.origin["settings"]["task"] == "chase" and str(hunter) in run.champion.origin["command"]
    assert hampton.evolve(from_=hampton.Program("turnLeft"), generations=1, **TINY).generations == 1


def test_the_columns_of_a_fitness_are_objectives_or_behaviours():
    def both(walks):
        return np.column_stack([walks.error, walks.along_walls / (walks.moves + 1)])

    front = hampton.evolve(recipe="nsga2", fitness=both, generations=3, **TINY)
    assert list(front.archive.table)[:2] == ["column-1", "column-2"] and front.history["hypervolume"][-1] > 0
    grid = hampton.evolve(recipe="map-elites", fitness=both, generations=3, **TINY)
    assert grid.archive.cells.shape == (len(grid.archive), 1) and grid.archive.test["qd_score"] > 0
    with pytest.raises(hampton.Error, match="nsga2"):
        hampton.evolve(fitness=both, generations=1, **TINY)


def downhill(observation):
    dx, dy = observation["target"]
    return 0 if dx > 0 else 2 if dx < 0 else 1 if dy > 0 else 3


def test_a_function_is_a_policy_and_solvers_take_settings():
    level = hampton.Map("S.3.\n...G")
    report = hampton.compare([downhill, "tracker"], level, against="fog-astar", sight=3, progress=False)
    figures = dict(zip(report.standings["name"], report.standings["total_cost"], strict=True))
    assert (figures["downhill"], figures["fog-astar"]) == (7, 4)
    assert hampton.compare(downhill, cases=4, task="chase", crowd=2, progress=False).standings["cases"][0] == 8
    with pytest.warns(hampton.Note, match="estimate changes nothing"):
        hampton.compare("tracker", level, against="bug", estimate=2, progress=False)
    with pytest.raises(hampton.Error, match="from 0 to 4"):
        hampton.compare(lambda observation: 9, level, progress=False)
    with pytest.raises(ZeroDivisionError):
        hampton.compare(lambda observation: 1 // 0, level, progress=False)


@pytest.mark.parametrize("task", ["Walk", "Chase", "Flee", "Explore", "Collect"])
def test_each_environment_passes_gymnasiums_checks(task):
    env = gymnasium.make(f"hampton/{task}-v0", size=12)
    check_env(env.unwrapped)
    env.reset(seed=1)
    env.action_space.seed(1)
    total, is_over = 0, False
    while not is_over:
        observation, reward, terminated, truncated, info = env.step(env.action_space.sample())
        assert observation in env.observation_space
        total, is_over = total + reward, terminated or truncated
    assert 0 <= info["efficiency"] <= 1 and (task != "Flee" or total == pytest.approx(info["efficiency"]))


def test_an_environment_shows_only_what_is_in_sight():
    env = gymnasium.make("hampton/Walk-v0", maps=hampton.Map("S#4\n..G"), view=2, render_mode="ansi")
    observation, _ = env.reset()
    assert observation["walls"][2, 3] == 1 and observation["seen"][2, 4] == observation["penalties"][2, 4] == 0
    steps = [env.step(action) for action in (0, 1, 0, 0)]
    assert [step[1] for step in steps] == pytest.approx([-0.05, 0, 0, 1])
    assert steps[-1][2] and steps[-1][4]["cost"] == 4 and "4" in env.render()


def test_gymnasium_is_optional():
    hidden = "import sys; sys.modules['gymnasium'] = None; import hampton; print(hampton.evaluate('scout', cases=1))"
    assert subprocess.run([sys.executable, "-c", hidden], capture_output=True).returncode == 0
