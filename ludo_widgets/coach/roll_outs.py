"""Playing a position to the end many times, with the expert in every seat."""

import numpy as np

from ..bots.expert import mind_for
from ..bots.expert.mind import Array, Mind
from ..bots.expert.search import play_out
from ..compiling import as_record, compiled
from ..engine import Position
from ..engine.interface import BEST, NOBODY, Referee, Rulebook, State, draw, start_from, state_of, throw, try_roll
from ..support.cancellation import Cancelled, check

MOST_ROLLS = 5000  # in one game: some rules never end
BATCH = 25  # games between chances to call the work off
_OWN_DICE = 2  # a seed's streams 0 and 1 are a real game's, which must stay unseen


def winners(position: Position, games: int, seed: int, cancelled: Cancelled) -> Array:
    """Who won each game, or NOBODY. If nobody wins any of the first batch, it stops there."""
    referee, won = Referee.of(position), np.zeros(games, np.int64)
    for first in range(0, games, BATCH):
        check(cancelled)
        records = as_record(state_of(position)), as_record(referee.rulebook), as_record(mind_for(referee))
        compiled(_play)(*records, draw(seed, _OWN_DICE), first, won[first : first + BATCH])
        if (won[:BATCH] == NOBODY).all():
            return won[:BATCH]
    return won


def _play(start: State, r: Rulebook, mind: Mind, stream: int, first: int, won: Array) -> None:
    s = mind.trail.states[BEST]
    for n in range(len(won)):
        throws, mover = draw(stream, first + n), start.to_move
        start_from(start, r, mind.trail)
        for rolls in range(MOST_ROLLS):
            play_out(r, mind, mover)
            if s.finished:
                break
            mover = s.to_move
            try_roll(s, r, throw(r, mover, draw(throws, rolls)), mind.trail)
        won[n] = s.ranking[0]
