"""Games played through `Game`, in plain Python: for users' own bots, and for reopening a row."""

from ..bots import ask
from ..engine import Game
from ..support.errors import LudoError
from .experiment import Experiment
from .rows import Rows, blank_rows, fill_row, half_time, seed_of


def play_game(experiment: Experiment, number: int) -> Game:
    game, seated = (
        Game(experiment.rules, experiment.players, seed_of(experiment.stream, number)),
        experiment.seated(number),
    )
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
        s, r = game._now.state, game._now.rulebook
        after_turns = [game._first.state, *(step._after.state for step in game.history if step.ends_turn)]
        turns_to_win = next((state.turns for state in after_turns if state.finished), 0)
        fill_row(row, s, r, turns_to_win, after_turns[half_time(r, turns_to_win) * r.players].place)
    return rows
