"""Playing a position to the end many times, with the expert in every seat. This module imports Numba."""

from functools import cache
from typing import Any

import numpy as np

from ..bots import expert
from ..bots.expert.records import BEST, Array
from ..bots.expert.search import play_out
from ..bots.expert.trail import start_from, try_roll
from ..engine.compiled import as_array, compile_cached
from ..engine.kernel import dice
from ..engine.kernel.records import NOBODY
from ..engine.step import Moment
from ..support.cancellation import Cancelled, check

MOST_ROLLS = 5000  # in one game: some rules never end
BATCH = 25  # games between chances to call the work off
_OWN_DICE = 2  # a seed's streams 0 and 1 are a real game's, which must stay unseen


@cache
def _compiled() -> Any:
    return compile_cached(_play, _nrt=False)


def winners(moment: Moment, games: int, seed: int, cancelled: Cancelled) -> Array:
    """Who won each game, or NOBODY. If nobody wins any of the first batch, it stops there."""
    records = as_array(moment.state), as_array(moment.rulebook), expert.mind(moment.rules)
    won = np.zeros(games, np.int64)
    for first in range(0, games, BATCH):
        check(cancelled)
        _compiled()(*records, dice.draw(seed, _OWN_DICE), first, won[first : first + BATCH])
        if (won[:BATCH] == NOBODY).all():
            return won[:BATCH]
    return won


def _play(start: Array, rulebook: Array, minds: Array, stream: int, first: int, won: Array) -> None:
    r, mind = rulebook[0], minds[0]
    s = mind.states[BEST]
    for n in range(len(won)):
        throws, mover = dice.draw(stream, first + n), start[0].to_move
        start_from(start[0], r, mind)
        for rolls in range(MOST_ROLLS):
            play_out(r, mind, mover)
            if s.finished:
                break
            mover = s.to_move
            try_roll(s, r, dice.throw(r, throws, rolls), mind)
        won[n] = s.ranking[0]
