"""Listing every state with its choices, then sweeping until the values stand still. This module imports Numba.

A value is the mover's chance of winning less their chance of losing, so a game that never ends is worth 0.
"""

from collections.abc import Callable
from functools import cache
from itertools import combinations_with_replacement
from typing import Any

import numpy as np

from ...bots.expert.compiled import TRAIL
from ...bots.expert.records import ASIDE, Array
from ...bots.expert.trail import next_stop, try_roll
from ...bots.heuristics import progress
from ...engine.compiled import as_array, compile_cached
from ...engine.encode import places_of
from ...engine.kernel.board import is_in
from ...engine.kernel.mark import kernel
from ...engine.kernel.records import EACH, HOME, NOBODY, SIX, Rulebook, State
from ...support.errors import LudoError
from .keys import HAS_CAPTURED, SIDE_BITS, TOKEN_BITS, WON, key_of, lay_out, slot_of
from .size import MOST_STATES, SMALL, states

SETTLED, ROUGHLY_SETTLED = 1e-9, 1e-6  # the largest change in a sweep at which a small game stops, and a large one
MOST_EDGES = 120_000_000
MOST_VISITS = 50_000_000_000  # to edges, in all sweeps: some minutes
BATCH = 100_000  # states between reports
SPARE = 100_000  # edges that one state's rolls are sure to fit in

# An edge is the index of the state it leads to, above three flags.
FLAGS = 3
LAST, PASSES = 1, 2  # the last choice for its face; the other player is to roll there
SHARES = 4  # stands for every face but 6: those end a run of 6s, so they go as in this state, which has no run
STATES, EDGES = range(2)  # in `counts`

#: Hears how much of the work is done, from 0 to 1. It may raise, to stop the work.
Report = Callable[[float], None]


@cache
def _compiled(function: Callable[..., Any]) -> Any:
    return compile_cached(function, _nrt=False)


def iterate(start: State, r: Rulebook, report: Report) -> tuple[Array, Array, Array]:
    """The hash table's slots, and each state's key and value."""
    die = r.die[: r.faces]
    faces = np.array(sorted(set(die), key=lambda face: (face == SIX, face)))
    room = min(8 * states(r), MOST_STATES * 6 // 5)  # memory that is never written to costs nothing
    keys, slots = np.zeros((room, 2), np.int64), np.zeros(1 << (room * 4 // 3).bit_length(), np.int32)
    edges = np.empty(min(4 * room * len(faces) + SPARE, MOST_EDGES), np.int32)
    firsts, ways, counts = np.zeros(room, np.int32), np.zeros(room, np.int16), np.array([WON + 1, 0])
    trail, rulebook = np.zeros(1, TRAIL), as_array(r)
    trail["states"][0, ASIDE] = as_array(start)[0]

    _compiled(_enter)(_boards(r), slots, keys, counts)
    done = WON + 1
    while done < counts[STATES]:
        report(min(done / states(r), 1) / 2)
        done = _compiled(_explore)(rulebook, trail, faces, done, slots, keys, firsts, ways, edges, counts)
        if done == NOBODY:
            raise LudoError(f"These rules are too large to solve: they have more than {counts[STATES]:,} positions.")
    # Most moves lead further on, so sweeping from the end of the race backwards carries news the whole way.
    order = np.argsort(-ways[1:done], kind="stable").astype(np.int32)
    order += 1
    odds = np.array([die.count(face) / r.faces for face in faces])
    values = _settle(order, firsts, edges[: counts[EDGES]], odds, len(set(die) - {SIX}), report)
    return slots, keys[:done], values


def _boards(r: Rulebook) -> Array:
    """The key of every position that could be set up, furthest on first."""
    sides, ways = [], []
    for places in combinations_with_replacement(sorted(places_of(r)), r.tokens):
        if not all(place == HOME or (r.lane_end != HOME and is_in(place)) for place in places):
            for has_captured in range(1 + r.capture_to_finish):
                tokens = sum(place << TOKEN_BITS * n for n, place in enumerate(places))
                sides.append(tokens | has_captured << HAS_CAPTURED)
                ways.append(sum(progress(r, place) for place in places))
    side, way = np.array(sides, np.int64), np.array(ways, np.int16)
    return (side[:, None] | side << SIDE_BITS).ravel()[np.argsort(-(way[:, None] + way).ravel(), kind="stable")]


def _settle(order: Array, firsts: Array, edges: Array, odds: Array, others: int, report: Report) -> Array:
    values, shared = np.zeros(len(order) + 1), np.zeros(len(order) + 1)
    settled = SETTLED if len(order) <= SMALL else ROUGHLY_SETTLED
    values[WON] = 1
    for _ in range(MOST_VISITS // max(len(edges), 500_000)):
        change = _compiled(_sweep)(order, firsts, edges, odds, others, values, shared)
        if change < settled:
            return values
        report((1 + max(0, np.log(change) / np.log(settled))) / 2)
    raise LudoError(f"Games under these rules are too long to solve: the chances still change by {change / 2:.1g}.")


@kernel
def index_of(slots: Array, keys: Array, counts: Array, now: int, run: int) -> int:
    """A new key gets the next index."""
    slot = slot_of(slots, keys, now, run)
    if slots[slot] == 0:
        slots[slot] = counts[STATES]
        keys[counts[STATES], 0], keys[counts[STATES], 1] = now, run
        counts[STATES] += 1
    index: int = slots[slot]
    return index


def _enter(boards: Array, slots: Array, keys: Array, counts: Array) -> None:
    for board in boards:
        index_of(slots, keys, counts, board, 0)


def _explore(
    rulebook: Array,
    trails: Array,
    faces: Array,
    begin: int,
    slots: Array,
    keys: Array,
    firsts: Array,
    ways: Array,
    edges: Array,
    counts: Array,
) -> int:
    """List the edges of a batch of states, face by face. Give the index to go on from, or NOBODY if room ran out."""
    r, trail = rulebook[0], trails[0]
    s, end = trail.states[ASIDE], min(begin + BATCH, counts[STATES])
    for index in range(begin, end):
        if counts[STATES] + SPARE // 10 > len(keys) or counts[EDGES] + SPARE > len(edges):
            return NOBODY
        lay_out(s, r, keys[index, 0], keys[index, 1])
        firsts[index] = counts[EDGES]
        for token in range(r.tokens):
            ways[index] += progress(r, s.place[token]) + progress(r, s.place[EACH + token])
        shares = s.sixes > 0 and not s.banked
        if shares:
            edges[counts[EDGES]] = index_of(slots, keys, counts, keys[index, 0], 0) << FLAGS | SHARES
            counts[EDGES] += 1
        for face in faces:
            if shares and face != SIX:
                continue
            try_roll(s, r, face, trail)
            depth = next_stop(r, trail, 0)
            while depth != NOBODY:
                then, edge = trail.states[depth], WON
                if not then.finished:
                    now, run = key_of(then, r)
                    edge = index_of(slots, keys, counts, now, run) << FLAGS | PASSES * then.to_move
                edges[counts[EDGES]] = edge
                counts[EDGES] += 1
                depth = next_stop(r, trail, depth - 1)
            edges[counts[EDGES] - 1] |= LAST
    return int(end)


@kernel
def over_faces(edges: Array, at: int, odds: Array, face: int, end: int, values: Array) -> tuple[float, int]:
    """For these faces, the sum of each one's chance times its best choice's value; and where their edges end."""
    value, best = 0.0, -1.0
    while face < end:  # one loop for all faces, with sums for `if`s that a processor would misguess
        edge = edges[np.uint32(at)]
        best = max(best, values[np.uint32(edge >> FLAGS)] * (1 - (edge & PASSES)))
        last = edge & LAST
        value += last * odds[np.uint32(face)] * best
        best, face, at = best - 2 * last, face + last, at + 1
    return value, at


def _sweep(order: Array, firsts: Array, edges: Array, odds: Array, others: int, values: Array, shared: Array) -> float:
    """Make each value the mean over the faces of the best choice's value, and give the largest change."""
    change = 0.0
    for index in order:
        at: Any = np.int64(firsts[index])
        if edges[at] & SHARES:
            value, at = shared[edges[at] >> FLAGS], at + 1
        else:
            value, at = over_faces(edges, at, odds, 0, others, values)
            shared[index] = value
        value += over_faces(edges, at, odds, others, len(odds), values)[0]
        change = max(change, abs(value - values[index]))
        values[index] = value
    return change
