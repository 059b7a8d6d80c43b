"""Games between built-in players, compiled. Importing this module imports Numba."""

from typing import Any

import numpy as np

from ..bots import expert
from ..bots.expert.compiled import expert_choice
from ..bots.players import NAMES, choose
from ..engine import Game
from ..engine.compiled import as_array, compile_cached
from ..engine.kernel import dice, turn
from ..engine.kernel.mark import kernel
from ..engine.kernel.records import MOVE, ROLL, TOKENS, Moves, Rulebook, State
from .experiment import Experiment
from .rows import Rows, blank_rows, fill_row, half_time, seed_of

SEATABLE = (*NAMES, "expert")
EXPERT = len(NAMES)


@kernel
def choice(player: int, s: State, r: Rulebook, m: Moves, mind: Any, whim: int) -> int:
    if mind is not None and player == EXPERT:  # with no mind, the expert is not even compiled
        return expert_choice(s, r, m, mind)
    return choose(player, s, r, m, whim)


@kernel
def play_game(s: State, r: Rulebook, m: Moves, seated: Any, mind: Any, seed: int, cap: int, trail: Any) -> int:
    """Play to the end or the cap, and return the turns to the first win. `trail[n]` gets the places after n rounds."""
    throws, whims, turns_to_win = dice.dice_stream(seed), dice.whim_stream(seed), 0
    coming, rounds = dice.throw(r, throws, 0), 0
    while s.phase == ROLL and s.rolls < cap:
        die, coming = coming, dice.throw(r, throws, s.rolls + 1)  # a throw ahead, so the processor never waits for it
        turn.roll(s, r, m, die)
        while s.phase == MOVE:
            turn.play(s, r, m, choice(seated[s.to_move], s, r, m, mind, dice.whim(s, whims)))
        if s.finished:
            turns_to_win = turns_to_win or s.turns
        elif s.turns == (rounds + 1) * r.players:
            rounds += 1
            for token in range(TOKENS):
                trail[rounds, token] = s.place[token]
    return turns_to_win


def play_games(
    start: Any,
    state: Any,
    rulebook: Any,
    moves: Any,
    lineups: Any,
    mind: Any,
    stream: int,
    first: int,
    cap: int,
    trail: Any,
    rows: Rows,
) -> None:
    s, r, m = state[0], rulebook[0], moves[0]
    for i in range(len(rows)):
        state[0] = start[0]
        number = first + i
        turns_to_win = play_game(s, r, m, lineups[number % len(lineups)], mind, seed_of(stream, number), cap, trail)
        fill_row(rows[i], s, r, turns_to_win, trail[half_time(r, turns_to_win)])


_play_games = compile_cached(play_games, _nrt=False, error_model="numpy")


def play_rows(experiment: Experiment, first: int, count: int) -> Rows:
    now = Game(experiment.rules, experiment.players, seed=0)._now
    start, rows = as_array(now.state), blank_rows(count)
    lineups = np.array([SEATABLE.index(name) for name in experiment.names], np.int64)[np.array(experiment.lineups)]
    trail = np.empty((experiment.max_rolls // experiment.players + 1, TOKENS), np.int8)
    trail[0] = now.state.place
    records = start, start.copy(), as_array(now.rulebook), as_array(Moves())
    mind = expert.mind(experiment.rules)[0] if experiment.has_expert else None
    _play_games(*records, lineups, mind, experiment.stream, first, experiment.max_rolls, trail, rows)
    return rows
