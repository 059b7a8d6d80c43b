import math
from dataclasses import replace
from itertools import pairwise

import pytest

from ludo_widgets import effects
from ludo_widgets.drawing import Group, Look, draw, flights, spot
from ludo_widgets.drawing.jumps import jumps_of
from ludo_widgets.drawing.stage import stage_for
from ludo_widgets.engine import Game
from ludo_widgets.rules import Board, Rules
from tests.drawing.looking import game_of

LOOK = Look(bottom_left=1)
JUMPS = Rules(board=Board(52, jumps={4: 11, 9: 15}))


def play(rules, tokens, roll, movers=(0,)):
    game = game_of(rules, tokens, roll)
    before, move = game.position, next(move for move in game.legal_moves() if move.tokens == movers)
    game.move(move)
    return before, game.position, flights(before, game.position, LOOK, 0, move)


def drawn(position, token):
    key = "token:{}:{}".format(*token)
    group = next(s for s in draw(position, LOOK).layers[1] if isinstance(s, Group) and s.key == key)
    return group.x, group.y, group.scale


def test_the_mover_walks_and_then_its_victim_flies_home():
    before, _, (walk, back) = play("classic", [[27], [4]], 3)
    assert walk.points == tuple(spot(before.rules, LOOK, 0, place) for place in range(27, 31))
    assert (walk.start, walk.seconds) == (0, pytest.approx(0.33))
    assert walk.at(0.11) == pytest.approx((*walk.points[1], 1))
    assert (back.token, back.start, len(back.points)) == ((1, 0), walk.seconds, 2)


@pytest.mark.parametrize(
    "case",
    [
        ("classic", [[], []], 6),
        ("classic", [[5, 5, 8], [34]], 3),
        ("classic", [["lane3"], []], 3),
        ("aq", [[3, 3], [31, 31]], 4, (0, 1)),
        ("shahana", [[2, 5], []], 3),
        ("pegs", [[1], []], 4),
        ("parchis", [[1, 4], []], 3),
        (JUMPS, [[1], [37]], 3),
        (JUMPS, [[45], []], 3),
        (Rules(huffing=True), [[3, 27], [4]], 3),
    ],
)
def test_flights_join_the_two_pictures_without_a_jump(case):
    before, after, found = play(*case)
    changed = {(p, t) for p in range(2) for t in range(4) if before.tokens[p][t] != after.tokens[p][t]}
    assert {flight.token for flight in found} == changed
    for flight in found:
        assert flight.at(-1) == drawn(before, flight.token)
        assert flight.at(99) == drawn(after, flight.token)
        frames = [flight.at(ms / 1000) for ms in range(1500)]
        assert max(math.dist(a[:2], b[:2]) for a, b in pairwise(frames)) < 3
        assert max(abs(a[2] - b[2]) for a, b in pairwise(frames)) < 0.02


def test_keyframes_follow_the_same_curve():
    _, _, (walk, _) = play("classic", [[27], [4]], 3)
    for frame, (hop, share, rise, swell) in enumerate(walk.keyframes):
        x, y = (a + (b - a) * share for a, b in zip(*walk.points[hop : hop + 2], strict=True))
        assert (x, y - rise, swell) == pytest.approx(walk.at(walk.seconds * frame / 12), abs=0.2)
    assert frame == 12


def test_a_long_move_takes_no_more_than_a_second():
    _, _, (walk,) = play(Rules(die=(6, 20)), [[0], []], 20)
    assert (len(walk.points), walk.seconds) == (21, 1)


def test_without_a_move_changed_tokens_fly_straight_at_once():
    before = Game("rundlauf", players=2).position
    after = replace(before, tokens=((0, "yard", "yard", "yard"), before.tokens[1]))
    assert [(f.token, f.start, len(f.points)) for f in flights(before, after, LOOK, 0, None)] == [((0, 0), 0, 2)]
    assert flights(before, before, LOOK, 0, None) == ()


def test_a_token_walks_to_a_jump_and_then_follows_its_arrow():
    _, _, (walk,) = play(JUMPS, [[1], []], 3)
    way = jumps_of(stage_for(JUMPS, LOOK))[4].way
    assert walk.points[:4] == tuple(spot(JUMPS, LOOK, 0, place) for place in range(1, 5))
    assert walk.points[4:] == (*(way.point(rung / 5 * way.length) for rung in range(1, 5)), spot(JUMPS, LOOK, 0, 11))


def test_a_mover_that_may_not_stay_rests_on_its_target_and_then_flies_back():
    rules = Rules().with_rule("Back you go", after=lambda position, move: effects.put(0, 0, "yard"))
    _, _, (flight,) = play(rules, [[1], []], 2)
    assert flight.points == tuple(spot(rules, LOOK, 0, place) for place in (1, 2, 3, 3, "yard"))
    assert flight.at(0.25) == flight.at(0.4) == (*spot(rules, LOOK, 0, 3), 1)


def test_the_third_six_sends_the_last_mover_flying_back():
    game = game_of("parchis", [[1], []])
    for _ in range(2):
        game.roll(6)
        game.move(game.legal_moves()[0])
    before = game.position
    game.roll(6)
    (flight,) = flights(before, game.position, LOOK, 0, None)
    assert flight.points == tuple(spot(game.rules, LOOK, 0, place) for place in (13, "yard"))
