"""`host` and `join`, without a browser."""

import gc
import threading

import numpy as np
import pytest

from ludo_widgets import LudoError
from ludo_widgets.online import host, join, limits
from ludo_widgets.online.notebook import client
from ludo_widgets.rules import Rules
from tests.online.process import SPRINT
from tests.online.serving import PATIENCE, finish


@pytest.fixture
def opened(server):
    tables = []
    yield lambda table: tables.append(table) or table
    for table in tables:
        table.close()
    assert [error for table in tables for error in table.errors] == []


def until(table, condition):
    """The side panel is written afresh for all news."""
    news = threading.Event()
    table.children[1].observe(lambda _: news.set(), "html")
    while not condition():
        assert news.wait(PATIENCE)
        news.clear()


def test_two_notebooks_play_a_game_across_a_restart(server, opened):
    ours = opened(host(server.url, Rules(**SPRINT), 2, name="Left"))
    assert (ours.status, ours.names) == ("Waiting for 1 more player", ["Left", "free"])
    theirs = opened(join(ours.link, name="<i>Right</i>"))
    ours.start()
    theirs.say("<script>")
    with pytest.raises(LudoError, match="Left’s turn"):
        theirs.roll()
    ours.roll()
    server.stop()
    until(ours, lambda: "Reconnecting" in ours.children[1].html)
    with pytest.raises(LudoError, match="out of reach"):
        ours.say("Hello?")
    server.start()
    for table in (ours, theirs):
        until(table, lambda table=table: "Reconnecting" not in table.children[1].html and table.game.step == 1)
    while (game := ours.game).phase != "over":
        table = (ours, theirs)[game.to_move]
        table.roll() if game.phase == "roll" else table.move(game.legal_moves()[0])
        for each in (ours, theirs):
            until(each, lambda each=each, game=game: each.game.step > game.step)
    assert sorted(table.record.points for table in (ours, theirs)) == [1, 10]
    assert ours.chat == [("<i>Right</i>", "<script>")]
    assert "<i>" not in ours.children[1].html


def test_the_game_is_a_copy_and_nothing_shown_holds_the_key(server, opened):
    table = opened(host(server.url, players=["me", "sharp"]))
    table.start()
    table.game.roll(6)
    assert (table.game.step, table.my_turn) == (0, True)
    key = table.private_link.partition("#key=")[2]
    assert key not in f"{table!r} {table._repr_mimebundle_()} {table.children[1].get_state()}"


def test_the_same_name_or_a_private_link_brings_back_the_seat(server, opened, monkeypatch, tmp_path):
    first = opened(host(server.url, players=2, name="Left"))
    assert opened(join(server.url, first.code.lower(), name="Left")).names == ["Left", "free"]
    monkeypatch.setenv("LUDO_WIDGETS_DATA", str(tmp_path / "another device"))
    assert opened(join(first.private_link)).names == ["Left", "free"]
    assert opened(join(first.link, name="Left", watch=True)).names == ["Left", "free"]
    assert opened(join(first.link, name="Left")).names == ["Left", "Left 2"]


def test_a_teacher_hosts_without_a_seat(server, opened):
    table = opened(host(server.url, "pegs", 2, watch=True))
    for player in range(2):
        table.seat(player, "easy")
    table.start()
    server.wind(10)
    until(table, lambda: table.game.step > 2)
    assert "You are watching" in table.children[1].html


def test_mistakes_are_named(server):
    mistakes = {
        "There is no room AAAA": lambda: join(server.url, "aaaa"),
        "Give the room’s code": lambda: join(server.url),
        "url must be": lambda: join("BCDF"),
        "cut short": lambda: join(f"{server.url}/BCDF#key=12"),
        "own bot": lambda: host(server.url, players=["me", print]),
        "odds must be True or False": lambda: host(server.url, odds="yes"),
        "no theme": lambda: host(server.url, theme="nite"),
        "confusing": lambda: host(server.url, name="You"),
        "No ludo-widgets server answers": lambda: host(f"{server.url}/elsewhere"),
    }
    for reason, mistake in mistakes.items():
        with pytest.raises(LudoError, match=reason):
            mistake()


def test_the_game_has_the_rooms_names_and_colours_and_outlasts_a_change_of_rules(server, opened):
    table = opened(host(server.url, Rules(**SPRINT), ["me", "free"], name="Left", odds=np.True_, move_seconds=None))
    guest = server.client("Right").ask("join", code=table.code).ask("colour", player=1, colour=3)
    table.start()
    own = server.client(key=table.private_link.partition("#key=")[2]).ask("join", code=table.code)
    guest.ask("name", name="Renamed")
    game = finish([own, guest])
    own.ask("gather", game=own.plan.game)
    until(table, lambda: table.status == "Ready to start")
    late = opened(join(table.link, name="Late"))
    table.close()
    for kept in (table.game, late.game, *late.earlier_games):
        assert (kept.step, kept.ranking) == (game.step, game.ranking)
        assert (kept.names, kept.colours) == (["Left", "Renamed"], ["red", "blue"])


def test_links_as_people_paste_them(server, opened):
    first = opened(host(server.url, players=3, name="Left"))
    assert opened(join(f"{first.link}?watch", name="Shy")).names == ["Left", "free", "free"]
    for link in (first.link.lower(), f"{first.link}/", f" {first.link}. "):
        assert opened(join(link, name="Right")).names == ["Left", "Right", "free"]
    chosen = server.client("Program", key="k" * 41).ask("join", code=first.code)
    for link in (first.private_link, f"{first.link}#key={chosen.key}"):
        assert opened(join(link)).names == ["Left", "Right", "Program"]
        with pytest.raises(LudoError, match="cut short"):
            join(link[:-8])


def test_chat_waits_for_the_connection_and_for_the_limit(server, opened, monkeypatch):
    monkeypatch.setattr(client, "RETRY_SECONDS", 0.02)
    table = opened(host(server.url, players=2))
    lines = [f"Line {n}" for n in range(limits.CHAT.at_once + 1)]
    server.stop()
    until(table, lambda: "Reconnecting" in table.children[1].html)
    for line in lines:
        table._front.hear("chat", line)
    server.start()
    until(table, lambda: f"Waiting to send: {lines[-1]}" in table.children[1].html)
    server.wind(2)
    until(table, lambda: "Waiting to send" not in table.children[1].html)
    assert [text for _, text in table.chat] == lines


def test_a_line_of_chat_on_its_way_outlasts_a_garbage_collection(server, opened, monkeypatch):
    table = opened(host(server.url, players=2))
    hear = table._client._hear
    monkeypatch.setattr(table._client, "_hear", lambda message: (gc.collect(), hear(message)))
    for count, line in enumerate(["One", "Two"], start=1):
        table._front.hear("chat", line)
        until(table, lambda count=count: len(table.chat) == count)
    assert [text for _, text in table.chat] == ["One", "Two"]
