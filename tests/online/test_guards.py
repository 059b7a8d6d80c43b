"""Bad messages, limits, origins and secrets."""

import json
import logging
import re
import subprocess
import sys
from typing import Any

import aiohttp
import msgspec
import pytest

from ludo_widgets.online import limits
from ludo_widgets.online.server.connection import FORMS
from tests.online.process import SPRINT
from tests.online.serving import Client, Refused, Server, finish

ODD_VALUES = [None, True, -1, 10**30, 1.5, "", "x" * 400, "0:0:0", [], [[], {}], ["a", 1], {}, {"self": 1}, {"die": {}}]
USUAL = {int: 0, str: "me", bool: False, list[Any]: []}


def get(server, path, **headers):
    async def fetch():
        async with server.session.get(server.url + path, headers=headers) as response:
            return response.status, response.headers, await response.text()

    return server.run(fetch())


@pytest.mark.parametrize("text", ["", "[]", "{", '{"type": 1}', '{"type": "rol"}', "[" * 5000, '{"type": "\\ud83d"}'])
def test_nonsense_is_refused_and_the_line_stays_open(server, text):
    client = server.client()
    client.send(text)
    assert client.next("refused")["reason"]
    client.sync()


@pytest.mark.parametrize("start", [False, True])
def test_any_value_in_any_field_is_answered(server, start):
    (host,) = server.room(["me", "me"], start=start, move_seconds=None)
    for kind, form in FORMS.items():
        fields = {field.name: field for field in msgspec.structs.fields(form) if field.name not in ("type", "id")}
        usual = {name: USUAL[field.type] for name, field in fields.items() if field.required}
        for name in fields:
            server.wind(len(ODD_VALUES))  # so that no limit on the rate answers instead
            for value in ODD_VALUES:
                host.send({"type": kind, **usual, name: value})
            host.sync()
    assert host.plan.rules.title == "Classic Ludo"


def test_a_refusal_names_the_field_and_never_quotes_its_value(server):
    client = server.client()
    mistakes = {
        "type must be hello, ping": {"type": client.key},
        "missing required field `step`": {"type": "roll", "game": client.key},
        "Expected `int`, got `str` - at `step`": {"type": "roll", "game": "", "step": client.key},
        "Expected `int`, got `bool` - at `player`": {"type": "colour", "player": True, "colour": 0},
        "Expected `object`, got `array` - at `rules`": {"type": "set", "rules": [client.key]},
        "has no 'key'": {"type": "ping", "key": client.key},
    }
    for reason, message in mistakes.items():
        client.send(message)
        refusal = client.next("refused")["reason"]
        assert reason in refusal
        assert client.key[:8] not in refusal


def test_any_value_from_any_control_is_answered(server):
    page = server.client(page=True).ask("open", seats=["me", "me"], move_seconds=None)
    acts = [
        "point",
        "hit",
        "key",
        "move",
        "auto:0:token",
        "auto:0:order",
        "auto:9:roll",
        "advice",
        "players",
        "preset",
        "download",
        "rule:die",
        "rule",
        "seat:x",
        "tab",
        "theme",
        "?",
    ]
    for _ in range(2):
        for act in acts:
            server.wind(1)
            for value in ODD_VALUES:
                page.send({"type": "use", "act": act, "value": value, **page.at})
            page.sync()
        page.ask("start")
    assert page.at["step"] == 0


def test_a_hello_needs_the_right_version_and_a_long_key(server):
    client = Client(server)
    with pytest.raises(Refused, match="hello first"):
        client.ask("open", seats=["me", "me"])
    with pytest.raises(Refused, match="speaks version 1"):
        client.ask("hello", version=2, key=client.key)
    with pytest.raises(Refused, match="32 to 128"):
        client.ask("hello", version=1, key="1234")
    server.wind(limits.HELLO_SECONDS)
    assert client.read()["type"] == "gone"


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"rules": {"entry_tries": 10**9}}, "entry_tries must be a whole number from 1 to 1,000"),
        ({"rules": {"centre": True}}, "centre"),
        ({"rules": {"base": "clasic"}}, "Did you mean 'classic'"),
        ({"move_seconds": 1}, "from 5 to 600"),
        ({"seats": ["me"] * 5}, "from 2 to 4"),
        ({"seats": ["me", "sharpe"]}, "Did you mean 'sharp'"),
    ],
)
def test_settings_past_the_limits_are_refused(server, settings, reason):
    with pytest.raises(Refused, match=reason):
        server.client().ask("open", **{"seats": ["me", "free"]} | settings)


def test_limits_on_size_and_rate(server):
    (host,) = server.room(["me", "me"], start=False)
    with pytest.raises(Refused, match="limit is 20 characters"):
        host.ask("name", name="n" * 21)
    with pytest.raises(Refused, match="limit is 300 characters"):
        host.ask("chat", text="a" * 301)
    with pytest.raises(Refused, match="lines of chat a minute"):
        for _ in range(limits.CHAT.at_once):
            host.ask("chat", text="hello")
    with pytest.raises(Refused, match="such changes a minute"):
        for _ in range(limits.CHANGES.at_once):
            host.ask("set", odds=True)
    with pytest.raises(Refused, match="20 messages a second"):
        for _ in range(limits.MESSAGES.at_once):
            host.sync()
    server.wind(2)
    host.ask("chat", text="sorry")
    host.send("x" * (limits.MESSAGE_BYTES + 1))
    assert host.read() == {"type": "gone", "code": aiohttp.WSCloseCode.MESSAGE_TOO_BIG}


def test_a_flood_closes_only_its_own_connection(server):
    host, guest = server.room(["me", "free"])
    for _ in range(2 * limits.MESSAGES.at_once):
        guest.send({"type": "back"})
    assert guest.next("gone")["code"] == aiohttp.WSCloseCode.POLICY_VIOLATION
    assert len(host.play().steps) == 1


def test_thirty_students_behind_one_address_meet_no_limit(server):
    (teacher,) = server.room(["easy", "easy"])
    for _ in range(30):
        student = server.client()
        for _ in range(3):
            with pytest.raises(Refused, match="There is no room"):
                student.ask("join", code="AAAA")
        student.ask("join", code=teacher.plan.code).ask("chat", text="Here")
        for _ in range(3):
            server.client(key=student.key).ask("open", seats=["me", "free"])
    assert teacher.sync().room["watching"] == 31


def test_too_many_wrong_codes_stop_newcomers_but_not_players(server, monkeypatch):
    monkeypatch.setattr(limits, "WRONG_CODES", limits.Rate(3, 15))
    (host,) = server.room(["me", "me"])
    clumsy = server.client()
    for code, reason in [("AAAA", "no room")] * 3 + [("AAAA", "Too many"), (host.plan.code, "Too many")]:
        with pytest.raises(Refused, match=reason):
            clumsy.ask("join", code=code)
    server.client(key=host.key).ask("join", code=host.plan.code)
    server.wind(4)
    clumsy.ask("join", code=host.plan.code)


@pytest.mark.parametrize("limit", ["ROOMS", "ROOMS_PER_ADDRESS", "CONNECTIONS", "CONNECTIONS_PER_ADDRESS"])
def test_a_full_server_says_so(server, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 2)
    hosts = [server.room(["me", "me"])[0] for _ in range(2)]
    if limit.startswith("ROOMS"):
        with pytest.raises(Refused, match="limit is 2"):
            server.room(["me", "me"])
    else:
        assert "limit is 2" in Client(server).next("closed")["reason"]
    assert len(hosts[0].play().steps) == 1


def test_a_client_that_reads_nothing_holds_nobody_up(server):
    (host,) = server.room(["me", "me"], start=False)
    slow = server.client(page=True).ask("join", code=host.plan.code)
    for preset in ("rundlauf", "pegs") * 60:  # each is a whole new board for the page: far more than a socket holds
        server.wind(1)
        host.ask("set", rules={"base": preset})
    host.ask("start")
    slow.until(lambda: slow.at["game"] == host.plan.game)
    assert len(slow.heard) < 120  # it skipped to the present


def test_keys_reach_no_client_and_no_log(server, caplog):
    caplog.set_level(logging.DEBUG)
    clients = server.room(["me", "free"], rules=SPRINT)
    page = server.client(page=True).ask("join", code=clients[0].plan.code)
    finish(clients)
    for tab in ("Room", "You", "Chat"):
        page.use("tab", tab)
    everything = json.dumps([client.heard for client in (*clients, page)]) + caplog.text
    assert not [client for client in (*clients, page) if client.key in everything]


def test_only_the_servers_own_page_may_connect(server):
    server.client(headers={"Origin": server.url})
    renamed = {"Origin": f"http://games.example:{server.port}", "Host": f"games.example:{server.port}"}
    for headers in ({"Origin": "http://games.example"}, {"Origin": "null"}, {"Origin": "http://127.0.0.1:1"}, renamed):
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            server.client(headers=headers)


def test_behind_a_proxy_the_public_address_counts(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "ROOMS_PER_ADDRESS", 1)
    with Server(tmp_path / "rooms.sqlite", public_url="https://school.example/ludo/") as server:

        def open_from(forwarded):
            headers = {"Origin": "https://school.example", "X-Forwarded-For": forwarded}
            return server.client(headers=headers, page=True).ask("open", seats=["me", "free"])

        assert "https://school.example/ludo/" in open_from("192.0.2.1").parts["now"]
        open_from("192.0.2.2")
        with pytest.raises(Refused, match="from one address"):
            open_from("192.0.2.3, 192.0.2.2")


def test_the_page_is_whole_in_itself_and_allows_no_inline_script(server):
    status, headers, page = get(server, "/BCDF")
    policy = dict(rule.strip().split(" ", 1) for rule in headers["Content-Security-Policy"].split(";"))
    assert (status, policy["default-src"], policy["script-src"]) == (200, "'none'", "'self'")
    assert get(server, "/", **{"If-None-Match": headers["ETag"]})[0] == 304
    assert {get(server, f"/{path}")[0] for path in re.findall(r'(?:src|href)="([^"]+)"', page)} == {200}
    assert get(server, "/static/app.py")[0] == 404


def test_the_server_imports_neither_jupyter_nor_numpy():
    heavy = "{'IPython', 'ipywidgets', 'ipycanvas', 'anywidget', 'numpy', 'numba'}"
    code = f"import sys, ludo_widgets.online.server.app; print(sorted({heavy} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "[]\n"
