from statistics import fmean

import numpy as np
import pytest

import ludo_widgets as lw
from ludo_widgets.rules import PRESETS
from ludo_widgets.support.cancellation import CalledOff
from tests.coach.playing import HOUSE_RULES, played, positions

ONE_EACH = [rules.replace(tokens=1) for rules in [*map(lw.Rules, PRESETS), *HOUSE_RULES]]
ONE_EACH += [lw.Rules("shields", tokens=1, free_entry_after=10**12, entry_tries=10**9, max_six_bonuses=10**6)]


def one_step_on(solution, game):
    """Player 0's chance, worked out from the solution's chances one step later by way of `Game` alone."""
    chances = []
    for option in game.rules.die if game.phase == "roll" else game.legal_moves():
        then = game.copy()
        then.roll(option) if game.phase == "roll" else then.move(option)
        chances.append(solution.win_chance(then))
    return (fmean if game.phase == "roll" else min if game.to_move else max)(chances)


def check_against_the_engine(solution):
    for seed in 1, 2:
        for game in positions(played(solution.rules, 2, seed, steps=120)):
            expected = float(game.ranking[0] == 0) if game.ranking else one_step_on(solution, game)
            assert solution.win_chance(game) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("rules", ONE_EACH)
def test_one_token_each_under_any_rules(rules):
    solution = lw.solve(rules)
    check_against_the_engine(solution)
    seen = solution.play_itself(10_000)
    assert seen.value == pytest.approx(solution.win_chance(), abs=0.0175)  # 3.5 standard errors


def test_two_tokens_each():
    solution = lw.solve(lw.Rules("german", tokens=2, die=(1, 6, 11)), progress=False)
    check_against_the_engine(solution)
    assert lw.win_chances(lw.Game(solution.rules, 2)).source == "solved"
    away = solution.given_away(["random", "leader"], games=10_000)
    for name, lost in away.items():
        assert lost.low > 0
        assert away.wins[name].value == pytest.approx(0.5 - lost.value, abs=0.0175)


def test_a_race_worked_by_hand():
    solution = lw.solve(lw.Rules(tokens=1, bonus_on_six=False))
    game = lw.Game(solution.rules, tokens=[["lane5"], ["lane5"]], to_move=1)
    assert solution.win_chance(game, player=1) == pytest.approx(6 / 11, abs=1e-7)


def test_perfect_play_gives_nothing_away_and_a_function_can_be_measured():
    def last_move(game):
        return game.legal_moves()[-1]

    solution = lw.solve(lw.Rules("pegs", tokens=1))
    away = solution.given_away([solution, last_move, "random"], games=40)
    assert away["perfect"].value == 0 < away["last_move"].low
    assert "last_move" in repr(away) and "<table" in away._repr_html_()


def test_the_expert_gives_away_least():
    away = lw.solve(lw.Rules("pegs", tokens=1)).given_away(games=1000)
    assert min(away, key=lambda name: away[name].value) == "expert"


def test_a_game_that_cannot_end_is_even():
    rules = lw.Rules(tokens=1, die=(2, 4, 6))
    assert lw.solve(rules).win_chance(lw.Game(rules, tokens=[["lane5"], ["lane3"]])) == 0.5


@pytest.mark.parametrize("rules", ["classic", lw.Rules(tokens=3), lw.Rules("shahana", tokens=2)])
def test_too_large_is_refused_with_its_size(rules):
    with pytest.raises(lw.LudoError, match=r"too large to solve: it has about \d{1,3}(,\d{3}){2,} positions.*tokens=1"):
        lw.solve(rules)


def test_a_solution_answers_only_for_its_own_game():
    solution = lw.solve(lw.Rules(tokens=1))
    for game in lw.Game(solution.rules, 3), lw.Game("classic", 2), "game":
        with pytest.raises(lw.LudoError):
            solution.win_chance(game)
    with pytest.raises(lw.LudoError, match="no move to choose"):
        solution(lw.Game(solution.rules, 2))


def test_a_turn_begun_under_other_rules_is_not_passed_off_as_solved():
    game = lw.Game(lw.Rules("shahana", tokens=1), tokens=[[3], [9]])
    game.roll(6)
    game.change_rules(lw.Rules(tokens=1))  # with a 6 in a bank that these rules do not have
    assert lw.win_chances(game, games=50).source == "roll-outs"
    assert np.isfinite(lw.review(game).chances).all()


def test_solving_can_be_called_off():
    with pytest.raises(CalledOff):
        lw.solve(lw.Rules(tokens=1, entry_rolls=(2,)), cancelled=lambda: True)
