"""The form of the rules and its board editor, by themselves and at a table."""

import html
import re

import pytest
from hypothesis import example, given, settings

import ludo_widgets as lw
from ludo_widgets.panels.house_rules import RulesForm
from ludo_widgets.rules import SETTINGS
from ludo_widgets.rules.typed import understand
from tests.strategies import any_rules
from tests.widgets.test_play import shown, use

PLAIN = lw.Rules(board=lw.Board(36, lane=3))


def edited(rules, control, typed):
    return RulesForm("set").edited(rules, control, typed)


def rules_form(rules):
    return str(RulesForm("set").html(rules))


@settings(max_examples=8)
@given(any_rules())
@example(lw.Rules("shields"))
def test_every_menu_shows_what_is_in_force_and_offers_only_what_can_be_had(rules):
    form = rules_form(rules)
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
    assert "Zones do nothing while “Special zones” is off." in rules_form(marked)
    in_use = edited(marked, "bonus_squares", "yes")
    assert "do nothing" not in rules_form(in_use)
    assert edited(in_use, "board:zone", "12") == PLAIN


@pytest.mark.parametrize(
    ("rules", "control", "typed", "message"),
    [
        (lw.Rules(), "lucky", "double", "“The lucky roll: double” needs two dice. Change “Two dice” first."),
        (lw.Rules("shahana"), "two_dice", "sum", "“Bank 6s” needs one die. Change that first."),
        (lw.Rules("pegs"), "board:star", "3", "“The Centre” needs the Pegs board."),
        (lw.Rules(teams=True), "player_dice", "1-6 / 1-8", "“Teams” needs dice for four players."),
        (lw.Rules(player_dice=[(1, 6)] * 2), "player_dice:2", "1 6", "That player has no die"),
        (PLAIN, "board:jump", "9 12", "cannot begin on 9, which is a start square"),
    ],
)
def test_a_refusal_is_in_the_words_of_the_form(rules, control, typed, message):
    with pytest.raises(lw.LudoError, match=message):
        edited(rules, control, typed)


@pytest.mark.parametrize(
    ("control", "typed", "reason"),
    [
        ("die", '<b>"', "“Faces of the die” takes 2 to 100 whole numbers"),
        ("player_dice:1", "6 6", "“A die each” needs another face than 6"),
        ("capture_steps", "21", "“Steps for a capture” takes a whole number from 0 to 20"),
        ("board:stars", "2 40", "Each square in stars must be"),
        ("board:jumps", "2 -> 7, 8", "jumps must give both ends"),
    ],
)
def test_what_cannot_be_used_stays_in_its_box_with_the_reason(control, typed, reason):
    form, rules = RulesForm("set"), PLAIN.replace(player_dice=[(1, 6)] * 2)
    assert form.edited(rules, control, typed) is rules
    rules = form.edited(rules, "huffing", True)
    box = re.search(rf'data-act="set:{control}" value="([^"]*)" aria-invalid.*?<p[^>]*>(.*?)</p>', form.html(rules))
    assert (html.unescape(box[1]), reason in html.unescape(box[2])) == (typed, True)
    assert "Not in use" not in form.html(form.as_preset(rules, "classic"))


@pytest.mark.parametrize(
    ("edits", "changes"),
    [
        ([("die", "7 8"), ("entry_rolls", "7")], {"die": (7, 8), "entry_rolls": (7,)}),
        ([("entry_rolls", "12"), ("die", "x"), ("two_dice", "sum")], {"entry_rolls": (12,), "two_dice": "sum"}),
        ([("entry_rolls", "12"), ("entry_rolls", "6"), ("two_dice", "sum")], {"two_dice": "sum"}),
        ([("board:stars", "40"), ("board:track", "48")], {"board": lw.Board(48, lane=3, stars=(4,))}),
    ],
)
def test_it_comes_in_with_the_change_that_lets_it(edits, changes):
    form, rules = RulesForm("set"), PLAIN
    for control, typed in edits:
        rules = form.edited(rules, control, typed)
    assert rules == PLAIN.replace(**changes)


def test_a_ring_offers_the_lane_that_makes_it_a_cross():
    assert "With a column of 3, this ring would be a cross." in rules_form(lw.Rules(board=lw.Board(36)))
    assert "Make it a cross" not in rules_form(PLAIN) + rules_form(lw.Rules(board=lw.Board(32)))


def test_the_peg_board_offers_to_drop_the_rules_that_hold_it():
    rules = lw.Rules("pegs")
    for name in re.findall(r'data-act="set:(\w+)" value="no"', rules_form(rules)):
        rules = edited(rules, name, "no")
    assert edited(rules, "board:star", "3").layout.stars == (3, 17, 31, 45)


def test_tokens_start_out_at_once_or_in_a_new_game():
    board = lw.play(players=["me", "me"], seed=1)
    use(board, "Rules.set:start_out", "1")
    assert board.game.tokens[1] == [0, "yard", "yard", "yard"]
    board.roll(2)
    use(board, "Rules.set:start_out", "2")
    assert ("only as a game begins" in shown(board), board.game.rules.start_out) == (True, 1)
    use(board, "answer", "Start a new game with it")
    assert board.game.tokens[1] == [0, 0, "yard", "yard"]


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
