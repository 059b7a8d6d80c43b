"""Games against perfect play, compiled. This module imports Numba."""

from functools import cache
from typing import Any

import numpy as np

from ...bots import expert
from ...bots.expert.compiled import TRAIL, expert_choice
from ...bots.expert.records import Array
from ...bots.expert.trail import try_move
from ...bots.players import NAMES, choose
from ...engine.compiled import as_array, compile_cached
from ...engine.kernel import dice, turn
from ...engine.kernel.records import MOVE, Moves
from ...engine.step import Moment
from .keys import best_value

PERFECT, EXPERT = -1, -2
BATCH = 1000  # games between chances to interrupt


@cache
def _compiled() -> Any:
    return compile_cached(_play, _nrt=False)


def duel(start: Moment, table: tuple[Array, ...], name: str, games: int, seed: int, cap: int) -> Array:
    """For each game, the named player's result and the chance they gave away. They start the even games."""
    player = {"perfect": PERFECT, "expert": EXPERT}.get(name) or NAMES.index(name)
    records = (
        as_array(start.state),
        as_array(start.state),
        as_array(start.rulebook),
        as_array(Moves()),
        np.zeros(1, TRAIL),
    )
    minds, rows = expert.mind(start.rules) if player == EXPERT else None, np.zeros((games, 2))
    for first in range(0, games, BATCH):
        _compiled()(*records, minds, *table, player, seed, first, cap, rows[first : first + BATCH])
    return rows


def _play(
    start: Array,
    state: Array,
    rulebook: Array,
    moves: Array,
    trails: Array,
    minds: Array | None,
    slots: Array,
    keys: Array,
    values: Array,
    player: int,
    seed: int,
    first: int,
    cap: int,
    rows: Array,
) -> None:
    s, r, m, trail = state[0], rulebook[0], moves[0], trails[0]
    for n in range(len(rows)):
        state[0], seat, stream = start[0], (first + n) % 2, dice.draw(seed, first + n)
        throws, whims = dice.dice_stream(stream), dice.whim_stream(stream)
        while not s.finished and s.rolls < cap:
            turn.roll(s, r, m, dice.throw(r, throws, s.rolls))
            while s.phase == MOVE:
                choice, own = 0, s.to_move == seat and player != PERFECT
                if own and minds is not None:  # Numba compiles the expert only when it is given a mind
                    choice = expert_choice(s, r, m, minds[0])
                elif own:
                    choice = choose(player, s, r, m, dice.whim(s, whims))
                best, chosen = -2.0, 0.0
                for i in range(m.count):
                    try_move(s, r, m, i, trail, 0)
                    value = best_value(r, trail, s.to_move, slots, keys, values)
                    if value > best and not own:
                        choice = i
                    best, chosen = max(best, value), value if i == choice else chosen
                rows[n, 1] += (best - chosen) / 2
                turn.play(s, r, m, choice)
        rows[n, 0] = 0.5 if not s.finished else 1.0 * (s.ranking[0] == seat)
