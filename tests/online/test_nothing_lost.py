"""The store: kills, restarts, a failing disk, and files that are not ours."""

import sqlite3
from contextlib import closing

import pytest

from ludo_widgets import LudoError
from ludo_widgets.cli import main
from ludo_widgets.online.server import database
from ludo_widgets.online.server.store import Store
from tests.online.process import SPRINT, ServerProcess
from tests.online.serving import Client, Refused, finish, step


def test_every_acknowledged_step_outlives_a_kill(server, tmp_path_factory):
    def enter(key=None):
        client = Client(server, key, url=real.url)
        return client.ask("hello", version=1, key=client.key)

    with ServerProcess(tmp_path_factory.mktemp("real")) as real:
        host = enter().ask("open", seats=["me", "me"], rules=SPRINT | {"tokens": 4}).ask("start")
        host.ask("chat", text="Still here?")
        for _ in range(4):
            host.play()
        real.kill()
        real.start()
        back = enter(host.key).ask("join", code=host.plan.code)
        assert (back.plan, back.steps) == (host.plan, host.steps)
        assert len(back.play().steps) == 5
        kept = b"".join(path.read_bytes() for path in real.data.parent.iterdir())
        assert host.key.encode() not in kept
        assert real.log.read_text() == ""


def test_after_a_restart_the_game_goes_on_to_its_end(server):
    clients = server.room(["me", "free", "easy"], rules=SPRINT)
    for _ in range(3):
        step(clients)
    server.stop()
    server.wind(600)
    server.start()
    back = [server.client(key=each.key).ask("join", code=each.plan.code) for each in clients]
    assert (back[1].steps, back[1].room["away"]) == (clients[0].steps, [])
    finish(back)
    assert [client.you["record"]["games"] for client in back] == [1, 1]


def test_a_step_that_cannot_be_stored_does_not_happen(server):
    host, guest = server.room(["me", "free"], rules=SPRINT)
    with closing(sqlite3.connect(server.data)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(Refused, match="could not store"):
            host.play()
    assert guest.sync().steps == []
    host.play()
    with closing(sqlite3.connect(server.data)) as other:
        other.execute("BEGIN IMMEDIATE")
        server.wind(2)  # the only move is due
        assert len(guest.sync().steps) == 1
    server.wind(6)
    assert len(guest.sync().steps) == 2


def test_an_older_schema_is_brought_up_to_date_and_a_newer_refused(tmp_path, monkeypatch):
    path = tmp_path / "rooms.sqlite"
    with closing(Store(path)) as first:
        person = first.person("k" * 32, "Old hand", 0)
    with monkeypatch.context() as patch:
        patch.setattr(database, "MIGRATIONS", (*database.MIGRATIONS, "CREATE TABLE later (x);"))
        with closing(Store(path)) as second:
            assert second.person("k" * 32, "New", 0) == person
    with pytest.raises(LudoError, match=rf"newer ludo-widgets \(schema {len(database.MIGRATIONS) + 1}"):
        Store(path)


def test_other_files_are_left_alone(tmp_path):
    text, foreign = tmp_path / "notes.txt", tmp_path / "other.sqlite"
    text.write_text("not a database " * 20)
    with closing(sqlite3.connect(foreign)) as db:
        db.execute("CREATE TABLE marks (pupil)")
    for path, reason in ((text, "Cannot keep rooms"), (foreign, "other program")):
        before = path.read_bytes()
        with pytest.raises(LudoError, match=reason):
            Store(path)
        assert path.read_bytes() == before


def test_the_command_says_why_it_cannot_serve(server, capsys):
    refusals = {
        "Another server is using": ["--port", "0", "--data", str(server.data)],
        "Cannot listen": ["--port", str(server.port)],
        "from 0 to 65,535": ["--port", "70000"],
        "--public-url must be": ["--port", "0", "--public-url", "example"],
    }
    for reason, arguments in refusals.items():
        assert main(["serve", *arguments]) == 2
        assert reason in capsys.readouterr().err
