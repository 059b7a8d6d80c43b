"""Places, tokens and throws: from the players' spelling to the kernel's numbers, and back."""

from collections.abc import Iterator
from typing import Any

from ..compiling.primitives import first
from ..rules import Place, Rules
from ..rules.boards import LONGEST_LANE
from ..support.errors import LudoError, shown, unknown, whole_number
from .kernel.board import but_first
from .kernel.dice import first_die, pair, second_die
from .kernel.records import CENTRE, EACH, HOME, LANE1, PLACES, YARD, Rulebook
from .position import Throw, Token

_CODES = {"yard": YARD, "home": HOME, "centre": CENTRE} | {f"lane{n + 1}": LANE1 + n for n in range(LONGEST_LANE)}
_NAMES: list[Place] = [*range(LANE1), *sorted(_CODES, key=_CODES.__getitem__)]
assert len(_NAMES) == PLACES

spelled = _NAMES.__getitem__


def places_of(r: Rulebook) -> list[int]:
    """Every place on the board under these rules, from the yard to the end of the lane."""
    return [YARD, *range(r.track), *[CENTRE] * r.centre, *range(LANE1, r.lane_top), r.lane_end]


def code_of(rules: Rules, place: Any) -> int:
    """The kernel's number for a place on this board."""
    board = rules.layout
    on_board = f"place on the {board.name} board" if board.name else "place on this board"
    if not isinstance(place, str):
        return whole_number(f"A track {on_board}", place, 0, board.track - 1)
    if place.isdecimal():
        raise LudoError(f"Write the track place {shown(place)} as a number, without quotes.")
    if place not in board.named_places:
        raise unknown(on_board, place, board.named_places)
    return _CODES[place]


def throw_code(throw: Throw) -> int:
    return pair(*throw) if isinstance(throw, tuple) else throw


def throw_from(r: Rulebook, code: int) -> Throw:
    return (first_die(code), second_die(code)) if r.two_dice else code


def members(tokens: int) -> Iterator[int]:
    """The kernel's numbers of a set of tokens."""
    while tokens:
        yield first(tokens)
        tokens = but_first(tokens)


def named(tokens: int) -> tuple[Token, ...]:
    """A set of tokens as (player, token) pairs."""
    return tuple(divmod(token, EACH) for token in members(tokens)) if tokens else ()
