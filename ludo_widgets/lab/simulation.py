"""`simulate`: many games under one set of rules, a row each."""

from __future__ import annotations

from concurrent.futures import Executor
from functools import cached_property
from typing import Any

import numpy as np

from ..engine import Game, checked_seed, seed_bits
from ..rules import Rules, as_rules
from ..support.errors import whole_number
from ..support.wording import plural
from . import rows as column
from .deferred import pd, plots
from .endings import first_stopped, never_end, not_ending
from .estimates import Estimate, mean, share
from .experiment import MAX_ROLLS, Experiment, Players, bots_for, count_games
from .game_loop import play_game
from .measures import rules_in_words
from .result import Result
from .rows import NOBODY, PLAYERS, Rows, captures, ended, seats_won, seed_of
from .runner import Runner, fewer_if_stuck


def simulate(
    rules: Rules | str = "classic",
    players: Players = None,
    games: int | None = None,
    seed: int | None = None,
    *,
    workers: int | None = None,
    executor: Executor | None = None,
    max_rolls: int = MAX_ROLLS,
    progress: bool = True,
) -> Run:
    """Let computers play many games. Player 0 starts, and each game runs until the rules end it.

    >>> import ludo_widgets as lw
    >>> run = lw.simulate("classic", ["sharp", "random"], games=1000, seed=1)
    >>> len(run.games), bool((run.games.winner == 0).mean() > 0.7)
    (1000, True)
    >>> run.game(7).turns == int(run.games.turns[7])  # any row, as a Game to step through
    True

    `players` has a bot's name or your own function for each seat, or is a number of random players: four, unless
    you or the rules say. `games` is 10,000 unless you say, or 200 with the expert or your own function and 100 under
    a rule in Python, which are far slower. The same seed gives the same table on any number of `workers` (all cores,
    unless you say) and on any `executor`. A game still going after `max_rolls` is marked unfinished. An interrupt
    returns the games played so far.
    """
    rules, seed = as_rules(rules), checked_seed(seed)
    bots = bots_for(players, rules)
    experiment = Experiment(rules, bots, (tuple(range(len(bots))),), seed_bits(seed), max_rolls)
    games = count_games(fewer_if_stuck(games, [experiment]), [experiment], usual=10_000)
    (rows,) = Runner(workers, executor, progress).play([experiment], games)
    return Run(experiment, rows, seed, interrupted=len(rows) < games)


class Run(Result):
    """The games of one simulation: `games` has a row for each, `table` their averages, and `game(n)` reopens one.

    >>> import ludo_widgets as lw
    >>> lw.simulate(games=10, seed=1).table.columns.tolist()
    ['value', 'low', 'high']
    """

    _stopped_games = "They count as far as they got, so true lengths are greater."

    def __init__(self, experiment: Experiment, rows: Rows, seed: int, interrupted: bool) -> None:
        super().__init__(experiment, [rows], seed, interrupted)
        self.rules, self._rows = experiment.rules, rows
        #: How many games were stopped at `max_rolls`.
        self.unfinished = self._unfinished

    @cached_property
    def games(self) -> pd.DataFrame:
        """A row a game. What an unfinished game did not decide is missing (`<NA>`)."""

        def maybe(values: Any) -> Any:
            return pd.arrays.IntegerArray(values.astype(np.int32), values == NOBODY)

        rows, seats = self._rows, range(self._experiment.players)
        columns = {
            "winner": maybe(rows[:, column.WINNER]),
            "turns": rows[:, column.TURNS].astype(np.int64),
            "rolls": rows[:, column.ROLLS].astype(np.int64),
            "captures": captures(rows),
            "finished": rows[:, column.FINISHED] != 0,
            "turns_to_win": maybe(rows[:, column.TURNS_TO_WIN]),
            "half_time_leader": maybe(rows[:, column.LEADER]),
            **{f"place_{seat}": maybe(_places(rows, self.rules.team_of(seat)[0])) for seat in seats},
            **{f"captures_{seat}": rows[:, column.CAPTURES + seat].astype(np.int64) for seat in seats},
            "seed": seed_of(self._experiment.stream, np.arange(len(rows), dtype=np.int64)),
        }
        return pd.DataFrame(columns, pd.RangeIndex(len(rows), name="game"), copy=False)

    @property
    def table(self) -> pd.DataFrame:
        """The averages, and each player's wins in percent, with their 95% intervals."""
        rows = {name: vars(each) for name, each in (self._averages() | self._wins()).items()}
        return pd.DataFrame.from_dict(rows, orient="index").rename_axis("measure")

    def game(self, number: int) -> Game:
        """Row `number` as a `Game` at its last step: `go_to(0)` and `redo()` step through it.

        It is played again, so your own bots must choose as they did: by the position alone, or by `game.seed`.
        """
        return play_game(self._experiment, whole_number("The game's number", number, 0, len(self._rows) - 1))

    def plot(self) -> plots.Plot:
        """How long the games were, and who won them."""
        return plots.run_plot(self._played_out[:, column.TURNS], self._wins(), self._experiment.fair_share)

    @property
    def _played_out(self) -> Rows:
        """For histograms, which games stopped at the cap would squeeze into one bar."""
        return ended(self._rows) if self.unfinished < len(self._rows) else self._rows

    def _averages(self) -> dict[str, Estimate]:
        rows = self._rows
        return {
            "turns": mean(rows[:, column.TURNS]),
            "turns to the first win": mean(rows[rows[:, column.WINNER] != NOBODY, column.TURNS_TO_WIN]),
            "rolls": mean(rows[:, column.ROLLS]),
            "captures": mean(captures(rows)),
        }

    def _wins(self) -> dict[str, Estimate]:
        won, names = seats_won(self._rows, self.rules, self._experiment.players), self._seat_names()
        return {f"player {seat} ({name}) wins": share(won[:, seat]).scaled(100) for seat, name in enumerate(names)}

    def _seat_names(self) -> list[str]:
        experiment = self._experiment
        sitters = [{experiment.names[i] for i in seat} for seat in zip(*experiment.lineups, strict=True)]
        return [names.pop() if len(names) == 1 else "each in turn" for names in sitters]

    def _title(self) -> str:
        games = plural(len(self._rows), "game")
        return f"{games} of {rules_in_words(self.rules)}, played by {self._experiment.who} (seed {self.seed})"

    def _cells(self) -> list[list[str]]:
        averages = [[name, each.spell()] for name, each in self._averages().items()]
        if never_end(self._rows):
            averages = [[name if "win" in name else f"{name}, until stopped", text] for name, text in averages]
        wins = [[name, each.spell("%")] for name, each in self._wins().items()]
        return [["", "average (95% interval)"], *averages, *wins]

    def _findings(self) -> list[str]:
        if not never_end(self._rows):
            return []
        look = f"To see where one got stuck, look at .game({first_stopped(self._rows)})."
        return [f"{not_ending('Under these rules', self._experiment, self._rows)} {look}"]

    def _export(self) -> pd.DataFrame:
        return self.games.reset_index()


def _places(rows: Rows, seat: int) -> Any:
    """1 for the winner, and NOBODY where the game ended before this seat had a place."""
    is_seat = rows[:, column.RANKING : column.RANKING + PLAYERS] == seat
    return np.where(is_seat.any(axis=1), is_seat.argmax(axis=1) + 1, NOBODY)
