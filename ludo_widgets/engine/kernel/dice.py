"""Seeded chance. Draw n of a stream depends on the stream and n alone, so nothing can disturb the dice.

The scrambling follows SplitMix, cut to 62 bits so that Python's and the processor's integers agree.
Saved games hold their seed: changing anything here would change their dice.
"""

from ...compiling import kernel
from ...compiling.primitives import BITS, times
from .records import DOUBLE, MOST_FACES, Rulebook, State

STRIDE = 0x278DDE6E5FD29F05  # the golden ratio's share of 2**62
DIE_BITS = 5  # a throw of two dice is one number, with the second die above the first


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
def pair(one: int, other: int) -> int:
    return one | other << DIE_BITS


@kernel
def first_die(throw: int) -> int:
    return throw & (1 << DIE_BITS) - 1


@kernel
def second_die(throw: int) -> int:
    """0 if there is only one."""
    return throw >> DIE_BITS


@kernel
def is_lucky(r: Rulebook, throw: int) -> bool:
    if not r.two_dice:
        return throw == r.lucky
    one, other = first_die(throw), second_die(throw)
    return one == other if r.lucky == DOUBLE else (one == r.lucky) | (other == r.lucky)


@kernel
def face(r: Rulebook, player: int, i: int) -> int:
    return r.die[MOST_FACES * player + i]


@kernel
def count_throws(r: Rulebook, player: int) -> int:
    """How many equally likely throws the player has. One that several of them give has that weight."""
    return r.faces[player] * r.faces[player] if r.two_dice else r.faces[player]


@kernel
def possible_throw(r: Rulebook, player: int, i: int) -> int:
    """Of two dice the lower comes first, as no rule tells them apart."""
    if not r.two_dice:
        return face(r, player, i)
    one, other = face(r, player, i // r.faces[player]), face(r, player, i % r.faces[player])
    return pair(min(one, other), max(one, other))


@kernel
def throw(r: Rulebook, player: int, bits: int) -> int:
    """What the player throws, given that roll's `draw` from the dice stream."""
    one = face(r, player, below(bits, r.faces[player]))
    return pair(one, face(r, player, below(draw(bits, 0), r.faces[player]))) if r.two_dice else one


@kernel
def whim(s: State, whims: int) -> int:
    """Random bits for the choice at this step of the game."""
    return draw(whims, s.rolls + s.moves)
