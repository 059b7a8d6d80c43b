"""Every game from its first roll to its last, by one means alone, with a reload and a kernel restart on the way.

They run only when asked for: `python run.py test tests/browser --whole-games`.
"""

import pytest
from playwright.sync_api import expect

from ludo_widgets.rules import PRESETS
from tests.browser.hands import Finger, Keyboard, Mouse
from tests.browser.seat import Seat

PLAYERS = {Mouse: ["me", "easy", "hard", "sharp"], Keyboard: ["me", "medium"], Finger: ["me", "me"]}


@pytest.mark.whole_games
@pytest.mark.parametrize("means", PLAYERS)
@pytest.mark.parametrize("preset", PRESETS)
def test_a_whole_game(notebook, preset, means):
    book = notebook(f"t = lw.play({preset!r}, {PLAYERS[means]}, seed=5); t.speed = 16; t", **means.device)
    hand = means(Seat(book.run(0)))
    reload_at, restart_at = (10, 20) if preset == "quick" else (40, 90)  # while the game is still on
    hand.seat.play(hand.choose, until_step=reload_at)

    step = hand.seat.step
    book.reload()
    hand = means(Seat(book.output(0)))
    hand.seat.expect_step(step)
    hand.seat.play(hand.choose, until_step=restart_at)

    step, tokens = hand.seat.step, book.value("t.game.tokens")
    book.restart_kernel()
    hand = means(Seat(book.run(0)))
    hand.press("Carry on")
    hand.seat.expect_step(step)
    assert book.value("t.game.tokens") == tokens

    hand = means(hand.seat)
    hand.seat.play(hand.choose)
    expect(hand.seat.root.get_by_role("button", name="Play again")).to_be_visible()
    assert book.value("[t.game.phase, len(t.errors)]") == ["over", 0]
