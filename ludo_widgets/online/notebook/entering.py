"""`host` and `join`: the two ways from a notebook into a room."""

import hashlib
import os
import re
import secrets
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from yarl import URL

from ...drawing.themes import checked_theme
from ...engine.labels import checked_name
from ...rules import Rules, as_rules, check_players, players_needed
from ...rules.kinds import Switch
from ...rules.stored import dump_rules
from ...support.errors import LudoError, shown, whole_number
from ...support.folders import data_folder
from ...table.seating import PERSON
from .. import limits, messages
from ..messages import Message
from ..plan import FREE, refuse_code
from .client import Client
from .widget import RoomWidget

_FRESH: dict[str, str] = {}  # where the data folder cannot be written, a key lasts as long as the kernel


class Link(NamedTuple):
    site: str
    code: str
    key: str
    watch: bool


def host(
    url: str,
    rules: Rules | str = "classic",
    players: int | Sequence[str] | None = None,
    *,
    name: str | None = None,
    move_seconds: int | None = limits.USUAL_MOVE_SECONDS,
    odds: bool = False,
    hints: bool = False,
    watch: bool = False,
    theme: str | None = None,
) -> RoomWidget:
    """Open a room on the server at `url`, and return its table. Send the others its `link`, or its `code`.

    `players` is 2, 3 or 4, or a list of "me", "free" and computers' names; unless it is given, there are four, or
    as many as have dice of their own. With `watch` you take no seat, so that you can project the table.
    `move_seconds` is the time for each roll or move, or None for no limit. Rules in Python are refused.

    >>> import ludo_widgets as lw
    >>> lw.host("http://127.0.0.1:8765", "aq", players=5)
    Traceback (most recent call last):
    ludo_widgets.support.errors.LudoError: players must be a whole number from 2 to 4, not 5. The nearest is 4.

    docs/online.md plays a whole game.
    """
    rules = as_rules(rules)
    refuse_code(stored := dump_rules(rules))
    players = players_needed(rules) or 4 if players is None else players
    if not isinstance(players, list | tuple):
        players = [PERSON] + [FREE] * (whole_number("players", players, 2, 4) - 1)
    if not all(isinstance(player, str) for player in players):
        raise LudoError('In a room, players are "me", "free" or a computer’s name: your own bot cannot run there.')
    check_players(rules, len(players))
    if move_seconds is not None:
        shortest, longest = limits.SHORTEST_MOVE_SECONDS, limits.LONGEST_MOVE_SECONDS
        move_seconds = whole_number("move_seconds", move_seconds, shortest, longest)
    odds, hints = Switch().check("odds", odds), Switch().check("hints", hints)
    seats = [FREE if watch and player == PERSON else player for player in players]
    settings = {"rules": stored, "move_seconds": move_seconds, "odds": odds, "hints": hints}
    return _enter(_read_link(url, ""), name, theme, {"type": "open", "seats": seats, **settings})


def join(
    url: str, code: str | None = None, *, name: str | None = None, watch: bool = False, theme: str | None = None
) -> RoomWidget:
    """Take a free seat in room `code`, or watch if there is none. A room's link, or a private one, needs no code.

    This device remembers who you are under each `name`, so joining again brings you back to your seat.

    >>> import ludo_widgets as lw
    >>> lw.join("http://127.0.0.1:8765", "ABC")
    Traceback (most recent call last):
    ludo_widgets.support.errors.LudoError: A room's code is four letters, not 'ABC'.
    """
    link = _read_link(url, code)
    if code is None and not link.code:
        raise LudoError('Give the room’s code too, as in lw.join(url, "ABCD").')
    code = messages.checked_code(link.code if code is None else code)
    return _enter(link, name, theme, {"type": "join", "code": code, "watch": bool(watch) or link.watch})


def _read_link(link: str, given: str | None) -> Link:
    """It may end in a full stop or a slash. Small letters may be a proxy's path, unless they can only be the code."""
    text, _, secret = str(link).strip().rstrip(".,;:!)").partition("#")
    key = secret.removeprefix("key=")
    if secret and not messages.KEY.fullmatch(key):
        raise LudoError("That private link is cut short or damaged. Copy it again.")
    with suppress(ValueError):
        url = URL(text if "://" in text else f"http://{text}")
        if url.scheme in ("http", "https") and url.host and (url.explicit_port or "." in text or "://" in text):
            site = str(url.with_query(None)).rstrip("/")
            small = f"[{messages.CODE_LETTERS}]{{4}}" if given is None else re.escape(str(given).strip())
            code = re.search(f"(?<!/)/(?=.{{4}}$)([A-Z]{{4}}|(?i:{small}))$", site)
            return Link(site[:-5] if code else site, code[1] if code else "", key, "watch" in url.query)
    raise LudoError(f'url must be a server’s address, such as "http://127.0.0.1:8765", not {shown(text)}.')


def _enter(link: Link, name: str | None, theme: str | None, entry: Message) -> RoomWidget:
    name, theme = checked_name(name or ""), theme and checked_theme(theme)
    key = link.key or _key_for(link.site, name)
    hello = {"type": "hello", "version": messages.VERSION, "key": key, "name": name}
    if link.key and not messages.WHOLE_KEY.fullmatch(key):  # a program's own choice, or else cut short
        hello["known"] = True
    return RoomWidget(Client(link.site, hello, entry), key, theme)


def _key_for(site: str, name: str) -> str:
    """This device has a secret key for each server and nickname, so no server learns another's."""
    path = data_folder() / "keys" / hashlib.sha256(f"{site} {name}".encode(errors="replace")).hexdigest()[:32]
    with suppress(OSError, UnicodeError):
        if messages.KEY.fullmatch(kept := path.read_text("ascii")):
            return kept
    key = _FRESH.setdefault(str(path), secrets.token_hex(24))
    with suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with open(path, "w", encoding="ascii", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(key)
    return key
