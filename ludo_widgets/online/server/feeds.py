"""What a client is sent. Each feed remembers what its client has, and tells it only what is new."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import msgspec

from ...drawing import SIZE, THEMES, Scene
from ...support.errors import LudoError
from ..advice import Answer, Request
from ..front import Viewer, profile, side
from ..match import Snapshot
from ..messages import Message
from ..plan import LATER_FIELDS, Plan
from ..records import You
from . import pictures


def packed(message: Message) -> str:
    """As JSON. A page's parts follow it, each after a NUL: quoting them would be a tenth of the server's work."""
    if "parts" not in message:
        return json.dumps(message)
    head = msgspec.json.encode(message | {"parts": list(message["parts"])})  # a glide is hundreds of floats
    return "\0".join([head.decode(), *message["parts"].values()])


class DataFeed:
    """For notebooks and programs: the plan and the steps, from which they work out the rest."""

    def __init__(self) -> None:
        self._you: You | None = None
        self._snapshot: Snapshot | None = None

    def news(self, you: You, snapshot: Snapshot | None, now: float) -> list[Message]:
        news: list[Message] = [] if you == self._you else [{"type": "you", **asdict(you)}]
        old, self._you, self._snapshot = self._snapshot, you, snapshot
        if snapshot and snapshot is not old:
            known = old.match.step if old and old.match and old.plan.game == snapshot.plan.game else 0
            room = {
                "type": "room",
                "from": known,
                "steps": snapshot.match.entries[known:] if snapshot.match else [],
                "away": sorted(snapshot.away),
                "watching": snapshot.watching,
                "seconds_left": None if snapshot.deadline is None else round(snapshot.deadline - now, 2),
            }
            if not (old and old.plan is snapshot.plan):
                room["plan"] = plan = dict(snapshot.plan.as_json)
                room["more"] = {name: plan.pop(name) for name in LATER_FIELDS}
            news.append(room)
        return news

    def answered(self, question: Request, advice: Answer | None) -> list[Message]:
        if advice is None:
            return []
        lines = advice.lines or [(advice.caption, "", advice.numbers)]
        return [{"type": "advice", "kind": question.kind, "lines": lines, "game": question.game, "step": question.step}]


class PageFeed:
    """For the web page, which knows no rules: the SVG and HTML of each part of it that has changed."""

    def __init__(self, site: str, theme: str, tab: str = "", rooms: Sequence[tuple[Plan, bool]] = ()) -> None:
        self._site, self._theme, self._tab = site, theme if theme in THEMES else "classic", tab
        self._rooms = profile.rooms(rooms)
        self.viewer: Viewer | None = None
        self._scene = Scene(())  # whose hit areas count
        self._parts: dict[str, str] = {}

    def news(self, you: You, snapshot: Snapshot | None, now: float) -> list[Message]:
        if snapshot is None:
            return [{"type": "page", "parts": self._changed({"profile": profile.html(you), "rooms": self._rooms})}]
        viewer = self.viewer = self.viewer or Viewer(you, snapshot, self._site, self._theme, self._tab)
        stepped = snapshot.steps_since(viewer.snapshot, most=1)
        viewer.see(you, snapshot)
        parts, self._scene = pictures.parts(viewer)
        parts |= side.parts(viewer, now)
        page = {
            "type": "page",
            "code": snapshot.plan.code,
            "theme": viewer.theme,
            "seated": bool(viewer.people),
            **snapshot.at,
        }
        if stepped and snapshot.match and snapshot.match.animation:
            page["show"], fallen = pictures.showing(snapshot.match.animation, viewer)
            parts |= fallen
        return [page | {"parts": self._changed(parts)}]

    def _changed(self, parts: dict[str, str]) -> dict[str, str]:
        changed = {name: part for name, part in parts.items() if self._parts.get(name) != part}
        self._parts |= changed
        return changed

    def answered(self, question: Request, advice: Answer | None) -> list[Message]:
        """It reaches a page in its parts."""
        if self.viewer:
            self.viewer.answered(question, advice)
        return []

    def hear(self, act: str, value: Any, at: Message) -> Message | None:
        if self.viewer is None:
            raise LudoError("Open or join a room first.")
        if act in ("point", "hit", "key", "move") and at != self.viewer.snapshot.at:
            return None  # a click on a picture that is out of date
        try:
            if act == "point":
                act, value = "hit", self._scene.hit(value[0] * SIZE, value[1] * SIZE)
            return self.viewer.use(act, value)
        except LudoError:
            raise
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
            raise LudoError("No control of the page sends that.") from None
