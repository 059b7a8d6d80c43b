"""A two-player state between rolls as two numbers, and the hash table that gives each such key an index.

A key sees the game from the mover's seat, forgets which token is which, and leaves out whatever the rules ignore.
The first number is the board and the mover's tries. The second is their 6s, and the board that a third would restore.
"""

from ...bots.expert.records import Array, Trail
from ...bots.expert.trail import next_stop
from ...engine.kernel.board import holds, put, stack, tokens_of, unstack
from ...engine.kernel.dice import BITS, scramble
from ...engine.kernel.mark import kernel
from ...engine.kernel.records import EACH, NOBODY, PLACES, UNDO, Rulebook, State
from ...engine.kernel.turn import remember

# Where the parts of a side begin. A token is its place, plus PLACES if it has the advantage.
TOKEN_BITS, STACKED, JUST_STACKED, HAS_CAPTURED, MISSES, SIDE_BITS = 7, 14, 15, 16, 17, 26
BOARD_BITS = 2 * SIDE_BITS
LONGEST_COUNT = 500  # of misses, tries or 6s. A limit beyond this is all but never reached, so it is not counted

WON = 0  # the index that stands for "the mover has won"
UNKNOWN = 2.0  # the value of a position that is not in the table; real ones run from -1 to 1


@kernel
def counted(count: int, limit: int) -> int:
    return count if 0 < limit <= LONGEST_COUNT else 0


@kernel
def side_key(s: State, r: Rulebook, player: int, old: bool) -> int:
    token, advantage = EACH * player, s.old_advantage if old else s.advantage
    one = (s.old_place[token] if old else s.place[token]) + PLACES * holds(advantage, token)
    if r.tokens == 2:
        other = (s.old_place[token + 1] if old else s.place[token + 1]) + PLACES * holds(advantage, token + 1)
        one = min(one, other) | max(one, other) << TOKEN_BITS
        one |= holds(s.old_stacked if old else s.stacked, token) << STACKED
        one |= holds(s.old_just_stacked if old else s.just_stacked, token) << JUST_STACKED
    if r.capture_to_finish:
        one |= holds(s.old_has_captured if old else s.has_captured, player) << HAS_CAPTURED
    misses = s.old_misses if old and player == s.to_move else s.misses[player]
    return one | counted(misses, r.free_entry_after) << MISSES


@kernel
def board_key(s: State, r: Rulebook, old: bool) -> int:
    return side_key(s, r, s.to_move, old) | side_key(s, r, 1 - s.to_move, old) << SIDE_BITS


@kernel
def key_of(s: State, r: Rulebook) -> tuple[int, int]:
    now = board_key(s, r, False) | counted(s.tries, r.entry_tries) << BOARD_BITS
    run = (counted(s.sixes, r.sixes_that_matter) << 1 | (s.banked > 0)) << BOARD_BITS
    return now, run | (board_key(s, r, True) if s.sixes and r.three_sixes == UNDO else 0)


@kernel
def lay_board(s: State, r: Rulebook, board: int) -> None:
    unstack(s, s.stacked)
    s.advantage = s.has_captured = 0
    for player in range(2):
        side, token = board >> (SIDE_BITS * player) & ((1 << SIDE_BITS) - 1), EACH * player
        for n in range(r.tokens):
            put(s, r, 1 << (token + n), side >> (TOKEN_BITS * n) & (PLACES - 1))
            s.advantage |= (side >> (TOKEN_BITS * n) & PLACES != 0) << (token + n)
        if holds(side, STACKED):
            stack(s, token, token + 1)
            if not holds(side, JUST_STACKED):
                s.just_stacked &= ~tokens_of(player)
        s.has_captured |= holds(side, HAS_CAPTURED) << player
        s.misses[player] = side >> MISSES


@kernel
def lay_out(s: State, r: Rulebook, now: int, run: int) -> None:
    """Make `s`, in which player 0 is to roll, the state with this key."""
    s.tries, s.sixes = now >> BOARD_BITS, run >> (BOARD_BITS + 1)
    s.banked = s.sixes if holds(run, BOARD_BITS) else 0
    if s.sixes and r.three_sixes == UNDO:
        lay_board(s, r, run)
        remember(s)
    lay_board(s, r, now)


@kernel
def slot_of(slots: Array, keys: Array, now: int, run: int) -> int:
    """The slot that holds this key's index, or else the free one (holding 0) where it would go."""
    slot = scramble((now + scramble(run & BITS)) & BITS) & (len(slots) - 1)
    while slots[slot] and (keys[slots[slot], 0] != now or keys[slots[slot], 1] != run):
        slot = (slot + 1) & (len(slots) - 1)
    return slot


@kernel
def best_value(r: Rulebook, trail: Trail, mover: int, slots: Array, keys: Array, values: Array) -> float:
    """The mover's value, if they play what is in hand at the start of the trail perfectly."""
    best, depth = -1.0, next_stop(r, trail, 0)
    while depth != NOBODY:
        s = trail.states[depth]
        value = 1.0
        if not s.finished:
            now, run = key_of(s, r)
            index = slots[slot_of(slots, keys, now, run)]
            value = UNKNOWN if index == 0 else values[index] if s.to_move == mover else -values[index]
        best, depth = max(best, value), next_stop(r, trail, depth - 1)
    return best
