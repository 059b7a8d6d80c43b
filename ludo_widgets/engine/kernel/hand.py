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
    if s.hand == number:
        s.hand = 0
        return
    shift = HAND_BITS * (s.hand & OLDEST != number)  # with no branch to guess, for two dice
    while s.hand >> shift & OLDEST != number:
        shift += HAND_BITS
    s.hand = (s.hand >> shift + HAND_BITS << shift) | (s.hand & (1 << shift) - 1)


@kernel
def without_oldest(hand: int) -> int:
    """And without any other of that number."""
    oldest, left, shift = hand & OLDEST, 0, 0
    while hand > OLDEST:
        hand >>= HAND_BITS
        differs = hand & OLDEST != oldest
        left, shift = left | (hand & OLDEST) * differs << shift, shift + HAND_BITS * differs
    return left


def numbers(hand: int) -> list[int]:
    return [hand >> shift & OLDEST for shift in range(0, hand.bit_length(), HAND_BITS)]
