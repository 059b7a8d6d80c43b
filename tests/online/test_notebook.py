"""`host` and `join`, without a browser."""

import threading

import pytest

from ludo_widgets import LudoError
from ludo_widgets.online import host, join
from ludo_widgets.rules import Rules
from tests.online.process import SPRINT
from tests.online.serving import PATIENCE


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
        "no theme": lambda: host(server.url, theme="nite"),
        "confusing": lambda: host(server.url, name="You"),
        "No ludo-widgets server answers": lambda: host(f"{server.url}/elsewhere"),
    }
    for reason, mistake in mistakes.items():
        with pytest.raises(LudoError, match=reason):
            mistake()
