"""`win_chances`: everyone's chance of winning, and where the numbers come from."""

from collections.abc import Sequence
from typing import Any

from ..drawing import to_image
from ..drawing.charts import win_bar
from ..engine import Game, checked_game, checked_seed, seed_bits
from ..lab.estimates import share
from ..lab.rows import NOBODY
from ..support.cancellation import Cancelled, check, never
from ..support.errors import LudoError, one_of, whole_number
from ..support.report import column, footnote, paragraph
from ..support.wording import listed, percent, plural
from .advisers import NETWORK, ROLL_OUTS, SOLVED, SOURCES, Learned, Perfect, is_learned, perfect_for
from .pictures import colours_of
from .roll_outs import winners
from .solver import solve
from .words import Names, names_for

MOST_GAMES = 1_000_000


class WinChances(tuple[float, ...]):
    """A chance for each player. They add up to 1.

    `source` is "solved", "network" or "roll-outs", and `about` says so in a sentence. Roll-outs also have
    `intervals`, a 95% (low, high) for each player; otherwise that is None.

    >>> import ludo_widgets as lw
    >>> chances = lw.win_chances(lw.Game(players=3))
    >>> len(chances), round(sum(chances), 6), chances.intervals
    (3, 1.0, None)
    """

    source: str
    about: str
    intervals: tuple[tuple[float, float], ...] | None
    _game: Game
    _names: tuple[str, ...]

    def _each(self) -> list[str]:
        """Each player's name and chance."""
        spans = [f" ({percent(low)} to {percent(high)})" for low, high in self.intervals or ()] or [""] * len(self)
        return [f"{name} {percent(chance)}{span}" for name, chance, span in zip(self._names, self, spans, strict=True)]

    def __repr__(self) -> str:
        return f"Win chances: {', '.join(self._each())}.\n{self.about}"

    def _repr_html_(self) -> str:
        bar = win_bar(self, colours_of(self._game.position), f"A bar of win chances: {listed(self._each())}.")
        return str(column(to_image(bar), paragraph(" · ".join(self._each())), footnote(self.about)))


def win_chances(
    game: Game,
    source: str | None = None,
    *,
    games: int = 1000,
    seed: int | None = 0,
    names: Names = None,
    cancelled: Cancelled = never,
) -> WinChances:
    """Each player's chance of winning from this position, if everyone plays well.

    >>> import ludo_widgets as lw
    >>> chances = lw.win_chances(lw.Game(tokens=[[40, 45, "home", "home"], [3, "yard", "yard", "yard"]]))
    >>> chances[0] > 0.9, chances.source
    (True, 'network')

    The numbers are "solved" for two players with one token each, or while you keep a `solve` of the rules. Under a
    preset's own rules they come from its "network". Under other house rules they are "roll-outs": the position is
    played to the end `games` times, with dice from `seed` and never the game's own. Give `source` to choose.
    For work in the background, `cancelled` is asked often, and ends the work with an exception once it is true.
    """
    position, called = checked_game(game).position, names_for(game, names)
    games, stream = whole_number("games", games, 1, MOST_GAMES), seed_bits(checked_seed(seed))
    source = None if source is None else one_of("source", source, SOURCES)
    check(cancelled)

    def result(chances: Sequence[float], source: str, about: str, intervals: Any = None) -> WinChances:
        made = WinChances(chances)
        made.source, made.about, made.intervals, made._game, made._names = source, about, intervals, game.copy(), called
        return made

    if game.ranking or game.players == 1:
        about = "Solved: the game has been won." if game.ranking else "Solved: there is nobody to lose to."
        return result([float(player == (game.ranking or [0])[0]) for player in range(game.players)], SOLVED, about)
    if source == SOLVED:
        if game.players != 2:
            raise LudoError(f"Only games of two players can be solved, not of {game.players}. Leave `source` out.")
        solution = solve(game.rules, cancelled=cancelled)
        return result(solution._chances(solution._position_of(game)), SOLVED, Perfect.about)
    if source is None and (perfect := perfect_for(position, cancelled)):
        return result(perfect.chances(position), SOLVED, perfect.about)
    if source == NETWORK or (source is None and is_learned(game.rules)):
        network = Learned(position)
        return result(network.chances(position), NETWORK, network.about)

    won = winners(position, games, stream, cancelled)
    endless = won == NOBODY
    shares = [share((won == player) + endless / game.players) for player in range(game.players)]
    about = f"From {plural(len(won), 'roll-out')}, with the expert in every seat and 95% intervals."
    about += f" {endless.sum():,} did not end, and are shared equally." * bool(endless.any())
    return result([each.value for each in shares], ROLL_OUTS, about, tuple((each.low, each.high) for each in shares))
