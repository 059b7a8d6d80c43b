"""`RoomFront`: keeps a board and a side panel up with a `Client`, and tells the client what people do."""

from __future__ import annotations

import threading
import time
from contextlib import suppress
from typing import Any

from markupsafe import Markup

from ...drawing import Scene, draw
from ...engine import Step
from ...panels.parts import button
from ...support.errors import LudoError
from ...support.markup import div
from ...table.preferences import Preferences
from ...widgets.canvas import Board
from ...widgets.loop import Loop
from ...widgets.panel import Panel
from .. import front
from ..front import Viewer, side
from ..messages import Message
from .client import Client

MOST_STEPS_BEHIND = 2  # any more, and the board jumps to the present


class SidePanel(Panel):
    _css = f"{Panel._css}\n{front.STYLE.read_text('utf-8')}"


class RoomFront:
    def __init__(self, client: Client, private_link: str, theme: str | None) -> None:
        self._client, self._private_link = client, private_link
        self.loop = Loop(lambda error: self._notify(str(error)))
        self.board = Board(self._hear, self.loop.soon)
        self.panel = SidePanel(
            lambda act, value: self.loop.soon(self._hear, act, value), "lw-aside", "lw-room", "lw-in-notebook"
        )
        self._preferences = Preferences()
        with suppress(LudoError):
            self._preferences.recall()
        self.viewer = Viewer(client.you, client.snapshot, client.site, theme or self._preferences.theme)
        self._notice = ""
        self._performing = False
        self._drawing = threading.RLock()  # without a loop, news is shown on the client's own thread
        client.on_news = lambda message: self.loop.soon(self._take, message)
        self._catch_up()

    def close(self) -> None:
        self._client.close()
        with self._drawing:
            self.loop.close()

    def scene(self) -> Scene:
        viewer = self.viewer
        return draw(viewer.position, viewer.look, die=viewer.die, offer=viewer.offer)

    def _hear(self, act: str, value: Any) -> None:
        self._notice = ""
        if act == "private":
            self._notice = f"Whoever has this link can play as you, so keep it to yourself: {self._private_link}"
        elif act != "dismiss" and (message := self.viewer.hear(act, value)):
            self._client.send(message)
        if act == "theme":
            self._preferences.theme = value
            self._preferences.remember("theme")
        self._show()

    def _take(self, message: Message) -> None:
        self.viewer.told(message)
        if message["type"] == "refused":
            self._notify(str(message["reason"]))
        elif message["type"] == "file":
            self.panel.download(f"ludo-{self.viewer.plan.code}.json", message["text"])
        self._catch_up()

    def _notify(self, text: str) -> None:
        self._notice = text
        self._show()
        self.panel.put_back()

    def _catch_up(self) -> None:
        with self._drawing:
            if self._performing:
                return
            steps = self._new_steps()
            self.viewer.see(self._client.you, self._client.snapshot)
            if steps and self.loop.running:
                self._performing = True
                self.loop.start("steps", self._perform(steps))
            else:
                self._show()

    def _new_steps(self) -> list[Step]:
        old, new = self.viewer.snapshot, self._client.snapshot
        if old.match and new.match and old.plan.game == new.plan.game:
            return (
                new.match.game.history[old.match.step :] if new.match.step - old.match.step <= MOST_STEPS_BEHIND else []
            )
        return []

    async def _perform(self, steps: list[Step]) -> None:
        try:
            for step in steps:
                await self.board.perform(step, self.viewer.look, speed=len(steps))
        finally:
            self._performing = False
        self._show()
        self.loop.soon(self._catch_up)

    def _show(self) -> None:
        with self._drawing:
            scene = self.board.scene = self.scene()
            if not self._performing:
                self.board.show(scene)
            self.board.buttons.html = self.viewer.buttons(scene)
            self.panel.html = self._side()

    def _side(self) -> Markup:
        parts = {name: Markup(html) for name, html in side.parts(self.viewer, time.monotonic()).items()}
        trouble = "" if self._client.connected else self._client.ended or "Reconnecting…"
        notice = self._notice and div("lw-notice", self._notice, div("lw-row", button("OK", "dismiss")))
        return div(
            "lw-side",
            div("", parts["now"]),
            div("lw-notices", div("lw-notice", trouble) if trouble else notice, role="alert"),
            div("lw-tabs", parts["tabs"], role="tablist"),
            div(
                "lw-tab",
                parts["tab"],
                div("", parts["advice"], data_part="advice"),
                div("lw-log", parts["log"], data_part="log", role="group", aria_label="Log, newest first"),
            ),
            data_keys=True,
        )
