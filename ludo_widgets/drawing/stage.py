"""Where everything lies on the picture, and in which colour, for one choice of rules and look."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain

from ..engine.position import Position
from ..rules import Place, Rules, Words
from ..support.errors import LudoError, one_of, shown, whole_number
from .figures import box, disc, polygon, turned
from .geometry import PLATE_BAND, USUAL_SIZE, Square, geometry_of
from .scene import Ink, Point, Shape
from .themes import THEMES, Palette, checked_theme

SEATS = range(4)
_GEOMETRIC, _CARVED = ("ball", "triangle", "diamond", "square"), ("ball", "plate", "acorn", "battlement")  # by colour
_FULL_SIZE = {"ludo": USUAL_SIZE, "rundlauf": 50 / 1.2, "pegs": 37}  # the square on which a token has scale 1


@dataclass(frozen=True)
class Look:
    theme: str = "classic"
    colours: tuple[int, ...] = (0, 1, 2, 3)  # by seat: an index into the game's four colours
    bottom_left: int = 0  # the seat whose yard is drawn there
    names: tuple[str, ...] = ()  # by player; none means no name plates


def seated_look(seats: Sequence[int], colours: Sequence[int], theme: str, own: int | None = None) -> Look:
    """For players in these seats and colours. At the bottom left is player `own`, or else the usual colour."""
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


class Stage:
    """Get one from `stage_for`: equal rules and looks share it, so it can be the key of a cache."""

    def __init__(self, rules: Rules, words: Words, theme: str, colours: tuple[int, ...], bottom_left: int):
        if len(colours) != len(SEATS):
            raise LudoError(f"colours needs one for each of the four seats, like (0, 1, 2, 3), not {shown(colours)}.")
        colours = tuple(whole_number("A colour", colour, 0, 3) for colour in colours)
        self.rules, self.words, self.layout = rules, words, rules.layout
        layout, geometry = rules.layout, geometry_of(rules.layout)
        self.geometry = geometry
        self.cell = min(geometry.cell, geometry.lane[0].height)  # the side of a square that fits in every place
        self.piece = geometry.size / _FULL_SIZE[layout.style]  # the scale of tokens on the track
        self.palette: Palette = getattr(THEMES[theme], layout.style)
        self.colours: tuple[str, ...] = tuple(self.palette.players[colour] for colour in colours)
        self.colour_names = tuple(words.colours[colour] for colour in colours)
        self.emblems = tuple((_CARVED if layout.style == "rundlauf" else _GEOMETRIC)[colour] for colour in colours)
        self._bottom_left = whole_number("bottom_left", bottom_left, 0, 3)
        self.lanes = tuple(f"lane{number}" for number in range(1, layout.lane + 1))
        loop = [square for seat in SEATS for square in self._turned(seat, geometry.quarter)]
        self.track = tuple(square.at for square in loop[-layout.entrance :] + loop[: -layout.entrance])
        self._lanes = [self._turned(seat, geometry.lane) for seat in SEATS]
        centre = Square(*geometry.middle, self.cell, self.cell, geometry.size)
        #: Every place but the rests, by its middle.
        self.squares = {square.at: square for square in chain(loop, *self._lanes, [centre])}

    def _turned(self, seat: int, squares: tuple[Square, ...]) -> list[Square]:
        return [square.turned_to(self.geometry.middle, self.turn(seat)) for square in squares]

    def turn(self, seat: int) -> int:
        """Degrees clockwise from the bottom left seat to this one."""
        return (seat - self._bottom_left) % 4 * 90

    def point(self, seat: int, offset: Point) -> Point:
        """So far from the middle for the bottom left seat, turned to another seat."""
        x, y = turned(offset, self.turn(seat))
        return self.geometry.middle[0] + x, self.geometry.middle[1] + y

    def at(self, seat: int, x: float, y: float) -> Point:
        """The same, counted in cells."""
        return self.point(seat, (x * self.cell, y * self.cell))

    def all_round(self, quarter: Sequence[Point]) -> list[Point]:
        return [self.point(seat, offset) for seat in SEATS for offset in quarter]

    def corner(self, seat: int) -> Point:
        return self.point(seat, (-self.geometry.yard.middle, self.geometry.yard.middle))

    def outwards(self, seat: int) -> int:
        """1 for a corner at the bottom, -1 for one at the top."""
        return 1 if self.turn(seat) in (0, 270) else -1

    def plate(self, seat: int) -> Point:
        x, y = self.corner(seat)
        return x, y + self.outwards(seat) * (self.geometry.yard.half - PLATE_BAND / 2 - 2)

    def yard(self, seat: int) -> Point:
        """The middle of the four rests, where the die lies."""
        x, y = self.corner(seat)
        return x, y - self.outwards(seat) * self.geometry.yard.shift

    def corner_shape(self, seat: int, ink: Ink, grow: float = 0.0) -> Shape:
        side = 2 * (self.geometry.yard.half + grow)
        return box(*self.corner(seat), side, side, ink, 14 + grow)

    def spot(self, seat: int, place: Place, token: int = 0) -> Point:
        if isinstance(place, int):
            return self.track[self.layout.square(seat, place)]
        if place == "yard":
            (x, y), (across, down) = self.yard(seat), self.geometry.yard.rests
            return x + (across if token % 2 else -across), y + (down if token // 2 else -down)
        if place == "home":
            return self.point(seat, self.geometry.home_rests[token])
        if place == "centre":
            return self.geometry.middle
        return self._lanes[seat][self.lanes.index(place)].at

    def square(self, seat: int, place: Place) -> Square:
        """Of any place but the yard and home."""
        return self.squares[self.spot(seat, place)]

    def size_at(self, point: Point) -> float:
        """Of what stands there: a long lane's squares are smaller than the track's."""
        return self.squares[point].size if point in self.squares else self.geometry.size

    def patch(self, square: Square, ink: Ink, grow: float, radius: float) -> Shape:
        """The shape of a square, so much wider; on a board of holes, that of the room round one."""
        if square.outline and self.layout.has_home:
            return square.shape(ink, radius)
        width, height = square.sides if self.layout.has_home else (square.room, square.room)
        return box(*square.at, width + grow, height + grow, ink, radius)

    def cover(self, seat: int, place: Place, ink: Ink) -> Shape:
        """A shape that just covers a place."""
        if place == "yard":
            return self.corner_shape(seat, ink)
        if place == "home":
            return polygon([self.point(seat, offset) for offset in self.geometry.home], ink)
        square = self.square(seat, place)
        return square.shape(ink) if self.layout.has_home else disc(*square.at, square.size * 0.42, ink)


_stage = lru_cache(maxsize=512)(Stage)


def stage_for(rules: Rules, look: Look) -> Stage:
    # Equal rules can be spoken of in different words, so the words are part of the key.
    return _stage(rules, rules.words, checked_theme(look.theme), tuple(look.colours), look.bottom_left)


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
    """The side of a square that fits in each of the track's. On a plain cross, neighbours are that far apart."""
    return geometry_of(rules.layout).cell


def player_colour(rules: Rules, look: Look, seat: int) -> str:
    """The colour of a seat's tokens, as "#rrggbb"."""
    return stage_for(rules, look).colours[whole_number("seat", seat, 0, 3)]
