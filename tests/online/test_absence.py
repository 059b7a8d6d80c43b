"""Move time, dropped connections, takeovers and idle rooms."""

import pytest

from ludo_widgets.online import limits
from tests.online.process import SPRINT
from tests.online.serving import Refused, finish, step

NO_MOVES = {"die": [1] * 99 + [2], "entry_rolls": [2], "tokens": 1}  # a long game, a roll a turn


def drop(client, witness):
    client.close()
    witness.until(lambda: client.you["person"] in witness.room["away"])


def test_when_time_runs_out_turns_are_played_until_the_player_is_back(server):
    host, guest = server.room(["me", "free"], rules=NO_MOVES, move_seconds=10)
    assert host.room["seconds_left"] == 10
    server.wind(9.9)
    assert guest.sync().steps == []
    server.wind(0.2)
    assert (len(guest.sync().steps), guest.room["away"]) == (1, [host.you["person"]])
    while step([guest]).to_move != 0:
        pass
    turns = guest.game.turns
    server.wind(4)
    assert guest.sync().game.turns == turns + 1
    host.ask("back")
    while step([guest, host]).to_move != 0:
        pass
    waiting = len(guest.steps)
    server.wind(9)
    assert (len(guest.sync().steps), guest.room["away"]) == (waiting, [])


def test_a_reload_costs_no_turn_but_a_drop_does(server):
    host, guest = server.room(["me", "free"], rules=NO_MOVES, move_seconds=None)
    drop(host, guest)
    server.wind(limits.GRACE_SECONDS - 1)
    host = server.client(key=host.key).ask("join", code=guest.plan.code)
    server.wind(500)
    assert (guest.sync().steps, guest.room["away"]) == ([], [])
    drop(host, guest)
    server.wind(limits.GRACE_SECONDS)
    assert len(guest.sync().steps) == 1


def test_a_second_device_holds_the_seat_when_the_first_goes(server):
    host, guest = server.room(["me", "free"], move_seconds=None)
    phone = server.client(key=host.key).ask("join", code=host.plan.code)
    host.close()
    server.wind(500)
    assert phone.you["name"] == "Host"
    assert guest.sync().room["away"] == []
    assert len(phone.play().steps) == 1


def test_after_two_minutes_a_computer_takes_over(server):
    host, guest = server.room(["me", "free"], rules=NO_MOVES, move_seconds=None)
    drop(host, guest)
    server.wind(119)
    assert guest.sync().plan.chairs[0].computer == ""
    server.wind(1)
    assert guest.sync().plan.chairs[0].computer == "medium"
    assert guest.plan.chat == (("", "A computer has taken over from Host."),)
    host = server.client(key=host.key).ask("join", code=guest.plan.code)
    while step([guest]).to_move != 0:
        pass
    with pytest.raises(Refused, match="turn"):
        host.sync().play()


def test_an_empty_room_stands_still(server):
    (host,) = server.room(["me", "easy"])
    host.close()
    server.client().sync()
    server.wind(3600)
    host = server.client(key=host.key).ask("join", code=host.plan.code)
    assert (host.steps, host.plan.chairs[0].computer, host.room["seconds_left"]) == ([], "", 30)


def test_idle_rooms_expire_and_games_last_longer(server):
    (waiting,) = server.room(["me", "me"], start=False)
    (playing,) = server.room(["me", "me"], move_seconds=None)
    server.wind(limits.IDLE_SECONDS + 60)
    assert "idle" in waiting.next("closed")["reason"]
    with pytest.raises(Refused, match="There is no room"):
        server.client().ask("join", code=waiting.plan.code)
    playing.play()
    server.wind(limits.IDLE_GAME_SECONDS - 60)
    playing.sync()
    server.wind(120)
    assert "idle" in playing.next("closed")["reason"]


def test_a_room_whose_host_has_gone_can_still_start(server):
    host, guest = server.room(["me", "free"], start=False)
    drop(host, guest)
    server.wind(limits.TAKEOVER_SECONDS - 1)
    with pytest.raises(Refused, match="host"):
        guest.ask("start")
    server.wind(2)
    assert "is host now" in guest.sync().plan.chat[-1][1]
    assert guest.ask("seat", player=0, to="easy").ask("start").plan.game


@pytest.mark.parametrize("seats", [["me", "easy"], ["me", "me"], ["me", "free"]])
def test_a_game_waits_for_its_players_while_others_watch(server, seats):
    players = server.room(seats, move_seconds=None)
    watcher = server.client().ask("join", code=players[0].plan.code)
    for client in players:
        drop(client, watcher)
    server.wind(1000)
    back = server.client(key=players[0].key).ask("join", code=watcher.plan.code)
    server.wind(limits.TAKEOVER_SECONDS - 1)
    assert (back.sync().steps, back.plan.chairs) == ([], players[0].plan.chairs)


def test_whoever_chats_is_there_and_whoever_is_not_is_warned(server):
    host, guest = server.room(["me", "free"], rules=NO_MOVES, move_seconds=10)
    page = server.client(key=host.key, page=True).ask("join", code=host.plan.code)
    guest.ask("auto", roll=True, order=[0, 1, 2, 3], picked=[])
    for _ in range(4):
        server.wind(60)
        assert "After 2 minutes away, a computer takes your seat" in page.sync().parts["now"]
        host.ask("chat", text="As I was saying")
    assert host.plan.chairs[0].computer == ""


@pytest.mark.parametrize("asks", [False, True])
def test_someone_who_was_replaced_is_told_so_and_plays_again_only_by_asking(server, asks):
    host, guest = server.room(["me", "free"], rules=SPRINT, move_seconds=None)
    drop(host, guest)
    server.wind(limits.TAKEOVER_SECONDS)
    page = server.client(key=host.key, page=True).ask("join", code=guest.plan.code)
    assert "a computer has your seat" in page.parts["now"]
    finish([guest])
    if asks:
        page.ask("rematch", game=guest.plan.game)
    guest.ask("rematch", game=guest.plan.game)
    server.client(key=host.key).ask("join", code=guest.plan.code)
    assert (guest.sync().plan.names[0], bool(guest.plan.game)) == (("Host", True) if asks else ("free", False))
    assert guest.plan.host == (host if asks else guest).you["person"]
