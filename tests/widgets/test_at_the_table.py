"""The tutor, auto play, the odds and the table's wording, as they meet one another."""

import html
import re

import pytest

import ludo_widgets as lw
from ludo_widgets.rules import PRESETS, SETTINGS, as_rules
from ludo_widgets.table.practice import PracticeRecord
from tests.widgets.test_keeping import SHORT, finish
from tests.widgets.test_play import shown, use

Y = "yard"
PYTHON = re.compile(r"\w_\w|lane\d|[Pp]layer \d|token 0|(?<![\w])'|=|\bNone\b|\bTrue\b|\bFalse\b|\w\(\)|\blw\.")


def said(board):
    """All that is read, or read aloud."""
    markup = shown(board) + board.children[0].buttons.html
    labels = re.findall(r'(?:aria-label|title|alt)="(.*?)"', markup)
    return html.unescape(" ".join([re.sub(r"<code.*?</code>|<.*?>", " ", markup), *labels]))


def board_of(rules, *places, players=("me", "me")):
    tokens = [[*own, *[Y] * (as_rules(rules).tokens - len(own))] for own in places]
    return lw.play(game=lw.Game(rules, seed=1, tokens=tokens), players=players)


def test_remembered_auto_play_waits_for_the_first_roll():
    use(lw.play(SHORT, 2, seed=1), "Play.auto:roll")
    board = lw.play(SHORT, 2, seed=2)
    assert (board.game.step, board.status) == (0, "Your turn: roll the die")
    assert PracticeRecord().totals().by_preset[0][1] == 1
    use(board, "hit", "die")
    assert board.game.phase == "over"


def test_a_set_up_position_is_not_in_the_record():
    finish(lw.play(game=lw.Game(SHORT, seed=1, tokens=[["lane5"], [Y]]), players=["me", "easy"]))
    assert PracticeRecord().totals().by_preset == []


def test_a_rule_that_needs_a_new_game_keeps_the_seed_and_colours_until_a_person_rolls():
    board = lw.play("shields", ["easy", "me"], seed=7, colours=["blue", "red"])
    seats = board._front.table.seats
    use(board, "Games.draft:seed", "12")
    use(board, "Rules.set:tokens", "2")
    assert (board.game.rules.tokens, board.game.seed, board._front.table.seats) == (2, 7, seats)
    use(board, "Games.start")
    assert (board.game.rules.tokens, board.game.seed) == (2, 12)


def test_a_paused_game_can_always_be_set_going():
    board = board_of("classic", [3], [3, 9], players=["me", "easy"])
    board.pause()
    board.game.roll(1)
    board.game.move(board.game.legal_moves()[0])
    assert "Resume" in shown(board)
    use(board, "hit", "die")
    assert board.status == "Your turn: roll the die"
    board.real_die = True
    board.back()
    assert "Play on from here" in shown(board)


@pytest.mark.parametrize("answer", ["Take it back", "Keep it"])
def test_the_computer_waits_for_an_answer_to_the_tutor_whatever_else_is_clicked(answer):
    board = board_of("classic", [12, 40], [41], players=["me", "easy"])
    use(board, "Coach.switch:tutor", True)
    board.roll(3)
    use(board, "hit", "token:0:1")
    for act, value in [("hit", None), ("hit", "die"), ("Play.auto:token", "1"), ("answer", "OK")]:
        use(board, act, value)
    assert ("Take it back" in shown(board), board.game.step) == (True, 2)
    use(board, "answer", answer)
    assert board.status == ("Your turn: roll the die" if answer == "Keep it" else "Your turn: choose a token")


def test_the_selected_square_stays_put_when_the_turn_passes():
    board = board_of("classic", [20], [2])
    board.show_odds("danger")
    use(board, "hit", "place:31")
    board.roll(1)
    assert (board.game.to_move, board._front.tabs["Odds"].selected) == (1, 31 - 26)


@pytest.mark.parametrize("preset", PRESETS)
def test_no_tab_and_no_refusal_speaks_python(preset):
    board = board_of(preset, [lw.Rules(preset).layout.track - 4, 9], [3])
    board.roll((4, 2) if preset == "jamaican" else 4)
    board.show_odds("risks")
    heard = [said(board)]
    uses = [("tab", tab) for tab in ("Coach", "Rules", "Games", "Options", "Play")]
    uses += [(f"Rules.set:{name}", "x") for name in SETTINGS] * (preset == "pegs")
    uses += [("Rules.set:tokens", "2"), ("Rules.set:entry_rolls", "1 2"), ("Play.type", "x"), ("Play.type", "9")]
    uses += [("Games.upload", {"name": "a", "size": 1, "data": data}) for data in (b"x", b'{"at"')]
    uses += [("Games.draft:seed", "x"), ("Games.start", ""), ("Games.arrange", "")]
    for act, value in uses:
        use(board, act, value)
        heard.append(said(board))
    assert [text[max(m.start() - 30, 0) : m.end() + 30] for text in heard for m in PYTHON.finditer(text)] == []


def test_a_refused_position_is_worded_for_the_board_and_for_code():
    board = board_of("rundlauf", ["lane4"], [])
    for act, value in [("Games.arrange", ""), ("hit", "token:0:1"), ("hit", "place:lane4")]:
        use(board, act, value)
    assert "Copper’s piece 1 on home lane 4 shares it with another" in said(board)
    with pytest.raises(lw.LudoError, match=r"^Player 0's token 0 on 'lane4' shares it with another"):
        board_of("rundlauf", ["lane4", "lane4"], [])
