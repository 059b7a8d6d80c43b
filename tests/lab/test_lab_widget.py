import asyncio

import pytest
from pandas.testing import assert_frame_equal

import ludo_widgets as lw
from ludo_widgets.widgets.rule_lab import rule_lab

QUICK = lw.Rules(tokens=1)


def press(panel, act, value=""):
    panel._receive(None, {"act": act, "value": value}, [])


async def until(lab, condition):
    met = asyncio.Event()

    def check(_):
        if condition():
            met.set()

    lab._results.observe(check, "html")
    await asyncio.wait_for(met.wait(), 120)
    lab._results.unobserve(check, "html")


def test_it_ends_on_what_compare_finds():
    lab = rule_lab(QUICK, players=2, games=330, seed=1)
    assert "A and B are the same" in lab._results.html
    press(lab._forms, "B:safe_squares", False)
    expected = lw.compare(QUICK, QUICK.replace(safe_squares=False), 2, games=330, seed=1)
    assert_frame_equal(lab.result.table, expected.table)
    assert expected.sentences["captures"] in lab._results.html
    assert lab.errors == []


def test_a_button_plays_the_variant_and_closing_leaves_nothing():
    lab = rule_lab(QUICK, "german", 3, games=10)
    press(lab._forms, "play", "B")
    board = lab.board
    assert (board.game.rules, board.game.players) == (lw.Rules("german"), 3)
    press(lab._way_back, "back")
    assert lab.board is board.comm is None
    lab.close()
    assert lab.comm is lab._results.comm is lab._forms.comm is None


def test_intervals_sharpen_in_the_background_and_a_change_starts_afresh():
    async def session():
        lab = rule_lab(QUICK, "german", 2, games=1_000_000, seed=1)
        assert lab.result is None
        await until(lab, lambda: lab.result)
        first = lab.result.table
        await until(lab, lambda: lab.result._games >= 400)
        assert (lab.result.table.high - lab.result.table.low < first.high - first.low).all()
        lab.b = "pegs"
        await until(lab, lambda: lab.result and lab.result.b.rules == lw.Rules("pegs"))
        assert lab.result._games < 400
        press(lab._results, "stop")
        await until(lab, lambda: "Stopped after" in lab._results.html)
        assert lab.errors == []
        lab.close()

    asyncio.run(session())


def test_rules_in_python_outlast_every_edit():
    lab = rule_lab(QUICK, QUICK.with_rule("<b>Anything goes", allow=lambda position, move: True), 2, games=10)
    press(lab._forms, "B", "quick")
    press(lab._forms, "B:board:star", "2")
    assert lab.b.changes() == {"board": lw.Board(28, lane=2, stars=(2, 4))}
    assert "<li>&lt;b&gt;Anything goes</li>" in lab._forms.html
    assert (lab.result.b.rules, len(lab.b.python_rules)) == (lab.b, 1)


def test_the_players_follow_the_rules_unless_they_were_given():
    lab = rule_lab(QUICK, games=10)
    press(lab._forms, "B:player_dice", "1-6 / 1-8")
    assert "2 random players" in lab._results.html
    press(lab._forms, "A:teams", True)
    assert ("Change B first" in lab._forms.html, lab.a) == (True, QUICK)

    lab = rule_lab(QUICK, players=["sharp", "random"], games=10)
    with pytest.raises(lw.LudoError, match="four players"):
        lab.b = QUICK.replace(teams=True)
    press(lab._forms, "B:teams", True)
    assert ("Compare with 4 players" in lab._forms.html, lab.b) == (True, QUICK)
    press(lab._forms, "reseat")
    assert (lab.b.teams, "sharp, random, random and random" in lab._results.html, lab.errors) == (True, True, [])


def test_a_failing_bot_is_shown():
    lab = rule_lab(QUICK, players=[lambda game: "<b>", "random"], games=10)
    assert "&lt;lambda&gt; returned &#39;&lt;b&gt;&#39;" in lab._results.html


def test_bad_input_is_refused_at_once():
    with pytest.raises(lw.LudoError, match="nearest is 10"):
        rule_lab(games=1)
