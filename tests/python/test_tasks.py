"""The built-in tasks, and Gymnasium's environments as tasks."""

from pathlib import Path

import gymnasium
import hampton
import pytest

TRAIL = Path(__file__).parents[2] / "maps/ant/santa-fe.txt"
SMALL = {"population": 30, "cases": 4, "training_cases": 12, "validation_cases": 12, "test_cases": 12}


class Line(gymnasium.Env):
    """Get to 0. It never ends an episode anywhere else."""

    action_space = gymnasium.spaces.Discrete(2)
    observation_space = gymnasium.spaces.Discrete(99, start=-49)
    fuse = -1

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.at = int(self.np_random.choice([-3, -2, 2, 3]))
        return self.at, {}

    def step(self, action):
        Line.fuse -= 1
        if Line.fuse == 0:
            raise OSError("the simulator broke")
        self.at += 2 * action - 1
        return self.at, float(self.at == 0), self.at == 0, False, {}


def line(senses=lambda at: {"isBelow": at < 0}, **options):
    return hampton.Task(Line, ["down", "up"], senses, max_steps=8, **options)


def test_kozas_ant_eats_the_trail():
    trail = hampton.Map.load(TRAIL, legend="f=food")
    walks = hampton.evaluate("hand-koza", trail, task="collect", wrap=True, max_actions=600)
    assert list(walks.efficiency) == [1]


@pytest.mark.parametrize("task", ["flee", "explore", "collect"])
def test_a_built_in_task_evolves_and_meets_its_rivals(task):
    run = hampton.evolve(task=task, generations=2, size=14, **SMALL)
    assert "random-walk" in str(hampton.compare(run.champion, task=task, cases=6))


def test_an_environment_is_solved_alike_however_many_are_stepped_at_a_time():
    few, many = (hampton.evolve(task=line(envs=envs), generations=11, **SMALL) for envs in (1, 64))
    assert few.champion == many.champion
    assert line().play(few.champion, episodes=20) == {"cases": 20, "arrived": 20, "efficiency": 1}
    assert "isBelow" in line().explain(few.champion) and "Word.IS_BELOW" in few.champion.export("python")


def test_an_exception_reaches_the_caller_and_the_run_resumes(tmp_path):
    Line.fuse = 1500
    with pytest.raises(OSError, match="broke"):
        hampton.evolve(task=line(), generations=20, out=tmp_path / "run", **SMALL)
    resumed = hampton.evolve(task=line(), out=tmp_path / "run", resume=True)
    assert resumed.champion == hampton.evolve(task=line(), generations=20, **SMALL).champion


@pytest.mark.parametrize(
    ("senses", "words"), [(lambda at: {"isFar": at * 0.5}, "isFar"), (lambda at: {f"is{abs(at)}": True}, "same")]
)
def test_a_bad_answer_is_named(senses, words):
    with pytest.raises(hampton.Error, match=words):
        hampton.evolve(task=line(senses), generations=2, **SMALL)


def test_a_program_is_refused_by_the_word_that_the_task_lacks():
    with pytest.raises(hampton.Error, match="moveForward"):
        line().play("moveForward")
    assert line().play("up", episodes=20)["arrived"] < 20
