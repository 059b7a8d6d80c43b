"""The pruned, shared search against brute force and against simulation."""

from fractions import Fraction
from functools import cache
from math import sqrt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ludo_widgets as lw
from ludo_widgets.odds.capture import answers, question_for
from ludo_widgets.odds.danger import attack_on, moved
from ludo_widgets.odds.search.budget import QUICK, THOROUGH, Budget
from ludo_widgets.rules import PRESETS, SETTINGS
from tests.odds.oracle import brute_force, lucky_throw, play_turn, seeded, skirmish
from tests.strategies import any_rules, players_for, random_rules

MIXES = list(SETTINGS)  # a mix of rules in which this setting is in use
CASES = [*PRESETS, *MIXES]


@cache
def _case(name, tokens):
    """Brute force, not the search, picks a position in which a capture could come of the first two rolls."""
    rng = seeded(name)
    while True:
        rules = lw.Rules.preset(name).replace(tokens=tokens) if name in PRESETS else random_rules(rng, tokens, name)
        if players_for(rules, 3) < 2:
            continue
        game = skirmish(rng, rules)
        low, high = brute_force(game, 1, 0, rolls=2)
        if game.tokens[1][0] != "yard" and low > 0 and high - low < 0.25:  # and in which most turns end by then
            return game


def case(name, tokens=2):
    return _case(name, tokens).copy()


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
    assert chance > 0
    assert_between(chance, brute_force(game, 1, 0))
    trees = chance.explain().trees
    assert abs(sum(total(tree.branches) for tree in trees) - chance) <= 2 * chance.error


@settings(max_examples=40)
@given(any_rules(), st.integers(1, 2), st.integers(0, 10**6))
def test_under_any_rules_the_likeliest_squares_of_a_map_match_brute_force(rules, tokens, seed):
    game = skirmish(seeded(seed), rules.replace(tokens=tokens))
    danger, question = lw.danger_map(game, 1, 0, by=0), question_for(game, 1, 0, by=0)
    reached = sorted((place for place in danger if danger[place]), key=danger.get)
    for place in {*reached[-1:], *reached[len(reached) // 2 :][:1], seeded(seed).choice(list(danger))} - {"yard"}:
        low, high = brute_force(lw.Game.from_position(moved(question, place).position), 1, 0, rolls=3)
        assert low - Fraction(danger[place].error) <= danger[place] <= high, place


@pytest.mark.parametrize("name", CASES)
def test_a_map_matches_asking_square_by_square(name):
    game = case(name)
    danger, question = lw.danger_map(game, 1, 0, by=0), question_for(game, 1, 0, by=0)
    places = list(danger)[len(str(name)) % 3 :: 3]
    alone = answers([moved(question, place) for place in places], Budget(QUICK))
    for place, chance in zip(places, alone, strict=True):
        assert abs(danger[place] - chance) <= danger[place].error + chance.error, place


@pytest.mark.parametrize("name", PRESETS)
def test_mid_turn_chances_match_brute_force(name):
    game = case(name)
    game.roll(lucky_throw(game))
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
