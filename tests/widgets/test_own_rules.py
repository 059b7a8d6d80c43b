"""House rules, teams and rules in Python in the tabs, in saved games and in the record."""

import asyncio

import pytest

import ludo_widgets as lw
from ludo_widgets.table import saving
from ludo_widgets.table.practice import PracticeRecord
from tests.widgets.test_at_the_table import board_of, said
from tests.widgets.test_keeping import finish
from tests.widgets.test_play import shown, until, use

OURS = lw.Rules(board=lw.Board(36, jumps={2: 7})).with_rule("No <b>hits</b>", allow=lambda _, move: not move.captures)
FAILING = [
    lw.Rules().with_rule("Faulty", allow=lambda position, move: 1 / 0),
    lw.Rules().with_rule("Faulty", after=lambda position, move: lw.effects.put(0, 9, 3)),
]


def test_a_new_game_keeps_house_rules_unless_they_are_switched_off():
    board = lw.play(OURS, 2, seed=1)
    for act, value in [("tab", "Games"), ("Games.draft:preset", "jamaican"), ("Games.start", "")]:
        use(board, act, value)
    assert (board.game.rules.base, board.game.rules.changes()) == ("jamaican", {"board": OURS.board})
    assert (board.game.rules.python_rules, "<b>hits" in shown(board)) == (OURS.python_rules, False)
    use(board, "Games.draft:preset", "pegs")
    assert "Your house rules do not fit Pegs." in said(board)
    for act, value in [("Games.draft:preset", "quick"), ("Games.draft:keeps", False), ("Games.start", "")]:
        use(board, act, value)
    assert board.game.rules == lw.Rules("quick")


@pytest.mark.parametrize(("way", "players", "teams"), [("players", 4, True), ("rules", 3, False)])
def test_a_new_game_with_too_few_for_teams_offers_two_ways_on(way, players, teams):
    board = lw.play(lw.Rules(teams=True), seed=1)
    for act, value in [("tab", "Games"), ("Games.draft:player:1", "empty"), ("Games.start", "")]:
        use(board, act, value)
    assert all(text in said(board) for text in ("Teams need four players.", "Seat 4 players", "Play without teams"))
    use(board, "Games.draft:fit", way)
    use(board, "Games.start")
    assert (board.game.players, board.game.rules.teams, board.errors) == (players, teams, [])


def test_the_number_of_players_follows_the_rules():
    board = lw.play(lw.Rules(player_dice=[(1, 6), (2, 6)]), seed=1)
    assert board.game.players == 2
    for act, value in [("Games.draft:side_by_side", True), ("Games.start", "")]:
        use(board, act, value)
    assert (board.game.position.seats, board.game.colours) == ((0, 1), ["red", "green"])
    board = lw.play(players=2, seed=1)
    use(board, "Rules.set:teams", True)
    use(board, "answer", "Start a new game for 4 players")
    assert (board.game.rules.teams, board.status) == (True, "Your turn (with Yellow): roll the die")


def test_a_teams_win_counts_for_either_partner_and_not_against_the_other():
    dice = [(19, 20), (0, 0, 1), (19, 20), (0, 0, 1)]
    rules = lw.Rules("quick", teams=True, player_dice=dice, entry_rolls=(19, 20))
    finish(lw.play(rules, ["sharp", "easy", "me", "easy"], seed=1))
    assert PracticeRecord().totals()[:2] == ([("quick", 1, 1)], [("easy", 1, 1)])


def test_a_saved_game_opens_where_its_rules_are_and_is_kept_elsewhere(data_folder):
    first = lw.play(OURS, ["me", "hard"], seed=1)
    first.roll(6)
    text, log = saving.dumps(first._front.table), first.log
    first.close()
    [path] = (data_folder / "games").iterdir()

    elsewhere = lw.play()
    assert "Carry on" not in said(elsewhere)
    use(elsewhere, "tab", "Games")
    assert "It needs the Python code of 'No <b>hits</b>'" in said(elsewhere)
    use(elsewhere, "Games.upload", {"name": "a.json", "size": 1, "data": text.encode()})
    assert (said(elsewhere).count("It needs the Python code"), "damaged" in said(elsewhere)) == (2, False)
    with pytest.raises(lw.LudoError, match="needs the code of"):
        lw.play(game=path)

    again = lw.play(OURS)
    use(again, "answer", "Carry on")
    opened = lw.play(OURS, game=path)
    assert again.log == opened.log == log
    assert [seat.player for seat in opened._front.table.seats] == ["me", "hard"]
    assert lw.play(OURS, game=path, names=["A", "B"]).game.names == ["A", "B"]


def test_a_game_whose_rule_has_been_rewritten_is_listed_with_the_reason():
    first = lw.play(OURS, ["me", "hard"], seed=1)
    first.roll(6)
    first.move(first.game.legal_moves()[0])
    first.close()
    board = lw.play(OURS.with_rule("No <b>hits</b>", allow=lambda *_: False))
    use(board, "tab", "Games")
    assert ("Carry on" in said(board), "It was played under other code" in said(board)) == (False, True)


@pytest.mark.parametrize("rules", FAILING)
@pytest.mark.parametrize("player", ["me", "hard", lambda game: game.legal_moves()[0]])
def test_a_rule_that_fails_pauses_the_table_and_can_be_left_out(rules, player):
    board = board_of(rules, [3], [], players=[player, "me"])
    use(board, "hit", "die") if player == "me" else None
    assert "The rule 'Faulty'" in said(board)
    assert (board.game.tokens[0][0], len(board.errors)) == (3, 1)
    use(board, "answer", "Play on without it")
    use(board, "hit", "die") if player == "me" and not board.game.rolls else None
    assert (board.game.tokens[0][0] > 3, len(board.errors), "Nothing has changed" in said(board)) == (True, 1, False)


def test_on_a_loop_a_failing_rule_is_met_once_and_can_be_stepped_back_from():
    async def play():
        board = board_of(FAILING[1], [3], [], players=["easy", "me"])
        board.speed = 100
        await until(lambda: "Step back" in shown(board))
        use(board, "tab", "Rules")
        use(board, "answer", "Step back")
        await until(lambda: board.game.step == 0)
        assert (len(board.errors), board.status) == (1, "Red’s turn (paused)")

    asyncio.run(play())


def test_a_rule_that_fails_only_when_asked_again_leaves_the_board_working():
    limit = [50]
    board = board_of(lw.Rules().with_rule("Fickle", allow=lambda _, move: move.progress < limit[0]), [3, 9], [])
    board.roll(1)
    limit.clear()
    board.go_to(0)
    board.play()
    assert ("Play on without it" in shown(board), len(board.errors)) == (True, 1)
    use(board, "answer", "Play on without it")
    assert board.status.startswith("Red’s turn: ")
