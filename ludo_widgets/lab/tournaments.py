"""`tournament`: which computer player is best."""

from __future__ import annotations

from collections.abc import Iterable
from concurrent.futures import Executor
from math import comb

import numpy as np

from ..bots import Bot
from ..engine import Game, checked_seed, seed_bits
from ..rules import Rules, as_rules, players_needed
from ..support.errors import LudoError, is_list, shown, whole_number
from ..support.wording import plural
from .deferred import pd, plots
from .estimates import Estimate, lead, share
from .experiment import MAX_ROLLS, Experiment, as_bots, count_games, rotations
from .measures import bots_won, rules_in_words, seatings, winning_bots
from .result import Result
from .rows import NOBODY, PLAYERS, Rows
from .runner import Runner
from .simulation import Run

MOST_BOTS = 40  # a class of students
MOST_AT_LARGER_TABLES = 12


def tournament(
    bots: Iterable[str | Bot],
    rules: Rules | str = "classic",
    games: int | None = None,
    seed: int | None = None,
    *,
    seats: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    max_rolls: int = MAX_ROLLS,
    progress: bool = True,
) -> Tournament:
    """Win rates with 95% intervals, with every bot taking every seat in turn.

    >>> import ludo_widgets as lw
    >>> result = lw.tournament(["random", "sharp"], games=1000, seed=1)
    >>> result.table.index.tolist()  # the best first
    ['sharp', 'random']

    `bots` has names or your own functions. Up to four share a table; more meet in pairs, or as many at a time as
    `seats` says. In teams they meet in pairs, each playing both partners, unless `seats=4` mixes them. `games` counts
    all the games together. The other arguments are those of `simulate`.
    """
    if not is_list(bots):
        raise LudoError(f"Give the bots as a list, such as ['sharp', 'random'], not {shown(bots)}.")
    entrants, seed = as_bots(bots, 2, MOST_BOTS), checked_seed(seed)
    rules, count = as_rules(rules), len(entrants)
    if seats is None:
        seats = 2 if rules.teams else min(count, players_needed(rules) or (count if count <= PLAYERS else 2))
    seats = whole_number("seats", seats, 2, min(count, PLAYERS) if count <= MOST_AT_LARGER_TABLES else 2)
    lineups = tuple(lineup * (2 if rules.teams and seats == 2 else 1) for lineup in rotations(count, seats))
    experiment = Experiment(rules, entrants, lineups, seed_bits(seed), max_rolls)
    one_round = comb(count, seats) * seats
    total = count_games(games, [experiment], usual=10_000, fewest=one_round)
    if games is None:
        total += -total % one_round
    (rows,) = Runner(workers, executor, progress).play([experiment], total)
    return Tournament(experiment, rows, seed, interrupted=len(rows) < total)


class Tournament(Result):
    """`table` has each bot's win rate, the best first. `games` has a row a game, and `game(n)` reopens one.

    >>> import ludo_widgets as lw
    >>> lw.tournament(["random", "sharp"], games=10, seed=1).table.games.tolist()
    [10, 10]
    """

    def __init__(self, experiment: Experiment, rows: Rows, seed: int, interrupted: bool) -> None:
        super().__init__(experiment, [rows], seed, interrupted)
        self.rules, self._seats, self._names = experiment.rules, experiment.players, _apart(experiment.names)
        self._run = Run(experiment, rows, seed, interrupted)
        self._seated, self._winners = seatings(experiment, len(rows)), winning_bots(experiment, rows)
        won = bots_won(experiment, rows)
        self._won = [won[(self._seated == i).any(axis=1), i] for i in range(len(self._names))]
        self._order = sorted(range(len(self._won)), key=lambda i: -self._won[i].sum() / max(1, len(self._won[i])))

    @property
    def table(self) -> pd.DataFrame:
        """A row a bot: its `games`, its `wins`, and its `win_rate` from 0 to 1, which lies from `low` to `high`."""
        rows = {
            self._names[i]: (len(self._won[i]), int(self._won[i].sum()), *vars(share(self._won[i])).values())
            for i in self._order
        }
        columns = ["games", "wins", "win_rate", "low", "high"]
        return pd.DataFrame.from_dict(rows, orient="index", columns=columns).rename_axis("bot")

    @property
    def games(self) -> pd.DataFrame:
        """As from `simulate`, with the bot in each seat, and the one that won: in teams, the first of the two."""
        codes = {f"bot_{seat}": self._seated[:, seat] for seat in range(self._seats)} | {"winning_bot": self._winners}
        names = pd.Index(self._names)
        return self._run.games.assign(**{key: pd.Categorical.from_codes(each, names) for key, each in codes.items()})

    def game(self, number: int) -> Game:
        """Row `number` of `games`, as a `Game` to step through."""
        return self._run.game(number)

    def plot(self) -> plots.Plot:
        """The win rates, against a fair share."""
        return plots.tournament_plot(self._rates(), self._experiment.fair_share)

    def _rates(self) -> dict[str, Estimate]:
        return {self._names[i]: share(self._won[i]).scaled(100) for i in self._order}

    def _title(self) -> str:
        games = plural(len(self._winners), "game")
        return f"{games} of {rules_in_words(self.rules)}, {self._seats} at a table, in every seat (seed {self.seed})"

    def _cells(self) -> list[list[str]]:
        rows = [
            [name, f"{len(self._won[i]):,}", f"{self._won[i].sum():,}", rate.spell("%")]
            for i, (name, rate) in zip(self._order, self._rates().items(), strict=True)
        ]
        return [["", "games", "wins", "win rate (95% interval)"], *rows]

    def _findings(self) -> list[str]:
        if np.all(self._winners == NOBODY):
            return ["Nobody won a game."]
        best, next_best = self._order[:2]
        if len(self._names) == len(set(self._experiment.lineups[0])):  # both play in every game
            one, other = self._won[best], self._won[next_best]
            gap = lead(one & ~other, other & ~one)
        else:
            gap = share(self._won[best]) - share(self._won[next_best])
        if gap.is_known and gap.detectable:
            return [f"{self._names[best]} wins most often."]
        return [f"There is no detectable difference between {self._names[best]} and {self._names[next_best]}."]


def _apart(names: list[str]) -> list[str]:
    """'random', 'random #2', ..."""
    taken: dict[str, None] = {}
    for name in names:
        tries = (name if number == 1 else f"{name} #{number}" for number in range(1, len(names) + 1))
        taken[next(each for each in tries if each not in taken)] = None
    return list(taken)
