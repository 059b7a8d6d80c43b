"""Two dice, numbers in hand, walls, teams and jumps: in the picture, and in words."""

from dataclasses import replace

import pytest

import ludo_widgets as lw
from ludo_widgets.drawing import BoardView, Die, Group, Look, Offer, Text, draw, look_for, spot
from ludo_widgets.drawing.jumps import exceptions, jumps_of
from ludo_widgets.drawing.stage import stage_for
from tests.drawing.looking import game_of, groups, leaves, outline, pips, rolled, texts

H = "home"
LADDERS = lw.Rules(board=lw.Board(52, jumps={9: 15, 2: 1}))


def play(game, number):
    game.move(next(move for move in game.legal_moves() if move.die == number))
    return game.position


def lying(position, die):
    """From the top down: each die's pips, "used" for one that has been played, and the words on anything else."""
    found = []
    for shape in BoardView(position, Look(), die).dice.shapes:
        if isinstance(shape, Group):
            parts = [part for part in shape.shapes if isinstance(part, Group)]
            found += ["used" if p.key == "used" else " ".join(texts([p])) or pips(p) for p in parts or [shape]]
            found += [text for text in texts([shape]) if text.startswith("=")]
    return found


def test_two_dice_are_drawn_as_two_until_both_are_played():
    game = game_of("jamaican", [[3, 9], []])
    assert lying(game.position, Die(0, inviting=True)) == ["ROLL", "ROLL"]
    game.roll((5, 3))
    assert lying(game.position, Die(0, (5, 3))) == [5, 3]
    assert lying(after := play(game, 5), Die(0, (5, 3))) == ["used", 3]
    assert draw(after, die=Die(0, (5, 3))).description.endswith("Red is to move with 3. The dice show 5 and 3.")


def test_one_of_a_double_is_used_at_a_time():
    assert lying(play(game_of("jamaican", [[3], []], (2, 2)), 2), Die(0, (2, 2))) == [2, "used"]


def test_dice_that_are_added_show_their_total():
    position, _ = rolled(lw.Rules(two_dice="sum"), [[3], []], (4, 5))
    assert lying(position, Die(0, (4, 5))) == [4, 5, "=9"]


def test_extra_steps_do_not_look_like_a_die():
    assert lying(play(game_of("parchis", [[33], [2]], 3), 3), Die(0, 3)) == ["20 steps"]
    assert lying(rolled("parchis", [[1, 2, 3, 4], []], 6)[0], Die(0, 6)) == ["7 steps", 6]
    split = game_of(lw.Rules(two_dice="split", capture_steps=20), [[27], [4]], (3, 5))
    assert lying(play(split, 3), Die(0, (3, 5))) == ["20 steps", 5]


@pytest.mark.parametrize(
    "board", ["ludo", "rundlauf", "pegs", "parchis", "small", lw.Board(20, 1), lw.Board(12, jumps={1: 2})], ids=str
)
@pytest.mark.parametrize("hand", [(), (4, 5, 20), (20,) * 8])
def test_dice_and_a_full_hand_keep_between_the_rests_of_their_yard(board, hand):
    start = lw.Game(lw.Rules(board=board, two_dice="split" if hand else "sum")).position
    view = BoardView(replace(start, phase="move", dice=hand or (9,)), Look(), Die(0, (4, 5)))
    x, yard = view.stage.yard(0)[0], view.stage.geometry.yard
    for across, down in (point for shape in view.dice.shapes for point in outline(shape)):
        assert abs(across - x) <= yard.rests[0] - 0.85 * yard.dish
        assert view.stage.corner(0)[1] - yard.half < down < view.stage.plate(0)[1] - 12


def test_each_ring_says_which_of_two_numbers_it_takes():
    position, moves = rolled("jamaican", [[3], []], (5, 2))
    drawn = groups(draw(position, offer=Offer(moves)))
    rings = {(ring.x, ring.y): texts([ring]) for key, ring in drawn.items() if key.startswith("move")}
    assert rings == {spot(position.rules, Look(), 0, 3 + number): [str(number)] for number in (5, 2)}


@pytest.mark.parametrize(
    ("preset", "key", "word"), [("english", "blockade", "wall"), ("parchis", "barrier", "barrier")]
)
def test_walls_and_barriers_show_where_they_stand(preset, key, word):
    position, _ = rolled(preset, [[], [5, 5]])
    scene = draw(position)
    assert (groups(scene)[key].x, groups(scene)[key].y) == spot(position.rules, Look(), 2, 5)
    assert f"Yellow has 2 on square 5 and 2 in the yard; a {word} on square 5." in scene.description


def test_each_plate_bears_the_partners_colour():
    game = lw.Game(lw.Rules(teams=True), colours=["blue", "red", "yellow", "green"])
    view = BoardView(game.position, look_for(game.position))
    plates = [shape for shape in view.ground if "with" in texts([shape])]
    for seat, plate in enumerate(plates):
        fills = {shape.ink.fill for shape in leaves([plate]) if hasattr(shape, "ink")}
        assert fills & set(view.stage.colours) == {view.stage.colours[seat], view.stage.colours[(seat + 2) % 4]}
    assert len(plates) == 4
    assert "Blue and Yellow play against Red and Green." in view.description


@pytest.mark.parametrize("board", ["ludo", "parchis", lw.Board(20, lane=1), lw.Board(28, jumps={2: 5})], ids=str)
def test_a_long_name_beside_a_partner_can_still_be_read(board):
    view = BoardView(lw.Game(lw.Rules(board=board, teams=True)).position, Look(names=("a long name for red",) * 4))
    names = [shape for shape in leaves(view.ground) if isinstance(shape, Text) and shape.text.startswith("a long")]
    assert [name.size > 9.5 for name in names] == [True] * 4


def test_partners_win_together():
    game = game_of(lw.Rules(teams=True), [[H, H, H, "lane5"], [], [H, H, H, "lane4"], []], 1)
    waiting = draw(play(game, 1))
    assert "Done" in texts(waiting.layers[1]) and "Red has finished." in waiting.description
    for roll in (1, 2):
        game.roll(roll)
    won = draw(play(game, 2))
    assert texts(won.layers[1]).count("1st") == 2
    assert won.description.endswith("Red came first. Yellow came first. The game is over.")


def test_two_side_by_side_have_neighbouring_corners_in_their_own_colours():
    position = lw.Game(lw.Rules(side_by_side=True), players=2, colours=["yellow", "red"]).position
    view = BoardView(position, look_for(position))
    assert [view.stage.colour_names[seat] for seat in position.seats] == ["yellow", "red"]
    assert sorted(view.stage.colour_names) == sorted(position.rules.words.colours)
    assert (view.stage.turn(position.seats[1]) - view.stage.turn(position.seats[0])) % 360 == 90


def test_an_arrow_marks_the_colours_that_it_takes_home_or_leaves_be():
    def marked(rules):
        jumps = jumps_of(stage_for(rules, Look())).values()
        return {jump.near: found for jump in jumps if (found := exceptions(rules.layout, jump))}

    assert marked(LADDERS) == {9: {1: True}, 22: {2: True}, 35: {3: True}, 48: {0: True}}
    assert marked(LADDERS.replace(board=lw.Board(52, jumps={15: 11})))[15] == {1: False}


def test_the_veil_over_an_empty_seat_leaves_the_arrows_clear():
    two, four = (draw(lw.Game(LADDERS, players).position) for players in (2, 4))
    assert groups(two, layer=0).keys() <= groups(two).keys()
    assert "ladder:9" not in groups(four)


@pytest.mark.parametrize(
    ("board", "words"),
    [
        ("parchis", "A Parchís board: a cross of 68 squares. Red"),
        (lw.Board(48), "A Ludo board: a ring of 48 squares. Red"),
        (LADDERS.board, "a snake from 2 to 1 and a ladder from 9 to 15, and the like in every quarter. Red"),
    ],
)
def test_a_board_of_ones_own_is_described(board, words):
    assert words in draw(lw.Game(lw.Rules(board=board)).position).description
