"""The pruned, shared search against brute force and against simulation."""

from fractions import Fraction
from math import sqrt

import pytest

import ludo_widgets as lw
from ludo_widgets.engine.encode import code_of
from ludo_widgets.odds.budget import QUICK, THOROUGH, Budget
from ludo_widgets.odds.capture import answers, question_for
from ludo_widgets.odds.danger import attack_on, moved
from ludo_widgets.rules import PRESETS
from tests.odds.oracle import brute_force, play_turn, random_rules, seeded, skirmish

CASES = [*PRESETS, *range(14)]


def case(name, tokens=2):
    rng = seeded(name)
    rules = lw.Rules.preset(name).replace(tokens=tokens) if name in PRESETS else random_rules(rng, tokens)
    while True:
        game = skirmish(rng, rules)
        if game.tokens[1][0] != "yard" and (name not in PRESETS or lw.capture_probability(game, 1, 0, by=0)):
            return game


def assert_between(chance, bounds):
    low, high = bounds
    assert low - Fraction(chance.error) <= chance <= high
    assert chance.error <= 1e-9
    assert chance.exact or low < high


def total(branches):
    assert sum(branch.chance for branch in branches) == 1
    return sum(branch.chance * (total(branch.branches) if branch.branches else branch.worth) for branch in branches)


@pytest.mark.parametrize("name", CASES)
def test_best_play_matches_brute_force(name):
    game = case(name)
    chance = lw.capture_probability(game, 1, 0, by=0)
    assert_between(chance, brute_force(game, 1, 0))
    trees = chance.explain().trees
    assert abs(sum(total(tree.branches) for tree in trees) - chance) <= 2 * chance.error


@pytest.mark.parametrize("name", CASES)
def test_a_map_matches_asking_square_by_square(name):
    game = case(name)
    danger, question = lw.danger_map(game, 1, 0, by=0), question_for(game, 1, 0, by=0)
    places = list(danger)[len(str(name)) % 3 :: 3]
    alone = answers([moved(question, code_of(game.rules, place)) for place in places], Budget(QUICK))
    for place, chance in zip(places, alone, strict=True):
        assert abs(danger[place] - chance) <= danger[place].error + chance.error, place


@pytest.mark.parametrize("name", PRESETS)
def test_mid_turn_chances_match_brute_force(name):
    game = case(name)
    game.roll(6)
    assert_between(answers([attack_on(game, 0, (1, 0))], Budget(THOROUGH))[0], brute_force(game, 1, 0, rolls=4))


@pytest.mark.parametrize("name", PRESETS)
def test_bots_match_brute_force(name):
    game, sharp = case(name), lw.bot("sharp")
    by_name = lw.capture_probability(game, 1, 0, by=0, bot="sharp")
    assert_between(by_name, brute_force(game, 1, 0, choose=lambda now: [sharp(now)]))
    assert lw.capture_probability(game, 1, 0, by=0, bot=lambda now: sharp(now)) == by_name
    chance = lw.capture_probability(game, 1, 0, by=0, bot="random")
    assert_between(chance, brute_force(game, 1, 0, rolls=4, choose=lw.Game.legal_moves))
    assert max(chance, by_name) <= lw.capture_probability(game, 1, 0, by=0) + 1e-9


@pytest.mark.parametrize("name", PRESETS)
def test_a_bot_matches_simulation(name):
    game, rng, turns = case(name, tokens=3), seeded("dice", name), 800
    chance = lw.capture_probability(game, 1, 0, by=0, bot="medium")
    hits = sum(play_turn(game, lw.bot("medium"), rng).tokens[1][0] == "yard" for _ in range(turns))
    assert abs(hits / turns - chance) <= 4 * sqrt(chance * (1 - chance) / turns) + 1 / turns
