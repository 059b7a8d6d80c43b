"""Two dice, teams and boards of one's own in a room, and what a room refuses."""

import pytest

import ludo_widgets as lw
from ludo_widgets.online import limits
from ludo_widgets.rules.stored import dump_rules
from tests.online.process import SPRINT
from tests.online.serving import Refused, finish, step

TEAMS = SPRINT | {"teams": True}


def test_two_dice_of_ones_own_on_a_board_of_ones_own_outlive_the_server(server):
    dice = [(1, 6), (9, 10)]
    rules = lw.Rules("jamaican", board=lw.Board(36, jumps={2: 7}), player_dice=dice, start_out=1, side_by_side=True)
    clients = server.room(["me", "free"], rules=dump_rules(rules))
    for _ in range(12):
        game = step(clients)
    assert all(len(s.roll) == 2 and {*s.roll} <= {*dice[s.player]} for s in game.history if s.roll)
    assert (game.rules, game.colours, clients[0].download().position) == (rules, ["red", "green"], game.position)
    server.stop()
    server.start()
    assert server.client(key=clients[1].key).ask("join", code=clients[0].plan.code).game.position == game.position


def test_a_win_counts_for_both_even_if_the_first_to_finish_has_left(server):
    dice = [(19, 20), (0, 1), (7, 8), (0, 1)]
    rules = TEAMS | {"player_dice": dice, "start_out": 1}
    first, *others = server.room(["me", "free", "free", "free"], rules=rules, move_seconds=None)
    while not step([first, *others]).position.finished:
        server.wind(0.25)
    page = server.client(key=first.key, page=True).ask("join", code=first.plan.code)
    assert "Your partner plays on" in page.parts["now"]
    for client in (first, page):
        client.close()
    others[0].until(lambda: others[0].room["away"])
    server.wind(limits.TAKEOVER_SECONDS + 1)
    finish(others)
    records = [server.client(key=each.key).you["record"] for each in (first, *others)]
    assert [(each["points"], each["wins"], each["opponents"]) for each in records] == [(10, 1, 2), (1, 0, 2)] * 2
    assert others[0].plan.narrator.result(others[0].game.position) == "Host and Guest 2 won!"


def test_the_seats_follow_the_rules(server):
    host = server.client("Host", page=True).ask("open", seats=["me", "free"])
    plan = server.client().ask("join", code=host.heard[-2]["code"], watch=True)
    host.use("rule:side_by_side", True)
    assert [chair.colour for chair in plan.sync().plan.chairs] == [0, 1]
    host.use("rule:teams", True)
    assert [chair.colour for chair in plan.sync().plan.chairs] == [0, 1, 2, 3]
    assert "3, without teams" in host.parts["tab"]
    with pytest.raises(Refused, match="Teams need four players"):
        host.ask("set", players=3)
    host.use("players", "3")
    assert (len(plan.sync().plan.chairs), plan.plan.rules.teams) == (3, False)
    with pytest.raises(Refused, match="Teams need four players"):
        server.client().ask("open", seats=["me", "free"], rules=TEAMS)


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        ({"python_rules": ["Ours"]}, "would have to run your code"),
        ({"board": {"track": 4_000}}, "from 12 to 96"),
        ({"board": {"track": 36, "jumps": [[2, 7]]}}, "jumps must be a dict"),
        ({"player_dice": [[1, 6]]}, "2 to 4 players"),
        ({"player_dice": [[6] * 101] * 2}, "2 to 100 numbers"),
    ],
)
def test_rules_from_a_client_are_checked(server, rules, reason):
    (host,) = server.room(["me", "me"], start=False)
    with pytest.raises(Refused, match=reason):
        host.ask("set", rules=rules)


def test_a_notebook_hosts_as_many_as_the_rules_need_and_no_code(server):
    rules = lw.Rules("jamaican", player_dice=[(1, 6)] * 3)
    with pytest.raises(lw.LudoError, match="would have to run your code"):
        lw.host(server.url, rules.with_rule("Ours", allow=lambda position, move: True))
    table = lw.host(server.url, rules, name="Left")
    other = lw.join(table.link, name="Right")
    assert (other.names, other.game.rules) == (["Left", "Right", "free"], rules)
    table.close()
    other.close()


def test_a_first_client_is_told_when_it_cannot_follow_a_room(server):
    (host,) = server.room(["me", "me"], start=False)
    old = server.client(query="").ask("join", code=host.plan.code)
    host.ask("set", rules={"base": "aq"})
    assert old.sync().plan.rules.base == "aq"
    host.ask("set", rules={"base": "parchis"})
    assert ("Upgrade it" in old.next("closed")["reason"], old.plan.rules.base) == (True, "aq")
    host.ask("set", players=3)
    with pytest.raises(Refused, match=f"Upgrade it, or open .*/{host.plan.code} in a browser"):
        server.client(query="").ask("join", code=host.plan.code)
    assert host.sync().plan.chairs[2].free


def test_a_game_that_never_ends_is_stopped(server, monkeypatch):
    monkeypatch.setattr(limits, "STEPS", 60)
    endless = {"two_dice": "split", "teams": True, "player_dice": [(2, 4)] * 4}
    page = server.client(page=True).ask("open", seats=["easy"] * 4, rules=endless).ask("start")
    server.wind(600)
    assert (page.sync().at["step"], "may never end" in page.parts["now"]) == (60, True)
    assert len(server.clock.timers) == 1  # the sweep of idle rooms
