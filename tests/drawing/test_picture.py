import math
import random
import xml.etree.ElementTree as ET
from dataclasses import replace
from itertools import combinations

import pytest

from ludo_widgets.drawing import (
    SIZE,
    THEMES,
    Die,
    Ellipse,
    Group,
    Ink,
    Look,
    Offer,
    Rect,
    Scene,
    Text,
    draw,
    layer_svg,
    spot,
    to_svg,
    token_shape,
)
from ludo_widgets.drawing.figures import text_width
from ludo_widgets.engine import Game, Position
from ludo_widgets.rules import PRESETS, Rules
from tests.drawing.looking import click, groups, keys, leaves, pips, rolled, texts

Y = "yard"
SVG = "{http://www.w3.org/2000/svg}"
BOARDS = ("classic", "rundlauf", "pegs")
EVERYONE_ON_ONE_STAR = Position(Rules(), (0, 1, 2, 3), ((8,) * 4, (47,) * 4, (34,) * 4, (21,) * 4))


# Layers


def test_three_layers_with_a_shared_board_and_overlays_in_their_places():
    under, over = (Ellipse(1, 2, 3, 4, Ink("#000000")),), (Text(1, 2, "17%", 9, "#000000"),)
    scene = draw(Game().position, Look(names=("a", "b", "c", "d")), under=under, over=over)
    assert len(scene.layers) == 3
    assert scene.layers[0] is draw(Game(players=2).position).layers[0]
    assert (scene.layers[1][:1], scene.layers[2]) == (under, over)


def test_equal_rules_in_different_words_get_their_own_board():
    shields = Rules("shields")
    stars = Rules("classic").replace(**shields.settings())
    assert stars == shields
    assert draw(Game(stars).position).layers[0] != draw(Game(shields).position).layers[0]


@pytest.mark.parametrize("preset", BOARDS)
def test_safe_squares_are_marked_only_when_on(preset):
    safe, plain = (draw(Game(Rules(preset).replace(safe_squares=on)).position).layers[0] for on in (True, False))
    assert len(safe) >= len(plain) + 4


def test_zones_and_the_legend_follow_the_rules():
    def words(rules):
        return texts(draw(Game(rules).position).layers[0])

    assert (words("classic"), words("shields")) == ([], ["+1"] * 4)
    assert words("pegs") == ["Start Diamond", "Skip Point", "Centre", "Finish"]
    bare = Rules("pegs").replace(centre=False, skip_points=False, safe_squares=True)
    assert words(bare) == ["Start Diamond", "Finish", "Safe"]


def test_tokens_stand_on_their_places_unless_lifted():
    position, _ = rolled("classic", [[5, "lane2"], [9]])
    look = Look(bottom_left=2)
    drawn = groups(draw(position, look, lifted=frozenset({(0, 1)})))
    assert "token:0:1" not in drawn
    assert (drawn["token:1:0"].x, drawn["token:1:0"].y) == spot(position.rules, look, 2, 9)
    assert texts([drawn["token:0:3"]]) == ["4"]
    assert token_shape(position, look, (1, 0)) == replace(drawn["token:1:0"], x=0, y=0)


@pytest.mark.parametrize("preset", BOARDS)
def test_colours_differ_in_shape_too(preset):
    position = Game(preset, players=4).position

    def outline(player):
        shapes = leaves([token_shape(position, Look(), (player, 0))])
        return tuple(replace(shape, ink=Ink()) for shape in shapes if not isinstance(shape, Text))

    assert len({outline(player) for player in range(4)}) == 4


@pytest.mark.parametrize("count", range(2, 17))
def test_each_token_of_a_crowd_can_be_seen_and_clicked(count):
    places = [place for row in EVERYONE_ON_ONE_STAR.tokens for place in row][:count] + [Y] * 16
    position = replace(EVERYONE_ON_ONE_STAR, tokens=tuple(tuple(places[i : i + 4]) for i in range(0, 16, 4)))
    scene = draw(position, placing=True)
    tokens = {key: (group.x, group.y) for key, group in groups(scene).items() if key.startswith("token")}
    assert min(math.dist(a, b) for a, b in combinations(tokens.values(), 2)) > 12
    assert [click(scene, key) for key in tokens] == list(tokens)


def test_blockades_padlocks_advantage_and_places_are_shown():
    wall = rolled("aq", [[5, 5], []])[0]
    assert "blockade" in groups(draw(wall))
    assert "blockade" not in groups(draw(wall, lifted=frozenset({(0, 0)})))
    assert "padlock" in groups(draw(Game("shahana").position))
    assert "advantage" in groups(draw(replace(rolled("pegs", [[5], []])[0], advantage=((0, 0),))))
    over = draw(replace(wall, phase="over", ranking=(1, 0)))
    assert {"1st", "2nd"} <= set(texts(over.layers[1]))
    assert over.description.endswith("Yellow came first. Red came second. The game is over.")


@pytest.mark.parametrize("name", ["Al", "W" * 20, "名" * 20, "x" * 500])
@pytest.mark.parametrize("preset", BOARDS)
def test_names_fit_their_plates(preset, name):
    scene = draw(Game(preset, players=1).position, Look(names=(name,)))
    plate = next(s for s in scene.layers[1] if any(text.startswith(name[:17]) for text in texts([s])))
    paper, *_, text = plate.shapes
    assert text.text == name or len(name) > 20
    assert text.x + text_width(text.text, text.size) / 2 < paper.width / 2


# The die


@pytest.mark.parametrize(
    ("number", "count", "words"),
    [*((n, n, []) for n in range(1, 7)), (0, 0, ["0"]), (20, 0, ["20"]), (None, 0, ["?"])],
)
def test_the_die_shows_its_number(number, count, words):
    scene = draw(Game().position, die=Die(1, number))
    die = groups(scene)["die"]
    assert (pips(die), texts([die]), scene.hits) == (count, words, ())


def test_banked_dice_stand_beside_the_die_until_the_last_is_rolled():
    scene = draw(rolled("shahana", [[3], []], 6, 6)[0], die=Die(0, inviting=True))
    assert [pips(groups(scene)[key]) for key in ("bank:0", "bank:1", "die")] == [6, 6, 0]
    assert click(scene, "die") == "die"
    drawn = groups(draw(rolled("shahana", [[3], []], 6, 6, 2)[0], die=Die(0, 2)))
    assert [pips(group) for key, group in drawn.items() if key.startswith(("bank", "die"))] == [6, 6, 2]


# Offers


def test_moves_that_land_alike_share_a_ring():
    position, moves = rolled("classic", [[], []], 6)
    assert keys(draw(position, offer=Offer(moves))) == {"move:0", *(f"token:0:{t}" for t in range(4))}
    assert click(draw(position, offer=Offer(moves, picked=2)), "move:2") == "move:2"


def test_a_token_wins_its_square_until_another_is_picked():
    position, moves = rolled("classic", [[2, 5, 5], []], 3)
    assert click(draw(position, offer=Offer(moves)), "move:0") in ("token:0:1", "token:0:2")
    picked = draw(position, offer=Offer(moves, picked=0))
    assert keys(picked) == {"move:0", "token:0:0", "token:0:1", "token:0:2"}
    assert click(picked, "token:0:1") == click(picked, "token:0:2") == "move:0"


def test_rings_say_which_number_and_which_tokens_they_use():
    def labels(position, moves):
        drawn = groups(draw(position, offer=Offer(moves, picked=0)))
        return sorted(texts([group]) for key, group in drawn.items() if key.startswith("move"))

    assert labels(*rolled("aq", [[3, 3], []], 4)) == [[], ["×2"]]
    assert labels(*rolled("aq", [[3, 3, 3], []], 4)) == [[], ["1+2"], ["1+3"]]
    assert labels(*rolled("shahana", [[3, 9, 20, 30], []], 6, 2)) == [["2"], ["6"]]


@pytest.mark.parametrize("seat", range(4))
def test_going_round_again_asks_first(seat):
    position, moves = rolled("aq", [[49], []], 3)
    index = next(i for i, move in enumerate(moves) if move.goes_round)
    assert "yes" not in keys(draw(position, offer=Offer(moves)))
    scene = draw(position, Look(bottom_left=seat), offer=Offer(moves, 0, confirming=index))
    for text in leaves([groups(scene)["question"]]):
        if isinstance(text, Text) and text.text in ("Yes", "No"):
            assert scene.hit(text.x, text.y) == text.text.lower()
            assert 30 < min(text.x, text.y) < max(text.x, text.y) < SIZE - 30
    assert [click(scene, f"move:{i}") for i in range(2)] == ["move:0", "move:1"]


@pytest.mark.parametrize("preset", BOARDS)
def test_setting_up_reaches_every_token_and_place(preset):
    position, _ = rolled(preset, [[3, "lane1", *["home"] * (preset == "classic")], [7]])
    rules = position.rules
    free, holding = (draw(position, offer=Offer(picked=picked), placing=True) for picked in (None, 0))
    assert all(click(free, f"token:{p}:{t}") == f"token:{p}:{t}" for p in range(2) for t in range(4))
    for place in (*range(rules.layout.track), *rules.layout.named_places):
        assert {holding.hit(*spot(rules, Look(), 0, place, t)) for t in range(4)} == {f"place:{place}"}
    assert "picked" in groups(holding)


@pytest.mark.parametrize("preset", PRESETS)
def test_every_legal_move_of_a_game_can_be_clicked(preset):
    game, chance = Game(preset, players=4, seed=3), random.Random(3)
    for _ in range(100):
        while game.phase == "roll":
            game.roll()
        moves = tuple(game.legal_moves())
        offered = draw(game.position, offer=Offer(moves))
        for token in {token for move in moves for token in move.tokens}:
            key = f"token:{game.to_move}:{token}"
            assert click(offered, key) == key
            scene = draw(game.position, offer=Offer(moves, token))
            own = [f"move:{i}" for i, move in enumerate(moves) if token in move.tokens]
            assert [click(scene, ring) for ring in own] == own
        if moves:
            game.move(chance.choice(moves))


# SVG


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("preset", ["shields", "rundlauf", "pegs"])
def test_every_board_in_every_theme_is_sound_and_small(preset, theme):
    position, moves = rolled(preset, [[3], [Y], [Y], [Y]], 6)
    scene = draw(position, Look(theme, names=("a", "b", "c", "d")), die=Die(0, 6), offer=Offer(moves))
    board, changing = (list(leaves(layer)) for layer in scene.layers[:2])
    assert len(board) <= 1500
    assert len(changing) <= 330
    for shape in board + changing:
        sizes = {Ellipse: ("rx", "ry"), Rect: ("width", "height", "radius"), Text: ("size",)}.get(type(shape), ())
        assert all(getattr(shape, size) >= 0 for size in sizes)
    root = ET.fromstring(to_svg(scene, 360))
    assert (root.get("role"), root.get("aria-label"), root.get("width")) == ("img", scene.description, "360")
    assert not any(element.get("id") or element.tag == SVG + "style" for element in root.iter())
    tokens = [g for g in root.iter(SVG + "g") if g.get("data-key", "").startswith("token:")]
    assert len(tokens) == 16
    assert all(g.get("transform").startswith("translate(") for g in tokens)


def test_users_text_stays_text():
    name = '<b x="1">&\x00\x1b\ud800\'</b>'
    svg = to_svg(draw(Game(players=1).position, Look(names=(name,))))
    root = ET.fromstring(svg.encode())
    assert "<b " not in svg
    assert '<b x="1">&   \'</b>' in [text.text for text in root.iter(SVG + "text")]
    assert '<b x="1">&' in root.get("aria-label")


def test_layer_svg_is_just_the_elements():
    layer = (Group((Rect(0, 0, 4, 2, Ink("#ff000080")),), 1, 2, 0.5, 90, 'a"b'),)
    group = ET.fromstring(layer_svg(layer))[0]
    assert group.attrib == {"data-key": 'a"b', "transform": "translate(1 2) rotate(90) scale(0.5)"}
    assert (group[0].get("fill"), group[0].get("fill-opacity")) == ("#ff0000", "0.5")
    assert layer_svg(layer) in to_svg(Scene((layer,)))
