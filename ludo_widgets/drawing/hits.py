"""What can be clicked, and what wins where two things lie on one square."""

from ..engine.position import Position
from ..rules import Place
from .scene import Hit
from .stage import Stage

_FINGER = 0.72  # in squares. Areas overlap, and the nearest takes the click
_OWN_SQUARE = 0.5 / _FINGER


def finger_hit(stage: Stage, key: str, x: float, y: float) -> Hit:
    return Hit(key, x, y, stage.cell * _FINGER)


def place_hits(stage: Stage, position: Position) -> list[Hit]:
    seat = position.seats[position.to_move]

    def hit(place: Place) -> Hit:
        if place == "yard":
            return Hit("place:yard", *stage.yard(seat), stage.geometry.half)
        if place == "home":
            return Hit("place:home", *stage.at(seat, 0, 1), stage.cell * 1.2)
        return finger_hit(stage, f"place:{place}", *stage.spot(seat, place))

    named = (place for place in stage.layout.named_places if place != "centre" or stage.rules.centre)
    return [*map(hit, range(stage.layout.track)), *map(hit, named)]


def ranked(winners: list[Hit], losers: list[Hit]) -> list[Hit]:
    """All the hits, arranged so that no loser takes a click on a winner's square.

    A scene gives a click to the nearest hit, and a tie to the first. So a loser on a winner's square is put
    exactly behind that winner: it is still there for the keyboard, but never for the pointer.
    """

    def behind(loser: Hit) -> Hit:
        for winner in winners:
            if max(abs(loser.x - winner.x), abs(loser.y - winner.y)) <= winner.radius * _OWN_SQUARE:
                return Hit(loser.key, winner.x, winner.y, min(winner.radius, loser.radius))
        return loser

    return [*winners, *map(behind, losers)]
