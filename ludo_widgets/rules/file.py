"""Rule files: TOML, a preset plus changes, read the way people type them."""

import json
import re
import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, TypeVar

from ..support.errors import LudoError, shown
from ..support.files import FilePath, plain_letters, read_text, write_text
from .kinds import AnyBoard, Choice, Count, Numbers, Switch
from .presets import PRESETS
from .settings import SETTINGS, known_setting

SIZE_LIMIT = 100_000
MOST_DOTS = 100  # tomllib needs the square of their number in time and memory, for a key such as a.b.c
VERSION = 1
T = TypeVar("T")

_YES_NO = dict.fromkeys(("yes", "y", "true", "on", "1"), True) | dict.fromkeys(("no", "n", "false", "off", "0"), False)
_NOTHING = ("none", "never", "no", "off", "false", "no_limit", "null")
# What word processors and mail programs do to quotes and spaces, undone.
_AS_TYPED = str.maketrans("\u201c\u201d\u201e\u2018\u2019\u00a0", '"""\'\' ', "\ufeff\u200b\x1a")
_RUN_TOGETHER = {name.replace("_", ""): name for name in SETTINGS}


def write(path: FilePath, base: str, changes: Mapping[str, Any]) -> None:
    values = {"preset": base} | {name: "none" if value is None else value for name, value in changes.items()}
    lines = [f"{name} = {json.dumps(value)}" for name, value in values.items()]
    write_text(path, "\n".join(["# Rules for ludo-widgets", f"version = {VERSION}", *lines, ""]))


def read(path: FilePath, make: Callable[..., T]) -> T:
    """What `make` makes of the preset's name and the changes to it."""
    text = read_text(path, SIZE_LIMIT)
    if text.lstrip().startswith("{"):
        raise LudoError(f"{path} is JSON, not a rule file. If it is a saved game, open it with lw.Game.load.")
    try:
        found = _each_once(_entries(text))
        if str(version := found.pop("version", VERSION)) != str(VERSION):
            raise LudoError(f"It is of version {shown(version)}, not {VERSION}. Upgrade ludo-widgets to read it.")
        if not found:
            raise LudoError('There are no rules in it. Begin with a line such as preset = "classic".')
        preset = plain_name(str(found.pop("preset", "classic")))
        titles = {plain_name(each.title): name for name, each in PRESETS.items()}
        return make(titles.get(preset, preset), **{name: understand(name, value) for name, value in found.items()})
    except LudoError as error:
        raise LudoError(f"{path}: {error}") from None


def _each_once(entries: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in entries:
        if (name := plain_name(key)) in found:
            raise LudoError(f"{shown(name)} is set twice. Keep one of the two.")
        found[name] = value
    return found


def plain_name(text: str) -> str:
    """'Entry rolls', 'ENTRY-ROLLS' and 'EntryRolls' are all entry_rolls."""
    words = re.split(r"[\s_\-–\"']+", plain_letters(text).lower().rstrip(". ").replace("center", "centre"))
    name = "_".join(filter(None, words))
    return _RUN_TOGETHER.get(name, name)


def understand(name: str, value: Any) -> Any:
    """A setting's checked value, from what someone typed for it."""
    kind = SETTINGS[known_setting(name, "preset")].kind
    word = plain_name(value) if isinstance(value, str) else shown(value).lower()
    if isinstance(kind, Switch):
        if word not in _YES_NO:
            raise LudoError(f"{name} must be yes or no, not {shown(value)}.")
        value = _YES_NO[word]
    elif isinstance(kind, Choice | AnyBoard):
        # An option may be given by the words that the panels show for it, and "no" is "none" or "never".
        options = {plain_name(label): option for option, label in kind.labels.items()}
        options |= {no: option for option in kind.labels if option in _NOTHING for no in _NOTHING}
        value = options.get(word, word)
    elif isinstance(kind, Count):
        value = None if kind.none and word in _NOTHING else _number(value)
    elif isinstance(kind, Numbers):
        value = _numbers(value)
    return kind.check(name, value)


def as_typed(value: Any) -> str:
    """A setting's value as someone might type it, which `understand` reads back."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return " ".join(map(str, value)) if isinstance(value, tuple) else str(value).lower()


def _number(value: Any) -> Any:
    return int(value) if isinstance(value, str) and re.fullmatch(r"\s*[+-]?\d{1,18}\s*", value) else value


def _numbers(value: Any) -> Any:
    """From [1, 6], 6, "1 or 6" or "1-8"."""
    if not isinstance(value, str):
        return [_number(each) for each in value] if isinstance(value, list) else value
    if span := re.fullmatch(r"[\[\s]*(\d\d?)\s*(?:-|–|to|\.\.)\s*(\d\d?)[\]\s]*", value.lower()):
        return list(range(int(span[1]), int(span[2]) + 1)) or value
    return [_number(part) for part in re.findall(r"[^\s,;&()\[\]{}\"']+", value) if part.lower() not in ("or", "and")]


def _entries(text: str) -> Iterator[tuple[str, Any]]:
    """Keys and values, from TOML or from lines that are nearly TOML. Section headings mean nothing."""
    document = _as_toml(text)
    if document is None:
        yield from _typed_entries(plain_letters(text).translate(_AS_TYPED))
    for key, value in (document or {}).items():
        is_section = isinstance(value, dict) and (value or plain_name(key) not in SETTINGS)
        yield from value.items() if is_section else [(key, value)]


def _as_toml(text: str) -> dict[str, Any] | None:
    if sum(line.count(".") for line in text.split("\n") if not line.lstrip().startswith("#")) > MOST_DOTS:
        return None
    try:
        document = tomllib.loads(text)
        repr(document)  # fails for a number too long to quote in a message
    except (ValueError, RecursionError):
        return None
    return document


def _typed_entries(text: str) -> Iterator[tuple[str, str]]:
    lines = enumerate((line.partition("#")[0].strip() for line in text.split("\n")), start=1)
    for number, line in lines:
        if not line or line.startswith((";", "//", "```")) or re.fullmatch(r"\[[\w -]+\]", line):
            continue
        key, *rest = re.split(r"[=:]", line, maxsplit=1)
        parts = ["".join(rest).strip()]
        if not key or not parts[0]:
            raise LudoError(f"Line {number} should read setting = value, not {shown(line)}. Begin a comment with #.")
        while parts[0].startswith("[") and "]" not in parts[-1]:
            if (more := next(lines, None)) is None:
                raise LudoError(f"The list on line {number} has no closing ].")
            parts.append(more[1])
        yield key, " ".join(parts).rstrip(",; ").strip("\"'")
