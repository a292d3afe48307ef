"""Maps, programs and walks, and judging programs."""

import copy
import json
import multiprocessing
import pickle
import xml.etree.ElementTree as xml

import hampton
import numpy as np
import pandas as pd
import pytest
from common import command
from hampton import Map, Program

SHUTTLE = "(isBlockedAhead1 moveForward (doBoth turnLeft turnLeft))"


@pytest.mark.parametrize(
    ("cells", "settings"),
    [
        ([[0, 0, -1], [-1, 0, 0]], {}),
        (np.array([[0, 0, np.inf], [np.inf, 0, 0]]), {}),
        (np.array([[0, 0, 1], [1, 0, 0]], dtype=np.uint8), dict(legend="1=wall")),
        (np.array([[True, False], [True, True], [False, True]]).T, dict(legend="0=wall,1=0")),
        (np.array([list("..#"), list("#..")]), {}),
        (["..#", "#.."], {}),
        ("\n..#\r\n#..\r\n\r\n", {}),
    ],
)
def test_every_way_to_give_a_map_gives_the_same_one(cells, settings):
    level = Map(cells, (0, 0), np.array([2, 1]), **settings)
    assert str(level) == "S.X\nX.G\n" and (level.start, level.goal) == ((0, 0), (2, 1))
    assert level.penalties.tolist() == [[0, 0, -1], [-1, 0, 0]]


def test_ground_is_named_as_walls_are(tmp_path):
    path = tmp_path / "road.tmx"
    path.write_text('<map width="4" height="1"><layer name="Road"><data encoding="csv">1,2,3,0</data></layer></map>')
    assert str(Map.load(path, ground="Road")) == "...X\n"
    assert str(Map.load(path, ground_tiles=[0, 2])) == ".X.X\n"
    with pytest.raises(hampton.Error, match='ground = "Road" +walls: 1, regions: 1'):
        Map.load(path)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Map(np.eye(3)), "1=wall"),
        (lambda: Map(np.eye(3, dtype=bool)), "0=wall"),
        (lambda: Map([[0, 255]]), "255=wall"),
        (lambda: Map([[0, 0.5]]), "0.5"),
        (lambda: Map([[0, np.nan]]), "nan"),
        (lambda: Map(np.zeros(4)), "two dimensions"),
        (lambda: Map(np.zeros((0, 4))), "no cells"),
        (lambda: Map([[0, -1]], goal=(1, 0)), "on a wall"),
        (lambda: Map(__file__), "Map.load"),
        (lambda: Map("S.G", seed=1), "no setting seed"),
        (lambda: Program("(isBlockedAhed1 moveForward turnLeft)"), "isBlockedAhead1"),
        (lambda: Program("turnLeft").export("cobol"), "python"),
        (lambda: hampton.evaluate("tracker", Map("S.G"), size=9), "generated maps"),
        (lambda: hampton.evaluate("tracker", []), "empty"),
        (lambda: hampton.compare("tracker", parsimony=0.1), "no setting parsimony"),
        (lambda: hampton.compare(["tracker", "tracker-king"]), "movement"),
        (lambda: hampton.verify(["tracker", "scout"], Map("S.G")), "2 programs"),
    ],
)
def test_a_mistake_gets_a_clear_error(make, words):
    with pytest.raises(hampton.Error, match=words):
        make()


def test_trees_are_cut_grafted_joined_and_copied():
    tree = Program(SHUTTLE)
    assert (tree.size, tree.depth, tree.nodes[2]) == (5, 3, "doBoth")
    assert Program.join("isBlockedAhead1", tree.cut(1), tree.cut(2)) == tree
    assert tree.graft(2, tree.cut(1)).simplified() == Program("moveForward")
    with pytest.raises(hampton.IllegalTree):
        Program.join("doBoth", tree, tree)
    champion = Program.load("tracker-octile")
    for twin in (copy.deepcopy(champion), pickle.loads(pickle.dumps(champion))):
        assert (twin, twin.name, twin.origin) == (champion, champion.name, champion.origin)


def test_exports_are_the_commands(tmp_path):
    scout = Program.load("scout")
    printed = command("export", "scout", "--to=cs", "--guard", "--name=Troll").stdout
    assert scout.export("csharp", guard=True, name="Troll") == scout.export("csharp", name="Troll") == printed
    several = command("export", "scout", "ranger", "--to=lua", "--no-guard").stdout
    assert scout.export("lua", guard=False, also=[Program.load("ranger")]) == several
    scout.save(tmp_path / "scout.json")
    assert Program.load(tmp_path / "scout.json").origin == scout.origin


def test_a_batch_has_the_figures_of_its_single_walks():
    programs, maps = ["tracker", SHUTTLE, "moveForward"], Map.generate(6, size=(20, 12), seed=4)
    walks = hampton.evaluate(programs, maps, turn_cost=1)
    assert pd.DataFrame(walks.table).shape[0] == len(walks) == 18
    for index in range(18):
        walk = walks.programs[walks.program[index]].walk(maps[walks.case[index]], turn_cost=1)
        for name in "outcome arrived moves turns cost optimum efficiency reversals revisits".split():
            assert getattr(walks, name)[index] == getattr(walk, name) == getattr(walks[index], name)
        assert np.array_equal(walks.paths[index], walk.path)
        assert [walks.end_x[index], walks.end_y[index]] == walk.path[-1].tolist()


def test_words_give_terrain_to_maps_and_senses_to_trees(tmp_path):
    words = '(terrain lava "*" 40) (sense isLava (lava 1 0))'
    (tmp_path / "m.txt").write_text("S*G")
    tree = Program("(isLava moveForward moveForward)", words=words)
    assert hampton.evaluate(tree, tmp_path / "m.txt").cost.tolist() == [42]
    assert tree.walk(Map([[0, 7, 0]], legend="7=lava", words=words)).cost == 42


@pytest.mark.parametrize("settings", [{}, dict(movement="king", seed=5), dict(task="chase", crowd=3)])
def test_compare_has_the_commands_figures(tmp_path, settings):
    flags = [f"--{name}={value}" for name, value in settings.items()]
    printed = json.loads(
        command("compare", "scout", "--cases=24", "--json", "--per-case", tmp_path / "c.csv", *flags).stdout
    )
    report = hampton.compare("scout", cases=24, **settings)
    for name in ("name", "arrived", "efficiency", "total_cost"):
        assert report.standings[name].tolist() == [result[name] for result in printed["results"]]
    pd.testing.assert_frame_equal(pd.DataFrame(report.per_case), pd.read_csv(tmp_path / "c.csv"), check_dtype=False)


def test_verify_has_the_commands_figures(tmp_path):
    (tmp_path / "m.txt").write_text(".....\n.XXX.\n...X.\n.XXX.\n.....")
    printed = json.loads(command("verify", "hand-greedy", tmp_path / "m.txt", "--json").stdout)
    verdict = hampton.verify("hand-greedy", tmp_path / "m.txt")
    assert not verdict and (verdict.cases, verdict.arrived) == (printed["cases"], printed["arrived"])
    assert verdict.failures["start_x"][0] == printed["failures"][0]["start"][0]
    guarded = hampton.verify("hand-greedy", Map.load(tmp_path / "m.txt"), guard=True)
    assert guarded and list(pd.DataFrame(guarded.failures)) == list(verdict.failures)


def test_everything_draws_itself_and_names_stay_text():
    level, tree = Map("S.\n.G", name="<a&b>"), Program.load("scout").named("<c&d>")
    for drawn in (level, tree, tree.walk(level), hampton.compare(tree, level), hampton.verify(tree, level)):
        assert xml.fromstring(drawn._repr_svg_()).tag.endswith("svg")


def test_ctrl_c_stops_a_comparison(press_ctrl_c):
    press_ctrl_c(1)
    with pytest.raises(KeyboardInterrupt):
        hampton.compare([], against="fake-walls", cases=3000)


def arrivals(tree):
    return int(hampton.evaluate(tree, cases=12).arrived.sum())


def test_it_works_in_a_forked_process():
    tree = Program.load("tracker")
    here = arrivals(tree)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.map_async(arrivals, [tree]).get(60) == [here]
