"""What to draw besides the position: how the board looks, and what is on offer."""

from dataclasses import dataclass

from ..engine.move import Move


@dataclass(frozen=True)
class Look:
    theme: str = "classic"
    colours: tuple[int, ...] = (0, 1, 2, 3)  # by seat: an index into the game's four colours
    bottom_left: int = 0  # the seat whose yard is drawn there
    names: tuple[str, ...] = ()  # by player; none means no name plates


@dataclass(frozen=True)
class Die:
    """The die as it lies on the table, in the colour of `player`."""

    player: int
    number: int | None = None  # None before any roll
    inviting: bool = False  # it waits for a click


@dataclass(frozen=True)
class Offer:
    """The moves that the person to move may click."""

    moves: tuple[Move, ...] = ()
    picked: int | None = None  # a token: only its moves have rings
    confirming: int | None = None  # an index into `moves`: going round again, waiting for a second click
