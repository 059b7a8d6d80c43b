"""The checking of a message's form. What it may do is the room's business."""

import inspect
import json
import re
from collections.abc import Callable
from typing import Any

import msgspec

from ..support.errors import LudoError, shown
from ..support.wording import listed

VERSION = 1
ALL_RULES = "2"  # as "?rules=" in the socket's address, which an older server ignores: the client knows every rule
CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # without vowels, no code is a rude word
KEY = re.compile(r"[A-Za-z0-9_-]{32,128}")
WHOLE_KEY = re.compile("[0-9a-f]{48}")  # as the page and the notebook make them
LINKED_CODE = re.compile(r"/([A-Za-z]{4})\W*")  # the end of a link, and what a sentence adds to it

Message = dict[str, Any]


class TooFast(LudoError):
    """The same message will be taken if it is sent again a little later."""


class Settings(msgspec.Struct, kw_only=True):
    """What the host may choose. One that a message leaves out stays as it is."""

    rules: dict[str, Any] = {}
    players: int = 4
    move_seconds: int | None = None
    odds: bool = False
    hints: bool = False


def form_of(handler: Callable[..., object]) -> type[msgspec.Struct]:
    """A message has its handler's arguments as fields, `**settings` meaning those above, and may have an `id`."""
    _, *arguments = inspect.signature(handler, eval_str=True).parameters.values()
    named = [each for each in arguments if each.kind is not each.VAR_KEYWORD]
    fields = [(a.name, a.annotation, msgspec.NODEFAULT if a.default is a.empty else a.default) for a in named]
    bases = () if named == arguments else (Settings,)
    return msgspec.defstruct("Form", [("type", str), ("id", int, 0), *fields], bases=bases, kw_only=True)


def parse(text: str) -> Message:
    try:
        message = json.loads(text)
        json.dumps(message, ensure_ascii=False, allow_nan=False).encode()  # half an emoji cannot be stored
    except (ValueError, RecursionError):
        raise LudoError("A message must be JSON, in whole characters.") from None
    if not isinstance(message, dict) or not isinstance(message.get("type"), str):
        raise LudoError('A message must be an object with a "type".')
    return message


def check(message: Message, forms: dict[str, type[msgspec.Struct]]) -> None:
    """No refusal quotes a value, which could be a key in the wrong place. msgspec names only fields and types."""
    if (kind := message["type"]) not in forms:
        raise LudoError(f"A message's type must be {listed(forms, 'or')}.")
    fields = forms[kind].__struct_fields__
    if strays := sorted(message.keys() - fields):
        raise LudoError(f"A {kind} message has no {shown(strays[0])}. It has {listed(fields)}.")
    try:
        msgspec.convert(message, forms[kind])
    except msgspec.ValidationError as error:
        raise LudoError(f"That {kind} message has the wrong form. {str(error).replace('$.', '')}.") from None


def checked_code(typed: object) -> str:
    code = "".join(str(typed).split()).upper()
    if not re.fullmatch("[A-Z]{4}", code):
        raise LudoError(f"A room's code is four letters, not {shown(typed)}.")
    return code
