"""compare, sweep and tournament."""

import io
import re
from collections import Counter

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import ludo_widgets as lw
from ludo_widgets.lab.estimates import Estimate
from ludo_widgets.lab.experiment import rotations
from ludo_widgets.lab.measures import sentence

MEASURES = ["game length", "captures", "seat advantage", "reward for skill", "comebacks"]
QUICK = lw.Rules(tokens=1)


def test_compare_finds_what_a_rule_changes():
    result = lw.compare("classic", lw.Rules(play_for_places=False), games=5000, seed=1)
    table = result.table
    assert table.index.tolist() == MEASURES
    assert table.difference["game length"] == pytest.approx(309.2 - 383.6, abs=4)
    assert table.difference.to_numpy() == pytest.approx((table.b - table.a).to_numpy())
    assert re.fullmatch(r"Under B, games are 7\d\.\d turns shorter\.", result.sentences["game length"])
    # Playing on for places cannot change who wins.
    assert not any(result._differences[name].stands_out_among(100) for name in MEASURES[2:])


def test_the_measures_are_those_of_the_games():
    result = lw.compare(QUICK, "german", 3, games=600, seed=2)
    games, found = result.b.games, result.table.b
    assert found["game length"] == pytest.approx(games.turns.mean())
    assert found["captures"] == pytest.approx(games.captures.mean())
    assert found["seat advantage"] == pytest.approx(100 * ((games.winner == 0).mean() - (games.winner == 2).mean()))
    assert found["comebacks"] == pytest.approx(100 * (games.winner != games.half_time_leader).mean())
    skill = result.table.loc["reward for skill"]
    assert abs(skill.a) < 7 < 15 < skill.b  # one token leaves nothing to choose


@pytest.mark.parametrize("seed", range(5))
def test_rules_never_differ_from_themselves(seed):
    result = lw.compare("aq", lw.Rules.preset("aq"), 2, games=50, seed=seed)
    assert all("no detectable difference" in each for each in result.sentences.values())
    assert (result.table.high > 0).all()


def test_a_narrow_result_is_worded_with_doubt():
    assert "luck" in sentence("captures", Estimate(1.1, 0.1, 2.1), "Under B", 5)
    assert sentence("captures", Estimate(-3, -4, -2), "Under B", 5) == "Under B, there are 3.0 fewer captures a game."


def test_compare_copes_with_games_that_never_end():
    result = lw.compare(QUICK, QUICK.replace(die=(0, 6), tokens=2), 2, games=20, seed=1, max_rolls=500)
    assert "too few games ended" in result.sentences["comebacks"]
    assert "40 games stopped unfinished" in repr(result)
    assert "nan" not in repr(result) + result.plot().alt
    assert "<img" in result._repr_html_()


def test_a_lone_player_has_no_rivals_to_measure():
    result = lw.compare(QUICK, QUICK.replace(entry_rolls=(1, 6)), 1, games=20_000, seed=1)
    assert result.table.index.tolist() == MEASURES[:2]
    assert 1 - result.table.b["game length"] / result.table.a["game length"] == pytest.approx(0.11, abs=0.015)
    assert "<img" in result._repr_html_()


def test_compare_takes_a_users_bot():
    result = lw.compare(QUICK, QUICK.replace(finish="any"), [lambda game: game.legal_moves()[0], "random"], 10, 1)
    assert result.b.game(9).turns == result.b.games.turns[9]


def test_a_sweep_is_tidy_and_agrees_with_compare():
    result = lw.sweep("classic", {"tokens": [1, 3]}, 2, games=200, seed=3, entry_rolls=(1, 6), centre=True)
    table = result.table
    assert table.change.unique().tolist() == ["tokens = 1", "tokens = 3", "entry_rolls = 1 or 6"]
    assert table.measure.tolist() == MEASURES * 3
    assert (table.setting[0], table.value[0]) == ("tokens", 1)
    assert table.low[:5].tolist() == lw.compare("classic", QUICK, 2, games=200, seed=3).table.low.tolist()
    assert result.ranked().change[0] == "tokens = 1"
    assert result.ranked("captures").difference.abs().is_monotonic_decreasing
    assert "centre=True clashes" in result.refused[0]


def test_a_sweep_tries_usual_values_and_grids():
    assert lw.sweep(QUICK, ["finish", "go_round"], 2, 10).table.value.unique().tolist() == ["any", "bounce", True]
    assert lw.sweep(QUICK, players=2, games=10, seed=1).table.setting.nunique() > 20
    grid = lw.sweep(QUICK, games=10, grid=True, entry_tries=range(1, 4), safe_squares=[True, False]).table
    assert len(grid.groupby(["entry_tries", "safe_squares"])) == 6


def test_in_a_grid_a_named_setting_may_stay_as_it_is():
    def tried(*names, **values):
        table = lw.sweep(QUICK, names, 1, 10, grid=True, **values).table
        return set(table[[*names, *values]].itertuples(index=False, name=None))

    assert tried("must_enter", "must_capture") == {(False, True), (True, False), (True, True)}
    assert tried("board", "centre") == {
        ("pegs", True),
        *((name, False) for name in ("rundlauf", "pegs", "parchis", "small")),
    }
    assert tried("go_round", tokens=[2]) == {(False, 2), (True, 2)}


@pytest.mark.parametrize(("bots", "seats"), [(2, 2), (3, 3), (4, 4), (5, 2), (6, 3)])
def test_every_bot_takes_every_seat_equally(bots, seats):
    lineups = rotations(bots, seats)
    taken = Counter(pair for lineup in lineups for pair in enumerate(lineup))
    assert (len(set(lineups)), len(taken), len(set(taken.values()))) == (len(lineups), bots * seats, 1)


def test_a_tournament_ranks_its_bots():
    result = lw.tournament(["random", "sharp", "random"], "german", games=1200, seed=1)
    table, games = result.table, result.games
    assert table.index[0] == "sharp"
    assert table.low.iloc[0] > table.high.iloc[1]
    assert table.wins.to_dict() == games.winning_bot.value_counts().to_dict()
    assert games.bot_0.value_counts().to_dict() == {"random": 400, "sharp": 400, "random #2": 400}
    assert games[f"bot_{result.game(8).ranking[0]}"][8] == games.winning_bot[8]
    assert "sharp wins most often." in repr(result)


def test_many_bots_meet_in_pairs():
    table = lw.tournament(["random", "leader", "easy", "medium", "sharp"], games=200, seed=1).table
    assert (set(table.games), table.wins.sum()) == ({80}, 200)


def test_a_bots_name_stays_text():
    def bot(game):
        return game.legal_moves()[0]

    bot.__name__ = "=<b>$\\oops$"
    result = lw.tournament([bot, "random"], QUICK, games=4, seed=1)
    assert "<b>" not in result._repr_html_()
    assert "\n'=<b>" in result.to_csv()


@pytest.mark.parametrize(
    "experiment",
    [
        lambda: lw.simulate(QUICK, games=1, seed=1),
        lambda: lw.compare(QUICK, "german", games=60, seed=1),
        lambda: lw.sweep(QUICK, "finish", games=60, seed=1),
        lambda: lw.tournament(["easy", "hard"], games=60, seed=1),
    ],
)
def test_every_result_shows_and_exports(experiment):
    result, again = experiment(), experiment()
    assert repr(result) == repr(again)
    assert "(seed 1)" in repr(result)
    assert re.search(r'<img alt="[^"]{40,}"[^>]+src="data:image/png;base64,', result._repr_html_())
    assert_frame_equal(result.table, again.table)
    assert len(pd.read_csv(io.StringIO(result.to_csv()))) == len(result._export())


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lw.compare("classic", "aq", games=3), "nearest is 10"),
        (lambda: lw.sweep(tokns=[1]), "Did you mean 'tokens'"),
        (lambda: lw.sweep(tokens=[9]), "nearest is 4"),
        (lambda: lw.sweep(tokens=[]), "nothing to try"),
        (lambda: lw.sweep("classic", 4), "list of names"),
        (lambda: lw.sweep(centre=True), "clashes"),
        (lambda: lw.sweep(entry_tries=range(1, 10**9)), "at most 1,000"),
        (lambda: lw.sweep(QUICK, "finish", games=10).plot("length"), "Did you mean 'game length'"),
        (lambda: lw.tournament(["sharp"]), "2 to 40"),
        (lambda: lw.tournament(3), "as a list"),
        (lambda: lw.tournament(["sharp", "easy"], seats=3), "nearest is 2"),
        (lambda: lw.tournament(["sharp"] * 5, games=5), "nearest is 20"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(lw.LudoError, match=message):
        call()
