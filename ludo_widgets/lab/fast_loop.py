"""Games between built-in players, compiled. Importing this module imports Numba."""

from functools import cache
from typing import Any

import numpy as np

from ..bots.players import NAMES, choose
from ..engine import Game
from ..engine.compiled import as_array, compile_cached
from ..engine.kernel import dice, turn
from ..engine.kernel.mark import kernel
from ..engine.kernel.records import MOVE, ROLL, TOKENS, Law, Moves, State
from .plan import Plan
from .rows import Rows, blank_rows, fill_row, half_time, seed_of


@kernel
def play_game(s: State, r: Law, m: Moves, seated: Any, seed: int, max_rolls: int, trail: Any) -> int:
    """Play to the end or the cap, and return the turns to the first win. `trail[n]` gets the places after n turns."""
    throws, whims, turns_to_win = dice.dice_stream(seed), dice.whim_stream(seed), 0
    while s.phase == ROLL and s.rolls < max_rolls:
        turn.roll(s, r, m, dice.throw(r, throws, s.rolls))
        while s.phase == MOVE:
            turn.play(s, r, m, choose(seated[s.to_move], s, r, m, dice.whim(s, whims)))
        if not turns_to_win:
            turns_to_win = s.turns if s.finished else 0
            for token in range(TOKENS):
                trail[s.turns, token] = s.place[token]
    return turns_to_win


def play_games(
    start: Any,
    state: Any,
    law: Any,
    moves: Any,
    lineups: Any,
    stream: int,
    first: int,
    cap: int,
    trail: Any,
    rows: Rows,
) -> None:
    s, r, m = state[0], law[0], moves[0]
    for i in range(len(rows)):
        state[0] = start[0]
        number = first + i
        turns_to_win = play_game(s, r, m, lineups[number % len(lineups)], seed_of(stream, number), cap, trail)
        fill_row(rows[i], s, r, turns_to_win, trail[half_time(r, turns_to_win)])


@cache
def _compiled() -> Any:
    return compile_cached(play_games)


def play_rows(plan: Plan, first: int, count: int) -> Rows:
    now = Game(plan.rules, plan.players, seed=0)._now
    start, rows = as_array(now.state), blank_rows(count)
    lineups = np.array([NAMES.index(name) for name in plan.names], np.int64)[np.array(plan.lineups)]
    trail = np.empty((plan.max_rolls + 1, TOKENS), np.int8)
    trail[0] = now.state.place
    records = start, start.copy(), as_array(now.law), as_array(Moves())
    _compiled()(*records, lineups, plan.stream, first, plan.max_rolls, trail, rows)
    return rows
