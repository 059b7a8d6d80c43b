"""What can be clicked, and what wins where two things lie on one square."""

from ..engine.position import Position
from ..rules import Place
from .geometry import SMALLEST_PAWN
from .scene import Hit, Point
from .stage import Stage

_FINGER = 0.72  # in squares. Areas overlap, and the nearest takes the click


def finger_hit(stage: Stage, key: str, x: float, y: float) -> Hit:
    """On the middle of an oblong square it reaches both ends, and on the smallest it still suits a finger."""
    square = stage.squares.get((x, y))
    length = max(square.sides) * 0.55 if square else 0
    return Hit(key, x, y, max(max(stage.geometry.size, SMALLEST_PAWN) * _FINGER, length))


def place_hits(stage: Stage, position: Position) -> list[Hit]:
    seat = position.seats[position.to_move]

    def hit(place: Place) -> Hit:
        if place == "yard":
            return Hit("place:yard", *stage.yard(seat), stage.geometry.yard.half)
        if place == "home":
            depth = max(y for _, y in stage.geometry.home)
            return Hit("place:home", *stage.point(seat, (0, depth / 1.5)), depth * 0.8)
        return finger_hit(stage, f"place:{place}", *stage.spot(seat, place))

    named = (place for place in stage.layout.named_places if place != "centre" or stage.rules.centre)
    return [*map(hit, range(stage.layout.track)), *map(hit, named)]


def ranked(stage: Stage, winners: list[Hit], losers: list[Hit]) -> list[Hit]:
    """All the hits, arranged so that no loser takes a click on a winner's square.

    A scene gives a click to the nearest hit, and a tie to the first. So a loser on a winner's square is put
    exactly behind that winner: it is still there for the keyboard, but never for the pointer.
    """

    def behind(loser: Hit) -> Hit:
        for winner in winners:
            width, height = _own_square(stage, winner)
            if abs(loser.x - winner.x) <= width / 2 and abs(loser.y - winner.y) <= height / 2:
                return Hit(loser.key, winner.x, winner.y, min(winner.radius, loser.radius))
        return loser

    return [*winners, *map(behind, losers)]


def _own_square(stage: Stage, hit: Hit) -> Point:
    square = stage.squares.get((hit.x, hit.y))
    if square and not square.outline:
        return square.sides
    side = hit.radius / _FINGER if hit.key in ("place:yard", "place:home") else stage.cell
    return side, side
