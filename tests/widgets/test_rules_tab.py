"""The form of the rules and its board editor, by themselves and at a table."""

import html
import re

import pytest
from hypothesis import given, settings

import ludo_widgets as lw
from ludo_widgets.panels.house_rules import edited, rules_form
from ludo_widgets.rules import SETTINGS
from ludo_widgets.rules.typed import understand
from tests.strategies import any_rules
from tests.widgets.test_play import shown, use

PLAIN = lw.Rules(board=lw.Board(36, lane=3))


@settings(max_examples=12)
@given(any_rules())
def test_every_menu_shows_what_is_in_force_and_offers_only_what_can_be_had(rules):
    form = str(rules_form(rules, "set"))
    assert sorted(re.findall(r'<(?:input|select)[^>]* data-act="set:(\w+)"', form)) == sorted(SETTINGS)
    for control, options in re.findall(r'<select data-act="set:([\w:]+)"[^>]*>(.*?)</select>', form):
        assert options.count(" selected") == 1
        for value, state in re.findall(r'<option value="([^"]*)"([^>]*)>', options):
            if "disabled" in state:
                with pytest.raises(lw.LudoError, match="needs"):
                    edited(rules, control, html.unescape(value))
            else:
                assert (edited(rules, control, html.unescape(value)) == rules) == ("selected" in state)
    line = html.unescape(re.search("<code>board = (.*)</code>", form)[1])
    assert understand("board", line) == eval(line) == rules.layout


@pytest.mark.parametrize(
    ("edits", "parts"),
    [
        ([("star", "13"), ("zone", "30"), ("star", "7"), ("star", "16")], {"stars": (4,), "zones": (3,)}),
        ([("jump", "11 16"), ("jump", "8 3")], {"jumps": {2: 7, 8: 3}}),
        ([("jump", "34 2")], {"jumps": {7: 11}}),
        ([("jump", "1 34")], {"jumps": {10: 7}}),
        ([("jump", "2 7"), ("jump", "20 22")], {"jumps": {2: 4}}),
        ([("jumps", "2 -> 7"), ("stars", "2 3"), ("erase", "29")], {"stars": (3,)}),
        ([("stars", "2 8"), ("entrance", "27"), ("track", "24")], {"track": 24, "entrance": 18, "stars": (2,)}),
        ([("jump", "1 34"), ("track", "48")], {"track": 48, "jumps": {13: 10}}),
    ],
)
def test_a_mark_in_any_quarter_marks_all_four(edits, parts):
    rules = PLAIN
    for control, typed in edits:
        rules = edited(rules, f"board:{control}", typed)
    assert rules.board == PLAIN.board.replace(**parts)


def test_zones_say_what_they_need_and_the_last_one_takes_the_rule_with_it():
    marked = edited(PLAIN, "board:zone", "3")
    assert "Zones do nothing while “Special zones” is off." in rules_form(marked, "set")
    in_use = edited(marked, "bonus_squares", "yes")
    assert "do nothing" not in rules_form(in_use, "set")
    assert edited(in_use, "board:zone", "12") == PLAIN


@pytest.mark.parametrize(
    ("rules", "control", "typed", "message"),
    [
        (lw.Rules(), "lucky", "double", "“The lucky roll: double” needs two dice. Change “Two dice” first."),
        (lw.Rules("shahana"), "two_dice", "sum", "“Bank 6s” needs one die. Change that first."),
        (lw.Rules("pegs"), "board:star", "3", "“The Centre” needs the Pegs board."),
        (lw.Rules(teams=True), "player_dice", "1-6 / 1-8", "“Teams” needs dice for four players."),
        (lw.Rules(player_dice=[(1, 6)] * 2), "player_dice:1", "lots", "A die takes 2 to 100 whole numbers"),
        (PLAIN, "board:jump", "9 12", "cannot begin on 9, which is a start square"),
    ],
)
def test_a_refusal_is_in_the_words_of_the_form(rules, control, typed, message):
    with pytest.raises(lw.LudoError, match=message):
        edited(rules, control, typed)


def test_the_game_goes_on_while_a_board_is_edited():
    board = lw.play(lw.Rules().with_rule("Anything goes", allow=lambda position, move: True), ["me", "me"], seed=1)
    board.roll(2)
    game, rules = board.game, board.game.rules
    use(board, "tab", "Rules")
    for control, typed in {"board:track": "36", "board:zone": "2", "bonus_squares": "yes"}.items():
        use(board, f"Rules.set:{control}", typed)
    use(board, "Rules.discard")
    assert "Board(36" not in shown(board)
    use(board, "answer", "Bring them back")
    assert (board.game is game, game.rules, game.last_step) == (True, rules, 1)
    use(board, "Rules.use")
    assert board.game.rules == rules.replace(board=lw.Board(36, stars=(8,), zones=(2, 4)), bonus_squares=True)
    use(board, "Rules.reset")
    assert board.game.rules == rules


def test_teams_offer_a_game_for_four():
    board = lw.play(players=["me", "me"], seed=1)
    use(board, "Rules.set:teams", True)
    assert (board.game.players, "Teams need four players." in shown(board)) == (2, True)
    use(board, "answer", "Start a new game for 4 players")
    assert (board.game.players, board.game.rules.teams) == (4, True)
