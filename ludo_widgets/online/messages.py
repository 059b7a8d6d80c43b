"""What a client may say, and the checking of its form. What it may do is the room's business."""

import json
import re
from collections.abc import Mapping
from types import UnionType
from typing import Any

from ..support.errors import LudoError, shown, unknown
from ..support.wording import listed

VERSION = 1
CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # without vowels, no code is a rude word
KEY = re.compile(r"[A-Za-z0-9_-]{32,128}")

Message = dict[str, Any]
_Fields = Mapping[str, type | UnionType]

_AT: _Fields = {"game": str, "step": int}
SETTINGS: _Fields = {"rules": dict, "move_seconds": int | None, "odds": bool, "hints": bool}

#: For each type of message, the fields that it must have and those that it may. Any may have an `id`.
FORMS: Mapping[str, tuple[_Fields, _Fields]] = {
    "hello": ({"version": int, "key": str}, {"name": str, "page": bool, "theme": str}),
    "ping": ({}, {}),
    "name": ({"name": str}, {}),
    "open": ({"seats": list}, SETTINGS),
    "join": ({"code": str}, {"watch": bool}),
    "set": ({}, SETTINGS),
    "seat": ({"player": int, "to": str}, {"name": str}),
    "colour": ({"player": int, "colour": int}, {}),
    "start": ({}, {}),
    "roll": (_AT, {}),
    "move": ({**_AT, "move": int}, {}),
    "back": ({}, {}),
    "auto": ({"roll": bool, "order": list, "picked": list}, {}),
    "chat": ({"text": str}, {}),
    "advice": ({"kind": str}, {}),
    "rematch": ({"game": str}, {}),
    "gather": ({"game": str}, {}),
    "download": ({}, {}),
    "use": ({**_AT, "act": str}, {"value": str | bool | list}),
}


def parse(text: str) -> Message:
    try:
        message = json.loads(text)
        json.dumps(message, ensure_ascii=False, allow_nan=False).encode()  # half an emoji cannot be stored
    except (ValueError, RecursionError):
        raise LudoError("A message must be JSON, in whole characters.") from None
    if not isinstance(message, dict) or not isinstance(message.get("type"), str):
        raise LudoError('A message must be an object with a "type".')
    return message


def check(message: Message) -> None:
    """No refusal quotes a value, which could be a key in the wrong place."""
    kind = message["type"]
    if kind not in FORMS:
        raise unknown("message", kind, FORMS)
    needed, optional = FORMS[kind]
    fields = {"type": str, "id": int, **needed, **optional}
    if missing := [name for name in needed if name not in message]:
        raise LudoError(f"A {kind} message needs {listed(missing)}.")
    for name, value in message.items():
        if name not in fields:
            raise LudoError(f"A {kind} message has no {shown(name)}. It has {listed(fields)}.")
        if not isinstance(value, fields[name]) or (fields[name] is int and isinstance(value, bool)):
            raise LudoError(f"In a {kind} message, {name} must be {getattr(fields[name], '__name__', fields[name])}.")


def checked_code(typed: object) -> str:
    code = "".join(str(typed).split()).upper()
    if not re.fullmatch("[A-Z]{4}", code):
        raise LudoError(f"A room's code is four letters, not {shown(typed)}.")
    return code
