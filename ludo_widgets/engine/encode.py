"""From the players' spelling of rules and places to the kernel's numbers, and back."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, fields
from functools import lru_cache
from typing import Any

from ..compiling.marks import USUAL
from ..compiling.primitives import first
from ..rules import SETTINGS, Place, Rules
from ..rules.boards import SEATS
from ..rules.kinds import Choice
from ..support.errors import LudoError, shown, unknown, whole_number
from .kernel.board import but_first
from .kernel.foreseen import FORESEEN
from .kernel.records import CENTRE, EACH, HOME, LANE1, PLAYERS, YARD, Rulebook
from .position import Token

_CODES = {"yard": YARD, "home": HOME, "centre": CENTRE} | {f"lane{n + 1}": LANE1 + n for n in range(5)}
_NAMES = {code: name for name, code in _CODES.items()}
_NEVER_REACHED = 1 << 30  # larger counts behave alike, and must fit the kernel's integers


def _bits(numbers: Iterable[int]) -> int:
    return sum(1 << number for number in numbers)


def _number(name: str, value: Any) -> int:
    kind = SETTINGS[name].kind
    return list(kind.labels).index(value) if isinstance(kind, Choice) else min(int(value or 0), _NEVER_REACHED)


@lru_cache(maxsize=256)
def encode(rules: Rules, players: int) -> Rulebook:
    """Shared between games: read it, never change it."""
    board = rules.layout
    plain = {each.name for each in fields(Rulebook)} & SETTINGS.keys() - {"die", "entry_rolls"}
    numbers: dict[str, Any] = {name: _number(name, getattr(rules, name)) for name in plain}
    most = numbers["max_six_bonuses"]
    rulebook = Rulebook(
        players=players,
        foreseen=int(all({name, f"{name}={value}"} & FORESEEN for name, value in rules.changes("classic").items())),
        track=board.track,
        entrance=board.entrance,
        lane_end=HOME if board.has_home else LANE1 + board.lane - 1,
        faces=len(rules.die),
        entry_rolls=_bits(rules.entry_rolls),
        safe=_bits(board.starts + board.stars) if rules.safe_squares else 0,
        zones=_bits(board.zones) if rules.bonus_squares else 0,
        points=_bits(board.points),
        # Counting no further than the rules look keeps the number of different states finite.
        sixes_that_matter=3 if rules.three_sixes != "play" else most and most + 1,
        **numbers,
    )
    rulebook.start[:players] = [board.starts[seat] for seat in SEATS[players]]
    rulebook.die[: rulebook.faces] = rules.die
    return rulebook


USUAL.update(asdict(encode(Rules(), PLAYERS)))


def places_of(r: Rulebook) -> list[int]:
    """Every place on the board under these rules, from the yard to the end of the lane."""
    return [YARD, *range(r.track), *[CENTRE] * r.centre, *range(LANE1, r.lane_end + 1)]


def spelled(code: int) -> Place:
    return _NAMES.get(code, code)


def code_of(rules: Rules, place: Any) -> int:
    """The kernel's number for a place on this board."""
    board = rules.layout
    if not isinstance(place, str):
        return whole_number(f"A track place on the {board.name} board", place, 0, board.track - 1)
    if place.isdecimal():
        raise LudoError(f"Write the track place {shown(place)} as a number, without quotes.")
    if place not in board.named_places:
        raise unknown(f"place on the {board.name} board", place, board.named_places)
    return _CODES[place]


def members(tokens: int) -> Iterator[int]:
    """The kernel's numbers of a set of tokens."""
    while tokens:
        yield first(tokens)
        tokens = but_first(tokens)


def named(tokens: int) -> tuple[Token, ...]:
    """A set of tokens as (player, token) pairs."""
    return tuple(divmod(token, EACH) for token in members(tokens))
