"""The kernel's three records, and the numbers that stand for places and tokens in them.

Token t of player p is number 4p + t. A set of tokens is a number with one bit for each.
A square is a place as seat 0 sees it, so that tokens which meet have the same square.
"""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any

START, LANE1, HOME, CENTRE, YARD = 0, 56, 61, 62, 63  # track places are below LANE1
PLACES = 64
PLAYERS, EACH, TOKENS = 4, 4, 16
SIX = 6
NOBODY = -1
MOST_MOVES = 128  # a Skip Point and a 20 give about 60; `hard` borrows as many again

ROLL, MOVE, OVER = range(3)

# Settings with a choice of values count in the order of rules.settings.
NEVER, ON_ENTRY_ROLL, ALWAYS = range(3)
END_TURN, UNDO, PLAY = range(3)
SHARE, NO_LANDING, NO_PASSING = range(3)
NO_PAIRS, BLOCKADE, STACK = range(3)
EXACT, ANY, BOUNCE = range(3)


def row(length: int, value: int = 0) -> list[int]:
    """A list of fixed length, which becomes an array in the NumPy record."""
    return field(default_factory=([value] * length).copy)


@dataclass(slots=True)
class Rulebook:
    """The rules as numbers, for a given number of players. 0 stands for None. Sets of places are bits."""

    players: int
    tokens: int
    track: int
    entrance: int
    lane_end: int  # HOME, or the last slot
    faces: int
    entry_rolls: int
    safe: int
    zones: int
    points: int
    sixes_that_matter: int
    must_enter: int
    clear_start: int
    entry_tries: int
    free_entry_after: int
    bonus_on_six: int
    bonus_on_unused_six: int
    max_six_bonuses: int
    three_sixes: int
    bank_sixes: int
    bonus_on_capture: int
    bonus_on_home: int
    must_capture: int
    own_tokens: int
    lane_jumping: int
    pairs: int
    go_round: int
    capture_to_finish: int
    finish: int
    back_on_four: int
    centre: int
    skip_points: int
    play_for_places: int
    start: list[int] = row(PLAYERS)  # each player's start square
    die: list[int] = row(100)


@dataclass(slots=True)
class State:
    phase: int = ROLL
    to_move: int = 0
    place: list[int] = row(TOKENS, YARD)
    on: list[int] = row(PLACES)  # the tokens on each square: `place` turned inside out

    # The turn so far
    number: int = 0  # rolled and still to be played
    banked: int = 0  # 6s still to be played
    sixes: int = 0  # in a row
    tries: int = 0
    bonus: int = 0  # why another roll is owed, as flags

    # What the players carry from turn to turn
    misses: list[int] = row(PLAYERS)
    has_captured: int = 0  # a bit for each player
    advantage: int = 0  # tokens that may hop
    stacked: int = 0
    just_stacked: int = 0  # in this turn
    mate: list[int] = row(TOKENS, NOBODY)  # the other half of a stack

    # The score
    finished: int = 0
    ranking: list[int] = row(PLAYERS, NOBODY)
    captures: list[int] = row(PLAYERS)
    turns: int = 0  # that have ended
    rolls: int = 0
    moves: int = 0

    # How things stood before the first 6 of a run, for three_sixes="undo"
    old_place: list[int] = row(TOKENS)
    old_mate: list[int] = row(TOKENS)
    old_stacked: int = 0
    old_just_stacked: int = 0
    old_advantage: int = 0
    old_has_captured: int = 0
    old_captures: int = 0
    old_misses: int = 0

    def copy(self) -> State:
        values: list[Any] = [value[:] if type(value) is list else value for value in _values(self)]
        return State(*values)


_values = attrgetter(*(each.name for each in fields(State)))


@dataclass(slots=True)
class Moves:
    """Move i, for i below `count`, takes the set `movers[i]` from `source[i]` to `target[i]`."""

    count: int = 0
    die: list[int] = row(MOST_MOVES)
    movers: list[int] = row(MOST_MOVES)
    source: list[int] = row(MOST_MOVES)
    target: list[int] = row(MOST_MOVES)
