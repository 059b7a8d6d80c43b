"""The widget without a browser: in a script, where computers play at once, and on an event loop."""

import asyncio
import gc
import json
import subprocess
import sys
import threading
import weakref

import pytest
from ipywidgets.widgets.widget import _instances

import ludo_widgets as lw
from ludo_widgets.drawing import THEMES, Ellipse, Ink
from ludo_widgets.rules import PRESETS
from ludo_widgets.widgets import painter


def use(board, act, value=""):
    board.children[1]._receive(None, {"act": act, "value": value}, [])


def shown(board):
    return board.children[1].html


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.001)


@pytest.mark.parametrize("preset", PRESETS)
def test_computers_finish_every_game(preset):
    board = lw.play(preset, ["sharp", "hard", "relaxed"], seed=1)
    assert board.game.phase == "over"
    assert "won!" in board.status
    for board.theme in THEMES:
        assert board._repr_mimebundle_()["image/svg+xml"].startswith("<svg")
    for tab in board._front.tabs:
        use(board, "tab", tab)
    assert board.errors == []


def test_rules_that_never_end_do_not_hang(monkeypatch):
    monkeypatch.setattr("ludo_widgets.widgets.table_front.MOST_STEPS_AT_ONCE", 500)
    assert lw.play(lw.Rules(capture_to_finish=True), ["sharp"], seed=1).status.endswith("(paused)")


def test_the_first_board_needs_no_heavy_library():
    heavy = "{'numba', 'pandas', 'matplotlib', 'scipy'}"
    code = f"import sys, ludo_widgets as lw; lw.play()._repr_mimebundle_(); print({heavy} & set(sys.modules))"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("set()\n", "")


def test_the_game_is_live():
    game = lw.Game(players=2, seed=1)
    board = lw.play(game=game, players=["me", "me"])
    game.roll(6)
    assert board.game is game
    assert "Red rolled a 6." in shown(board)
    game.undo()
    assert "Play on from here" in shown(board)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"players": ["me", "shrap"]}, "Did you mean 'sharp'"),
        ({"players": "me"}, "must be a list"),
        ({"players": ["me"] * 5}, "from 1 to 4"),
        ({"names": ["A"]}, "one for each of the 4 players"),
        ({"players": 1, "names": ["x" * 21]}, "limit is 20"),
        ({"players": 2, "colours": ["red", "red"]}, "both be red"),
        ({"rules": "rundlauf", "players": 1, "colours": ["coper"]}, "Did you mean 'copper'"),
        ({"theme": "nite"}, "Did you mean 'night'"),
        ({"game": lw.Game(players=2), "players": 3}, "for 2 players, not 3"),
        ({"game": "game.json"}, "Cannot read game.json"),
        ({"rules": lw.Rules(teams=True), "players": 3}, "needs four players"),
    ],
)
def test_wrong_arguments_are_named(arguments, message):
    with pytest.raises(lw.LudoError, match=message):
        lw.play(**arguments)


def test_names_stay_text():
    board = lw.play(players=["me", "me"], names=["<b>{x}&", '"><i>'])
    board.roll(2)
    for html in (shown(board), board.children[0].buttons.html, board._repr_mimebundle_()["image/svg+xml"]):
        assert "<b>" not in html
        assert "<i>" not in html
    assert board.log == ["<b>{x}& rolled a 2. No move is possible."]


def test_a_failing_bot_is_named_and_the_game_waits():
    def clumsy(game):
        raise KeyError("oops")

    board = lw.play(players=[clumsy, "sharp"], seed=1)
    assert "clumsy raised KeyError" in shown(board)
    assert (len(board.errors), board.game.phase) == (1, "move")


def test_a_rule_changes_in_mid_game_or_offers_a_new_one():
    board = lw.play(players=["me", "me"], seed=1)
    board.roll(2)
    use(board, "Rules.set:entry_rolls", "1, 6")
    assert board.log[-1] == "The rules changed. Get out on (entry_rolls): 1 or 6, instead of 6."
    game = board.game
    use(board, "Rules.set:tokens", "2")
    assert board.game is game
    use(board, "answer", "Start a new game with it")
    assert board.game.rules == lw.Rules(entry_rolls=(1, 6), tokens=2)
    use(board, "answer", "Go back to it")
    assert board.game is game


def test_a_late_click_on_a_move_button_is_dropped():
    board = lw.play(game=lw.Game(tokens=[[1, 2, 3, 4]] * 2), players=["me", "me"])
    board.roll(2)
    use(board, "move", "0:1")
    assert board.game.step == 1


def test_closing_leaves_no_widget_or_task():
    async def main():
        widgets, tasks = len(_instances), len(asyncio.all_tasks())
        board = lw.play(players=["sharp"] * 4, seed=1)
        board.speed = 100
        await until(lambda: board.game.step > 5)
        board.close()
        await until(lambda: len(asyncio.all_tasks()) == tasks)
        assert (len(_instances), board.errors) == (widgets, [])

    asyncio.run(main())


def test_a_game_holds_no_table_that_was_closed_or_put_aside():
    game = lw.Game(players=2, seed=1)
    board = lw.play(game=game, players=["me", "me"])
    board.roll(6)
    use(board, "Games.again")
    game.go_to(0)
    assert "Play on from here" not in shown(board)
    use(board, "answer", "Go back to it")
    assert (board.game, board.status) == (game, "Red’s turn: roll the die")
    assert board._front.table.taken_back
    tables = [weakref.ref(board._front.table)]
    board.close()
    board = lw.play(game=game)
    tables.append(weakref.ref(board._front.table))
    use(board, "Games.again")
    use(board, "answer", "No, thanks")
    gc.collect()
    assert [table() for table in tables] == [None, None]


def test_a_slow_bot_holds_up_nothing_and_callbacks_come_back_to_the_loop():
    asked, may_answer = threading.Event(), threading.Event()

    def slow(game):
        asked.set()
        may_answer.wait()
        return game.legal_moves()[0]

    async def main():
        board = lw.play(game=lw.Game(tokens=[[1, 2, 3, 4]] * 2), players=[slow, "me"])
        board.speed = 100
        await until(asked.is_set)
        threads = []
        board.children[1].observe(lambda _: threads.append(threading.current_thread()), "html")
        await asyncio.to_thread(use, board, "tab", "Rules")
        await until(lambda: "How to play" in shown(board))
        assert (set(threads), board.game.step) == ({threading.main_thread()}, 1)
        may_answer.set()
        await until(lambda: board.game.step > 1)
        board.close()

    asyncio.run(main())


def test_drawing_goes_on_after_an_exception_and_never_sends_a_negative_radius(monkeypatch):
    import numpy as np

    canvas, sent = lw.play().children[0].canvas, []
    monkeypatch.setattr(painter._CANVAS_MANAGER, "send", lambda _, buffers: sent.append(json.loads(bytes(buffers[0]))))
    with pytest.raises(ZeroDivisionError), painter.batch():
        canvas.fill_rect(0, 0, 1 / 0)
    with painter.batch():
        painter.paint(canvas, [Ellipse(np.float32(1), np.int64(2), -3, 4, Ink("#ff0000"))], 1)
    assert len(sent) == 1
    assert [1, 2, 0, 4] in [command[1][:4] for command in sent[0]]


def test_the_log_says_which_banked_number_was_played():
    board = lw.play(game=lw.Game("shahana", tokens=[[1, 20, 30, 40], ["yard"] * 4]), players=["me", "me"])
    board.roll(6)
    board.roll(3)
    board.move(next(move for move in board.game.legal_moves() if move.target == 7))
    assert board.log[-1] == "Red moved token 1 to square 7 with the 6."
