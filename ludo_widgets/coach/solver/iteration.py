"""Listing every state with its choices, then sweeping until the values stand still.

A value is the mover's chance of winning less their chance of losing, so a game that never ends is worth 0.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ...bots.expert.mind import Array
from ...bots.heuristics import progress
from ...compiling import as_record, compiled, kernel
from ...engine.interface import (
    ASIDE,
    BEST,
    EACH,
    NOBODY,
    Referee,
    Rulebook,
    State,
    Trail,
    next_stop,
    packing,
    set_down,
    throw_code,
    try_roll,
)
from ...support.errors import LudoError
from .table import WON, Values, slot_of

SMALL = 1_000_000  # states: solved in a few seconds, with no progress bar, and kept for next time
MOST_STATES = 10_000_000  # with a fair die, under 1 GB
SETTLED, ROUGHLY_SETTLED = 1e-9, 1e-6  # the largest change in a sweep at which a small game stops, and a large one
MOST_EDGES = 120_000_000
MOST_VISITS = 50_000_000_000  # to edges, in all sweeps: some minutes
BATCH = 100_000  # states between reports
SPARE = 100_000  # edges that one state's rolls are sure to fit in

# An edge is the index of the state it leads to, above three flags.
FLAGS = 3
LAST, PASSES = 1, 2  # the last choice for its throw; the other player is to roll there
SHARES = 4  # stands for every throw that ends a run: those go as in this state, which has none
STATES, EDGES = range(2)  # in `counts`

#: Hears how much of the work is done, from 0 to 1. It may raise, to stop the work.
OnProgress = Callable[[float], None]


class _Listing(NamedTuple):
    digits: packing.Digits
    slots: Array
    keys: Array
    firsts: Array  # by state: where its edges begin
    ways: Array  # by state: how far both players have come
    edges: Array
    counts: Array
    key: list[int]  # room to work


def iterate(referee: Referee, start: State, report: OnProgress) -> Values:
    r, coded = referee.rulebook, [(throw_code(throw), weight) for throw, weight in referee.throws(0)]
    in_run = {throw for throw, _ in coded if packing.depends_on_run(r, throw)}
    throws, weights = np.array(sorted(coded, key=lambda each: each[0] in in_run)).T.copy()
    expected = packing.count_keys(r)  # only a guess under a setting that it does not know
    room = min(8 * (expected if r.foreseen else max(expected, SMALL // 2)), MOST_STATES * 6 // 5)
    digits = packing.digits_for(r)
    key, slots = packing.blank_key(digits), np.zeros(1 << (room * 4 // 3).bit_length(), np.int32)
    keys, counts = np.zeros((room, len(key) // 2), np.int64), np.array([WON + 1, 0])
    edges = np.empty(min(4 * room * len(throws) + SPARE, MOST_EDGES), np.int32)
    firsts, ways = np.zeros(room, np.int32), np.zeros(room, np.int16)
    listing = _Listing(as_record(digits), slots, keys, firsts, ways, edges, counts, as_record(key))
    rulebook, trail, others = as_record(r), as_record(Trail()), len(set(throws) - in_run)

    sides = packing.sides_to_set_up(r)
    way = np.array([sum(progress(r, place) for place in side[:-1]) for side in sides.tolist()], np.int16)
    compiled(_enter)(
        as_record(start), rulebook, sides, np.argsort(-(way[:, None] + way).ravel(), kind="stable"), listing
    )
    done = WON + 1
    while done < counts[STATES]:
        report(min(done / expected, 1) / 2)
        done = compiled(_explore)(rulebook, trail, throws, others, done, listing)
        if done == NOBODY:
            raise LudoError(f"These rules are too large to solve: they have more than {counts[STATES]:,} positions.")
    # Most moves lead further on, so sweeping from the end of the race backwards carries news the whole way.
    order = np.argsort(-ways[1:done], kind="stable").astype(np.int32)
    order += 1
    values = _settle(order, firsts, edges[: counts[EDGES]], weights / referee.weight(0), others, report)
    return Values(digits, slots, keys[:done], values)


def _settle(order: Array, firsts: Array, edges: Array, odds: Array, others: int, report: OnProgress) -> Array:
    values, shared = np.zeros(len(order) + 1), np.zeros(len(order) + 1)
    settled = SETTLED if len(order) <= SMALL else ROUGHLY_SETTLED
    values[WON] = 1
    for _ in range(MOST_VISITS // max(len(edges), 500_000)):
        change = compiled(_sweep)(order, firsts, edges, odds, others, values, shared)
        if change < settled:
            return values
        report((1 + max(0, np.log(change) / np.log(settled))) / 2)
    raise LudoError(f"Games under these rules are too long to solve: the chances still change by {change / 2:.1g}.")


@kernel
def index_of(s: State, listing: _Listing) -> int:
    """A new state gets the next index. One that no key can hold counts as room running out."""
    slots, keys, counts = listing.slots, listing.keys, listing.counts
    if not packing.pack(s, listing.digits, listing.key):
        counts[EDGES] = max(counts[EDGES], len(listing.edges) - SPARE + 1)
    slot = slot_of(slots, keys, listing.key)
    if slots[slot] == 0:
        slots[slot] = counts[STATES]
        for word in range(keys.shape[1]):
            keys[counts[STATES], word] = listing.key[word]
        counts[STATES] += 1
    return int(slots[slot])


@kernel
def add_edge(listing: _Listing, edge: int) -> None:
    listing.edges[listing.counts[EDGES]] = edge
    listing.counts[EDGES] += 1


def _enter(s: State, r: Rulebook, sides: Array, pairs: Array, listing: _Listing) -> None:
    """Every position that could be set up."""
    for pair in pairs:
        packing.set_up_side(s, r, 0, sides[pair // len(sides)])
        packing.set_up_side(s, r, 1, sides[pair % len(sides)])
        for mover in range(2):
            s.to_move = mover
            index_of(s, listing)


def _explore(r: Rulebook, trail: Trail, throws: Array, others: int, begin: int, listing: _Listing) -> int:
    """List the edges of a batch of states, throw by throw. Give the index to go on from, or NOBODY if room ran out."""
    s, blank, counts = trail.states[ASIDE], trail.states[BEST], listing.counts
    end = min(begin + BATCH, counts[STATES])
    for index in range(begin, end):
        set_down(trail, ASIDE, blank)
        packing.unpack(s, r, listing.digits, listing.keys[index])
        listing.firsts[index] = counts[EDGES]
        for token in range(r.tokens):
            listing.ways[index] += progress(r, s.place[token]) + progress(r, s.place[EACH + token])
        set_down(trail, 0, s)
        shares = packing.leave_run(trail.states[0], r)
        if shares:
            add_edge(listing, index_of(trail.states[0], listing) << FLAGS | SHARES)
        for nth in range(others if shares else 0, len(throws)):
            try_roll(s, r, throws[nth], trail)
            depth = next_stop(r, trail, 0)
            while depth != NOBODY:
                then = trail.states[depth]
                to, player = (WON, then.ranking[0]) if then.finished else (index_of(then, listing), then.to_move)
                add_edge(listing, to << FLAGS | PASSES * (player != s.to_move))
                depth = next_stop(r, trail, depth - 1)
            listing.edges[counts[EDGES] - 1] |= LAST
        if counts[STATES] + SPARE // 10 > len(listing.keys) or counts[EDGES] + SPARE > len(listing.edges):
            return NOBODY
    return int(end)


@kernel
def over_throws(edges: Array, at: int, odds: Array, nth: int, end: int, values: Array) -> tuple[float, int]:
    """For these throws, the sum of each one's chance times its best choice's value; and where their edges end."""
    value, best = 0.0, -1.0
    while nth < end:  # one loop for all throws, with sums for `if`s that a processor would misguess
        edge = edges[np.uint32(at)]
        best = max(best, values[np.uint32(edge >> FLAGS)] * (1 - (edge & PASSES)))
        last = edge & LAST
        value += last * odds[np.uint32(nth)] * best
        best, nth, at = best - 2 * last, nth + last, at + 1
    return value, at


def _sweep(order: Array, firsts: Array, edges: Array, odds: Array, others: int, values: Array, shared: Array) -> float:
    """Make each value the mean over the throws of the best choice's value, and give the largest change."""
    change = 0.0
    for index in order:
        at: Any = np.int64(firsts[index])
        if edges[at] & SHARES:
            value, at = shared[edges[at] >> FLAGS], at + 1
        else:
            value, at = over_throws(edges, at, odds, 0, others, values)
            shared[index] = value
        value += over_throws(edges, at, odds, others, len(odds), values)[0]
        change = max(change, abs(value - values[index]))
        values[index] = value
    return change
