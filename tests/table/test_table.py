import pytest
from hypothesis import given
from hypothesis import strategies as st

import ludo_widgets as lw
from ludo_widgets.table.arranging import Arrangement
from ludo_widgets.table.choosing import AutoPlay
from ludo_widgets.table.narration import move_label
from ludo_widgets.table.seating import look_of, seat_players
from ludo_widgets.table.table import Table
from tests.strategies import any_rules, players_for

Y = "yard"


def table_of(rules, *places, players=("me", "me"), **options):
    game = lw.Game(rules, seed=1, tokens=[[*own, *[Y] * (4 - len(own))] for own in places], **options)
    return Table(game, seat_players(game.rules, players, 1))


def settle(table, steps=10_000):
    while table.chore and table.game.step < steps:
        table.do(table.chore)
    return table


def test_a_click_plays_a_tokens_only_move():
    table = table_of("classic", [3, 9], [])
    table.roll(2)
    assert table.chore is None
    table.click("token:0:1")
    assert table.game.tokens[0][:2] == [3, 11]


def test_a_token_with_several_moves_waits_for_a_ring():
    table = table_of("pegs", [3], [])
    table.roll(3)
    table.click("token:0:0")
    assert (table.offer.picked, table.status) == (0, "Red’s turn: choose a ring for peg 1")
    table.click(None)
    assert table.offer.picked is None
    table.click(f"move:{[move.target for move in table.offer.moves].index('centre')}")
    assert table.game.tokens[0][0] == "centre"


def test_going_round_is_confirmed_unless_the_padlock_forces_it():
    table = table_of("aq", [49], [])
    table.roll(4)
    table.click("move:1")
    assert (table.game.phase, table.status) == ("move", "Red’s turn: go round again?")
    table.click("no")
    table.click("move:1")
    table.click("yes")
    assert table.game.tokens[0][0] == 1
    table = table_of("shahana", [49, 5], [])
    table.roll(4)
    table.click("token:0:0")
    assert table.game.tokens[0][0] == 1


@pytest.mark.parametrize("key", ["token:0:3", "move:9", "move:x", "yes", "die", "", "token:"])
def test_a_click_that_means_nothing_does_nothing(key):
    table = table_of("classic", [3, 9], [])
    table.roll(2)
    table.click(key)
    assert table.game.step == 1


def test_four_tokens_in_the_yard_are_an_only_move():
    table = table_of("classic", [], [])
    table.roll(6)
    assert settle(table).game.tokens[0] == [0, Y, Y, Y]


def test_auto_play_takes_the_first_picked_token_that_can_move():
    table = table_of("classic", [3, 9, 20], [])
    table.auto = AutoPlay().toggled(3)
    table.roll(2)
    assert table.chore is None
    table.auto = table.auto.toggled(1).toggled(2).reordered(2, 0).reordered(3, 0)
    assert settle(table).game.tokens[0] == [3, 9, 22, Y]


def test_a_typed_roll_waits_for_the_move_in_hand():
    table = table_of("classic", [3, 9], [])
    table.roll(2)
    table.roll(5)
    table.click("token:0:0")
    assert settle(table).game.history[-1].roll == 5
    assert table.next_roll is None


def test_with_a_real_die_even_computers_wait():
    table = table_of("classic", [], [], players=("sharp", "me"))
    table.real_die = True
    assert (table.chore, table.status) == (None, "Red’s turn: roll the real die")
    table.roll(6)
    assert settle(table).game.step == 2


def test_stepping_by_roll_and_by_turn():
    table = table_of("classic", [3], [], players=("leader", "leader"))
    for number in (6, 2, 1):
        table.roll(number)
        if table.game.phase == "move":
            table.do("think")
    visited = []
    for go, by in [("back", "roll"), ("back", "roll"), ("forward", "turn"), ("back", "turn"), ("forward", "roll")]:
        getattr(table, go)(by)
        visited.append(table.game.step)
    assert visited == [4, 2, 4, 0, 2]
    assert (table.playing, table.taken_back) == (False, True)


def test_playing_replays_and_playing_on_branches():
    table = settle(Table.new(lw.Rules(), ["sharp", "random"], seed=2), 40)
    line, end = table.id, table.game.tokens
    table.go_to(10)
    table.playing = True
    assert (settle(table, 40).game.tokens, table.id) == (end, line)
    table.go_to(10)
    table.play_on()
    assert table.game.last_step == 10
    assert table.id != line


def test_a_line_of_the_log_is_a_roll_with_its_moves():
    table = table_of("classic", [3], [])
    table.roll(2)
    settle(table).roll(1)
    assert [(line.first, line.last, line.text) for line in table.log(0, 3)] == [
        (0, 0, "The game begins."),
        (1, 2, "Red rolled a 2 and moved token 1 to square 5."),
        (3, 3, "Yellow rolled a 1. No move is possible."),
    ]
    assert [line.text for line in table.log(1, 2)] == ["Red moved token 1 to square 5."]


def test_the_highest_roll_off_starts():
    tables = [Table.new(lw.Rules("pegs"), 4, seed) for seed in range(30)]
    assert any(len(table.opening) > 1 for table in tables)
    for table in tables:
        last = dict(table.opening[-1])
        assert [player for player in last if last[player] == max(last.values())] == [table.game.to_move]
        assert table.told(0).startswith("Roll-off: You ")


def test_shields_deals_the_colours():
    assert {Table.new(lw.Rules("shields"), 4, seed).seats[0].colour for seed in range(30)} == {0, 1, 2, 3}


def test_the_board_is_recoloured_and_turned_to_suit():
    seats = seat_players(lw.Rules(), ["sharp", "me"], 0, colours=["green", "Yellow"])
    look = look_of(lw.Rules(), seats, "classic")
    assert (look.colours[0], look.colours[2], sorted(look.colours), look.bottom_left) == (1, 2, [0, 1, 2, 3], 3)
    assert look_of(lw.Rules(), seats, "classic", own=1).bottom_left == 2


@pytest.mark.parametrize(
    ("preset", "mine", "theirs", "told"),
    [
        (
            "classic",
            27,
            4,
            "You moved token 1 to square 30. That captured Yellow’s token 1! Another roll for a capture.",
        ),
        ("shields", 28, 5, "You moved pawn 1 to square 31. That hit"),
        ("rundlauf", 20, 3, "You moved piece 1 to square 23. That knocked out Ochre’s piece 1!"),
        ("pegs", 27, 2, "You moved peg 1 to hole 30. That pegged-out Yellow’s peg 1!"),
    ],
)
def test_each_game_is_told_in_its_own_words(preset, mine, theirs, told):
    table = table_of(preset, [mine], [theirs], players=("me", "easy"))
    table.roll(3)
    assert settle(table, 2).told(2).startswith(told)


@given(any_rules(), st.integers(0, 99))
def test_every_step_of_any_game_can_be_told(rules, seed):
    table = Table.new(rules, ["random"] * players_for(rules, 3), seed)
    while table.chore and table.game.step < 200:
        assert all("{" not in move_label(table.game, move) for move in table.game.legal_moves())
        table.do(table.chore)
        assert table.told(table.game.step).endswith((".", "!"))


def test_an_arrangement_refuses_a_forbidden_place_and_writes_its_own_code():
    arrangement = Arrangement(lw.Game(lw.Rules("shahana", must_capture=True), 2))
    for key in ("token:0:1", "place:30", "token:1:0", "place:lane2"):
        arrangement.click(key)
    arrangement.change(to_move=1, has_captured=[False, True])
    made = {"lw": lw}
    exec(arrangement.code, made)
    assert made["game"].position == arrangement.game.position
    assert made["game"].tokens == [[Y, 30, Y, Y], ["lane2", Y, Y, Y]]

    arrangement = Arrangement(lw.Game("german", tokens=[[3, Y, Y, Y]]))
    arrangement.click("token:0:1")
    with pytest.raises(lw.LudoError, match="room for only one"):
        arrangement.click("place:3")
    assert arrangement.game.tokens == [[3, Y, Y, Y]]
