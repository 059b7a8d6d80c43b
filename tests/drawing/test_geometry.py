import math
from functools import partial
from itertools import pairwise

import pytest

from ludo_widgets.drawing import SIZE, THEMES, Look, player_colour, spot, square_size
from ludo_widgets.rules import Rules
from ludo_widgets.support.errors import LudoError

BOARDS = [Rules(name) for name in ("classic", "rundlauf", "pegs")]
boards = pytest.mark.parametrize("rules", BOARDS, ids=lambda rules: rules.board)
turns = pytest.mark.parametrize("look", [Look(bottom_left=seat) for seat in range(4)], ids="0123")


def track(rules, look, seat):
    return [spot(rules, look, seat, place) for place in range(rules.layout.track)]


@boards
@turns
def test_the_track_is_a_clockwise_loop_of_neighbours(rules, look):
    points = track(rules, look, 0)
    steps = list(pairwise([*points, points[0]]))
    lengths = [round(math.dist(a, b) / square_size(rules), 2) for a, b in steps]
    diagonals = 4 if rules.board == "ludo" else 0
    assert sorted(lengths) == [1] * (len(points) - diagonals) + [1.41] * diagonals
    assert sum(a[0] * b[1] - b[0] * a[1] for a, b in steps) > 0  # y grows downwards


@boards
@turns
def test_every_seat_runs_the_same_track_from_its_own_start(rules, look):
    first = track(rules, look, 0)
    for seat, start in enumerate(rules.layout.starts):
        assert track(rules, look, seat) == first[start:] + first[:start]


@boards
@turns
def test_lanes_lead_from_the_entrance_towards_the_middle(rules, look):
    middle = [sum(axis) / rules.layout.track for axis in zip(*track(rules, look, 0), strict=True)]
    places = [rules.layout.entrance, *(f"lane{n + 1}" for n in range(rules.layout.lane))]
    for seat in range(4):
        for a, b in pairwise(spot(rules, look, seat, place) for place in places):
            assert math.dist(a, b) == pytest.approx(square_size(rules))
            assert math.dist(a, middle) - math.dist(b, middle) == pytest.approx(square_size(rules))


@boards
@turns
def test_the_chosen_seat_sits_bottom_left_and_each_start_is_by_its_yard(rules, look):
    x, y = spot(rules, look, look.bottom_left, "yard")
    assert x < SIZE / 2 < y
    for seat in range(4):
        start = spot(rules, look, seat, 0)
        rests = {spot(rules, look, other, "yard", token): other for other in range(4) for token in range(4)}
        assert rests[min(rests, key=partial(math.dist, start))] == seat


@boards
@turns
def test_no_two_places_overlap_or_leave_the_board(rules, look):
    named = rules.layout.named_places
    points = {spot(rules, look, s, place, t) for s in range(4) for place in named for t in range(4)}
    points |= set(track(rules, look, 0))
    rests = 16 * (1 + rules.layout.has_home)
    assert len(points) == rules.layout.track + 4 * rules.layout.lane + rests + ("centre" in named)
    assert all(25 < value < SIZE - 25 for point in points for value in point)
    assert min(math.dist(a, b) for a in points for b in points if a != b) > 0.6 * square_size(rules)


def test_skip_points_are_the_inner_corners_round_the_centre():
    rules = Rules("pegs")
    x, y = spot(rules, Look(), 0, "centre")
    for place in rules.layout.points:
        across, down = spot(rules, Look(), 0, place)
        assert abs(across - x) == abs(down - y) == 2 * square_size(rules)


@pytest.mark.parametrize("theme", THEMES)
def test_colours_answer_to_their_names_and_follow_the_look(theme):
    def channels(rules, seat):
        return bytes.fromhex(player_colour(rules, Look(theme), seat)[1:])

    for rules in (Rules("classic"), Rules("pegs")):
        red, green, yellow, blue = (channels(rules, seat) for seat in range(4))
        assert (max(red), max(green), max(blue), min(yellow)) == (red[0], green[1], blue[2], yellow[2])
    copper, petrol, ochre, moss = (channels(Rules("rundlauf"), seat) for seat in range(4))
    assert (max(copper), min(petrol), min(ochre), max(moss)) == (copper[0], petrol[0], ochre[2], moss[1])
    swapped = Look(theme, colours=(3, 2, 1, 0))
    assert player_colour(Rules(), swapped, 0) == player_colour(Rules(), Look(theme), 3)


@pytest.mark.parametrize(
    ("look", "seat", "place", "message"),
    [
        (Look("nite"), 0, 0, "Did you mean 'night'"),
        (Look(colours=(0, 1)), 0, 0, "each of the four seats"),
        (Look(colours=(0, 1, 2, 4)), 0, 0, "from 0 to 3"),
        (Look(bottom_left=4), 0, 0, "bottom_left"),
        (Look(), 4, 0, "seat"),
        (Look(), 0, 52, "from 0 to 51"),
        (Look(), 0, "centre", "no place called 'centre'"),
    ],
)
def test_mistakes_are_named(look, seat, place, message):
    with pytest.raises(LudoError, match=message):
        spot(Rules(), look, seat, place)
