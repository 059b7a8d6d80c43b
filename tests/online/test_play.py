"""Seats, turns, dice, rematches and the saved game."""

import json
import secrets

import pytest

import ludo_widgets as lw
from ludo_widgets.online import limits
from ludo_widgets.rules import PRESETS
from ludo_widgets.table import saving
from tests.online.process import SPRINT
from tests.online.serving import Refused, finish, step


def test_a_room_opens_with_free_seats_and_fills_as_people_join(server):
    host = server.client("Host").ask("open", seats=["me", "free", "free"])
    assert host.plan.names == ("Host", "free", "free")
    assert len(host.plan.code) == 4
    server.wind(600)
    with pytest.raises(Refused, match="still free"):
        host.ask("start")
    friend = server.client("Host").ask("join", code=f" {host.plan.code.lower()}")
    host.ask("seat", player=2, to="sharp")
    watcher = server.client("Late").ask("join", code=host.plan.code)
    assert friend.sync().plan.names == watcher.plan.names == ("Host", "Host 2", "Yellow")
    assert host.sync().room["watching"] == 1


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("set", {"odds": True}),
        ("start", {}),
        ("seat", {"player": 0, "to": "me"}),
        ("seat", {"player": 0, "to": "free"}),
        ("seat", {"player": 1, "to": "sharp"}),
        ("seat", {"player": 2, "to": "me"}),
        ("seat", {"player": 2, "to": "guest"}),
        ("colour", {"player": 0, "colour": 3}),
        ("colour", {"player": 1, "colour": 0}),
    ],
)
def test_only_the_host_arranges_the_room(server, kind, fields):
    host, guest = server.room(["me", "free", "easy"], start=False)
    before = host.plan
    with pytest.raises(Refused, match=r"Only the host|sits there|has that colour"):
        guest.ask(kind, **fields)
    assert host.sync().plan == before


def test_a_host_may_watch_and_people_choose_colours(server):
    host, guest = server.room(["me", "free"], start=False)
    guest.ask("colour", player=1, colour=3)
    host.ask("seat", player=0, to="free")
    again = server.client(key=host.key).ask("join", code=host.plan.code)
    assert again.plan.names == ("free", "Guest 1")
    assert [chair.colour for chair in again.plan.chairs] == [0, 3]


def test_only_the_player_to_move_can_play_and_only_once(server):
    host, guest = server.room(["me", "free"], rules=SPRINT)
    watcher = server.client().ask("join", code=host.plan.code)
    for other in (guest, watcher):
        with pytest.raises(Refused, match="Host’s turn"):
            other.ask("roll", **host.at)
    with pytest.raises(Refused, match="has no 'number'"):
        host.ask("roll", number=20, **host.at)
    with pytest.raises(Refused, match="Roll first"):
        host.ask("move", move=0, **host.at)
    twin = server.client(key=host.key).ask("join", code=host.plan.code)
    for client in (host, twin) * 3:
        client.send({"type": "roll", **host.at})
    assert len(twin.sync().steps) == len(host.sync().steps) == 1
    with pytest.raises(Refused, match="Move first"):
        host.ask("roll", **host.at)
    with pytest.raises(Refused, match="from 0 to 0"):
        host.ask("move", move=-1, **host.at)
    with pytest.raises(Refused, match="fixed once the game has begun"):
        host.ask("set", rules={})
    assert watcher.sync().steps == host.steps


def test_rolls_come_from_the_operating_system(server, monkeypatch):
    (host,) = server.room(["me", "me"])
    asked, faces = [], iter([3, 1, 5])
    monkeypatch.setattr(secrets, "choice", lambda die: asked.append(die) or next(faces))
    for _ in range(3):
        host.play()
    assert host.steps == [["typed", 3], ["typed", 1], ["typed", 5]]
    assert asked == [(1, 2, 3, 4, 5, 6)] * 3


def test_the_finished_game_downloads_and_opens(server, tmp_path):
    clients = server.room(["me", "free", "easy"], rules=SPRINT)
    game = finish(clients)
    sent = clients[1].ask("download")
    sent.until(lambda: any(message["type"] == "file" for message in sent.heard))
    text = next(message["text"] for message in sent.heard if message["type"] == "file")
    (tmp_path / "game.json").write_text(text)
    loaded = lw.Game.load(tmp_path / "game.json")
    assert (loaded.ranking, loaded.tokens, loaded.step) == (game.ranking, game.tokens, game.step)
    assert {entry[0] for entry in json.loads(text)["steps"]} == {"typed", "move"}
    assert [seat.name for seat in saving.loads(text, "game").seats] == ["Host", "Guest 1", "Yellow"]


@pytest.mark.parametrize("preset", PRESETS)
def test_computers_play_every_preset_for_a_watcher(server, preset):
    (host,) = server.room(["easy", "hard", "random"], rules={"base": preset})
    server.wind(150)
    assert host.sync().game.step > 50
    assert bool(host.plan.opening) == PRESETS[preset].rolls_off


def test_a_rematch_waits_for_everyone_and_begins_once(server):
    host, guest = clients = server.room(["me", "free"], rules=SPRINT)
    first = host.plan.game
    with pytest.raises(Refused, match="still going on"):
        host.ask("rematch", game=first)
    finish(clients)
    with pytest.raises(Refused, match="Only the players"):
        server.client().ask("join", code=host.plan.code).ask("rematch", game=first)
    assert host.ask("rematch", game=first).plan.game == first
    second = guest.ask("rematch", game=first).plan.game
    assert second != first
    assert guest.steps == []
    step(clients)
    assert guest.ask("rematch", game=first).plan.game == second
    with pytest.raises(Refused, match="too late"):
        host.ask("move", game=first, step=1, move=0)


def test_after_a_game_the_host_can_gather_again_without_those_who_left(server):
    host, guest = clients = server.room(["me", "free"], rules=SPRINT)
    finish(clients)
    guest.close()
    host.until(lambda: host.room["away"])
    host.ask("gather", game=host.plan.game).ask("set", rules={"base": "pegs"})
    assert (host.plan.names, host.plan.game, host.steps) == (("Host", "free"), "", [])


def test_a_rematch_without_the_host_leaves_a_free_seat_and_a_new_host(server):
    host, guest = clients = server.room(["me", "free"], rules=SPRINT)
    finish(clients)
    guest.ask("rematch", game=guest.plan.game)
    host.close()
    guest.until(lambda: guest.room["away"])
    server.wind(limits.GRACE_SECONDS)
    assert (guest.sync().plan.names, guest.plan.game) == (("free", "Guest 1"), "")
    assert guest.ask("seat", player=0, to="easy").ask("start").plan.game


def test_auto_play_is_each_persons_own(server):
    host, guest = server.room(["me", "free"], rules=SPRINT | {"tokens": 2})
    host.ask("auto", roll=True, order=[1, 0, 2, 3], picked=[0, 1])
    server.wind(10)
    assert guest.sync().game.tokens == [["yard", 0], ["yard", "yard"]]
    assert guest.room["away"] == []
    with pytest.raises(Refused, match="order must list"):
        host.ask("auto", roll=True, order=[0, 0, [], 3], picked=[])


def test_a_game_that_cannot_end_is_stopped(server, monkeypatch):
    monkeypatch.setattr(limits, "STEPS", 40)
    (host,) = server.room(["easy", "easy"], rules={"die": [2, 4], "entry_rolls": [2]})
    server.wind(500)
    assert len(host.sync().steps) == 40
    assert host.ask("gather", game=host.plan.game).plan.game == ""


def test_advice_and_the_expert_are_worked_out_elsewhere_while_play_goes_on(server):
    rules = SPRINT | {"tokens": 2}
    (host,) = server.room(["me", "expert"], rules=rules, odds=True, hints=True, move_seconds=None)
    (other,) = server.room(["me", "me"], rules=rules)
    with pytest.raises(Refused, match="not allowed hints"):
        other.ask("advice", kind="hints")
    host.play().ask("advice", kind="hints")
    other.play()
    assert not any(message["type"] == "advice" for message in host.sync().heard)
    assert host.next("advice")["lines"][0][0] == "Token 1 out to the start square"
    assert host.ask("advice", kind="odds").next("advice")["lines"][0][1] == "0%"
    host.play()
    server.wind(5)
    host.until(lambda: len(host.steps) == 4)
    assert 0 in host.game.tokens[1]


def test_finished_games_outlast_a_rematch_a_change_of_rules_and_a_restart(server, monkeypatch):
    monkeypatch.setattr(limits, "GAMES_KEPT", 2)
    host, guest = clients = server.room(["me", "free"], rules=SPRINT)
    played = []
    for _ in range(2):
        played.append((host.sync().plan.game, finish(clients)))
        for client in clients:
            client.ask("rematch", game=client.plan.game)
    played.append((host.sync().plan.game, finish(clients)))
    guest.close()
    host.until(lambda: host.room["away"])
    assert host.ask("rematch", game=host.plan.game).plan.game == played[-1][0]  # a friend may be reloading
    host.ask("gather", game=host.plan.game).ask("set", rules={"base": "pegs"})
    server.stop()
    server.start()
    back = server.client(key=guest.key).ask("join", code=host.plan.code)
    assert back.plan.names == ("Host", "Guest 1")
    for name, game in played[1:]:
        kept = back.download(name)
        assert (kept.rules, kept.step, kept.ranking, kept.names) == (game.rules, game.step, game.ranking, game.names)
    with pytest.raises(Refused, match="no such game"):
        back.download(played[0][0])
