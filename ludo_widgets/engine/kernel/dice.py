"""Seeded chance. Draw n of a stream depends on the stream and n alone, so nothing can disturb the dice.

The scrambling follows SplitMix, cut to 62 bits so that Python's and the processor's integers agree.
Saved games hold their seed: changing anything here would change their dice.
"""

from ...compiling import kernel
from ...compiling.primitives import BITS, times
from .records import Rulebook, State

STRIDE = 0x278DDE6E5FD29F05  # the golden ratio's share of 2**62


@kernel
def scramble(bits: int) -> int:
    bits = times(bits ^ (bits >> 30), 0x3F58476D1CE4E5B9)
    bits = times(bits ^ (bits >> 27), 0x14D049BB133111EB)
    return bits ^ (bits >> 31)


@kernel
def draw(stream: int, n: int) -> int:
    """62 random bits."""
    return scramble((stream + times(n + 1, STRIDE)) & BITS)


@kernel
def below(bits: int, count: int) -> int:
    """One of 0 to count - 1, for a count under 1,024, even to one part in 10**12."""
    return ((bits >> 10) * count) >> 52


@kernel
def dice_stream(seed: int) -> int:
    return draw(seed, 0)


@kernel
def whim_stream(seed: int) -> int:
    """Computer players draw from a stream of their own."""
    return draw(seed, 1)


@kernel
def count_throws(r: Rulebook) -> int:
    """How many equally likely throws there are. A number that several of them give has that weight."""
    return r.faces


@kernel
def possible_throw(r: Rulebook, i: int) -> int:
    return r.die[i]


@kernel
def throw(r: Rulebook, dice: int, n: int) -> int:
    """What the die shows on its nth throw, counted from 0."""
    return possible_throw(r, below(draw(dice, n), count_throws(r)))


@kernel
def whim(s: State, whims: int) -> int:
    """Random bits for the choice at this step of the game."""
    return draw(whims, s.rolls + s.moves)
