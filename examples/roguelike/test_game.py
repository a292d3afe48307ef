"""Plays the game with no window: `python -m unittest` in this folder, after export.sh."""

import unittest
from collections import Counter

from dungeon import LIGHT, WATER
from game import bot
from rules import Game, apart


class Monsters(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.ground = Counter()
        cls.bites = Counter()
        cls.starts = Counter()
        for seed in range(20):
            game = Game(seed)
            game.health = 10_000
            cls.starts.update(species.letter for species, _ in game.monsters.values())
            biters = {}
            for step in bot(game, 200):
                before = {agent: cell for cell, (_, agent) in game.monsters.items()}
                game.play(*step)
                assert len(game.monsters) >= len(before) - 1 and game.player not in game.monsters
                for cell, (species, agent) in game.monsters.items():
                    assert apart(cell, before[agent]) <= 1
                    cls.ground[species.letter, game.level[cell]] += 1
                    cls.ground[species.letter] += 1
                    if apart(cell, game.player) == 1:
                        biters[agent] = species.letter
            cls.bites.update(biters.values())

    def test_the_shade_keeps_out_of_water_and_mostly_out_of_light(self):
        self.assertEqual(self.ground["s", WATER], 0)
        self.assertGreater(self.ground["h", WATER], 0)
        lit = {letter: self.ground[letter, LIGHT] / self.ground[letter] for letter in "sh"}
        self.assertLess(lit["s"], lit["h"] / 3)

    def test_the_hound_finds_the_player_more_often_than_the_zombie(self):
        found = {letter: self.bites[letter] / self.starts[letter] for letter in "zh"}
        self.assertGreater(found["h"], found["z"] + 0.1)
