"""What must hold for every board that `Board` accepts, under any rules."""

import math
import random
import xml.etree.ElementTree as ET
from itertools import pairwise

import numpy as np
import pytest
from matplotlib.path import Path

import ludo_widgets as lw
from ludo_widgets.drawing import SIZE, THEMES, Die, Ink, Look, Offer, Scene, draw, flights, spot, to_svg
from ludo_widgets.drawing.geometry import geometry_of
from ludo_widgets.drawing.jumps import jumps_of
from ludo_widgets.drawing.miniature import miniature
from ludo_widgets.drawing.stage import stage_for
from ludo_widgets.drawing.stands import stands
from ludo_widgets.odds.views.on_board import shading
from ludo_widgets.odds.views.scale import DANGER
from ludo_widgets.rules.players import players_needed
from tests.drawing.looking import click, game_of, groups, outline, texts
from tests.strategies import random_rules

SOLID = Ink("#000000")


def on_board(board, **changes):
    return lw.Rules(board=board, tokens=4 if board.has_home else min(4, board.lane), **changes)


def any_board(rng):
    track = 4 * rng.randint(3, 24)
    lane = rng.choice([rng.randint(1, 8), min(max(track // 8 - 1, 1), 8)])  # the second may fit a cross
    stars, zones = (rng.sample(range(track), rng.randrange(4)) for _ in range(2))
    nears = rng.sample(range(1, track // 4), rng.randrange(3))
    jumps = {near: (near + rng.choice([1, -1, 5, rng.randrange(1, track)])) % track for near in nears}
    return lw.Board(track, lane, rng.randrange(track * 3 // 4, track), rng.random() < 0.6, stars, zones, jumps)


def any_game(seed):
    rng = random.Random(seed)
    while True:
        try:
            rules = random_rules(rng, rng.randint(2, 4)).replace(board=any_board(rng))
        except lw.LudoError:
            continue
        look = Look(rng.choice(list(THEMES)), tuple(rng.sample(range(4), 4)), rng.randrange(4), ("W" * 20,) * 4)
        return lw.Game(rules, players_needed(rules) or rng.randint(2, 4), seed=seed), look, rng


def assert_on_the_picture(scene):
    for shape in (shape for layer in scene.layers for shape in layer):
        assert all(-0.5 <= each <= SIZE + 0.5 for point in outline(shape) for each in point), shape


@pytest.mark.parametrize(
    ("board", "form"),
    [
        (lw.Board.preset("parchis"), "parchis"),
        (lw.Board(76, lane=8), "parchis"),
        (lw.Board.preset("small"), "cross"),
        (lw.Board(44, lane=4, entrance=33), "cross"),
        (lw.Board(48, lane=4, has_home=False), "cross"),
        (lw.Board(52, lane=4), "ring"),
        (lw.Board(48), "ring"),
        (lw.Board(12, lane=1), "ring"),
        (lw.Board(96, lane=8, has_home=False), "ring"),
    ],
    ids=repr,
)
def test_a_board_is_a_cross_if_its_numbers_fit_one(board, form):
    assert geometry_of(board).form == form


@pytest.mark.parametrize("track", range(12, 97, 4))
@pytest.mark.parametrize("has_home", [True, False])
def test_no_square_yard_or_home_overlaps_another(track, has_home):
    for lane in {1, 8, *(min(max(track // 8 + more, 1), 8) for more in (-1, 0))}:
        stage = stage_for(on_board(lw.Board(track, lane, has_home=has_home)), Look())
        named = ["yard", *stage.lanes, *["home"] * has_home]
        places = [(0, place) for place in range(track)] + [(seat, place) for seat in range(4) for place in named]
        edges = [np.array(outline(stage.cover(seat, place, SOLID))) for seat, place in places]
        # The quarters of home touch, so each edge is drawn in a little.
        points = np.concatenate([0.99 * edge + 0.01 * edge.mean(axis=0) for edge in edges])
        owners = np.repeat(range(len(edges)), list(map(len, edges)))
        assert 8 < points.min() < points.max() < SIZE - 8
        for i, (seat, place) in enumerate(places):
            if seat == 0 and not (isinstance(place, int) and place > track // 4):
                assert set(owners[Path(edges[i]).contains_points(points)]) <= {i}, (lane, place)


@pytest.mark.parametrize("seed", range(12))
def test_the_way_round_is_clockwise_and_the_lane_leaves_from_the_entrance(seed):
    board = any_board(random.Random(seed))
    stage = stage_for(on_board(board), Look(bottom_left=seed % 4))
    track = [stage.square(0, place) for place in range(board.track)]
    assert sum(a.x * b.y - b.x * a.y for a, b in pairwise([*track, track[0]])) > 0  # y grows downwards
    for seat in range(4):
        way = [stage.square(seat, place) for place in (*range(board.entrance + 1), *stage.lanes)]
        assert all(math.dist(a.at, b.at) < 0.75 * (max(a.sides) + max(b.sides)) for a, b in pairwise(way))
        far = [math.dist(square.at, stage.geometry.middle) for square in way[board.entrance :]]
        assert math.dist(way[board.entrance].at, way[-1].at) == pytest.approx(far[0] - far[-1])  # straight inwards


@pytest.mark.parametrize("seed", range(12))
def test_every_jump_is_an_arrow_from_its_near_end_to_its_far_end(seed):
    board = any_board(random.Random(seed)).replace(jumps={1: 2 + seed % 10, 2: seed % 2})
    rules, look = on_board(board), Look(bottom_left=seed % 4)
    drawn = groups(draw(lw.Game(rules).position, look), layer=0)
    for near, length in board.jump_lengths.items():
        way = jumps_of(stage_for(rules, look))[near].way
        assert f"{'ladder' if length > 0 else 'snake'}:{near}" in drawn
        assert way.point(0) == pytest.approx(spot(rules, look, 0, near))
        assert way.point(way.length) == pytest.approx(spot(rules, look, 0, (near + length) % board.track))
        assert way.length > 45  # it shows between two tokens


@pytest.mark.parametrize("seed", range(24))
def test_a_game_stays_on_the_picture_and_all_its_moves_can_be_clicked(seed):
    game, look, rng = any_game(seed)
    assert_on_the_picture(first := draw(game.position, look, die=Die(0, inviting=True)))
    assert ET.fromstring(to_svg(first)).get("aria-label") == first.description
    for step in range(120):
        if game.phase == "over":
            break
        before, moves = game.position, tuple(game.legal_moves())
        move = rng.choice(moves) if moves else None
        if move and step % 3 == 0:
            token, die = move.tokens[0], Die(game.to_move, next(s.roll for s in game.history[::-1] if not s.move))
            free, held = (draw(before, look, die=die, offer=Offer(moves, picked)) for picked in (None, token))
            assert click(free, f"token:{game.to_move}:{token}") == f"token:{game.to_move}:{token}"
            own = [f"move:{i}" for i, each in enumerate(moves) if token in each.tokens]
            assert [click(held, ring) for ring in own] == own
            assert_on_the_picture(Scene(held.layers[1:]))
        game.move(move) if move else game.roll()
        old, new = (stands(stage_for(game.rules, look), at) for at in (before, game.position))
        for flight in flights(before, game.position, look, before.to_move, move):
            assert (flight.at(0)[:2], flight.at(99)[:2]) == (old[flight.token].at, new[flight.token].at)
    assert_on_the_picture(miniature(game.position, look))


@pytest.mark.parametrize("board", ["ludo", "small", lw.Board(56, lane=7)], ids=str)
def test_a_stack_on_the_top_row_stays_on_the_picture(board):
    rules = lw.Rules(board=board, pairs="stack", safe_squares=False)
    top = min(range(rules.layout.track), key=lambda place: spot(rules, Look(), 0, place)[1])
    game = game_of(rules, [[top, top - 1], []], 1)
    game.move(game.legal_moves()[1])
    assert game.position.stacks
    assert_on_the_picture(draw(game.position))


@pytest.mark.parametrize("seed", range(8))
def test_every_place_can_be_shaded_and_set_up_on(seed):
    board = any_board(random.Random(f"shaded {seed}"))
    position, look = lw.Game(on_board(board)).position, Look(bottom_left=seed % 4)
    stage = stage_for(position.rules, look)
    places = [*range(board.track), *stage.lanes]
    under, _ = shading(stage, position, (0, 0), dict.fromkeys(places, 0.25), DANGER, percent=True)
    assert texts(under) == ["25%"] * len(places)
    assert_on_the_picture(scene := draw(position, look, under=under, offer=Offer(picked=0), placing=True))
    for place in (*places, "yard", *["home"] * board.has_home):
        assert {scene.hit(*stage.spot(0, place, token)) for token in range(4)} == {f"place:{place}"}
