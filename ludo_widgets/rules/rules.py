"""`Rules`: a checked, frozen choice of settings."""

from __future__ import annotations

import re
from pathlib import PurePath
from typing import Any

from ..support.errors import LudoError, shown, unknown
from ..support.files import FilePath
from . import file
from .boards import BOARDS, Board
from .clashes import clashes
from .presets import PRESETS
from .settings import CLASSIC, GROUPS, SETTINGS, Settings, known_setting
from .words import BOARD_WORDS, Words


class Prose(str):
    """Text that shows in a notebook as it would print, without quotes."""

    def __repr__(self) -> str:
        return str(self)


class Rules(Settings):
    """The rules of one game: a preset, and any house rules on top. They never change; `replace` makes new ones.

    >>> ours = Rules.preset("classic").replace(entry_rolls=(1, 6))
    >>> ours.diff("classic")
    Get out on (entry_rolls): 1 or 6, instead of 6.
    >>> ours == Rules(entry_rolls=(6, 1))
    True

    Two `Rules` are equal when their settings are. `base` names the preset they were made from, which
    decides only the words and pictures.
    """

    base: str

    def __init__(self, base: str = "classic", **changes: Any) -> None:
        if not isinstance(base, str) or base not in PRESETS:
            raise _no_preset(base)
        given = {**CLASSIC, **PRESETS[base].changes, **{known_setting(name): value for name, value in changes.items()}}
        checked: dict[str, Any] = {name: SETTINGS[name].kind.check(name, value) for name, value in given.items()}
        super().__init__(**checked)
        object.__setattr__(self, "base", base)
        if problems := [clash.explain(self) for clash in clashes(self)]:
            raise LudoError(" ".join(problems))

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"Rules never change. Make new ones with rules.replace({name}={value!r}).")

    @classmethod
    def preset(cls, name: str) -> Rules:
        """One of classic, aq, shahana, shields, rundlauf, german and pegs."""
        return cls(name)

    def replace(self, **changes: Any) -> Rules:
        """These rules with some settings changed."""
        return Rules(self.base, **{**self.settings(), **changes})

    def settings(self) -> dict[str, Any]:
        """Every setting by name."""
        return {name: getattr(self, name) for name in SETTINGS}

    def changes(self, other: Rules | str | None = None) -> dict[str, Any]:
        """The settings in which these rules differ from `other`, or else from their own preset."""
        theirs = as_rules(self.base if other is None else other).settings()
        return {name: value for name, value in self.settings().items() if value != theirs[name]}

    def diff(self, other: Rules | str | None = None) -> Prose:
        """`changes`, in plain English."""
        theirs = as_rules(self.base if other is None else other)
        lines = []
        for name, value in self.changes(theirs).items():
            setting = SETTINGS[name]
            new, old = setting.kind.spell(value), setting.kind.spell(getattr(theirs, name))
            lines.append(f"{self.words.say(setting.label)} ({name}): {new}, instead of {old}.")
        return Prose("\n".join(lines) or "The rules are the same.")

    def describe(self) -> Prose:
        """How to play under these rules, in the game's own words."""
        parts = [f"{group}\n" + "\n".join(f"- {line}" for line in lines) for group, lines in how_to_play(self)]
        return Prose("\n\n".join([self.title, *parts]))

    def save(self, path: FilePath) -> None:
        """Write a short TOML file: the preset, and the changes to it."""
        file.write(path, self.base, self.changes())

    @classmethod
    def load(cls, path: FilePath) -> Rules:
        """Read a file written by `save`, or typed by hand."""
        return file.read(path, cls)

    @property
    def title(self) -> str:
        """The name of the game, such as "Classic Ludo with house rules"; for headings."""
        return PRESETS[self.base].title + (" with house rules" if self.changes() else "")

    @property
    def layout(self) -> Board:
        """The numbers of the board: the length of its track, its entrance, its marked squares."""
        return BOARDS[self.board]

    @property
    def words(self) -> Words:
        """What this game calls its tokens, yards and colours."""
        preset = PRESETS[self.base]
        on_own_board = preset.changes.get("board", CLASSIC["board"]) == self.board
        return preset.words if on_own_board else BOARD_WORDS[self.board]

    def __repr__(self) -> str:
        changes = ", ".join(f"{name}={value!r}" for name, value in self.changes().items())
        return f"Rules.preset({self.base!r})" + (f".replace({changes})" if changes else "")


def _no_preset(given: object) -> LudoError:
    if isinstance(given, PurePath) or (isinstance(given, str) and re.search(r"\.\w+$|[/\\]", given[-200:])):
        return LudoError(f"{shown(given)} is not a preset. To open a file, use lw.Rules.load or lw.Game.load.")
    advice = "For house rules, write lw.Rules(tokens=2)." if isinstance(given, dict) else ""
    return unknown("preset", given, PRESETS, advice, also={"ludo": "classic"})


def as_rules(rules: Rules | str) -> Rules:
    """Every `rules` argument also takes a preset's name."""
    return rules if isinstance(rules, Rules) else Rules(rules)


def sentence(rules: Rules, name: str) -> str:
    """What one setting means under these rules, or "" if there is nothing to say."""
    setting, value = SETTINGS[name], getattr(rules, name)
    text = setting.sentence(value)
    if not rules.layout.stars:
        text = text.replace(" or a {star}", "")
    return rules.words.say(text, value=setting.kind.spell(value))


def how_to_play(rules: Rules) -> list[tuple[str, list[str]]]:
    """The rules in force as sentences, under their headings."""
    said = {name: sentence(rules, name) for name in SETTINGS}
    if not rules.bonus_on_six:
        said["bonus_on_unused_six"] = said["max_six_bonuses"] = ""
    groups = [(group, [said[n] for n, s in SETTINGS.items() if s.group == group and said[n]]) for group in GROUPS]
    return [(group, lines) for group, lines in groups if lines]
