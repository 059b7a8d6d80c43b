"""`Values`: a hash table from each state's key to an index, and what the state with that index is worth."""

from typing import NamedTuple

from ...bots.expert.mind import Array
from ...compiling import kernel
from ...compiling.primitives import BITS
from ...engine.interface import NOBODY, Rulebook, Trail, next_stop, scramble
from ...engine.interface.packing import Digits, pack

WON = 0  # the index that stands for "the mover has won"
UNKNOWN = 2.0  # the value of a position that is not in the table; real ones run from -1 to 1


class Values(NamedTuple):
    digits: Digits  # how keys are packed
    slots: Array
    keys: Array
    values: Array


@kernel
def slot_of(slots: Array, keys: Array, key: list[int]) -> int:
    """The slot that holds this key's index, or else the free one (holding 0) where it would go."""
    slot = 0
    for word in range(keys.shape[1]):
        slot = scramble((slot + key[word]) & BITS)
    while True:
        slot, same = (slot + 1) & (len(slots) - 1), True
        for word in range(keys.shape[1] if slots[slot] else 0):
            same &= keys[slots[slot], word] == key[word]
        if same:
            return slot


@kernel
def best_value(r: Rulebook, trail: Trail, mover: int, table: Values, key: list[int]) -> float:
    """The mover's value, if they play what is in hand at the start of the trail perfectly. `key` is room to work."""
    best, depth = -1.0, next_stop(r, trail, 0)
    while depth != NOBODY:
        s = trail.states[depth]
        value = 1.0 if s.ranking[0] == mover else -1.0
        if not s.finished:
            index = table.slots[slot_of(table.slots, table.keys, key)] if pack(s, table.digits, key) else WON
            value = UNKNOWN if index == WON else table.values[index] if s.to_move == mover else -table.values[index]
        best, depth = max(best, value), next_stop(r, trail, depth - 1)
    return best
