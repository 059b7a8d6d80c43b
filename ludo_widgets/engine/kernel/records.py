"""The kernel's three records, and the numbers that stand for places and tokens in them.

Token t of player p is number 4p + t. A set of tokens is a number with one bit for each.
A square is a place as seat 0 sees it, so that tokens which meet have the same square.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any

START, LANE1, HOME, CENTRE, YARD = 0, 96, 104, 105, 106  # track places are below LANE1
PLACES = 107
PLAYERS, EACH, TOKENS = 4, 4, 16
COUNT_OF = {"player": PLAYERS, "token": TOKENS}
SIX = 6
PARTNER = 2  # a player's partner is `player ^ PARTNER`
NOBODY = -1
MOST_MOVES = 256  # a Skip Point and two 20s give about 100; `hard` borrows as many again
MOST_FACES = 100
HAND_BITS, MOST_IN_HAND = 6, 8  # the settings alone never put more than three numbers in hand
DOUBLE = -1  # as the lucky number
SAFE, ZONE, POINT = 1, 2, 4

ROLL, MOVE, OVER = range(3)

# Settings with a choice of values count in the order of rules.settings.
NEVER, ON_ENTRY_ROLL, ALWAYS = range(3)
END_TURN, UNDO, PLAY, SEND_BACK = range(4)
SHARE, NO_LANDING, NO_PASSING = range(3)
NO_PAIRS, BLOCKADE, STACK, WALL, BARRIER = range(5)
EXACT, ANY, BOUNCE = range(3)
ONE_DIE, SUM, SPLIT = range(3)
LIKE_ANY_MOVE, WHOEVER_IS_THERE, WHEN_FULL = range(3)


def row(length: int, value: int = 0, **about: Any) -> list[int]:
    """A list of fixed length, which becomes an array in the NumPy record."""
    return field(default_factory=([value] * length).copy, metadata=about)


def plain() -> Any:
    """A field that only plain Python has."""
    return field(default=None, metadata={"plain": True})


@dataclass(slots=True)
class Rulebook:
    """The rules as numbers, for a given number of players. 0 stands for None. A set of numbers is bits."""

    players: int
    foreseen: int  # whether shortcuts may be taken: see `foreseen`
    tokens: int
    track: int
    entrance: int
    lane_end: int  # HOME, or the last slot
    lane_top: int  # the code that counting up the lane gives to `lane_end`
    has_jumps: int
    dice_differ: int  # from player to player
    lands_freely: int  # no place has a jump, or a limit on its tokens
    entry_rolls: int
    lucky: int
    asks: int  # whether there are rules in Python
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
    two_dice: int
    lucky_steps: int
    capture_steps: int
    home_steps: int
    entry_captures: int
    start_out: int
    tokens_to_win: int
    huffing: int
    teams: int
    start: list[int] = row(PLAYERS)  # each player's start square
    square: list[int] = row(PLAYERS * PLACES)  # of each player's places
    rivals: list[int] = row(PLAYERS)  # the tokens of each player's opponents
    faces: list[int] = row(PLAYERS)
    die: list[int] = row(PLAYERS * MOST_FACES)
    marks: list[int] = row(PLACES)  # SAFE, ZONE and POINT, where the settings give them a meaning
    far_end: list[int] = row(PLACES)  # of the jump from each place; or the place itself
    asker: Any = plain()  # see `hooks`


def kept(
    by: str = "turn",
    value: int = 0,
    most: Callable[[Rulebook], int] | None = None,
    bits: bool = False,
    old: bool = False,
    counts: bool = False,
) -> Any:
    """A field of `State` with one number for the "turn", or one for each "player" or "token", as a list or as `bits`.

    Keys are made from this. `most` is its largest value under given rules, or 0 if they never read it. An `old`
    field is a note for undoing. One that `counts` goes up a roll at a time, to a limit that may be out of all reach.
    A field declared in any other way is part of every key, just as it is.
    """
    about = {"by": by, "most": most, "bits": bits, "old": old, "counts": counts}
    return field(default=value, metadata=about) if bits or by == "turn" else row(COUNT_OF[by], value, **about)


def _stacks(r: Rulebook) -> int:
    return r.pairs == STACK


@dataclass(slots=True)
class State:
    phase: int = kept(value=ROLL, most=lambda r: OVER)
    to_move: int = kept(most=lambda r: PLAYERS - 1)
    finished: int = kept(most=lambda r: PLAYERS)
    done: int = kept("player", most=lambda r: r.teams, bits=True)  # has finished; in teams, before having a place
    place: list[int] = kept("token", YARD, lambda r: YARD)

    # The turn so far
    hand: int = kept(most=lambda r: (1 << 3 * HAND_BITS) - 1)  # the numbers still to be played: see `hand`
    lucky: int = kept(most=lambda r: 1)  # the throw is, and no move has been made with it
    sixes: int = kept(most=lambda r: r.sixes_that_matter, counts=True)  # in a row
    tries: int = kept(most=lambda r: r.entry_tries - 1, counts=True)
    bonus: int = 0  # why another roll is owed, as event flags
    last_moved: int = kept("token", most=lambda r: r.three_sixes == SEND_BACK, bits=True)
    standing_in: int = kept(most=lambda r: r.teams)  # it is the turn of the mover's partner, who has finished

    # What the players carry from turn to turn
    misses: list[int] = kept("player", most=lambda r: r.free_entry_after, counts=True)
    skips: list[int] = kept("player", most=lambda r: 15 * r.asks)  # turns to miss
    has_captured: int = kept("player", most=lambda r: r.capture_to_finish, bits=True)
    advantage: int = kept("token", most=lambda r: r.skip_points, bits=True)  # it may hop
    stacked: int = kept("token", most=_stacks, bits=True)
    just_stacked: int = kept("token", most=_stacks, bits=True)  # in this turn
    mate: list[int] = kept("token", most=lambda r: 3 * _stacks(r))  # see `mate_of`: swapping two tokens keeps it

    # How things stood before the first 6 of a run, for three_sixes="undo"
    old_place: list[int] = kept("token", most=lambda r: YARD, old=True)
    old_mate: list[int] = kept("token", most=lambda r: 3 * _stacks(r), old=True)
    old_stacked: int = kept("token", most=_stacks, bits=True, old=True)
    old_just_stacked: int = kept("token", most=_stacks, bits=True, old=True)
    old_advantage: int = kept("token", most=lambda r: r.skip_points, bits=True, old=True)
    old_has_captured: int = kept("player", most=lambda r: r.capture_to_finish, bits=True, old=True)
    old_misses: int = kept(most=lambda r: r.free_entry_after, old=True, counts=True)
    old_skips: list[int] = kept("player", most=lambda r: 15 * r.asks, old=True)

    # In no key: `place` turned inside out, and the score, which no setting may read
    on: list[int] = row(PLACES, keyed=False)  # the tokens on each square
    paired: int = field(default=0, metadata={"keyed": False})  # if `pairs` is on: on the track with their own colour
    ranking: list[int] = row(PLAYERS, NOBODY, keyed=False)
    captures: list[int] = row(PLAYERS, keyed=False)
    old_captures: list[int] = row(PLAYERS, keyed=False)
    asked: int = field(default=0, metadata={"keyed": False})  # how often rules in Python have acted in this turn
    turns: int = field(default=0, metadata={"keyed": False})  # that have ended
    rolls: int = field(default=0, metadata={"keyed": False})
    moves: int = field(default=0, metadata={"keyed": False})

    def copy(self) -> State:
        values = list(_values(self))
        for i in _ROWS:
            values[i] = values[i][:]
        return State(*values)


_values = attrgetter(*(each.name for each in fields(State)))
_ROWS = [i for i, value in enumerate(_values(State())) if type(value) is list]


@dataclass(slots=True)
class Moves:
    """Move i, for i below `count`, takes the set `movers[i]` from `source[i]` by `route[i]` to `target[i]`."""

    count: int = 0
    die: list[int] = row(MOST_MOVES)
    movers: list[int] = row(MOST_MOVES)
    source: list[int] = row(MOST_MOVES)
    target: list[int] = row(MOST_MOVES)
    route: list[int] = row(MOST_MOVES)
    story: Any = plain()  # where a `Game` has rules in Python note what they do
