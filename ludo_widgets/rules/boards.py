"""The three boards, as numbers. Where the squares lie on a picture is the business of `drawing`."""

from dataclasses import dataclass

#: "yard", a track number counted from the owner's start square, "lane1", "lane2", ..., "home" or "centre".
Place = int | str

#: The seats that one, two, three and four players take.
SEATS = {1: (0,), 2: (0, 2), 3: (0, 1, 2), 4: (0, 1, 2, 3)}


def place_from(text: str) -> Place:
    """A place that has been written as text, such as "12" or "lane3"."""
    return int(text) if text.isdecimal() else text


@dataclass(frozen=True)
class Board:
    """Marked squares repeat every quarter of the track, so they have the same numbers from every seat."""

    name: str
    track: int
    entrance: int
    lane: int
    has_home: bool
    stars: tuple[int, ...] = ()
    zones: tuple[int, ...] = ()
    points: tuple[int, ...] = ()

    @property
    def starts(self) -> tuple[int, ...]:
        return tuple(range(0, self.track, self.track // 4))

    @property
    def named_places(self) -> tuple[str, ...]:
        lane = tuple(f"lane{number}" for number in range(1, self.lane + 1))
        return ("yard", *lane, *(["home"] if self.has_home else []), *(["centre"] if self.points else []))

    def square(self, seat: int, place: int) -> int:
        """A seat's track place as seat 0 would number it."""
        return (place + self.starts[seat]) % self.track


BOARDS = {
    "ludo": Board("ludo", 52, entrance=50, lane=5, has_home=True, stars=(8, 21, 34, 47), zones=(4, 17, 30, 43)),
    "rundlauf": Board("rundlauf", 40, entrance=39, lane=4, has_home=False),
    "pegs": Board("pegs", 56, entrance=54, lane=4, has_home=False, points=(5, 19, 33, 47)),
}
