"""Keys for compiled code: a two-player state between rolls as a few whole numbers, and back again.

Under foreseen rules a key sees the game from the mover's seat and forgets which token is which.
"""

from itertools import combinations_with_replacement, permutations, product
from math import comb
from typing import Any

import numpy as np

from ...compiling import kernel
from ...compiling.primitives import cells_of, read_cell, write_cell
from ..codes import places_of
from ..kernel.board import has_enough_in, put
from ..kernel.dice import is_lucky
from ..kernel.records import EACH, LANE1, SIX, STACK, UNDO, Rulebook, State
from ..kernel.turn import begin
from ..kernel.undoing import end_run
from .keys import KeyField, key_fields

Array = np.ndarray[Any, Any]

LONGEST_COUNT = 500  # a limit beyond this is all but never reached, so what it counts is left out of the key
_UNKNOWN_BITS = 9  # for a field that does not say how large it gets

# A digit is one number of the state: where it is found, and where it goes in the key.
CELL, BIT, MASK, LOW, BITS, WORD, SHIFT = range(7)
Digits = list[list[list[tuple[int, ...]]]]


def digits_for(r: Rulebook) -> Digits:
    """By the player to move, then by each way of renumbering the tokens that changes nothing: the key's digits."""
    orders = list(product(permutations(range(r.tokens)), repeat=2))[: None if r.foreseen else 1]
    return [[_digits(r, mover * r.foreseen, order) for order in orders] for mover in range(2)]


def _digits(r: Rulebook, mover: int, order: tuple[tuple[int, ...], ...]) -> list[tuple[int, ...]]:
    blank, cells, players = State(), cells_of(State), (mover, 1 - mover)
    tokens = [EACH * player + token for player, own in zip(players, order, strict=True) for token in own]
    digits, word, shift = list[tuple[int, ...]](), 0, 0
    for field in key_fields(r):
        if (field.counts and (field.most or 0) > LONGEST_COUNT) or (field.name == "to_move" and r.foreseen):
            continue
        own = [cell for cell, (name, _) in enumerate(cells) if name == field.name]
        for who in {"player": players, "token": tokens}.get(field.by, range(len(own))):
            cell, bits = own[0 if field.bits else who], _bits(field)
            word, shift = (word + 1, 0) if shift + bits > 62 else (word, shift)
            bit, mask = (who, 1) if field.bits else (0, -1)
            digits.append((cell, bit, mask, min(0, read_cell(blank, cell)), bits, word, shift))
            shift += bits
    return digits


def _bits(field: KeyField) -> int:
    return 1 if field.bits else field.most.bit_length() if field.most else _UNKNOWN_BITS


def blank_key(digits: Digits) -> list[int]:
    """Room for a key, and behind it as much again to work in."""
    return [0] * 2 * (digits[0][0][-1][WORD] + 1)


@kernel
def pack(s: State, digits: Digits, key: list[int]) -> bool:
    """Fill in the least of the keys that renumbering gives. False if a number is too large for its digit."""
    words, too_large = len(key) // 2, 0
    for order in range(len(digits[0])):
        for word in range(words):
            key[words + word] = 0
        for digit in digits[s.to_move][order]:
            value = (read_cell(s, digit[CELL]) >> digit[BIT] & digit[MASK]) - digit[LOW]
            too_large |= value >> digit[BITS]
            key[words + digit[WORD]] |= value << digit[SHIFT]
        differs = 0
        while differs < words - 1 and key[differs] == key[words + differs]:
            differs += 1
        if order == 0 or key[words + differs] < key[differs]:
            for word in range(words):
                key[word] = key[words + word]
    return too_large == 0


@kernel
def unpack(s: State, r: Rulebook, digits: Digits, key: Array) -> None:
    """Make `s`, a new State, the one with this key."""
    for digit in digits[0][0]:
        value = (int(key[digit[WORD]]) >> digit[SHIFT] & (1 << digit[BITS]) - 1) + digit[LOW]
        others = read_cell(s, digit[CELL]) if digit[MASK] == 1 else 0
        write_cell(s, digit[CELL], others | value << digit[BIT])
    begin(s, r)


def depends_on_run(r: Rulebook, throw: int) -> bool:
    """Whether a throw may go otherwise for the run of 6s so far. The rest go as they would once it has ended."""
    return is_lucky(r, throw) or not r.foreseen


@kernel
def leave_run(s: State, r: Rulebook) -> bool:
    """End the run of 6s, if there is one that only lucky throws depend on."""
    in_a_run = r.foreseen != 0 and s.sixes > 0 and not s.hand
    if in_a_run:
        end_run(s, r)
    return in_a_run


def sides_to_set_up(r: Rulebook) -> Array:
    """Every way to set up one player, as far as keys tell them apart: their places, and whether they have captured."""
    places, s = sorted(places_of(r)), State()
    every = combinations_with_replacement(places, r.tokens) if r.foreseen else product(places, repeat=r.tokens)
    sides, flags = [], range(2 if r.capture_to_finish or not r.foreseen else 1)
    begin(s, r)
    for own in every:
        set_up_side(s, r, 0, (*own, 0))
        sides += [(*own, flag) for flag in flags if not has_enough_in(s, r, 0)]
    return np.array(sides, np.int64)


@kernel
def set_up_side(s: State, r: Rulebook, player: int, side: Any) -> None:
    for token in range(r.tokens):
        put(s, r, 1 << EACH * player + token, int(side[token]))
    s.has_captured = s.has_captured & ~(1 << player) | int(side[r.tokens]) << player


def count_boards(r: Rulebook) -> int:
    """The ways to stand both players' tokens on the board."""
    return comb(len(places_of(r)) + r.tokens - 1, r.tokens) ** 2


def count_keys(r: Rulebook) -> int:
    """About how many there are: boards, with all that the rules remember."""
    misses, tries, sixes = (n * (n <= LONGEST_COUNT) for n in (r.free_entry_after, r.entry_tries, r.sixes_that_matter))
    side = comb(len(places_of(r)) + r.skip_points * 4 + r.tokens - 1, r.tokens)
    side += 2 * r.track * (r.pairs == STACK and r.tokens > 1)
    waiting = comb(r.lane_top - LANE1 + r.tokens, r.tokens - 1) * max(1, misses)
    runs = 3 if sixes == 3 and not r.max_six_bonuses else 1 + sixes
    if r.three_sixes == UNDO and not r.bank_sixes:
        runs += r.tokens**2  # the boards that a third 6 might restore
    unfolded = 4**r.capture_to_finish if r.foreseen else 8 * r.tokens**2
    return int((side + waiting * max(1, tries)) * (side + waiting) * runs * unfolded)


def limit_beyond_keys(r: Rulebook) -> str | None:
    """A setting that is too large for keys to count up to, though with this die the count could get there."""
    die = r.die[: r.faces[0]]
    six, miss = die.count(SIX) / len(die), sum(not r.entry_rolls >> face & 1 for face in die) / len(die)
    chances = {"entry_tries": miss, "free_entry_after": miss, "max_six_bonuses": six}
    limits = {name: getattr(r, name) for name in chances}
    return next((name for name, most in limits.items() if most >= LONGEST_COUNT and chances[name] ** most > 1e-9), None)
