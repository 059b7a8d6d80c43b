"""The choices that are remembered from game to game."""

import json
import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..drawing import THEMES
from ..support.errors import LudoError
from ..support.files import read_text, write_text
from ..support.folders import data_folder
from .choosing import AutoPlay

VERSION = 1
SIZE_LIMIT = 100_000
SPEEDS = (0.5, 1.0, 2.0, 4.0, 16.0)


@dataclass
class Preferences:
    theme: str = "classic"
    speed: float = 1.0
    auto: AutoPlay = field(default_factory=AutoPlay)
    own_corner: bool | None = None  # None: only on the Rundlauf board with one person
    path: Path = field(default_factory=lambda: data_folder() / "preferences.json")

    def recall(self) -> None:
        """Take what makes sense from the file."""
        kept = self._read()
        if kept.get("theme") in list(THEMES):
            self.theme = kept["theme"]
        if kept.get("speed") in SPEEDS:
            self.speed = kept["speed"]
        if isinstance(kept.get("own_corner"), bool):
            self.own_corner = kept["own_corner"]
        with suppress(LudoError):
            self.auto = AutoPlay.from_json(kept.get("auto"))

    def remember(self, name: str) -> None:
        """Write one choice, and keep the others as they are in the file: another table may have changed them."""
        value = getattr(self, name)
        if isinstance(value, AutoPlay):
            value = value.as_json()
        write_text(self.path, json.dumps(self._read() | {name: value}, indent=1), make_folder=True)

    def _read(self) -> dict[str, Any]:
        if not os.path.exists(self.path):  # noqa: PTH110 (Path.exists raises in a folder that is locked)
            return {"version": VERSION}
        text = read_text(self.path, SIZE_LIMIT)
        try:
            kept = json.loads(text)
        except (ValueError, RecursionError):
            kept = None
        if not isinstance(kept, dict) or kept.get("version") != VERSION:
            raise LudoError(f"{self.path} is damaged, or from a newer version. Delete it to have choices remembered.")
        return kept
