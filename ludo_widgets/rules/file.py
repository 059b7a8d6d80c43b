"""Rule files: TOML, a preset plus changes, read the way people type them."""

import json
import re
import tomllib
from collections.abc import Iterator, Mapping
from typing import Any

from ..errors import LudoError, shown, unknown
from ..files import FilePath, read_text, write_text
from .kinds import Choice, Count, Numbers, Switch
from .settings import SETTINGS

SIZE_LIMIT = 100_000
VERSION = 1

_YES_NO = dict.fromkeys(("yes", "y", "true", "on", "1"), True) | dict.fromkeys(("no", "n", "false", "off", "0"), False)
_NOTHING = ("none", "never", "no", "off", "false", "no_limit", "null")
_STRAIGHT_QUOTES = str.maketrans("\u201c\u201d\u201e\u2018\u2019\u00a0", '"""\'\' ')


def write(path: FilePath, base: str, changes: Mapping[str, Any]) -> None:
    values = {"preset": base} | {name: "none" if value is None else value for name, value in changes.items()}
    lines = [f"{name} = {json.dumps(value)}" for name, value in values.items()]
    write_text(path, "\n".join(["# Rules for ludo-widgets", *lines, ""]))


def read(path: FilePath) -> tuple[str, dict[str, Any]]:
    """The preset's name and the changes to it."""
    text = read_text(path, SIZE_LIMIT)
    found: dict[str, Any] = {}
    try:
        for key, value in _entries(text):
            name = plain_name(key)
            if name in found:
                raise LudoError(f"{name} is set twice. Keep one of the two.")
            found[name] = value if name in ("preset", "version") else understand(name, value)
        if not found:
            raise LudoError('There are no rules in it. Begin with a line such as preset = "classic".')
        if str(version := found.pop("version", VERSION)) != str(VERSION):
            raise LudoError(f"It is of version {shown(version)}. Upgrade ludo-widgets to read it.")
    except LudoError as error:
        raise LudoError(f"{path}: {error}") from None
    return plain_name(str(found.pop("preset", "classic"))), found


def plain_name(text: str) -> str:
    """'Entry rolls' and 'ENTRY-ROLLS' are both entry_rolls."""
    return re.sub(r"[\s_-]+", "_", text.strip().strip("\"'").strip().lower())


def understand(name: str, value: Any) -> Any:
    """A setting's checked value, from what someone typed for it."""
    if name not in SETTINGS:
        raise unknown("setting", name, ["preset", *SETTINGS])
    kind = SETTINGS[name].kind
    word = plain_name(str(value))
    if isinstance(kind, Switch):
        value = _YES_NO.get(word, value)
    elif isinstance(kind, Choice):
        off = [option for option in kind.labels if option in _NOTHING]
        value = off[0] if off and word in _NOTHING else word
    elif isinstance(kind, Count):
        value = None if kind.none and word in _NOTHING else _number(value)
    elif isinstance(kind, Numbers):
        parts = re.findall(r"[^\s,;()\[\]\"']+", value) if isinstance(value, str) else value
        value = [_number(part) for part in parts if part not in ("or", "and")] if isinstance(parts, list) else parts
    return kind.check(name, value)


def _number(value: Any) -> Any:
    return int(value) if isinstance(value, str) and re.fullmatch(r"\s*[+-]?\d{1,18}\s*", value) else value


def _entries(text: str) -> Iterator[tuple[str, Any]]:
    """Keys and values, from TOML or from lines that are nearly TOML. Section headings mean nothing."""
    try:
        document = tomllib.loads(text)
    except (ValueError, RecursionError):
        yield from _typed_entries(text.translate(_STRAIGHT_QUOTES))
    else:
        for key, value in document.items():
            yield from value.items() if isinstance(value, dict) else [(key, value)]


def _typed_entries(text: str) -> Iterator[tuple[str, str]]:
    lines = enumerate((line.partition("#")[0].strip() for line in text.split("\n")), start=1)
    for number, line in lines:
        if not line or re.fullmatch(r"\[[\w -]+\]", line):
            continue
        key, *rest = re.split(r"[=:]", line, maxsplit=1)
        value = "".join(rest).strip()
        if not value:
            raise LudoError(f"Line {number} should read setting = value, not {shown(line)}.")
        while value.startswith("[") and "]" not in value:
            if (more := next(lines, None)) is None:
                raise LudoError(f"The list on line {number} has no closing ].")
            value += " " + more[1]
        yield key, value.strip("\"'")
