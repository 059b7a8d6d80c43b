"""The three boards, as numbers. Where the squares lie on a picture is the business of `drawing`."""

from dataclasses import KW_ONLY, dataclass

from ..support.errors import LudoError, shown, whole_number

#: "yard", a track number counted from the owner's start square, "lane1", "lane2", ..., "home" or "centre".
Place = int | str

#: The seats that one, two, three and four players take.
SEATS = {1: (0,), 2: (0, 2), 3: (0, 1, 2), 4: (0, 1, 2, 3)}


def place_from(text: str) -> Place:
    """A place that has been written as text, such as "12" or "lane3"."""
    return int(text) if text.isdecimal() else text


@dataclass(frozen=True)
class Board:
    """From `Rules.layout`. Marked squares repeat every quarter of the track, so every seat numbers them alike.

    >>> import ludo_widgets as lw
    >>> lw.Rules("classic").layout.stars, lw.Board(36, lane=3).entrance
    ((8, 21, 34, 47), 34)
    """

    track: int
    lane: int = 5
    entrance: int = -2  # counted back from the track's end, unless it is given
    has_home: bool = True
    stars: tuple[int, ...] = ()
    zones: tuple[int, ...] = ()
    _: KW_ONLY
    name: str = ""
    points: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        track = whole_number("track", self.track, 4)
        whole_number("lane", self.lane, 0)
        if whole_number("entrance", self.entrance, -track, track) < 0:
            object.__setattr__(self, "entrance", self.track + self.entrance)

    @property
    def starts(self) -> tuple[int, ...]:
        return tuple(range(0, self.track, self.track // 4))

    @property
    def named_places(self) -> tuple[str, ...]:
        lane = tuple(f"lane{number}" for number in range(1, self.lane + 1))
        return ("yard", *lane, *(["home"] if self.has_home else []), *(["centre"] if self.points else []))

    def square(self, seat: int, place: int) -> int:
        """A seat's track place as seat 0 would number it."""
        try:
            return (place + self.starts[seat]) % self.track
        except (TypeError, IndexError):
            raise LudoError(f"Give a seat from 0 to 3 and a number, not {shown(seat)} and {shown(place)}.") from None


BOARDS = {
    "ludo": Board(52, stars=(8, 21, 34, 47), zones=(4, 17, 30, 43), name="ludo"),
    "rundlauf": Board(40, lane=4, entrance=39, has_home=False, name="rundlauf"),
    "pegs": Board(56, lane=4, has_home=False, name="pegs", points=(5, 19, 33, 47)),
}
