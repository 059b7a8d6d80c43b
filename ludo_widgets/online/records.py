"""Points, milestones and levels."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..engine import Game
from ..table.narration import places
from .plan import Plan

WIN, SECOND, TAKING_PART = 10, 4, 1


@dataclass(frozen=True)
class Record:
    """A person's results on one server, from `RoomWidget.record`.

    `points`, `games`, `wins` and the number of different `opponents` count only games against other people. The
    rest are `practice_games`, of which `practice_wins` were won.

    >>> record = Record(points=11, games=2, wins=1, opponents=1)
    >>> record.level, record.milestones
    (3, ['First game against a person', 'First win'])
    """

    points: int = 0
    games: int = 0
    wins: int = 0
    opponents: int = 0
    practice_games: int = 0
    practice_wins: int = 0

    @property
    def progress(self) -> list[tuple[str, int, int]]:
        """Each milestone, with how far it has come and how far it must."""
        return [
            ("First game against a person", self.games, 1),
            ("First win", self.wins, 1),
            ("Three different opponents", self.opponents, 3),
            ("5 wins", self.wins, 5),
            ("25 wins", self.wins, 25),
        ]

    @property
    def milestones(self) -> list[str]:
        """The titles of those that have been reached."""
        return [title for title, done, needed in self.progress if done >= needed]

    @property
    def level(self) -> int:
        """1 at first, and one more for each milestone."""
        return len(self.milestones) + 1


@dataclass(frozen=True)
class You:
    person: int
    name: str
    record: Record


@dataclass(frozen=True)
class Placing:
    person: int
    place: int | None
    points: int
    opponents: frozenset[int]  # none in practice


def results(plan: Plan, game: Game) -> Iterator[Placing]:
    """For everyone whose place is settled. A place that a computer earned after taking over is not theirs.

    Partners share a place, and are not each other's opponents.
    """
    own = {player: chair for player, chair in enumerate(plan.chairs) if chair.person and not chair.guest}
    placed = places(game.position)
    for player, chair in own.items():
        if player in placed or game.phase == "over":
            place = placed.get(player) if chair.holder else None
            points = WIN if place == 1 else SECOND if place == 2 and game.players > 2 else TAKING_PART
            opponents = frozenset(c.person for other, c in own.items() if other not in game.rules.team_of(player))
            yield Placing(chair.person, place, points if opponents else 0, opponents)
