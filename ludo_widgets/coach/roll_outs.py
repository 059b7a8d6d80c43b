"""Playing a position to the end many times, with one computer player in every seat."""

import numpy as np

from ..bots.expert import mind_for
from ..bots.expert.mind import Array, Mind
from ..bots.expert.search import play_all
from ..bots.players import SHARP, choose
from ..compiling import as_record, compiled
from ..engine import Position, interface
from ..engine.interface import BEST, MOVE, NOBODY, Referee, Rulebook, State, draw, start_from, state_of, throw, try_roll
from ..rules import Rules
from ..support.cancellation import Cancelled, check

GAMES = 1000
MOST_ROLLS = 5000  # in one game: some rules never end
ROLLS_IN_PYTHON = 100_000  # in all games together: a few seconds
BATCH = 25  # games between chances to call the work off
_OWN_DICE = 2  # a seed's streams 0 and 1 are a real game's, which must stay unseen


def player_for(rules: Rules) -> str:
    """Rules in Python cannot be compiled, and uncompiled the expert is far too slow."""
    return "sharp" if rules.python_rules else "the expert"


def winners(position: Position, games: int | None, seed: int, cancelled: Cancelled) -> Array:
    """Who won each game, or NOBODY. If nobody wins any of the first batch, it stops there."""
    referee, won = Referee.of(position), np.zeros(games or GAMES, np.int64)
    s, stream, rolls = state_of(position), draw(seed, _OWN_DICE), 0
    batch = 1 if referee.rulebook.asks else BATCH
    for first in range(0, len(won), batch):
        check(cancelled)
        if referee.rulebook.asks:
            end = _play_plainly(referee, s.copy(), draw(stream, first))
            won[first], rolls = end.ranking[0], rolls + end.rolls - s.rolls
        else:
            records = as_record(s), as_record(referee.rulebook), as_record(mind_for(referee))
            compiled(_play)(*records, stream, first, won[first : first + batch])
        if (won[:BATCH] == NOBODY).all() or (games is None and rolls >= ROLLS_IN_PYTHON):
            return won[: first + batch]
    return won


def _play(start: State, r: Rulebook, mind: Mind, stream: int, first: int, won: Array) -> None:
    s = mind.trail.states[BEST]
    for n in range(len(won)):
        throws, mover = draw(stream, first + n), start.to_move
        start_from(start, r, mind.trail)
        for rolls in range(MOST_ROLLS):
            play_all(r, mind, mover)
            if s.finished:
                break
            mover = s.to_move
            try_roll(s, r, throw(r, mover, draw(throws, rolls)), mind.trail)
        won[n] = s.ranking[0]


def _play_plainly(referee: Referee, s: State, throws: int) -> State:
    r, m = referee.rulebook, referee.legal(s)
    for rolls in range(MOST_ROLLS):
        while s.phase == MOVE:
            interface.play(s, r, m, choose(SHARP, s, r, m, 0))
        if s.finished:
            break
        interface.roll(s, r, m, throw(r, s.to_move, draw(throws, rolls)))
    return s
