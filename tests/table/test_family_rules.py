"""Two dice, a die each, teams, jumps and rules in Python, as a table takes and tells them."""

import random

import pytest

import ludo_widgets as lw
from ludo_widgets import effects
from ludo_widgets.table.animation import Animation
from ludo_widgets.table.arranging import Arrangement
from ludo_widgets.table.seating import roll_off, starter
from ludo_widgets.table.table import Table
from ludo_widgets.table.throws import secret_throw, typed_throw
from tests.table.test_table import Y, settle, table_of

H = "home"
TEAMS = lw.Rules(teams=True)


def told(rules, places, *steps):
    """The log after these throws, and moves of (token, number)."""
    table = table_of(rules, *places, players=["me"] * len(places))
    for step in steps:
        if table.game.phase == "roll":
            table.roll(step)
        else:
            table.move(next(move for move in table.game.legal_moves() if (*move.tokens, move.die) == step))
    return " ".join(line.text for line in table.log(0, table.game.step)[1:])


def after(*wanted):
    return lw.Rules().with_rule("Ours", after=lambda position, move: list(wanted))


@pytest.mark.parametrize(
    ("rules", "places", "steps", "text"),
    [
        (
            "jamaican",
            [[3, 9], []],
            [(3, 5), (1, 5), (0, 3)],
            "Red rolled a 3 and a 5, and moved token 2 to square 14 with the 5, then token 1 to square 6 with the 3.",
        ),
        ("jamaican", [[], []], [(2, 2)], "Red rolled a double 2. No move is possible."),
        ("jamaican", [["lane4"], []], [(1, 5), (0, 1)], "Token 1 would overshoot home with the 5. The 5 has no move."),
        (lw.Rules(two_dice="sum", lucky="double"), [[3], []], [(2, 2), (0, 4)], "Another roll for the double."),
        (lw.Rules(two_dice="sum"), [[3], []], [(5, 6)], "Red rolled 5 + 6 = 11."),
        (lw.Rules(lucky=1), [[3], []], [1, (0, 1), 1, (0, 1), 1], "The third 1 in a row ends the turn."),
        ("parchis", [[1, 2, 3, 4], []], [6], "Red rolled a 6 (worth 7)."),
        ("parchis", [[33], [2]], [3, (0, 3)], "Yellow’s token 1! That earns 20 extra steps for a capture."),
        ("parchis", [["lane7", 3], []], [1, (0, 1)], "That earns 10 extra steps for getting home."),
        ("parchis", [[1], []], [6, (0, 6), 6, (0, 6), 6], "That sends Red’s token 1 back to the yard."),
        ("parchis", [[], [34, 34]], [5, (0, 5)], "Coming out captured Yellow’s tokens 1 and 2!"),
        ("parchis", [[3, 3], []], [1, (0, 1)], "The barrier is open."),
        ("parchis", [[], [5]], [1, 2, (0, 2)], "Yellow rolled a 2 and moved token 1 to the star on 7."),
        ("english", [[3, 5], []], [2, (0, 2)], "A wall is formed."),
        (lw.Rules(huffing=True), [[27, 3], [4]], [3, (1, 3)], "For missing a capture, Red’s token 1 went back"),
        (lw.Rules(tokens_to_win=2), [[H, "lane5", 3], []], [1, (1, 1)], "Red won with 2 tokens home!"),
        (lw.Rules(board=lw.Board(36, jumps={2: 7})), [[1], []], [1, (0, 1)], "to square 7 by the jump from 2."),
        (TEAMS, [[H, H, H, "lane5"], [], [], []], [1, (3, 1)], "Red finished, so Yellow will play for both."),
        (
            TEAMS.with_rule("Ours", after=lambda *_: effects.win(0)),
            [[3], [], [], []],
            [1, (0, 1)],
            ". Red and Yellow won!",
        ),
        (after(effects.roll_again()), [[3], []], [1, (0, 1)], "square 4. “Ours” gives another roll."),
        (
            after(effects.put(1, 0, "yard"), effects.miss_turn(1), effects.extra_steps(3)),
            [[3], [9]],
            [1, (0, 1)],
            "“Ours” sends Yellow’s token 1 to the yard, makes Yellow miss a turn and gives 3 extra steps.",
        ),
        (
            lw.Rules().with_rule("Stay in", allow=lambda position, move: move.source != Y),
            [[], []],
            [6],
            "Red rolled a 6. “Stay in” forbids moving token 1 out to the start square. No move is possible.",
        ),
        (lw.Rules().with_rule("{No}", allow=lambda *_: False), [[3, 9], []], [6], "6. “{No}” forbids 3 moves. No move"),
    ],
)
def test_the_log_tells(rules, places, steps, text):
    assert told(rules, places, *steps).count(text) == 1, told(rules, places, *steps)


def test_a_number_is_picked_as_in_a_bank():
    table = table_of("jamaican", [3], [])
    assert table.status == "Red’s turn: roll the dice"
    table.roll((3, 5))
    assert (table.status, table.picture.die.number) == ("Red’s turn: play the 3 and 5", (3, 5))
    table.click(f"move:{[move.die for move in table.offer.moves].index(5)}")
    assert (table.game.tokens[0][0], table.game.dice, table.picture.die.number) == (8, [3], (3, 5))
    assert settle(table).game.tokens[0][0] == 11


def test_a_rule_in_python_may_tell_tokens_apart_so_none_is_chosen_for_the_person():
    table = table_of(after(), [], [])
    table.roll(6)
    assert (table.chore, table.status) == (None, "Red’s turn: choose a token")


def test_two_dice_tumble_as_two_and_each_player_with_their_own():
    table = table_of(lw.Rules(two_dice="sum", player_dice=[range(7, 13), range(1, 7)]), [3], [])
    table.roll((7, 8))
    shown = [view.die.number for view in Animation.of(table.game.history[-1], table.look).tumbling()]
    assert shown
    assert all(len(throw) == 2 and min(throw) >= 7 for throw in shown)


@pytest.mark.parametrize("text", ["3 5", " 3,5", "3+5", "35", "(3, 5)"])
def test_two_dice_are_typed_as_two(text):
    assert typed_throw(lw.Rules("jamaican"), text) == (3, 5)


@pytest.mark.parametrize(("die", "text"), [(range(1, 7), "8"), (range(1, 7), "1 2 3"), (range(1, 13), "12")])
def test_two_dice_are_never_guessed(die, text):
    with pytest.raises(lw.LudoError, match="both dice"):
        typed_throw(lw.Rules("jamaican", die=die), text)


def test_two_real_dice_take_a_click_each():
    table = table_of("jamaican", [3], [])
    table.real_die = True
    for face in ("1", "", "4"):
        table.on_face(face)
    assert table.status == "Red’s turn: 4, and the other die?"
    table.on_face("2")
    assert table.game.history[-1].roll == (4, 2)


def test_a_typed_roll_waits_for_a_die_that_shows_it():
    table = table_of(lw.Rules(player_dice=[(1, 6), (2, 6), (6, 9)]), [3, 9], [], [], players=["me"] * 3)
    table.roll(1)
    with pytest.raises(lw.LudoError):
        table.roll(4)
    table.roll(9)
    table.click("token:0:0")
    assert (table.chore, table.next_roll) == (None, 9)
    table.roll(2)
    assert settle(table).game.history[-1].roll == 9


def test_a_roll_off_is_with_each_ones_own_die_and_always_ends():
    rounds = roll_off(lw.Rules("pegs", player_dice=[(1, 2), (9, 9), (9, 9)]), 3, random.Random(1))
    assert (len(rounds), starter(rounds)) == (1, 1)


def test_a_server_throws_every_pair_of_the_movers_die():
    position = lw.Game(lw.Rules(two_dice="split", player_dice=[(1, 6), (2, 3)]), to_move=1).position
    assert {secret_throw(position) for _ in range(200)} == {(2, 2), (2, 3), (3, 2), (3, 3)}


def test_the_status_names_the_partner_and_both_winners():
    last = [H, H, H, "lane5"]
    table = table_of(TEAMS, last, [], last, [], players=["easy", "easy", "me", "easy"])
    statuses = []
    for _ in range(3):
        statuses.append(table.status)
        table.roll(1)
        if table.game.phase == "move":
            table.move(table.game.legal_moves()[0])
    assert [*statuses, table.status] == [
        "Red’s turn (with you)",
        "Green’s turn (with Blue)",
        "Your turn (playing for Red too): roll the die",
        "You and Red won!",
    ]


def test_a_new_game_seats_as_many_as_the_rules_need():
    two = Table.new(lw.Rules(), ["hard", "me"], 1)
    assert [(s.player, s.colour) for s in two.anew(TEAMS).seats] == [
        ("hard", 0),
        ("me", 1),
        ("medium", 2),
        ("medium", 3),
    ]
    beside = two.anew(lw.Rules(side_by_side=True))
    assert ([seat.name for seat in two.seats], beside.game.colours) == (["Red", "You"], ["red", "green"])
    beside.preferences.own_corner = True
    assert (beside.look.colours, beside.look.bottom_left) == ((0, 1, 2, 3), 1)
    four = Table.new(lw.Rules(), ["easy", "hard", "sharp", "me"], 1)
    assert [seat.player for seat in four.anew(lw.Rules(player_dice=[(1, 6)] * 2)).seats] == ["easy", "me"]


@pytest.mark.parametrize("board", [lw.Board(36, jumps={2: 7}), "parchis"])
def test_an_arrangement_writes_its_board_and_its_rules_as_python(board):
    def calm(position, move):
        return not move.captures

    rules = lw.Rules("quick", board=board, two_dice="sum").with_rule("Don't hit", allow=calm)
    arrangement, made = Arrangement(lw.Game(rules, 2)), {"lw": lw, "calm": calm}
    exec(arrangement.code, made)
    assert made["game"].position == arrangement.game.position
