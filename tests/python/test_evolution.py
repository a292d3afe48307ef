"""Evolving from Python."""

import json
import threading
import traceback

import hampton
import numpy as np
import pandas as pd
import pytest
from common import command

TINY = dict(population=40, size=14, children=24, era=6, cases=12, training_cases=54, validation_cases=36, test_cases=36)


def calm(walks):
    return 1 - walks.efficiency + 0.01 * walks.turns


def top_half(population, count, rng):
    return rng.integers(len(population) // 2 + 1, size=count)


def splice(parent, mate, primitives, rng):
    return parent.graft(rng.integers(parent.size), mate.cut(rng.integers(mate.size)))


def ask(parent, mate, primitives, rng):
    other = primitives.random_tree(2, rng) if rng.random() < 0.5 else rng.choice(primitives.actions)
    return primitives.join(rng.choice(primitives.questions), parent, other)


def noise(set, era, count, rng):
    return [hampton.Map(rng.choice([0, 0, 2, -1], size=(10, 12))) for _ in range(6)]


def test_the_package_and_the_command_evolve_the_same_tree(tmp_path):
    run = hampton.evolve(seed=3, generations=10)
    printed = json.loads(
        command("evolve", "--seed", 3, "--generations", 10, "--out", tmp_path / "run", "--json").stdout
    )
    assert (str(run.champion), run.test) == (printed["program"], printed["test"])
    assert run.champion.origin["command"] == printed["command"]
    history = pd.DataFrame(run.history)
    written = pd.read_csv(tmp_path / "run/history.csv")[history.columns]
    pd.testing.assert_frame_equal(history, written, atol=1e-5, check_dtype=False)
    assert list(run.population.table["tree"]) == list(pd.read_csv(tmp_path / "run/population.csv")["tree"])


def test_own_parts_give_one_result_on_any_number_of_threads():
    parts = dict(fitness=calm, selection=top_half, operators={splice: 30, ask: 30, "hoist": 0}, source=noise)
    settings = {name: value for name, value in TINY.items() if name != "size"}
    words = "(sense isNiche (and (wall 0 1) (wall 0 -1)))"
    one, three = (hampton.evolve(generations=20, threads=n, words=words, **parts, **settings) for n in (1, 3))
    assert one.champion == three.champion
    assert pd.DataFrame(one.history).equals(pd.DataFrame(three.history))
    assert one.champion.origin["settings"]["parts"][:3] == [
        "fitness calm",
        "selection top_half",
        "operator splice (weight 30)",
    ]


def test_a_fitness_gets_batches_on_the_calling_thread():
    sizes, threads = [], set()

    def fitness(walks):
        sizes.append(len(walks))
        threads.add(threading.current_thread())
        assert (walks.reversals <= walks.revisits).all() and (walks.arrived == (walks.efficiency > 0)).all()
        return walks.error

    hampton.evolve(fitness=fitness, generations=20, threads=1, **TINY)
    assert min(sizes) > 1 and threads == {threading.current_thread()}


def test_stepping_makes_the_same_run():
    with hampton.Evolution(generations=8, **TINY) as evolution:
        assert evolution.champion is None and evolution.settings["training_cases"] == 54
        while not evolution.is_finished:
            assert evolution.step()["generation"] == evolution.generations
            assert np.allclose(evolution.population.errors.mean(axis=1), evolution.population.error)
        assert evolution.finish().champion == hampton.evolve(generations=8, **TINY).champion
    with pytest.raises(hampton.Error, match="closed"):
        evolution.step()


@pytest.mark.parametrize(
    ("fault", "kind", "words"),
    [
        (lambda walks: 1 / 0, ZeroDivisionError, "division"),
        (lambda walks: walks.efficiency * np.nan, hampton.Error, "`fitness` gave NaN"),
        (lambda walks: walks.efficiency.mean(), hampton.Error, r"shape \(\)"),
        (lambda walks: walks.efficiency[None, :], hampton.Error, r"shape \(1, "),
        (lambda walks: None, hampton.Error, "gave None"),
        (lambda walks: walks.outcome, hampton.Error, "a number for each walk"),
    ],
)
def test_a_faulty_fitness_raises_and_the_run_resumes_whole(tmp_path, fault, kind, words):
    calls = iter(range(10**9))

    def fitness(walks):
        return fault(walks) if next(calls) == 20 else calm(walks)

    with pytest.raises(kind, match=words) as raised:
        hampton.evolve(fitness=fitness, generations=14, out=tmp_path, **TINY)
    if kind is ZeroDivisionError:
        assert [frame.name for frame in traceback.extract_tb(raised.tb)][-2:] == ["fitness", "<lambda>"]
    assert "fitness fitness" in command("evolve", "--resume", "--out", tmp_path, "--json").stderr
    with pytest.raises(hampton.Error, match="own parts"):
        hampton.evolve(out=tmp_path, resume=True)
    resumed = hampton.evolve(fitness=fitness, out=tmp_path, resume=True)
    assert resumed.champion == hampton.evolve(fitness=calm, generations=14, **TINY).champion


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (dict(selection=lambda population, count, rng: [0]), "an index for each parent"),
        (dict(selection=lambda population, count, rng: np.full(count, -1)), "index -1"),
        (dict(selection=lambda population, count, rng: np.full(count, 999)), "index 999"),
        (dict(operators={(lambda *_: "turnLeft"): 50}), "gave str"),
        (dict(operators={(lambda parent, *_: parent.graft(999, parent)): 50}), "index"),
        (dict(populaton=10), "population"),
        (dict(threads=-1), "threads"),
        (dict(time=float("inf")), "finite"),
        (dict(resume=True), "out"),
    ],
)
def test_a_mistake_gets_a_clear_error(arguments, words):
    with pytest.raises(hampton.Error, match=words):
        hampton.evolve(generations=3, **TINY, **arguments)


def test_a_setting_that_changes_nothing_gets_a_note_at_the_callers_line():
    with pytest.warns(hampton.Note, match="mutation changes nothing") as notes:
        hampton.evolve(generations=1, mutation=0.5, **TINY)
    assert notes[0].filename == __file__


def test_a_callback_cannot_use_its_own_evolution():
    evolution = hampton.Evolution(selection=lambda *_: evolution.population, **TINY)
    with pytest.raises(RuntimeError, match="borrowed"):
        evolution.step(), evolution.step()


@pytest.mark.parametrize("fitness", [None, calm])
def test_ctrl_c_gives_the_best_so_far_while_other_threads_run(tmp_path, fitness, press_ctrl_c):
    with hampton.Evolution(fitness=fitness, time="60s", out=tmp_path, **TINY) as evolution:
        evolution.step()
        press_ctrl_c(0.5)
        run = evolution.run()
    assert run.stopped == "interrupted" and hampton.Program.load(tmp_path) == run.champion
    resumed = hampton.evolve(fitness=fitness, generations=run.generations + 1, out=tmp_path, resume=True)
    assert resumed.stopped == "finished"


def test_it_trains_on_files_and_arrays_together(tmp_path):
    (tmp_path / "room.txt").write_text("........\n..XX....\n..X..~..\n........")
    settings = {name: value for name, value in TINY.items() if name != "size"}
    run = hampton.evolve(
        [tmp_path / "room.txt", hampton.Map(np.zeros((7, 9)))], generations=15, from_="hand-greedy", **settings
    )
    assert run.test["arrived"] > 0.5 * run.test["cases"] and "<svg" in run._repr_svg_()
    assert [member.size for member in run.front] == sorted({member.size for member in run.front})
