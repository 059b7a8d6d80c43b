"""Points, milestones and practice."""

import pytest

import ludo_widgets as lw
from ludo_widgets.online.plan import Chair, Plan
from ludo_widgets.online.records import Record, results
from tests.online.process import SPRINT
from tests.online.serving import finish

A, B, C = (Chair(number, person=number + 1) for number in range(3))
COMPUTER = Chair(3, computer="easy")


def won_in_order(players, **changes):
    game = lw.Game(lw.Rules(tokens=1, **changes), tokens=[["lane5"]] * players)
    while game.phase != "over":
        game.roll(1)
        game.move(game.legal_moves()[0])
    return game


@pytest.mark.parametrize(
    ("chairs", "changes", "points"),
    [
        ((A, B), {}, [10, 1]),
        ((A, B, C), {}, [10, 4, 1]),
        ((A, B, C), {"play_for_places": False}, [10, 1, 1]),
        ((COMPUTER, A, B), {}, [4, 1]),
        ((A, COMPUTER), {}, [0]),
        ((A, Chair(1, person=1, guest=True)), {}, [0]),
        ((Chair(0, person=1, computer="medium"), B, C), {}, [1, 4, 1]),
    ],
)
def test_points(chairs, changes, points):
    game = won_in_order(len(chairs), **changes)
    assert [result.points for result in results(Plan("BCDF", 1, game.rules, chairs), game)] == points


@pytest.mark.parametrize(
    ("record", "level"),
    [
        (Record(practice_games=90, practice_wins=90), 1),
        (Record(games=1, opponents=2), 2),
        (Record(games=4, wins=4, opponents=2), 3),
        (Record(games=4, wins=4, opponents=3), 4),
        (Record(games=30, wins=5, opponents=3), 5),
        (Record(games=30, wins=24, opponents=3), 5),
        (Record(games=30, wins=25, opponents=3), 6),
    ],
)
def test_level_is_milestones_plus_one(record, level):
    assert record.level == level


def test_games_are_scored_once_and_records_add_up(server):
    clients = server.room(["me", "free", "free", "free"], rules=SPRINT)
    points, wins = [0] * 4, [0] * 4
    for _ in range(2):
        ranking = finish(clients).ranking
        wins[ranking[0]] += 1
        for player, earned in zip(ranking, (10, 4, 1, 1), strict=True):
            points[player] += earned
        for client in clients:
            client.ask("rematch", game=client.plan.game)
    server.stop()
    server.start()
    records = [Record(**server.client(key=client.key).you["record"]) for client in clients]
    assert records == [Record(points[player], 2, wins[player], 3) for player in range(4)]
    assert [Record(**client.you["record"]) for client in clients] == records


def test_practice_is_recorded_without_points(server):
    clients = server.room(["me", "easy"], rules=SPRINT)
    won = finish(clients).ranking[0] == 0
    assert Record(**clients[0].you["record"]) == Record(practice_games=1, practice_wins=won)
