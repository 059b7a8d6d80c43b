import pickle
from fractions import Fraction
from math import isinf, sqrt
from statistics import fmean

import pytest

import ludo_widgets as lw
from ludo_widgets.rules import PRESETS
from tests.odds.oracle import play_turn, seeded, steps
from tests.strategies import random_rules


@pytest.mark.parametrize(
    ("rules", "mean"),
    [("classic", "299/72"), ("aq", "295/72"), ("shahana", "295/72"), ("german", "21/5"), ("pegs", "13/5")],
)
def test_mean_distance(rules, mean):
    distance = lw.turn_distance(rules)
    assert (distance.mean, distance.exact) == (Fraction(mean), True)
    assert sum(value * chance for value, chance in distance.items()) == pytest.approx(distance.mean)
    assert sum((value - distance.mean) ** 2 * p for value, p in distance.items()) == pytest.approx(distance.variance)


def test_asking_a_distribution():
    wait = pickle.loads(pickle.dumps(lw.turns_to_enter("classic")))
    assert (wait[0], wait.at_most(2), wait.at_least(21)) == (0, Fraction(11, 36), Fraction(5, 6) ** 20)
    assert [wait.quantile(share) for share in (0, Fraction(11, 36), 0.9)] == [1, 2, 13]
    assert wait.to_frame().loc[3].tolist() == pytest.approx([25 / 216, 25 / 36])
    assert not wait.at_least(10**6).exact
    for ask in (lambda: wait.quantile(90), lambda: wait.quantile(1), lambda: wait.at_least("3")):
        with pytest.raises(lw.LudoError):
            ask()


def test_three_throws_and_the_free_piece():
    wait = lw.turns_to_enter("rundlauf")
    assert (wait[1], wait[7], wait.quantile(1), wait.exact) == (Fraction(91, 216), Fraction(5, 6) ** 18, 7, True)
    assert lw.turns_to_enter("aq")[1] == Fraction(35, 216)


def test_capture_by_distance():
    reach = lw.capture_by_distance("pegs", furthest=8)
    assert (reach[-4], reach[2], reach[4]) == (Fraction(1, 6), Fraction(7, 36), 0)
    assert lw.capture_by_distance("classic").at_least(7) == Fraction(41, 257)
    with pytest.raises(lw.LudoError, match="-4 to 8"):
        reach[9]


@pytest.mark.parametrize(
    ("changes", "mean"),
    [({}, 23.474010308), ({"entry_rolls": (1, 6)}, 20.945582253), ({"finish": "any"}, 19.193073886)],
)
def test_known_races(changes, mean):
    race = lw.turns_to_finish(lw.Rules(**changes), start="yard")
    assert race.mean == pytest.approx(mean, abs=1e-9)
    assert sum(turn * float(chance) for turn, chance in race.items()) == pytest.approx(mean, abs=1e-8)
    assert sum((turn - mean) ** 2 * float(p) for turn, p in race.items()) == pytest.approx(race.variance)
    assert race.matrix.sum(axis=1).to_numpy() == pytest.approx(1)
    assert race.after(20)["home"] == pytest.approx(race.at_most(20))


@pytest.mark.parametrize("name", PRESETS)
def test_the_race_and_the_wait_match_simulation(name):
    rules, rng, games = lw.Rules.preset(name).replace(tokens=1, start_out=0, capture_to_finish=False), seeded(name), 40
    choiceless = rules.replace(go_round=False, centre=False, skip_points=False, bank_sixes=False)
    race, wait, lengths, waits = lw.turns_to_finish(choiceless), lw.turns_to_enter(choiceless), [], []
    for _ in range(games):
        game = lw.Game(choiceless, players=1)
        while game.tokens[0][0] == "yard":
            game = play_turn(game, lw.bot("leader"), rng)
        waits.append(game.turns)
        while game.phase != "over":
            game = play_turn(game, lw.bot("leader"), rng)
        lengths.append(game.turns)
    assert fmean(lengths) == pytest.approx(race.mean, abs=4 * race.sd / sqrt(games))
    assert fmean(waits) == pytest.approx(wait.mean, abs=4 * wait.sd / sqrt(games))


def test_the_race_makes_the_best_choices():
    """Against value iteration, played out on the public Game."""
    rules = lw.Rules.preset("pegs").replace(tokens=1, skip_points=False, bonus_on_six=False)
    ways = {}
    for place in ["yard", "centre", *range(56)]:
        rolled = [after for _, after in steps(lw.Game(rules, tokens=[[place]]))]
        ways[place] = [[end.tokens[0][0] for _, end in steps(g)] if g.phase == "move" else [place] for g in rolled]
    left = {}
    for _ in range(400):
        left = {place: 1 + fmean(min(left.get(to, 0) for to in face) for face in ways[place]) for place in ways}
    turns_left = lw.turns_to_finish(rules).turns_left
    assert {place: turns_left[place] for place in left} == pytest.approx(left)


def test_races_that_cannot_end():
    with pytest.raises(lw.LudoError, match="capture_to_finish=False"):
        lw.turns_to_finish("shahana")
    even = lw.Rules(die=(2, 4, 6))
    with pytest.raises(lw.LudoError, match="cannot be sure to finish"):
        lw.turns_to_finish(even, start=1)
    assert isinf(lw.turns_to_finish(even).turns_left[1])
    assert lw.turns_to_finish("shahana", "lane1").mean > 1
    assert lw.turns_to_finish("classic", "home").mean == 0


@pytest.mark.parametrize("seed", range(12))
def test_any_rules_give_whole_distributions(seed):
    rules = random_rules(seeded("whole", seed), tokens=4).replace(capture_to_finish=False)
    results = [lw.turn_distance(rules), lw.turns_to_enter(rules)]
    if 1 in rules.die_of(0) and rules.two_dice != "sum":
        results.append(lw.turns_to_finish(rules))
    for result in results:
        assert result.to_frame()["probability"].sum() == pytest.approx(1)
        assert '<img alt="Bar chart.' in result._repr_html_()
