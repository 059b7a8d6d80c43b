"""`TabbedFront`: a table with its side panel: the turn, the tabs, and the buttons that step through the game."""

from typing import Any

from markupsafe import Markup

from ..engine import Step
from ..panels.controls import move_buttons, roll_button, turn_box
from ..panels.parts import button, icon, select, tab_buttons, tab_panel
from ..support.markup import Child, div, join, tag
from ..table.controller import dispatch
from ..table.preferences import SPEEDS
from ..table.table import Table
from .table_front import TableFront
from .tabs import TABS


class TabbedFront(TableFront):
    """A control's act is for this or its table, or as "Tab.name" for a tab."""

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.tabs = {tab.title: tab(self) for tab in TABS}
        self.persistence.recall()
        self.sit(table)

    def _obey(self, act: str, value: Any) -> None:
        title, _, rest = act.partition(".")
        try:
            dispatch(rest, value, self.tabs[title]) if title in self.tabs else dispatch(act, value, self, self.table)
        finally:
            self.wake()
            if ":" in act:  # a setting, which may have been refused
                self.loop.soon(self.loop.soon, self.panel.put_back)

    def _stepped(self, step: Step | None) -> None:
        for tab in self.tabs.values():
            tab.stepped(step)

    def show(self) -> None:
        for tab in self.tabs.values():
            tab.refresh()
        super().show()

    # What people do

    def on_hit(self, key: str | None) -> None:
        if self.table.arrangement or not any(tab.takes_click(key) for tab in self.tabs.values()):
            self.table.click(key)

    def on_face(self, number: str) -> None:
        if self.table.game.phase == "roll":
            self.table.roll(int(number))

    def on_back(self, by: str) -> None:
        self.table.back(by)

    def on_forward(self, by: str) -> None:
        self.table.forward(by)

    def on_go_to(self, step: str) -> None:
        self.table.go_to(min(int(step), self.table.game.last_step))

    def on_playing(self, _: str) -> None:
        self.table.playing = not self.table.playing

    def on_play_on(self, _: str) -> None:
        self.table.play_on()

    def on_speed(self, speed: str) -> None:
        self.persistence.remember("speed", float(speed))

    def on_tab(self, title: str) -> None:
        self.open_tab = title

    # What they see

    def _side(self) -> Child:
        table, chosen = self.table, self.open_tab
        status, last = table.status, table.told(table.step)
        if table.arrangement:
            status, last = "Setting up", f"Click a {table.game.rules.words.token}, then the place for it."
        return (
            turn_box(table, status, last, self._actions()),
            div("lw-notices", (tab.banner() for tab in self.tabs.values())),
            div("lw-notices", self._notice(), role="alert"),
            div("lw-tabs", tab_buttons(self.tabs, chosen, {}), role="tablist"),
            tab_panel(chosen, self.tabs[chosen].html(), "lw-tab"),
            self._transport(),
        )

    def _actions(self) -> Markup:
        table, game = self.table, self.table.game
        if self.table.arrangement:
            return join(
                button("Play from here", "Games.play_arranged", cls="lw-primary"), button("Cancel", "Games.cancel")
            )
        if game.phase == "over":
            return button("Play again", "Games.again", cls="lw-primary lw-roll")
        branch = button("Play on from here", "play_on") if table.looking_back else None
        if game.phase == "move":
            return join(move_buttons(table), branch)
        if table.real_die:
            faces = sorted(set(game.rules.die))
            return join(button(face, "face", face, cls="lw-number", aria_label=f"It shows {face}") for face in faces)
        return join(roll_button(game.rules.words.roll, table.may_roll), branch)

    def _transport(self) -> Markup:
        table, game = self.table, self.table.game

        def step(act: str, by: str, enabled: bool) -> Markup:
            label = f"{act.title()} a {by}"
            return button(icon(f"{by} {act}"), act, by, enabled, aria_label=label, title=label, data_repeat=True)

        free = not self.table.arrangement
        label = "Pause" if table.playing else "Play"
        speeds = {str(speed): f"{speed:g}×" for speed in sorted({*SPEEDS, self.persistence.preferences.speed})}
        return div(
            "lw-row lw-transport",
            [step("back", by, free and game.step > 0) for by in ("turn", "roll")],
            button(icon(label.lower()), "playing", enabled=free, aria_label=label, title=label),
            [step("forward", by, free and table.can_go_forward) for by in ("roll", "turn")],
            tag(
                "input",
                type="range",
                min=0,
                max=game.last_step,
                value=game.step,
                act="go_to",
                aria_label="Step of the game",
                disabled=not free,
            ),
            select("speed", speeds, self.persistence.preferences.speed, aria_label="Speed", title="Speed"),
        )
