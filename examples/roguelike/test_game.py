"""Plays the game with no window: `python -m unittest` in this folder, after export.sh."""

import unittest
from collections import Counter

from dungeon import LIGHT, WATER
from game import bot
from rules import GUARD, HOUND, KOBOLD, ZOMBIE, Game, apart


class Monsters(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.ground = Counter()
        for seed in range(20):
            game = Game(seed)
            game.health = 10_000
            for step in bot(game, 200):
                before = {monster: cell for cell, monster in game.monsters.items()}
                game.play(*step)
                assert len(game.monsters) >= len(before) - 1 and game.player not in game.monsters
                for cell, monster in game.monsters.items():
                    species = monster.species
                    assert apart(cell, before[monster]) <= 1
                    cls.ground[species.letter, game.level[cell]] += 1
                    cls.ground[species.letter] += 1

    def test_the_shade_keeps_out_of_water_and_mostly_out_of_light(self):
        self.assertEqual(self.ground["s", WATER], 0)
        self.assertGreater(self.ground["h", WATER], 0)
        lit = {letter: self.ground[letter, LIGHT] / self.ground[letter] for letter in "sh"}
        self.assertLess(lit["s"], lit["h"] / 3)


def alone(seed, species):
    game = Game(seed)
    game.health = 10_000
    cell, monster = next(item for item in game.monsters.items() if item[1].species == species)
    game.monsters = {cell: monster}
    return game, cell, monster


class Errands(unittest.TestCase):
    def test_the_hound_finds_the_player_more_often_than_the_zombie(self):
        def finds(seed, species):
            game, _, _ = alone(seed, species)
            while game.health == 10_000 and game.turns < 200:
                game.play(0, 0)
            return game.health < 10_000

        hounds, zombies = (sum(finds(seed, species) for seed in range(100)) for species in (HOUND, ZOMBIE))
        self.assertGreater(hounds, zombies + 10)

    def test_a_guard_patrols_until_it_sees_the_player_and_then_hunts(self):
        bites = 0
        for seed in range(10):
            game, cell, guard = alone(seed, GUARD)
            while guard.is_patrolling and game.turns < 1500:
                game.play(0, 0)
                self.assertEqual(guard.is_patrolling, not game.sees_player(cell))
                (cell,) = game.monsters
            for _ in range(30):
                game.play(0, 0)
            bites += game.health < 10_000
        self.assertGreaterEqual(bites, 9)

    def test_a_kobold_runs_when_it_is_hurt(self):
        gaps = []
        for seed in range(10):
            game, cell, kobold = alone(seed, KOBOLD)
            while apart(cell, game.player) > 1:
                game.play(0, 0)
                (cell,) = game.monsters
            health = game.health
            game.play(cell[0] - game.player[0], cell[1] - game.player[1])
            for _ in range(20):
                game.play(0, 0)
            self.assertTrue(kobold.is_hurt and game.health == health)
            gaps += [apart(cell, game.player) for cell in game.monsters]
        self.assertGreater(sorted(gaps)[5], 6)
