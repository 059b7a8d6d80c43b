"""What a client is sent. Each feed remembers what its client has, and tells it only what is new."""

import json
from dataclasses import asdict
from typing import Any

from ...drawing import SIZE, THEMES
from ...support.errors import LudoError
from ..front import Viewer, profile, side
from ..match import Match
from ..messages import Message
from ..sitting import Sitting, You
from .pictures import Pictures


def packed(message: Message) -> str:
    """As JSON. A page's parts follow it, each after a NUL: quoting them would be a tenth of the server's work."""
    parts = message.get("parts", {})
    head = json.dumps(message | {"parts": list(parts)} if "parts" in message else message)
    return "\0".join([head, *parts.values()])


class DataFeed:
    """For notebooks and programs: the plan and the steps, from which they work out the rest."""

    def __init__(self) -> None:
        self._you: You | None = None
        self._sitting: Sitting | None = None

    def news(self, you: You, sitting: Sitting | None, now: float) -> list[Message]:
        news: list[Message] = [] if you == self._you else [{"type": "you", **asdict(you)}]
        old, self._you, self._sitting = self._sitting, you, sitting
        if sitting and sitting is not old:
            known = old.match.step if old and old.match and old.plan.game == sitting.plan.game else 0
            room = {
                "type": "room",
                "from": known,
                "steps": sitting.match.entries[known:] if sitting.match else [],
                "away": sorted(sitting.away),
                "watching": sitting.watching,
                "seconds_left": None if sitting.deadline is None else round(sitting.deadline - now, 2),
            }
            news.append(room if old and old.plan is sitting.plan else room | {"plan": sitting.plan.as_json})
        return news

    def told(self, reply: Message) -> bool:
        """Take note of a reply, and say whether it is to be sent on."""
        return True


class PageFeed:
    """For the web page, which knows no rules: the SVG and HTML of each part of it that has changed."""

    def __init__(self, site: str, theme: str) -> None:
        self._site, self._theme = site, theme if theme in THEMES else "classic"
        self._viewer: Viewer | None = None
        self._pictures = Pictures()
        self._parts: dict[str, str] = {}
        self._match: Match | None = None

    def news(self, you: You, sitting: Sitting | None, now: float) -> list[Message]:
        if sitting is None:
            return [{"type": "page", "parts": self._changed({"profile": profile.at_the_door(you)})}]
        viewer = self._viewer = self._viewer or Viewer(you, sitting, self._site, self._theme)
        viewer.see(you, sitting)
        parts = self._pictures.parts(viewer) | side.parts(viewer, now)
        page = {"type": "page", "code": sitting.plan.code, "theme": viewer.theme, **sitting.at}
        old, match, self._match = self._match, sitting.match, sitting.match
        if old and match and match.last and match.last._before is old.game._now:
            page["show"], fallen = self._pictures.showing(match)
            parts |= fallen
        return [page | {"parts": self._changed(parts)}]

    def _changed(self, parts: dict[str, str]) -> dict[str, str]:
        changed = {name: part for name, part in parts.items() if self._parts.get(name) != part}
        self._parts |= changed
        return changed

    def told(self, reply: Message) -> bool:
        if self._viewer:
            self._viewer.told(reply)
        return bool(reply["type"] != "advice")

    def hear(self, act: str, value: Any, at: Message) -> Message | None:
        if self._viewer is None:
            raise LudoError("Open or join a room first.")
        if act in ("point", "hit", "key", "move") and at != self._viewer.sitting.at:
            return None  # a click on a picture that is out of date
        try:
            if act == "point":
                act, value = "hit", self._pictures.scene.hit(value[0] * SIZE, value[1] * SIZE)
            return self._viewer.hear(act, value)
        except LudoError:
            raise
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
            raise LudoError("No control of the page sends that.") from None
