"""Games between built-in players: compiled, unless a rule is in Python."""

from typing import Any

import numpy as np

from ..bots.expert import mind_for_loop
from ..bots.expert.mind import Mind
from ..bots.expert.search import expert_choice
from ..bots.players import NAMES, choose
from ..compiling import kernel, pace_for
from ..compiling.primitives import copy_into
from ..engine import Game, interface
from ..engine.interface import MOVE, ROLL, TOKENS, Moves, Referee, Rulebook, State, state_of
from .experiment import Experiment
from .rows import Rows, blank_rows, fill_row, half_time, seed_of

SEATABLE = (*NAMES, "expert")
EXPERT = len(NAMES)


@kernel
def choice(player: int, s: State, r: Rulebook, m: Moves, mind: Mind | None, bits: int) -> int:
    if mind is not None and player == EXPERT:  # with no mind, the expert is not even compiled
        return expert_choice(s, r, m, mind)
    return choose(player, s, r, m, bits)


@kernel
def play_game(s: State, r: Rulebook, m: Moves, seated: Any, mind: Mind | None, seed: int, cap: int, trail: Any) -> int:
    """Play to the end or the cap, and return the turns to the first win. `trail[n]` gets the places after n rounds."""
    throws, whims, turns_to_win = interface.dice_stream(seed), interface.whim_stream(seed), 0
    coming, rounds = interface.throw(r, 0, interface.draw(throws, 0)), 0
    while s.phase == ROLL and s.rolls < cap:
        # A throw ahead, so that the processor never waits for it, unless it matters whose it is.
        throw, coming = coming, interface.throw(r, 0, interface.draw(throws, s.rolls + 1))
        if r.dice_differ:
            throw = interface.throw(r, s.to_move, interface.draw(throws, s.rolls))
        interface.roll(s, r, m, throw)
        while s.phase == MOVE:
            interface.play(s, r, m, choice(seated[s.to_move], s, r, m, mind, interface.whim(s, whims)))
        if s.finished:
            turns_to_win = turns_to_win or s.turns
        elif s.turns == (rounds + 1) * r.players:
            rounds += 1
            for token in range(TOKENS):
                trail[rounds, token] = s.place[token]
    return turns_to_win


def play_games(
    states: list[State],
    r: Rulebook,
    m: Moves,
    lineups: Any,
    mind: Mind | None,
    stream: int,
    first: int,
    cap: int,
    trail: Any,
    rows: Rows,
) -> None:
    for i in range(len(rows)):
        copy_into(states, 1, states[0])
        s, number = states[1], first + i
        turns_to_win = play_game(s, r, m, lineups[number % len(lineups)], mind, seed_of(stream, number), cap, trail)
        fill_row(rows[i], s, r, turns_to_win, trail[half_time(r, turns_to_win)])


def play_rows(experiment: Experiment, first: int, count: int) -> Rows:
    game, rows, cap = Game(experiment.rules, experiment.players, seed=0), blank_rows(count), experiment.max_rolls
    referee, start = Referee.of(game), state_of(game)
    lineups = np.array([SEATABLE.index(name) for name in experiment.names], np.int64)[np.array(experiment.lineups)]
    trail = np.empty((cap // game.players + 1, TOKENS), np.int8)
    trail[0] = start.place
    compiled, as_record = pace_for(not experiment.compiles)
    records = as_record([start, State()]), as_record(referee.rulebook), as_record(Moves())
    mind = mind_for_loop(referee, not experiment.compiles) if experiment.has_expert else None
    compiled(play_games)(*records, lineups, mind, experiment.stream, first, cap, trail, rows)
    return rows
