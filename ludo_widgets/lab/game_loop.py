"""Games played through `Game`, in plain Python: for users' own bots, and for reopening a row."""

from bisect import bisect_left

from ..bots import ask
from ..engine import Game
from ..engine.interface import Referee, state_of
from ..support.errors import LudoError
from .experiment import Experiment
from .rows import Rows, blank_rows, fill_row, half_time, seed_of


def play_game(experiment: Experiment, number: int) -> Game:
    game = Game(experiment.rules, experiment.players, seed_of(experiment.stream, number))
    seated = experiment.seated(number)
    while game.phase != "over":
        if game.phase == "move":
            try:
                game.move(ask(seated[game.to_move], game))
            except LudoError as error:
                raise LudoError(f"{error} That was step {game.step} of game {number}.") from error.__cause__
        elif game.rolls < experiment.max_rolls:
            game.roll()
        else:
            break
    return game


def play_rows(experiment: Experiment, first: int, count: int) -> Rows:
    rows = blank_rows(count)
    for number, row in enumerate(rows, first):
        game = play_game(experiment, number)
        s, r = state_of(game), Referee.of(game).rulebook
        ends = [step for step in game.history if step.ends_turn]
        won_at = bisect_left(ends, True, key=lambda step: bool(step.after.ranking))
        turns_to_win = won_at + 1 if s.finished else 0
        turns = half_time(r, turns_to_win) * r.players
        fill_row(row, s, r, turns_to_win, state_of(ends[turns - 1].after if turns else game.start).place)
    return rows
