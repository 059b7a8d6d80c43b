"""Where everything lies on the picture, and in which colour, for one choice of rules and look."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from ..engine.position import Position
from ..rules import Board, Place, Rules, Words
from ..support.errors import LudoError, one_of, shown, whole_number
from .figures import box, disc, polygon
from .scene import Ink, Point, Shape
from .themes import THEMES, Palette, checked_theme

SEATS = range(4)
PLATE_BAND = 34  # the strip along a corner's outer edge that carries the name
HOME_CORNERS = ((0.0, 0.0), (1.5, 1.5), (-1.5, 1.5))
_HOME_RESTS = ((-0.72, 1.17), (0.0, 1.2), (0.72, 1.17), (0.0, 0.52))
_GEOMETRIC = ("ball", "triangle", "diamond", "square")


@dataclass(frozen=True)
class Look:
    theme: str = "classic"
    colours: tuple[int, ...] = (0, 1, 2, 3)  # by seat: an index into the game's four colours
    bottom_left: int = 0  # the seat whose yard is drawn there
    names: tuple[str, ...] = ()  # by player; none means no name plates


def seated_look(seats: Sequence[int], colours: Sequence[int], theme: str, own: int | None = None) -> Look:
    """For players in these seats and colours. Player `own`, if given, is at the bottom left; or else the usual colour is."""
    taken = dict(zip(seats, colours, strict=True))
    # Empty seats take the spare colours in their usual order round the board.
    spare = [colour % 4 for colour in range(taken[0], taken[0] + 4) if colour % 4 not in colours]
    by_seat = tuple(taken[seat] if seat in taken else spare.pop(0) for seat in SEATS)
    return Look(theme, by_seat, -taken[0] % 4 if own is None else seats[own])


def look_for(position: Position, theme: str = "classic") -> Look:
    """In the game's own colours, and with name plates if anyone has a name."""
    look = seated_look(
        position.seats, [position.rules.words.colours.index(colour) for colour in position.colours], theme
    )
    return replace(look, names=position.names) if position.names != tuple(map(str.title, position.colours)) else look


@dataclass(frozen=True)
class Geometry:
    """One board as seen from the bottom left seat. Grid points count squares from the middle."""

    cell: float
    bends: tuple[tuple[int, int], ...]  # of the track, from the start square to the next seat's
    corner: float  # from the middle to a corner's middle, each way
    half: float  # half the side of a corner
    rests: Point  # from a yard's middle to a rest
    middle: Point = (300, 300)
    piece: float = 1.0  # the size of tokens
    in_yard: float = 1.0  # and how much bigger they stand where there is room
    emblems: tuple[str, ...] = _GEOMETRIC  # by colour


GEOMETRIES = {
    "ludo": Geometry(
        cell=38,
        bends=((-1, 6), (-1, 2), (-2, 1), (-7, 1), (-7, -1), (-6, -1)),
        corner=171,
        half=112,
        rests=(60, 46),
        in_yard=1.28,
    ),
    "rundlauf": Geometry(
        cell=50,
        bends=((-1, 5), (-1, 1), (-5, 1), (-5, -1)),
        corner=185,
        half=96,
        rests=(60, 40),
        piece=1.2,
        emblems=("ball", "plate", "acorn", "battlement"),
    ),
    "pegs": Geometry(
        cell=37,
        middle=(300, 292),
        bends=((-2, 7), (-2, 2), (-7, 2), (-7, -2)),
        corner=191,
        half=86,
        rests=(56, 37),
        in_yard=1.1,
    ),
}


def geometry_of(board: Board) -> Geometry:
    if board.name in GEOMETRIES:
        return GEOMETRIES[board.name]
    return Geometry(min(38, 1200 / board.track, 150 / board.lane), (), 222, 72, (44, 26))


def _ring(board: Board, cell: float) -> list[Point]:
    turns = (2 * math.pi * (board.track - board.entrance + each) / board.track for each in range(board.quarter))
    return [(-200 / cell * math.sin(turn), 200 / cell * math.cos(turn)) for turn in turns]


def _walk(bends: tuple[tuple[int, int], ...]) -> list[Point]:
    """Every grid point from the first bend up to, but not including, the last."""
    (x, y), points = bends[0], list[Point]()
    for to_x, to_y in bends[1:]:
        while (x, y) != (to_x, to_y):
            points.append((x, y))
            x, y = x + (to_x > x) - (to_x < x), y + (to_y > y) - (to_y < y)
    return points


class Stage:
    """Get one from `stage_for`: equal rules and looks share it, so it can be the key of a cache."""

    def __init__(self, rules: Rules, words: Words, theme: str, colours: tuple[int, ...], bottom_left: int):
        if len(colours) != len(SEATS):
            raise LudoError(f"colours needs one for each of the four seats, like (0, 1, 2, 3), not {shown(colours)}.")
        colours = tuple(whole_number("A colour", colour, 0, 3) for colour in colours)
        self.rules, self.words, self.layout = rules, words, rules.layout
        self.geometry = geometry_of(rules.layout)
        self.cell = self.geometry.cell
        self.palette: Palette = getattr(THEMES[checked_theme(theme)], rules.layout.style)
        self.colours: tuple[str, ...] = tuple(self.palette.players[colour] for colour in colours)
        self.colour_names = tuple(words.colours[colour] for colour in colours)
        self.emblems = tuple(self.geometry.emblems[colour] for colour in colours)
        self._bottom_left = whole_number("bottom_left", bottom_left, 0, 3)
        quarter = _walk(self.geometry.bends) if self.geometry.bends else _ring(self.layout, self.cell)
        self.track = tuple(self.at(seat, *point) for seat in SEATS for point in quarter)
        self.lanes = tuple(f"lane{number}" for number in range(1, self.layout.lane + 1))
        self._tip = -min(x for x, _ in quarter) if self.geometry.bends else 200 / self.cell

    def turn(self, seat: int) -> int:
        """Degrees clockwise from the bottom left seat to this one."""
        return (seat - self._bottom_left) % 4 * 90

    def at(self, seat: int, x: float, y: float) -> Point:
        """A grid point of the bottom left seat, turned to another seat."""
        for _ in range(self.turn(seat) // 90):
            x, y = -y, x
        return self.geometry.middle[0] + x * self.cell, self.geometry.middle[1] + y * self.cell

    def corner(self, seat: int) -> Point:
        return self.at(seat, -self.geometry.corner / self.cell, self.geometry.corner / self.cell)

    def outwards(self, seat: int) -> int:
        """1 for a corner at the bottom, -1 for one at the top."""
        return 1 if self.turn(seat) in (0, 270) else -1

    def plate(self, seat: int) -> Point:
        x, y = self.corner(seat)
        return x, y + self.outwards(seat) * (self.geometry.half - PLATE_BAND / 2 - 2)

    def yard(self, seat: int) -> Point:
        """The middle of the four rests, where the die lies."""
        x, y = self.corner(seat)
        return x, y - self.outwards(seat) * (PLATE_BAND / 2 - 3)

    def corner_shape(self, seat: int, ink: Ink, grow: float = 0.0) -> Shape:
        side = 2 * (self.geometry.half + grow)
        return box(*self.corner(seat), side, side, ink, 14 + grow)

    def spot(self, seat: int, place: Place, token: int = 0) -> Point:
        if isinstance(place, int):
            return self.track[self.layout.square(seat, place)]
        if place == "yard":
            (x, y), (across, down) = self.yard(seat), self.geometry.rests
            return x + (across if token % 2 else -across), y + (down if token // 2 else -down)
        if place == "home":
            return self.at(seat, *_HOME_RESTS[token])
        if place == "centre":
            return self.geometry.middle
        return self.at(seat, 0, self._tip - 1 - self.lanes.index(place))

    def cover(self, seat: int, place: Place, ink: Ink) -> Shape:
        """A shape that just covers a place."""
        if place == "yard":
            return self.corner_shape(seat, ink)
        if place == "home":
            return polygon([self.at(seat, *point) for point in HOME_CORNERS], ink)
        if self.layout.has_home:
            return box(*self.spot(seat, place), self.cell - 2, self.cell - 2, ink, 4)
        return disc(*self.spot(seat, place), self.cell * 0.42, ink)


_stage = lru_cache(maxsize=512)(Stage)


def stage_for(rules: Rules, look: Look) -> Stage:
    # Equal rules can be spoken of in different words, so the words are part of the key.
    return _stage(rules, rules.words, look.theme, tuple(look.colours), look.bottom_left)


def spot(rules: Rules, look: Look, seat: int, place: Place, token: int = 0) -> Point:
    """The middle of one of a seat's places. In the yard and at home, `token` picks the rest.

    >>> spot(Rules("classic"), Look(), seat=0, place=0)
    (262, 528)
    """
    if not isinstance(place, str):
        place = whole_number("A track place", place, 0, rules.layout.track - 1)
    else:
        one_of("place", place, rules.layout.named_places)
    return stage_for(rules, look).spot(whole_number("seat", seat, 0, 3), place, whole_number("token", token, 0, 3))


def square_size(rules: Rules) -> float:
    """The distance between neighbouring squares."""
    return geometry_of(rules.layout).cell


def player_colour(rules: Rules, look: Look, seat: int) -> str:
    """The colour of a seat's tokens, as "#rrggbb"."""
    return stage_for(rules, look).colours[whole_number("seat", seat, 0, 3)]
