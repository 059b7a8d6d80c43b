"""`play`, and the widget that it returns."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from os import PathLike
from typing import Any, cast

from ipywidgets import Box

from ..bots import Bot
from ..drawing.themes import checked_theme
from ..engine import Game, Move, RuleError, Throw, checked_game
from ..rules import Rules, as_rules, players_needed
from ..support.errors import LudoError, one_of, shown, truth_of, whole_number
from ..support.files import FilePath
from ..table.saving import load, table_for
from ..table.seating import PERSON, seats_for
from ..table.table import Table
from .lifetime import CellWidget
from .table_front import TableFront
from .tabs.coach import CoachTab
from .tabs.games import GamesTab
from .tabs.odds import OddsTab
from .tabs.options import OptionsTab
from .tabs.play import PlayTab
from .tabs.rules import RulesTab

TABS = (PlayTab, OddsTab, CoachTab, RulesTab, GamesTab, OptionsTab)


def play(
    rules: Rules | str | None = None,
    players: int | Sequence[str | Bot] | None = None,
    seed: int | None = None,
    *,
    game: Game | FilePath | None = None,
    names: Sequence[str | None] | None = None,
    colours: Sequence[str] | None = None,
    theme: str | None = None,
) -> "TableWidget":
    """A board to play on: you against three computers under classic rules, unless you say otherwise.

    `players` lists who sits at it: "me" for a person, a computer's name, or your own function. A number means
    one person and computers for the rest. `names` and `colours` have one entry for each player. With `game`,
    play goes on in that very game. It may also be a saved file, which opens with its players; `rules` then gives
    the code of any rules in Python that it names.

    >>> import ludo_widgets as lw
    >>> table = lw.play("aq", ["me", "me", "sharp"], seed=7, names=["Left", "Right", None])
    >>> table.status
    'Left’s turn: roll the die'
    """
    theme = None if theme is None else checked_theme(theme)
    if isinstance(rules, Game) and game is None:
        rules, game = None, rules
    if game is None:
        chosen = as_rules("classic" if rules is None else rules)
        players = players_needed(chosen) or 4 if players is None else players
        return TableWidget(Table.new(chosen, players, seed, names, colours), theme, True)
    if isinstance(game, str | PathLike):
        saved = load(game, [] if rules is None else [as_rules(rules)])
        if seed is players is names is colours is None:
            return TableWidget(saved, theme, False)
        saved.stand_up()
        players = [seat.computer or PERSON for seat in saved.seats] if players is None else players
        game, rules = saved.game, None
    checked_game(game)
    if rules is not None or seed is not None:
        raise LudoError("A game brings its own rules and seed. Give either game, or rules and seed.")
    seats = seats_for(game, game.players if players is None else players, names, colours)
    return TableWidget(table_for(game, seats), theme, False)


class TableWidget(CellWidget, Box):
    """What `play` returns. Its methods do what its buttons do.

    >>> import ludo_widgets as lw
    >>> table = lw.play("classic", ["me", "me"], seed=1)
    >>> table.roll(3)
    >>> table.log
    ['Red rolled a 3. No move is possible.']
    >>> table.back()
    >>> table.game.step
    0

    In a notebook the computers play between cells, at the pace of the board. In a script they play at once.
    """

    def __init__(self, table: Table, theme: str | None, offer_to_carry_on: bool) -> None:
        self._front = front = TableFront(table, TABS)
        table.preferences.theme = theme or table.preferences.theme
        if offer_to_carry_on and table.people and (save := front.persistence.left_off()):
            answers = {"Carry on": lambda: front.open(save.open)}
            front.notify(f"Carry on from {save.when:%d %b, %H:%M}? {save.summary}.", answers, passing=True)
        super().__init__([front.board, self._front.panel], _dom_classes=("lw-table",))
        front.show()
        front.wake()

    @contextmanager
    def _using(self) -> Iterator[Table]:
        if self.comm is None:
            raise LudoError("This board is closed. Open its game again with lw.play(game=board.game).")
        try:
            yield self._front.table
        except RuleError as error:
            self._front.stop_for(error)
            raise
        finally:
            self._front.wake()

    @property
    def game(self) -> Game:
        """The live game. Steps that you take in it show on the board."""
        return self._front.table.game

    @property
    def status(self) -> str:
        """The line at the top: whose turn it is, and what they should do."""
        return self._front.table.status

    @property
    def log(self) -> list[str]:
        """What happened, a line for each step so far."""
        narrator = replace(self._front.table.narrator, for_code=True)
        return [narrator.tell(step) for step in self.game.history]

    @property
    def errors(self) -> list[Exception]:
        """What went wrong in the background, such as an exception in your own bot or rule."""
        return list(self._front.loop.errors)

    def roll(self, number: Throw | None = None) -> None:
        """Roll for whoever's turn it is. A number, or a pair for two dice, given while a move is awaited comes next."""
        with self._using() as table:
            table.roll(number)

    def move(self, move: Move) -> None:
        """Play one of `game.legal_moves()`."""
        with self._using() as table:
            table.move(move)

    def back(self, by: str = "roll") -> None:
        """Step back by a "roll" or a "turn", and pause."""
        with self._using() as table:
            table.back(one_of("step", by, ("roll", "turn")))

    def forward(self, by: str = "roll") -> None:
        """Step forward by a "roll" or a "turn", and pause. Past the last step it plays, until a person must choose."""
        with self._using() as table:
            table.forward(one_of("step", by, ("roll", "turn")))

    def go_to(self, step: int) -> None:
        """Jump to a step from 0 to `game.last_step`, and pause."""
        with self._using() as table:
            table.go_to(step)

    def pause(self) -> None:
        """Stop the computers until `play`."""
        with self._using() as table:
            table.playing = False

    def play(self) -> None:
        """Let the computers play. From an earlier step, the game is first replayed as it went."""
        with self._using() as table:
            table.playing, table.auto_waits = True, False

    def play_on(self) -> None:
        """Play on from this step, as a new branch. The old one stays under Saved games."""
        with self._using() as table:
            table.play_on()

    def change_rules(self, **changes: Any) -> None:
        """Change house rules in mid-game, as in `change_rules(entry_rolls=(1, 6))`."""
        with self._using() as table:
            table.game.change_rules(table.game.rules.replace(**changes))

    def show_odds(
        self, overlay: str | None = "danger", player: int | None = None, token: int | None = None, percent: bool = False
    ) -> None:
        """Draw "danger", "risks", "chances" or "ends" on the board, as `lw.show` does; None takes it off."""
        from ..odds import OVERLAYS

        overlay = None if overlay is None else one_of("overlay", overlay, OVERLAYS)
        percent = truth_of("percent", percent)
        if player is not None or token is not None:
            player = whole_number("player", self.game.to_move if player is None else player, 0, self.game.players - 1)
            token = None if token is None else whole_number("token", token, 0, self.game.rules.tokens - 1)
        with self._using():
            odds = cast(OddsTab, self._front.tabs[OddsTab.title])
            odds.on_kind(overlay or "")
            odds.chosen, odds.percent = None if player is None else (player, token), percent
            self._front.open_tab = OddsTab.title

    @property
    def speed(self) -> float:
        """1 is the usual pace; it can be set from 0.1 to 100."""
        return self._front.table.preferences.speed

    @speed.setter
    def speed(self, speed: float) -> None:
        if not isinstance(speed, int | float) or not 0.1 <= speed <= 100:
            raise LudoError(f"speed must be a number from 0.1 to 100, not {shown(speed)}.")
        with self._using():
            self._front.table.preferences.speed = float(speed)

    @property
    def theme(self) -> str:
        """One of classic, night, pastel, wood and high_contrast."""
        return self._front.table.preferences.theme

    @theme.setter
    def theme(self, theme: str) -> None:
        with self._using():
            self._front.table.preferences.theme = checked_theme(theme)

    @property
    def real_die(self) -> bool:
        """While it is set, the table never rolls: it asks what a real die showed."""
        return self._front.table.real_die

    @real_die.setter
    def real_die(self, on: bool) -> None:
        with self._using() as table:
            table.real_die, table.first_face = truth_of("real_die", on), None

    def _stop(self) -> None:
        self._front.close()

    def __repr__(self) -> str:
        return f"<Table of {self.game.rules.title}: {', '.join(self._front.table.narrator.names)}>"

    def _still(self) -> dict[str, str]:
        return self._front.still()
