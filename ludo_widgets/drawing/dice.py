"""The die, and the bank of dice that wait to be played."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from ..engine.position import Position, Throw
from .colour import BLACK, GOLD, SOOT, WHITE, darker, faint, lighter, writing_on
from .figures import box, box_shadow, disc, pen
from .scene import Group, Hit, Ink, Layer, Shape, Text
from .stage import Stage

SIDE = 50
_CORNERS = ((-1, -1), (1, 1), (1, -1), (-1, 1))
_PIPS = {
    1: ((0, 0),),
    2: _CORNERS[2:],
    3: (*_CORNERS[2:], (0, 0)),
    4: _CORNERS,
    5: (*_CORNERS, (0, 0)),
    6: (*_CORNERS, (-1, 0), (1, 0)),
}


@lru_cache(maxsize=256)
def face(colour: str, number: int | None, word: str = "") -> Layer:
    """A die of side SIDE round the origin. Before it is rolled it shows `word`."""
    ink = writing_on(colour)
    shapes = [
        *box_shadow(0, 1, SIDE, SIDE, 11),
        box(0, 1, SIDE + 3, SIDE + 5, Ink(faint(WHITE, 0.9)), 12.5),
        box(0, 1, SIDE, SIDE + 2, Ink(darker(colour, 0.35), darker(colour, 0.55), 1), 11),
        box(0, -1, SIDE - 1, SIDE - 3, Ink(colour), 10.5),
        box(0, -1, SIDE - 5, SIDE - 7, Ink(faint(WHITE, 0.07), faint(lighter(colour, 0.6), 0.5), 1.2), 8.5),
    ]
    if number is None:
        shapes.append(Text(0, -0.5, word or "?", min(15, 56 / len(word)) if word else 28, ink, bold=True))
    elif number in _PIPS:
        pip = Ink(ink, faint(BLACK, 0.25), 0.8)
        shapes += [disc(12 * x, 12.4 * y - 1, 6.5 if number == 1 else 4.6, pip) for x, y in _PIPS[number]]
    else:
        shapes.append(Text(0, 0, str(number), 29, ink, bold=True))
    return tuple(shapes)


@dataclass(frozen=True)
class Die:
    """The die as it lies on the table, in the colour of `player`."""

    player: int
    number: Throw | None = None  # None before any roll; a pair is two dice
    inviting: bool = False  # it waits for a click

    @property
    def is_pair(self) -> bool:
        return isinstance(self.number, tuple)

    @property
    def numbers(self) -> tuple[int, ...]:
        return () if self.number is None else self.number if isinstance(self.number, tuple) else (self.number,)


@dataclass(frozen=True, eq=False)
class Dice:
    """Dice that lie alike share one, so it can be the key of a cache."""

    shapes: Layer
    hits: tuple[Hit, ...] = ()


def dice(stage: Stage, at: Position, die: Die | None) -> Dice:
    """The die lies in its player's yard. Banked numbers stand in a tray, in one column with it."""
    bank = at.dice if at.rules.bank_sixes or die is None or len(at.dice) > 1 else ()
    if die and not die.inviting and (die.player in at.ranking or (bank and at.phase == "move")):
        die = None  # a medal has its place, or its number is in the bank already
    return _dice(stage, at.seats, at.to_move, bank, die)


@lru_cache(maxsize=8192)
def _dice(stage: Stage, seats: tuple[int, ...], to_move: int, bank: tuple[int, ...], die: Die | None) -> Dice:
    shares_yard = die is not None and die.player == to_move
    count = len(bank) + shares_yard
    scale = min(1.0, (2 * stage.geometry.half - 48) / (max(count, 1) * (SIDE + 8)), 0.86 if count > 1 else 1.0)
    step = (SIDE + 8) * scale
    seat = seats[to_move]
    x, y = stage.yard(seat)
    top = y - (count - 1) * step / 2
    shapes: list[Shape] = []
    if bank and (stage.rules.bank_sixes or len(bank) > 1):
        tray = Ink(faint(SOOT, 0.85), GOLD, 1.6)
        shapes.append(box(x, top + (len(bank) - 1) * step / 2 + 1, step + 3, len(bank) * step + 4, tray, 12))
    for i, number in enumerate(bank):
        shapes.append(Group(face(stage.colours[seat], number), x, top + i * step, scale * 0.94, key=f"bank:{i}"))
    if die is None:
        return Dice(tuple(shapes))
    seat = seats[die.player]
    x, y, scale = (x, top + len(bank) * (step + 2), scale) if shares_yard else (*stage.yard(seat), 1.0)
    shapes.append(Group(tuple(_lying(stage, seat, die)), x, y, scale, -8 if die.inviting else 0, "die"))
    return Dice(tuple(shapes), (Hit("die", x, y, 56),) if die.inviting else ())


def _lying(stage: Stage, seat: int, die: Die) -> Iterator[Shape]:
    if die.inviting:
        for grow, opacity in ((26, 0.16), (20, 0.24), (14, 0.4)):
            yield box(0, 1, SIDE + grow, SIDE + grow, Ink(faint(GOLD, opacity)), 11 + grow / 2)
        yield box(0, 1, SIDE + 9, SIDE + 11, pen(darker(GOLD, 0.5), 4.4), 15.5)
        yield box(0, 1, SIDE + 9, SIDE + 11, pen(GOLD, 2.8), 15.5)
    word = stage.words.roll.upper() if die.inviting else ""
    numbers = die.numbers or (None,) * (1 if stage.rules.two_dice == "no" else 2)
    if len(numbers) == 1:
        yield from face(stage.colours[seat], numbers[0], word)
    else:
        yield from (
            Group(face(stage.colours[seat], n, word), 0, y, 0.86) for n, y in zip(numbers, (-25, 25), strict=True)
        )
