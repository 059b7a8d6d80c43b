"""`german` and OpenSpiel's `maedn` must offer the same moves all through a game."""

import random

import pytest

import ludo_widgets as lw

pyspiel = pytest.importorskip("pyspiel", reason="needs the optional open_spiel package")

PASS, ENTER, FIRST_SQUARE = 0, 1, 2


def action(move):
    if move.source == "yard":
        return ENTER
    return FIRST_SQUARE + (move.source if isinstance(move.source, int) else 39 + int(move.source[-1]))


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("seed", range(8))
def test_move_by_move(players, seed):
    chance = random.Random(seed)
    ours, theirs = lw.Game("german", players), pyspiel.load_game("maedn", {"players": players}).new_initial_state()
    while ours.phase != "over":
        player, number = ours.to_move, ours.roll(chance.randint(1, 6))
        theirs.apply_action(number - 1)
        assert theirs.current_player() == player
        moves = {action(move): move for move in ours.legal_moves()}
        assert sorted(moves or [PASS]) == theirs.legal_actions()
        chosen = chance.choice(theirs.legal_actions())
        theirs.apply_action(chosen)
        if moves:
            ours.move(moves[chosen])
    assert theirs.is_terminal()
    assert theirs.returns()[ours.ranking[0]] > 0
