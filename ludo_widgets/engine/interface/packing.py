"""Keys for compiled code: a two-player state between rolls as a few whole numbers, and back again.

Under foreseen settings a key forgets which token is which, and if the seats are alike, sees the game from the mover's.
A rule in Python may tell any of them apart.
"""

from collections import Counter
from itertools import combinations_with_replacement, permutations, product
from math import comb, factorial
from typing import Any

import numpy as np

from ...compiling import kernel
from ...compiling.primitives import cells_of, read_cell, write_cell
from ..codes import places_of
from ..kernel.board import has_enough_in, put
from ..kernel.dice import count_throws, is_lucky, possible_throw
from ..kernel.records import EACH, LANE1, SEND_BACK, STACK, UNDO, WALL, Moves, Rulebook, State
from ..kernel.turn import begin, roll
from ..kernel.undoing import end_run
from .keys import KeyField, key_fields

Array = np.ndarray[Any, Any]

LONGEST_COUNT = 500  # a limit beyond this is all but never reached, so what it counts is left out of the key
_UNKNOWN_BITS = 9  # for a field that does not say how large it gets

# A digit is one number of the state: where it is found, and where it goes in the key.
CELL, BIT, MASK, LOW, BITS, WORD, SHIFT = range(7)
Digits = list[list[list[tuple[int, ...]]]]


def _forgets_tokens(r: Rulebook) -> bool:
    return bool(r.foreseen and not r.asks)


def _forgets_seats(r: Rulebook) -> bool:
    return _forgets_tokens(r) and not r.dice_differ and 2 * r.start[1] == r.track


def digits_for(r: Rulebook) -> Digits:
    """By the player to move, then by each way of renumbering the tokens that changes nothing: the key's digits."""
    orders = list(product(permutations(range(r.tokens)), repeat=2))[: None if _forgets_tokens(r) else 1]
    return [[_digits(r, mover * _forgets_seats(r), order) for order in orders] for mover in range(2)]


def _digits(r: Rulebook, mover: int, order: tuple[tuple[int, ...], ...]) -> list[tuple[int, ...]]:
    blank, cells, players = State(), cells_of(State), (mover, 1 - mover)
    tokens = [EACH * player + token for player, own in zip(players, order, strict=True) for token in own]
    digits, word, shift = list[tuple[int, ...]](), 0, 0
    for field in key_fields(r):
        if (field.counts and (field.most or 0) > LONGEST_COUNT) or (field.name == "to_move" and _forgets_seats(r)):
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
    for player in range(2):  # a rule in Python that spares a token must not close the padlock again
        s.captures[player] = s.has_captured >> player & 1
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
    every = combinations_with_replacement(places, r.tokens) if _forgets_tokens(r) else product(places, repeat=r.tokens)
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
    if r.three_sixes == UNDO and not r.bank_sixes:  # the boards that a third 6 might restore
        runs += r.tokens**2 * len({throw for throw in _throws(r, 0) if is_lucky(r, throw)}) ** 2
    if r.three_sixes == SEND_BACK:  # the token that it would send back
        runs += 2 * r.tokens
    apart = (1 if _forgets_seats(r) else 2) * (1 if _forgets_tokens(r) else factorial(r.tokens) ** 2)
    padlocks = 4 if r.capture_to_finish or not r.foreseen else 1
    return int((side + waiting * max(1, tries)) * (side + waiting) * runs * apart * padlocks)


def limit_beyond_keys(r: Rulebook) -> str | None:
    """A setting that is too large for keys to count up to, though with these dice the count could get there."""
    for name, counts in ("entry_tries", _misses), ("free_entry_after", _misses), ("max_six_bonuses", is_lucky):
        most = getattr(r, name)
        for player in range(2 if most >= LONGEST_COUNT else 0):
            throws = Counter(_throws(r, player))
            if (sum(n for throw, n in throws.items() if counts(r, throw)) / throws.total()) ** most > 1e-9:
                return name
    return None


def _throws(r: Rulebook, player: int) -> list[int]:
    return [possible_throw(r, player, n) for n in range(count_throws(r, player))]


def _misses(r: Rulebook, throw: int) -> bool:
    """Whether it may leave a player waiting in the yard. A rule in Python or a wall may do that to any throw."""
    if r.asks or (r.pairs >= WALL and r.tokens > 1):
        return True
    s = State()
    begin(s, r)
    roll(s, r, Moves(), throw)
    return not s.hand
