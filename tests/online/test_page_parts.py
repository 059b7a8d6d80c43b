"""What the server sends a page: the very scene that `draw` makes, and people's text as text."""

import gc
import math
import random
import re
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest

import ludo_widgets as lw
from ludo_widgets.drawing import SIZE, Group, draw, flights, layer_svg
from ludo_widgets.online.front import Viewer
from ludo_widgets.online.match import HISTORY_KEPT, Match, Snapshot
from ludo_widgets.online.plan import Chair, Plan
from ludo_widgets.online.records import Record, You
from ludo_widgets.online.server import pictures
from ludo_widgets.online.server.feeds import PageFeed
from ludo_widgets.rules import PRESETS
from tests.online.process import SPRINT
from tests.online.serving import finish

MARKUP = "<img src=x id=\"'>"


def painted(svg, defs):
    """Each element in the order of painting, with the transforms that apply to it and `use` followed."""

    def walk(element, transforms):
        numbers = re.findall(r"-?[\d.]+", element.get("transform", "").replace("scale(1.000)", ""))
        transforms += tuple(map(float, numbers))
        if element.tag == "use":
            yield from walk(defs[element.get("href")[1:]], transforms)
        elif element.tag == "g":
            for child in element:
                yield from walk(child, transforms)
        else:
            yield element.tag, element.attrib, element.text, transforms

    return list(walk(ElementTree.fromstring(f"<g>{svg}</g>"), ()))


RING = lw.Rules(board=lw.Board(36, lane=3, stars=(4,), jumps={2: 7, 8: 3}), two_dice="sum")


@pytest.mark.parametrize("preset", [*PRESETS, "ring"])
def test_the_parts_add_up_to_the_scene(preset):
    chance, rules = random.Random(preset), RING if preset == "ring" else lw.Rules(preset)
    chairs = tuple(Chair(colour, f"Seat {colour}", person=colour + 1) for colour in (2, 0, 3))
    plan = Plan("BCDF", 1, rules, chairs, game="1f")
    match, you = Match.of(plan), You(1, "Seat 0", Record())
    viewer, defs = Viewer(you, Snapshot(plan, match), "", "wood"), None
    for number in range(300):
        game = match.game
        if game.phase == "over":
            break
        face = chance.choice((1, 2, 3, 4, 5, 6, 6))
        face = face if rules.two_dice == "no" else (face, chance.randint(1, 6))
        match = match.played(plan, face if game.phase == "roll" else chance.choice(game.legal_moves()))
        viewer.see(you, Snapshot(plan, match))
        parts, clickable = pictures.parts(viewer)
        if move := match.game.history[-1].move:
            true = flights(game.position, match.game.position, viewer.look, game.to_move, move)[0]
            way = pictures.showing(match.animation, viewer)[0]["flights"][0][1]
            slack = 20 if len(move.tokens) > 1 else 1  # a pair walks side by side
            assert all(math.dist(*pair) < slack for pair in zip(way, true.points[1:-1], strict=True))
        if number % (7 if match.game.position.blockades else 29):
            continue
        defs = defs or {each.get("id"): each for each in ElementTree.fromstring(f"<g>{parts['board']}</g>")[0]}
        scene = draw(match.game.position, viewer.look, die=viewer.picture.die, offer=viewer.offer)
        sent = parts["corners"] + parts["dice"] + (parts["offer"] or parts["tokens"])
        assert painted(sent, defs) == painted(layer_svg(scene.layers[1]), defs)
        assert clickable.hits == scene.hits
    whole = Match.of(plan, match.entries)
    assert (match.game.position, match.log) == (whole.game.position, whole.log)
    assert match.game.step <= HISTORY_KEPT
    assert parts["board"].endswith(layer_svg(scene.layers[0]))
    own = [shape for shape in draw(Match.of(plan).game.position, viewer.look).layers[1] if isinstance(shape, Group)]
    assert all(each.x < SIZE / 2 < each.y for each in own if each.key.startswith("token:1"))


def test_a_step_leaves_nothing_for_the_collector():
    """A collection stops every room."""
    plan = Plan("BCDF", 1, lw.Rules(), (Chair(0, "Left", 1), Chair(2, "Right", 2)), game="1f")
    match, you, feed = Match.of(plan), You(1, "Left", Record()), PageFeed("", "classic")
    feed.news(you, Snapshot(plan, match), 0)
    gc.collect()
    gc.disable()
    try:
        for face in (6, 3, 2) * 10:
            match = match.played(plan, next(iter(match.game.legal_moves()), face))
            assert "show" in feed.news(you, Snapshot(plan, match), 0)[0]
        assert gc.collect() == 0
    finally:
        gc.enable()


def test_a_step_sends_little_and_a_late_click_does_nothing(server):
    page = server.client(page=True).ask("open", seats=["me", "me"], rules=SPRINT | {"tokens": 4}).ask("start")
    before = page.at
    page.use("key", " ").ask("use", act="key", value="1", **before)
    assert page.at["step"] == 1
    page.use("key", "1")
    moved = next(message for message in reversed(page.heard) if "show" in message)
    assert (moved["step"], moved["show"]["flights"][0][0]) == (2, "token:0:0")
    assert "board" not in moved["parts"]
    assert len(str(moved)) < 12_000


def test_names_and_chat_stay_text(server):
    class Tags(HTMLParser):
        def handle_starttag(self, tag, attributes):
            assert tag != "img"
            assert "src" not in dict(attributes)

    clients = server.room(["me", "free"], start=False, rules=SPRINT)
    clients[1].ask("name", name=MARKUP).ask("chat", text=MARKUP)
    page = server.client(key=clients[1].key, page=True).ask("join", code=clients[0].plan.code)
    clients[0].ask("start")
    finish(clients)
    clients[1].ask("rematch", game=clients[1].plan.game)
    for tab in ("Play", "Room", "Chat", "You"):
        page.use("tab", tab)
        assert "&lt;img" in page.parts["tab"] + page.parts["log"]
    for message in page.heard:
        Tags().feed("".join(message.get("parts", {}).values()))
