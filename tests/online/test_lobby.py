"""Seats, names and settings that must stay as people left them."""

import pytest

import ludo_widgets as lw
from ludo_widgets.table.seating import seat_players
from tests.online.process import SPRINT
from tests.online.serving import Refused
from tests.online.test_guards import get


def test_house_rules_follow_a_change_of_game_or_stop_it(server):
    (host,) = server.room(["me", "me"], start=False, rules={"tokens": 2})
    page = server.client(key=host.key, page=True).ask("join", code=host.plan.code)
    page.use("preset", "pegs")
    assert (host.sync().plan.rules.base, host.plan.rules.changes()) == ("pegs", {"tokens": 2})
    host.ask("set", rules={"base": "classic", "pairs": "stack"})
    with pytest.raises(Refused, match="house rules do not fit"):
        page.sync().use("preset", "rundlauf")
    page.use("clear").use("preset", "rundlauf")
    assert host.sync().plan.rules == lw.Rules("rundlauf")


def test_the_number_of_seats_changes_and_nobody_loses_one(server):
    host, guest = server.room(["me", "easy", "free"], start=False)
    assert host.ask("set", players=4).plan.names == ("Host", "Green", "Guest 1", "free")
    assert host.ask("set", players=3).plan.names == ("Host", "Green", "Guest 1")
    assert [(chair.name, chair.colour) for chair in host.ask("set", players=2).plan.chairs] == [
        ("Host", 0),
        ("Guest 1", 2),
    ]
    guest.ask("colour", player=1, colour=1)
    assert [chair.colour for chair in host.ask("set", players=3).plan.chairs] == [0, 1, 2]
    host.ask("seat", player=2, to="guest")
    with pytest.raises(Refused, match="Remove someone first"):
        host.ask("set", players=2)


def test_watching_and_removal_outlast_a_reload_and_a_restart(server):
    host, shy, removed = server.room(["me", "free", "free"], start=False)
    shy.ask("seat", player=1, to="free")
    host.ask("seat", player=2, to="free")
    server.stop()
    server.start()
    back = [server.client(key=each.key).ask("join", code=host.plan.code) for each in (shy, removed)]
    assert back[1].plan.names == ("Host", "free", "free")
    assert back[0].ask("seat", player=2, to="me").plan.names == ("Host", "free", "Guest 1")


def test_a_new_nickname_reaches_the_seat_from_wherever_it_was_typed(server):
    host, guest = server.room(["me", "free"])
    guest.ask("chat", text="Hello")
    server.client(key=guest.key).ask("name", name="At the door")
    assert (host.sync().plan.names, host.plan.chat) == (("Host", "At the door"), (("At the door", "Hello"),))
    assert guest.sync().you["name"] == "At the door"
    server.stop()
    server.start()
    assert server.client("Greeted", guest.key).ask("join", code=host.plan.code).plan.names == ("Host", "Greeted")


def test_people_with_one_name_are_told_apart(server):
    host = server.client("Twin").ask("open", seats=["me", "free"])
    early = server.client("Twin").ask("join", code=host.plan.code, watch=True).ask("chat", text="early")
    guest = server.client("Twin", page=True).ask("join", code=host.plan.code)
    late = server.client("Twin").ask("join", code=host.plan.code)
    for client, text in ((host, "host"), (guest, "guest"), (late, "late"), (early, "early")):
        client.ask("chat", text=text)
    assert early.plan.names == ("Twin", "Twin 2")
    assert [name for name, _ in early.plan.chat] == ["Twin 3", "Twin", "Twin 2", "Twin 4", "Twin 3"]
    assert guest.use("tab", "Chat").parts["tab"].count("lw-own") == 1
    seats = seat_players(lw.Rules(), ["me"] * 3, 0, ["Twin 3", "Twin", "Twin"])
    assert [seat.name for seat in seats] == ["Twin 3", "Twin", "Twin 4"]


def test_auto_play_is_each_seats_own_on_a_shared_device(server):
    page = server.client(page=True).ask("open", seats=["me", "me"], rules=SPRINT, move_seconds=None).ask("start")
    page.use("auto:0:roll")
    server.wind(20)
    watcher = server.client().ask("join", code=page.heard[-2]["code"])
    assert (watcher.game.to_move, watcher.game.tokens[1]) == (1, ["yard"])
    assert watcher.game.tokens[0] != ["yard"]
    with pytest.raises(Refused, match="not yours"):
        watcher.ask("auto", player=1, roll=True, order=[0, 1, 2, 3], picked=[])


def test_a_link_may_take_a_slash_or_a_full_stop_with_it(server):
    async def lands_on(path):
        async with server.session.get(server.url + path) as response:
            return response.status, response.url.path_qs

    for path, place in {
        "/BCDF/": "/BCDF",
        "/bcdf.": "/BCDF",
        "/BCDF/?watch": "/BCDF?watch=",
        "/BCDF/).": "/BCDF",
    }.items():
        assert server.run(lands_on(path)) == (200, place)
    status, _, text = get(server, "/some/where")
    assert (status, 'href="../"' in text) == (404, True)
