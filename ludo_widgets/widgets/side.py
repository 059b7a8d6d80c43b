"""`Side`: whose turn it is, the buttons that step through the game, and the tabs. It hears all that people do."""

from typing import Any

from markupsafe import Markup

from ..engine import Step
from ..panels.controls import key_hit, move_buttons, roll_button
from ..panels.parts import button, icon, select
from ..support.markup import div, join, tag
from ..table.preferences import SPEEDS
from .panel import Panel
from .table_front import Notice, TableFront
from .tabs import TABS


class Side:
    """A control's act is "name", for `on_name` here, or "Tab.name"; ":detail" after it is passed on first."""

    def __init__(self) -> None:
        self.front = front = TableFront(self.hear)
        self.panel = Panel(lambda act, value: front.loop.soon(self.hear, act, value), "lw-aside")
        self.tabs = {tab.title: tab(front) for tab in TABS}
        front.before_show = self._refresh
        front.on_step, front.on_show, front.on_download = self._stepped, self._show, self.panel.download

    def hear(self, act: str, value: Any) -> None:
        name, _, detail = act.partition(":")
        title, _, name = name.rpartition(".")
        if name not in ("answer", "tab"):
            self.front.notices = [notice for notice in self.front.notices if not notice.passing]
        try:
            getattr(self.tabs[title] if title else self, f"on_{name}")(*[detail] * bool(detail), value)
        finally:
            self.front.wake()
            if detail:  # a setting, which may have been refused
                self.front.loop.soon(self.front.loop.soon, self.panel.put_back)

    def _stepped(self, step: Step | None) -> None:
        for tab in self.tabs.values():
            tab.stepped(step)

    def _refresh(self) -> None:
        for tab in self.tabs.values():
            tab.refresh()

    # What people do

    def on_hit(self, key: str | None) -> None:
        front = self.front
        if front.arrangement:
            front.arrangement.click(key)
        elif not any(tab.takes_click(key) for tab in self.tabs.values()):
            front.table.click(key)

    def on_key(self, key: str) -> None:
        hit = key_hit(key, self.front.table.game.to_move)
        if hit != "die" or self.front.table.may_roll:
            self.on_hit(hit)

    def on_move(self, value: str) -> None:
        step, _, index = value.partition(":")
        if int(step) == self.front.table.game.step:
            self.front.table.click(f"move:{index}")

    def on_face(self, number: str) -> None:
        if self.front.table.game.phase == "roll":
            self.front.table.roll(int(number))

    def on_back(self, by: str) -> None:
        self.front.table.back(by)

    def on_forward(self, by: str) -> None:
        self.front.table.forward(by)

    def on_go_to(self, step: str) -> None:
        self.front.table.go_to(min(int(step), self.front.table.game.last_step))

    def on_playing(self, _: str) -> None:
        self.front.table.playing = not self.front.table.playing

    def on_play_on(self, _: str) -> None:
        self.front.table.play_on()

    def on_speed(self, speed: str) -> None:
        self.front.persistence.remember("speed", float(speed))

    def on_tab(self, title: str) -> None:
        self.front.open_tab = title

    def on_answer(self, label: str) -> None:
        if notice := self._notice():
            self.front.notices.remove(notice)
            notice.answers.get(label, lambda: None)()

    # What they see

    def _notice(self) -> Notice | None:
        return self.front.notices[-1] if self.front.notices else None

    def _show(self) -> None:
        if not hasattr(self.front, "table"):
            return
        tabs = (
            button(title, "tab", title, role="tab", aria_selected=title == self.front.open_tab) for title in self.tabs
        )
        self.panel.html = div(
            "lw-side",
            self._now(),
            div("lw-notices", (tab.banner() for tab in self.tabs.values())),
            div("lw-notices", self._notice_html(), role="alert"),
            div("lw-tabs", tabs, role="tablist"),
            div(
                "lw-tab",
                self.tabs[self.front.open_tab].html(),
                role="tabpanel",
                aria_label=self.front.open_tab,
                data_key=self.front.open_tab,
            ),
            self._transport(),
            data_keys=True,
        )

    def _now(self) -> Markup:
        front = self.front
        table, game = front.table, front.table.game
        status, last = table.status, table.told(game.step)
        if front.arrangement:
            status, last = "Setting up", f"Click a {game.rules.words.token}, then the place for it."
        return div(
            "lw-now",
            tag("div", div("lw-status", status), div("lw-last", last, title=last), role="status", aria_atomic=True),
            div("lw-row lw-actions", self._actions()),
            style=f"border-color:{front.colour(game.ranking[0] if game.phase == 'over' else game.to_move)}",
            data_step=game.step,
        )

    def _actions(self) -> Markup:
        table, game = self.front.table, self.front.table.game
        if self.front.arrangement:
            return join(
                button("Play from here", "Games.play_arranged", cls="lw-primary"), button("Cancel", "Games.cancel")
            )
        if game.phase == "over":
            return button("Play again", "Games.again", cls="lw-primary lw-roll")
        branch = button("Play on from here", "play_on") if table.looking_back else None
        if game.phase == "move":
            return join(move_buttons(game, table.offer), branch)
        if table.real_die:
            faces = sorted(set(game.rules.die))
            return join(button(face, "face", face, cls="lw-number", aria_label=f"It shows {face}") for face in faces)
        return join(roll_button(game.rules.words.roll, table.may_roll), branch)

    def _transport(self) -> Markup:
        table, game = self.front.table, self.front.table.game

        def step(act: str, by: str, enabled: bool) -> Markup:
            label = f"{act.title()} a {by}"
            return button(icon(f"{by} {act}"), act, by, enabled, aria_label=label, title=label, data_repeat=True)

        free = not self.front.arrangement
        label = "Pause" if table.playing else "Play"
        speeds = {str(speed): f"{speed:g}×" for speed in sorted({*SPEEDS, self.front.persistence.preferences.speed})}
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
            select("speed", speeds, self.front.persistence.preferences.speed, aria_label="Speed", title="Speed"),
        )

    def _notice_html(self) -> Markup | None:
        if not (notice := self._notice()):
            return None
        labels = [*notice.answers] + ["No, thanks" if notice.answers else "OK"] * (len(notice.answers) < 2)
        return div("lw-notice", notice.text, div("lw-row", (button(label, "answer", label) for label in labels)))
