"""The Play tab: auto play, typed rolls and the log."""

from collections.abc import Iterator
from functools import lru_cache

from markupsafe import Markup

from ...engine import Step
from ...panels.controls import auto_play, edited_auto, teams
from ...panels.parts import button, chip, entry
from ...support.errors import LudoError
from ...support.markup import div, join, tag
from ...table.narration import Line
from ...table.throws import dice_word, numbers_of, typed_throw
from ..table_front import Tab

PAGE = 60  # steps of the log that are shown at once
AHEAD = 6  # of those, undone ones


class PlayTab(Tab):
    title = "Play"
    _turned = 0  # pages back from the present

    def stepped(self, step: Step | None) -> None:
        self._turned = self._turned if step else 0

    def on_auto(self, act: str, value: str) -> None:
        self.table.auto, self.table.auto_waits = edited_auto(self.table.auto, act, value), False
        self.front.persistence.remember("auto", self.table.auto)

    def on_type(self, text: str) -> None:
        throw = typed_throw(self.table.game.rules, text)
        if not self.table.under_way:
            raise LudoError("The game is over. Step back, or play again.")
        self.table.roll(throw)

    def on_real_die(self, _: str) -> None:
        self.table.real_die, self.table.first_face = not self.table.real_die, None

    def on_page(self, by: str) -> None:
        self._turned += int(by)

    def html(self) -> Markup:
        table, rules = self.table, self.table.game.rules
        waiting = "Type a roll" if rules.two_dice == "no" else "Type both"
        if table.next_roll is not None:
            waiting = f"Next: {' '.join(map(str, numbers_of(table.next_roll)))}"
        typed = entry("text", None, inputmode="numeric", size=9, placeholder=waiting, aria_label="Type the next roll")
        return join(
            teams(rules, table.narrator.names, table.colours),
            auto_play(table.auto, table.game, "Play.auto", table.auto_waits) if table.people else None,
            div(
                "lw-row",
                tag("span", "Own dice", cls="lw-label"),
                tag("form", typed, act="Play.type"),
                button(f"Real {dice_word(rules)}", "Play.real_die", aria_pressed=table.real_die, cls="lw-toggle"),
            ),
            div("lw-log", self._log(), role="group", aria_label="Log, newest first"),
        )

    def _log(self) -> Iterator[Markup]:
        table, game = self.table, self.table.game
        newest = min(max(min(game.step + AHEAD, game.last_step) - self._turned * PAGE, 0), game.last_step)
        oldest, colours = max(newest - PAGE, 0), table.colours
        if newest < game.last_step:
            yield button("Later", "Play.page", -1, cls="lw-line")
        for line in reversed(table.log(oldest, newest)):
            yield _button(line, colours[line.player], line.first > game.step, line.first <= game.step <= line.last)
        if oldest:
            yield button("Earlier", "Play.page", 1, cls="lw-line")


@lru_cache(maxsize=256)
def _button(line: Line, colour: str, undone: bool, current: bool) -> Markup:
    label = [chip(colour) if line.first else None, line.text]
    return button(label, "go_to", line.last, cls="lw-line" + " lw-undone" * undone, aria_current=current)
