"""The lab under teams, a die each, rules in Python, and rules that do not end."""

from concurrent.futures import ThreadPoolExecutor
from itertools import product

import pandas as pd
import pytest

import ludo_widgets as lw

QUICK = lw.Rules("quick")
TEAMS = QUICK.replace(teams=True)
SUMS = QUICK.replace(die=[a + b for a, b in product(range(1, 7), repeat=2)], finish="exact")


def test_a_win_counts_for_both_of_a_team():
    run = lw.simulate(TEAMS, ["sharp", "random", "sharp", "random"], games=400, seed=1)
    wins, games = run.table.value.filter(like="wins").tolist(), run.games
    assert wins[0] == wins[2] > 55 and wins[1] == wins[3] == pytest.approx(100 - wins[0])
    assert games.place_0.equals(games.place_2) and set(games.half_time_leader.dropna()) == {0, 1}
    assert list(run.game(3).position.winners) == [games.winner[3], games.winner[3] + 2]


def test_in_teams_a_fair_share_is_half():
    result = lw.compare(QUICK, TEAMS, games=2000, seed=1)
    assert 0 < result.table.b["reward for skill"] < 20 and abs(result.table.b["seat advantage"]) < 12
    assert lw.tournament(["sharp", "random"], TEAMS, games=200, seed=1).table.wins.sum() == 200
    assert lw.tournament(["sharp"] * 4, TEAMS, games=200, seed=1, seats=4).table.wins.sum() == 400


def test_a_die_each_says_how_many_play():
    rules = QUICK.replace(player_dice=[(1, 2), (1, 2, 3, 4, 5, 6, 7, 8)])
    assert (lw.simulate(rules, games=200, seed=1).games.winner == 1).mean() > 0.9
    assert "2 random players" in str(lw.compare(QUICK, rules, games=10, seed=1))
    with pytest.raises(lw.LudoError, match="dice for 2 players, but the game has 3"):
        lw.simulate(rules, 3)
    assert lw.sweep(QUICK, ["teams", "huffing"], 2, 10).refused == ["teams=True needs four players, not 2."]


def test_a_sweep_takes_boards_and_dice_one_or_several():
    dice, boards = [(1, 6), (1, 2, 6)], [lw.Board(16, stars=(1,)), lw.Board(16, stars=(2,)), "ludo"]
    assert len(lw.sweep(QUICK, None, 2, 10, player_dice=dice, board=boards).ranked()) == 4
    assert len(lw.sweep(QUICK, None, 2, 10, player_dice=[dice, dice[::-1]], board=boards[0]).ranked()) == 3


def test_a_rule_in_python_plays_the_games_of_the_setting_that_it_copies():
    def steps_for_a_capture(position, move):
        return lw.effects.extra_steps(5) if move.captures else None

    ours, players = QUICK.with_rule("Five", after=steps_for_a_capture), ["hard", "easy", "random"]
    expected = lw.simulate(QUICK.replace(capture_steps=5), players, games=20, seed=1).games
    with ThreadPoolExecutor(2) as pool:
        run = lw.simulate(ours, players, games=20, seed=1, executor=pool)
    pd.testing.assert_frame_equal(run.games, expected)
    assert run.game(4).turns == expected.turns[4] and "with “Five”" in str(run)


def test_compare_finds_what_a_rule_in_python_changes():
    result = lw.compare(QUICK, QUICK.with_rule("Peace", allow=lambda _, move: not move.captures), 2, 30, seed=1)
    assert result.table.b["captures"] == 0 and "fewer captures" in result.sentences["captures"]
    with pytest.raises(lw.LudoError, match="The rule 'Oops' raised ZeroDivisionError"):
        lw.compare(QUICK, QUICK.with_rule("Oops", allow=lambda *_: 1 / 0))


def test_rules_that_do_not_end_are_reported_as_that():
    result = lw.compare(QUICK, SUMS, games=100, seed=1, max_rolls=2000)
    assert result.sentences["game length"].startswith("Under B, games do not always end: ")
    assert "longer" not in str(result) and result.table.difference.isna()["game length"]
    assert result.b.game(int(str(result).split(".b.game(")[1].split(")")[0])).phase != "over"
    assert "do not always end" in str(result.b) and "do not always end" in result.plot().alt
    assert "With finish = needs the exact number, games do not always end" in str(
        lw.sweep(SUMS.replace(finish="any"), finish="exact", games=100, seed=1, max_rolls=2000)
    )


def test_a_rare_stopped_game_does_not_count_as_a_long_one():
    rolls = lw.compare(QUICK, QUICK, games=500, seed=1).a.games.rolls
    result = lw.compare(QUICK, QUICK, games=500, seed=1, max_rolls=int(rolls.max()) - 1)
    games = result.a.games
    assert result.a.unfinished and result.table.a["game length"] == games.turns[games.finished].mean()


def test_a_rule_in_python_that_stops_every_game_is_found_out_in_a_few():
    stuck = QUICK.with_rule("Stand still", allow=lambda *_: False)
    result = lw.compare(QUICK, stuck, seed=1, max_rolls=300)
    assert len(result.b.games) == 10 and result.sentences["game length"].startswith("Under B, games do not end")
    assert len(lw.simulate(stuck, games=5, max_rolls=300).games) == 5
