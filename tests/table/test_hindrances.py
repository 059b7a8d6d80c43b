"""The log says why a token cannot move, and what it says is so."""

from dataclasses import replace

import pytest

import ludo_widgets as lw
from ludo_widgets.table.hindrances import hindrances
from ludo_widgets.table.table import Table
from tests.table.test_family_rules import told


@pytest.mark.parametrize(
    ("rules", "places", "steps", "text"),
    [
        (
            "english",
            [[27], [3, 3]],
            [4],
            "4. Token 1 cannot move 4: Yellow’s wall is on square 29. No move is possible.",
        ),
        ("english", [[], [26, 26]], [6], "Tokens 1, 2, 3 and 4 cannot come out: Yellow’s wall is on the start square."),
        ("aq", [[27, 5], [3, 3]], [3], "3. Token 1 cannot move 3: Yellow’s blockade is on square 29."),
        ("jamaican", [[27, 5], [3, 3]], [(3, 5), (1, 3), (1, 5)], "Token 1 cannot move"),  # once
        (
            "jamaican",
            [[27], [3, 3]],
            [(1, 5), (0, 1)],
            "1. Token 1 cannot move 5: Yellow’s wall is on square 29. The 5",
        ),
        ("parchis", [[3, 5, 5], []], [4], "Token 1 cannot move 4: Red’s barrier is on square 5."),
        ("parchis", [[41, 40], [7]], [1], "Token 2 cannot move 1: the star on 41 is full."),
        ("parchis", [[3, 3, 20], []], [6], "Red rolled a 6. A barrier must be opened."),
        ("parchis", [["lane2", *["home"] * 3], []], [6], "6. Token 1 would overshoot home with the 7."),
        ("parchis", [[3], []], [5], "Red rolled a 5. A token must come out."),
        (
            "parchis",
            [[53], [22]],
            [3, (0, 3)],
            "for a capture. Token 1 would overshoot home with the 20. The 20 has no move.",
        ),
        (lw.Rules("jamaican", must_enter=True), [[3], []], [(2, 6)], "A token must come out with the 6."),
        (lw.Rules(must_capture=True), [[27, 3], [4]], [3], "3. A capture must be made."),
        ("german", [[0, 9], []], [2], "2. The start square must be cleared."),
        ("pegs", [["lane2", 54], []], [3], "Peg 2 cannot move 3: a peg of the same colour is in the way."),
    ],
)
def test_the_log_says_why(rules, places, steps, text):
    assert told(rules, places, *steps).count(text) == 1, told(rules, places, *steps)


def test_what_is_plain_to_see_is_not_told_while_there_is_a_move():
    assert told("classic", [["lane4", 3], []], 5) == "Red rolled a 5."


def test_a_partners_wall_is_not_blamed():
    text = told(lw.Rules("english", teams=True), [[25], [16, 16], [1, 1], []], 5)
    assert "Token 1 cannot move 5: Green’s wall is on square 29." in text


@pytest.mark.parametrize("changes", [{"pairs": "wall"}, {}, {"two_dice": "split", "lucky_steps": None, "teams": True}])
def test_every_token_on_the_track_that_cannot_move_has_a_true_reason(changes):
    """With no yard to wait in and no home to overshoot, only walls and barriers can stop a token."""
    board = lw.Board(24, lane=2, stars=(3,), jumps={2: 4})
    rules = lw.Rules("parchis", board=board, must_enter=False, finish="any", entry_rolls=range(1, 7), **changes)
    table, kinds = Table.new(rules, ["random"] * 4, 1), set()
    while table.chore and table.game.step < 400:
        table.do(table.chore)
        step, moves = table.game.history[-1], table.game.legal_moves()
        if step.move or not moves:
            continue
        position, said = replace(step.after, to_move=step.player), hindrances(step, stuck=False)
        on_track = [token for token, place in enumerate(position.tokens[step.player]) if isinstance(place, int)]
        held = {(t, n) for t in on_track for n in position.dice} - {(m.tokens[0], m.die) for m in moves}
        named = {(t, n) for each in said for t in each.tokens for n in each.numbers}
        bound = {n for each in said if each.cause.kind == "open" for n in each.numbers}
        assert named <= held
        assert {n for _, n in held - named} <= bound
        for kind, place, owner in (each.cause for each in said):
            kinds.add(kind)
            there = [place is not None and position.tokens[p].count(position.seen_by(p, place)) for p in range(4)]
            assert there[owner] > 1 if kind == "blocked" else sum(there) == 2 if kind == "full" else position.blockades
    assert kinds == ({"blocked"} if rules.pairs == "wall" else {"blocked", "full", "open"})
