"""The Play tab: auto play, typed rolls and the log."""

from collections.abc import Iterator
from functools import lru_cache

from markupsafe import Markup

from ...engine import Step
from ...panels.controls import auto_play, edited_auto
from ...panels.parts import button, chip
from ...support.errors import LudoError, shown
from ...support.markup import div, join, tag
from ..table_front import TableFront
from .tab import Tab

PAGE = 60  # steps of the log that are shown at once
AHEAD = 6  # of those, undone ones


class PlayTab(Tab):
    title = "Play"

    def __init__(self, front: TableFront) -> None:
        super().__init__(front)
        self._turned = 0  # pages back from the present

    def stepped(self, step: Step | None) -> None:
        self._turned = self._turned if step else 0

    def on_auto(self, act: str, value: str) -> None:
        self.front.table.auto = edited_auto(self.front.table.auto, act, value)
        self.front.persistence.remember("auto", self.front.table.auto)

    def on_type(self, text: str) -> None:
        if not text.strip().isdecimal() or len(text) > 9:
            raise LudoError(f"Type a number that the die shows, not {shown(text)}.")
        self.front.table.roll(int(text))

    def on_real_die(self, _: str) -> None:
        self.front.table.real_die = not self.front.table.real_die

    def on_page(self, by: str) -> None:
        self._turned += int(by)

    def html(self) -> Markup:
        table = self.front.table
        waiting = "Type a roll" if table.next_roll is None else f"Next: {table.next_roll}"
        typed = tag(
            "input", type="text", inputmode="numeric", size=9, placeholder=waiting, aria_label="Type the next roll"
        )
        return join(
            auto_play(table.auto, table.game, "Play.auto") if table.people else None,
            div(
                "lw-row",
                tag("span", "Own dice", cls="lw-label"),
                tag("form", typed, act="Play.type"),
                button("Real die", "Play.real_die", aria_pressed=table.real_die, cls="lw-toggle"),
            ),
            div("lw-log", self._log(), role="group", aria_label="Log, newest first"),
        )

    def _log(self) -> Iterator[Markup]:
        game = self.front.table.game
        newest = min(max(min(game.step + AHEAD, game.last_step) - self._turned * PAGE, 0), game.last_step)
        oldest = max(newest - PAGE, 0)
        colours = [self.front.colour(player) for player in range(game.players)]
        if newest < game.last_step:
            yield button("Later", "Play.page", -1, cls="lw-line")
        end = newest
        for start in range(newest, oldest, -1):  # a line is a roll with the moves that it led to
            step = game._steps[start - 1]
            if not step.move or start == oldest + 1:
                yield self._line(start, end, colours[step.player])
                end = start - 1
        if oldest:
            yield button("Earlier", "Play.page", 1, cls="lw-line")
        else:
            yield self._line(0, 0, None)

    def _line(self, start: int, end: int, colour: str | None) -> Markup:
        table = self.front.table
        text = table.narrator.run_on([table.told(step) for step in range(start, end + 1)]) or "The game begins."
        return _log_line(text, colour, end, start > table.game.step, start <= table.game.step <= end)


@lru_cache(maxsize=256)
def _log_line(text: str, colour: str | None, step: int, undone: bool, current: bool) -> Markup:
    label = [chip(colour) if colour else None, text]
    return button(label, "go_to", step, cls="lw-line" + " lw-undone" * undone, aria_current=current)
