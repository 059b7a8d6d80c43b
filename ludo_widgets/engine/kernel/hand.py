"""Numbers in hand: a roll, a bank, two dice and extra steps alike. They are packed into one, oldest lowest."""

from ...compiling import kernel
from .records import HAND_BITS, State

OLDEST = (1 << HAND_BITS) - 1


@kernel
def hold(s: State, number: int) -> None:
    """A 0 has no move, and takes no room."""
    shift = 0
    while s.hand >> shift:
        shift += HAND_BITS
    s.hand |= number << shift


@kernel
def spend(s: State, number: int) -> None:
    """Take out a number that is there."""
    shift = 0
    while s.hand >> shift & OLDEST != number:
        shift += HAND_BITS
    s.hand = (s.hand >> shift + HAND_BITS << shift) | (s.hand & (1 << shift) - 1)


def numbers(hand: int) -> list[int]:
    return [hand >> shift & OLDEST for shift in range(0, hand.bit_length(), HAND_BITS)]
