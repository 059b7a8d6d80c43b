"""The dice, and the numbers in hand that wait to be played."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from ..engine.position import Position, Throw
from ..rules import Rules
from .colour import BLACK, GOLD, SOOT, WHITE, darker, faint, lighter, writing_on
from .figures import box, box_shadow, disc, pen
from .geometry import PLATE_BAND
from .scene import Group, Hit, Ink, Layer, Shape, Text
from .stage import Stage

SIDE = 50
_STEP, _TOTAL = SIDE + 8, 16  # from one die to the next, and the room for a total between two
_USED = "#85828e"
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
    """The die, or two, as thrown, in the colour of `player`."""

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


class _Throw(NamedTuple):
    """What lies where the dice were thrown."""

    player: int
    faces: tuple[int | None, ...]
    inviting: bool = False
    used: tuple[int, ...] = ()  # indices into `faces`
    total: int | None = None


def dice(stage: Stage, at: Position, die: Die | None) -> Dice:
    """The dice lie in their player's yard. Other numbers in hand stand in a tray, in one column with them."""
    hand, rules = list(at.dice), at.rules
    throw = None
    if die and (die.inviting or die.player not in (*at.ranking, *at.finished)):  # or else a medal has its place
        throw = _Throw(die.player, die.numbers or (None,) * (1 if rules.two_dice == "no" else 2), die.inviting)
        if die.is_pair and rules.two_dice == "sum":
            throw = throw._replace(total=sum(die.numbers))
        if die.numbers and not die.inviting and at.phase == "move":
            throw, hand = _in_play(rules, throw, die, hand)
    return _dice(stage, at.seats, at.to_move, tuple(hand), throw)


def _in_play(rules: Rules, throw: _Throw, die: Die, hand: list[int]) -> tuple[_Throw | None, list[int]]:
    """What is left to show of a throw while it is being played, and the numbers in hand that it does not show."""
    if not die.is_pair:
        alone = hand in ([], [*die.numbers]) and _is_face(rules, die.player, die.numbers[0])
        if alone and not (hand and rules.bank_sixes):
            return throw, []
        if rules.lucky_steps and die.number == rules.lucky and hand == [rules.lucky_steps]:
            return throw, hand
        return None, hand or [*die.numbers]
    if not hand:
        return throw, []
    used = []
    for i, number in enumerate(die.numbers if throw.total is None else [throw.total]):
        if number in hand:
            hand.remove(number)
        else:
            used.append(i)
    if used and (throw.total is not None or len(used) == 2):
        return None, hand
    if used and hand:  # the tray needs the room
        return throw._replace(faces=(die.numbers[1 - used[0]],)), hand
    return throw._replace(used=tuple(used)), hand


def _is_face(rules: Rules, player: int, number: int) -> bool:
    """Whether a number in hand looks like a die, and not like a total or extra steps."""
    return rules.two_dice != "sum" and number in rules.die_of(player)


@lru_cache(maxsize=8192)
def _dice(stage: Stage, seats: tuple[int, ...], to_move: int, hand: tuple[int, ...], throw: _Throw | None) -> Dice:
    yard, rules = stage.geometry.yard, stage.rules
    room, widest = 2 * (yard.half + yard.shift - PLATE_BAND) - 8, min(1.0, yard.rests[0] / 54)

    def fitting(count: float) -> float:
        return min(room / (max(count, 1) * _STEP), widest * (0.86 if count > 1 else 1.0))

    thrown = len(throw.faces) + _TOTAL / _STEP * (throw.total is not None) if throw else 0
    shares_yard = throw is not None and throw.player == to_move
    count = len(hand) + thrown * shares_yard
    scale, colour = fitting(count), stage.colours[seats[to_move]]
    step, (x, y) = _STEP * scale, stage.yard(seats[to_move])
    top = y - (count - 1) * step / 2
    shapes: list[Shape] = []
    in_tray = len(hand) if throw and throw.inviting else count
    if in_tray > 1 or (hand and rules.bank_sixes):
        tray = Ink(faint(SOOT, 0.85), GOLD, 1.6)
        shapes.append(box(x, top + (in_tray - 1) * step / 2 + 1, step + 3, in_tray * step + 4, tray, 12))
    for i, number in enumerate(hand):
        shown = (face if _is_face(rules, to_move, number) else _steps)(colour, number)
        shapes.append(Group(shown, x, top + i * step, scale * 0.94, key=f"bank:{i}"))
    if throw is None:
        return Dice(tuple(shapes))
    if shares_yard:
        y = top + len(hand) * (step + 2 * throw.inviting) + (thrown - 1) * step / 2
    else:
        (x, y), scale = stage.yard(seats[throw.player]), fitting(thrown)
    lying = tuple(_lying(stage, stage.colours[seats[throw.player]], throw, (thrown - 1) * _STEP))
    shapes.append(Group(lying, x, y, scale, -8 / thrown if throw.inviting else 0, "die"))
    return Dice(tuple(shapes), (Hit("die", x, y, 56),) if throw.inviting else ())


def _lying(stage: Stage, colour: str, throw: _Throw, apart: float) -> Iterator[Shape]:
    if throw.inviting:
        for grow, opacity in ((26, 0.16), (20, 0.24), (14, 0.4)):
            yield box(0, 1, SIDE + grow, SIDE + apart + grow, Ink(faint(GOLD, opacity)), 11 + grow / 2)
        yield box(0, 1, SIDE + 9, SIDE + apart + 11, pen(darker(GOLD, 0.5), 4.4), 15.5)
        yield box(0, 1, SIDE + 9, SIDE + apart + 11, pen(GOLD, 2.8), 15.5)
    word = stage.words.roll.upper() if throw.inviting else ""
    if len(throw.faces) == 1:
        yield from face(colour, throw.faces[0], word)
        return
    for i, number in enumerate(throw.faces):
        paint, scale = (_USED, 0.68) if i in throw.used else (colour, 1.0)
        yield Group(face(paint, number, word), 0, (i - 0.5) * apart, scale, key="used" * (i in throw.used))
    if throw.total is not None:
        yield box(0, 1, SIDE + 6, _TOTAL + 12, Ink(GOLD, SOOT, 1.6), _TOTAL)
        yield Text(0, 1.5, f"={throw.total}", 22, SOOT, bold=True)


@lru_cache(maxsize=256)
def _steps(colour: str, number: int) -> Layer:
    """A number in hand that no die shows."""
    return (
        disc(1, 3, SIDE / 2 + 3, Ink(faint(BLACK, 0.2))),
        disc(0, 0, SIDE / 2 + 3, Ink(colour, WHITE, 1.5)),
        disc(0, 0, SIDE / 2 - 1.5, Ink(lighter(GOLD, 0.45), darker(colour, 0.4), 1)),
        Text(0, -5, str(number), 25, SOOT, bold=True),
        Text(0, 12, "step" if number == 1 else "steps", 11, SOOT, bold=True),
    )
