"""Names and values as people type them: in a rule file, on the command line or in a panel. Nothing is run as code."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import fields
from typing import Any, TypeVar
from unicodedata import combining, normalize

from ..support.errors import LudoError, one_of, shown
from ..support.wording import listed
from .boards import Board, layout_of
from .kinds import AnyBoard, Choice, Count, DieEach, Lucky, Numbers, Switch
from .presets import PRESETS
from .settings import SETTINGS, known_setting

T = TypeVar("T")

JUMPS = ("jumps", "ladders", "snakes")
BOARD_PARTS = (*(each.name for each in fields(Board)), *JUMPS[1:])

_OTHER_KEYS = {
    **dict.fromkeys(("length", "track_length", "board_length", "board_size", "squares"), "track"),
    **dict.fromkeys(("column", "home_column", "home_lane", "lane_length"), "lane"),
    **{name[:-1]: name for name in ("stars", "zones", *JUMPS)},
}
_YES_NO = dict.fromkeys(("yes", "y", "true", "on", "1"), True) | dict.fromkeys(("no", "n", "false", "off", "0"), False)
_NOTHING = ("none", "never", "no", "off", "false", "no_limit", "null")
_RUN_TOGETHER = {name.replace("_", ""): name for name in (*SETTINGS, *BOARD_PARTS)}
_RANGE = r"(?<![\w.–-])(\d\d?) ?(?:-|–|to|\.\.) ?(\d\d?)(?![\w.–-])"
_ARROW = r" ?(?:[-–—=]{0,2}>|[→:=]|to) ?|[-–]| [-–] "
_JUMP = rf"\b(\d{{1,9}})(?:{_ARROW})(\d{{1,9}})\b|[(\[] ?(\d{{1,9}}) ?, ?(\d{{1,9}}) ?[)\]]"


def plain_name(text: str) -> str:
    """'Entry rolls', 'ENTRY-ROLLS' and 'EntryRolls' are all entry_rolls, and 'Parchís' is parchis."""
    letters = "".join(part for letter in text for part in normalize("NFKD", letter) if not combining(part))
    words = re.split(r"[\s_\-–\"']+", letters.lower().rstrip(". ").replace("center", "centre"))
    name = "_".join(filter(None, words))
    return _RUN_TOGETHER.get(name, name)


def key_named(text: str) -> str:
    """A setting or a part of a board, without any "board." before it."""
    name = plain_name(plain_name(text).removeprefix("board."))
    return _OTHER_KEYS.get(name, name)


def preset_named(text: str) -> str:
    """A preset goes by its title too. What is neither is left for `Rules` to refuse."""
    name = plain_name(text)
    return {plain_name(preset.title): key for key, preset in PRESETS.items()}.get(name, name)


def each_once(entries: Iterable[tuple[str, T]]) -> dict[str, T]:
    """By their plain names. "board.lane" keeps its prefix, but is the same thing as "lane"."""
    found: dict[str, T] = {}
    for key, value in entries:
        inside, name = plain_name(key).startswith("board."), key_named(key)
        if name in found or f"board.{name}" in found:
            raise LudoError(f"{shown(name)} is set twice. Keep one of the two.")
        found[f"board.{name}" if inside and name in BOARD_PARTS else name] = value
    return found


def understand_all(found: Mapping[str, Any], board: Board | str) -> dict[str, Any]:
    """Settings from `each_once`. Parts of a board change `board`, but "board.track" begins a new one."""
    parts = {part: value for name, value in found.items() if (part := name.removeprefix("board.")) in BOARD_PARTS}
    others = (name for name in found if name.removeprefix("board.") not in parts)
    settings = {name: understand(known_setting(name, "preset", *BOARD_PARTS), found[name]) for name in others}
    if "board.track" in found and "board" not in found:
        settings["board"] = Board(**board_parts(parts))
    elif parts:
        settings["board"] = changed_board(layout_of(settings.get("board", board)), parts)
    return settings


def understand(name: str, value: Any) -> Any:
    """A setting's checked value, from what someone typed for it."""
    kind, word = SETTINGS[known_setting(name)].kind, _word(value)
    match kind:
        case Switch() if name == "safe_squares" and word not in _YES_NO and re.search(r"\d", word):
            raise LudoError(
                "safe_squares is a yes or no. To choose the squares, give the board its stars: stars = 4 8."
            )
        case Switch():
            value = _yes_or_no(name, value)
        case Choice():
            value = _option(name, kind, word)
        case Count() if kind.none and word in (*_NOTHING, plain_name(kind.none)):
            value = None
        case Count():
            value = 0 if kind.low == 0 and word in _NOTHING else _number(value)
        case Numbers():
            value = _numbers(value)
        case Lucky():
            value = "double" if re.fullmatch("(a_|any_)?doubles?", word) else _number(value)
            if isinstance(value, str) and value != "double":
                raise LudoError(f"{name} must be {kind.wanted()}, not {shown(value)}.")
        case DieEach():
            value = None if word in (*_NOTHING, "[]", plain_name(kind.none)) else _dice(name, value)
        case AnyBoard():
            value = _board(value)
    return kind.check(name, value)


def board_parts(typed: Mapping[str, Any]) -> dict[str, Any]:
    """Arguments for `Board`, from what someone typed for each."""
    parts: dict[str, Any] = {}
    for name, value in typed.items():
        if one_of("part of a board", name, BOARD_PARTS) == "has_home":
            parts[name] = _yes_or_no(name, value)
        elif name in JUMPS:
            parts["jumps"] = _jumps(name, "" if _word(value) in _NOTHING else value, parts.get("jumps", {}))
        elif name in ("stars", "zones"):
            parts[name] = None if _word(value) in _NOTHING else _numbers(value)
        else:
            parts[name] = _number(value)
    return parts


def changed_board(board: Board, typed: Mapping[str, Any]) -> Board:
    """On another track, marks keep their distance from a start square, and go if the next one now comes first."""
    parts = board_parts(typed)
    new = Board(parts.get("track", board.track))
    fitting = min(new.quarter, board.quarter)
    kept = {
        "entrance": max(board.entrance - board.track, -new.quarter),
        "stars": [square for square in board.stars if square < fitting],
        "zones": [square for square in board.zones if square < fitting],
        "jumps": jumps_of({near: steps for near, steps in board.jump_lengths.items() if near < fitting}, new.track),
    }
    return board.replace(**kept | parts)


def jumps_of(lengths: Mapping[int, int], track: int) -> dict[int, int]:
    """From their lengths by near end in the first quarter. One that crosses square 0 is named in another."""
    every = ((each, each + length) for near, length in lengths.items() for each in range(near, track, track // 4))
    return {near: far for near, far in every if 0 <= far < track}


def as_typed(value: Any) -> str:
    """The value of a setting, or of a part of a board, as someone might type it. It is read back as the same."""
    match value:
        case bool():
            return "yes" if value else "no"
        case Board():
            return value.name or repr(value)
        case Mapping():
            return ", ".join(f"{near} -> {far}" for near, far in value.items())
        case (tuple(), *others):
            return " / ".join(map(as_typed, value)) + " /" * (not others)
        case tuple():
            return " ".join(map(str, value))
    return str(value).lower()


def _word(value: Any) -> str:
    return plain_name(value) if isinstance(value, str) else shown(value).lower()


def _yes_or_no(name: str, value: Any) -> bool:
    if _word(value) not in _YES_NO:
        raise LudoError(f"{name} must be yes or no, not {shown(value)}.")
    return _YES_NO[_word(value)]


def _option(name: str, kind: Choice, word: str) -> str:
    """It may be given by the words that the panels show for it, and "no" is "none" or "never"."""
    off = next((option for option in kind.labels if option in _NOTHING), None)
    if off and _YES_NO.get(word):
        ways = (f'"{way}"' + f" ({label})" * (label != way) for way, label in kind.labels.items() if way != off)
        raise LudoError(f"{name} is not a yes or no, as it can be played in more than one way: {listed(ways, 'or')}.")
    if off and (word in _NOTHING or word in _YES_NO):
        return off
    return {plain_name(label): option for option, label in kind.labels.items()}.get(word, word)


def _number(value: Any) -> Any:
    """From 6, "6s" or "36 squares"."""
    unit = r"'?s|\s*(?:squares?|steps?|slots?|holes?)"
    found = re.fullmatch(rf"([+-]?\d{{1,18}})(?:{unit})?", value.strip().lower()) if isinstance(value, str) else None
    return int(found[1]) if found else value


def _numbers(value: Any) -> Any:
    """From [1, 6], 6, "1 or 6", "d8" or "1-5, 6, 6". Two ranges would more likely be two dice, so one is read."""
    if not isinstance(value, str):
        return [_number(each) for each in value] if isinstance(value, list) else value
    text = re.sub(r"^\W*1?d(\d\d?)\W*$", r"1-\1", " ".join(value.lower().split()))
    if re.fullmatch(r"2 ?d\d\d?", text):
        raise LudoError(f'For {text}, give the faces of one die, such as "1-6", and set two_dice to sum or split.')
    text = re.sub(
        _RANGE, lambda span: " ".join(map(str, range(int(span[1]), int(span[2]) + 1))) or span[0], text, count=1
    )
    return [_number(part) for part in re.findall(r"[^\s,;&()\[\]{}\"']+", text) if part not in ("or", "and")]


def _dice(name: str, value: Any) -> list[Any]:
    """From [[1, 2], [3, 4]], "1 2 / 3 4" or "1-6, 1-8". A plain row of numbers could be sizes or faces."""
    dice = value
    if isinstance(value, str):
        text = " ".join(value.lower().split())
        whole_die = r"\b1?d\d\d?\b|\b\d\d? ?(?:-|–|to|\.\.) ?\d\d?\b"
        if re.search(r"[:=]", text):
            dice = None
        elif re.search(r"[/;|]", text):
            dice = re.split(r"[/;|]", re.sub(r"[/;|]$", "", text))
        elif _only_between(re.sub(whole_die, "", text)):
            dice = re.findall(whole_die, text) if len(re.findall(whole_die, text)) > 1 else None
        else:
            inner = r"[(\[][^()\[\]]*[)\]]"
            is_nested = len(re.findall(r"[(\[]", text)) > 1 and _only_between(re.sub(inner, "", text))
            dice = re.findall(inner, text) if is_nested else None
    if not isinstance(dice, list) or not all(isinstance(die, list | str) for die in dice):
        raise LudoError(
            f'{name} must give the faces of a die for each player, such as "1-6 / 1-8" or [[1, 2, 3], [2, 4, 6]], '
            f"in order of play and without names, not {shown(value)}."
        )
    return [_numbers(die) for die in dice]


def _only_between(rest: str) -> bool:
    """Whether it is no more than what goes round and between the items of a list."""
    return not re.sub(r"and|[\s,;/&()\[\]{}\"']", "", rest)


def _jumps(name: str, value: Any, others: Mapping[int, int]) -> dict[int, int]:
    """With those from {4 = 11}, {4: 11}, [[4, 11]], "4 -> 11", "4 to 11" or [{from = 4, to = 11}]."""
    text = " ".join(re.sub("[\"']", "", str(value).lower()).split())
    text = re.sub(r"from ?[:=]? ?(\d+),? ?to ?[:=]? ?", r"\1 to ", text).replace("from", "")
    if not _only_between(re.sub(_JUMP, "", text)):
        raise LudoError(
            f'{name} must give both ends of each jump, such as "4 -> 11, 9 -> 2" or {{4 = 11}}, not {shown(value)}.'
        )
    jumps = dict(others)
    for ends in re.findall(_JUMP, text):
        near, far = map(int, filter(None, ends))
        if name == ("snakes" if far > near else "ladders") and far != near:
            raise LudoError(f"Ladders go forward and snakes go back. In {name}, write {far} -> {near}.")
        if jumps.setdefault(near, far) != far:
            raise LudoError(f"Two jumps begin on {near}, to {jumps[near]} and to {far}. Keep one of the two.")
    return jumps


def _board(value: Any) -> Any:
    """From a name, a length, a table of parts, or Python such as lw.Board(36, lane=3)."""
    if isinstance(value, Mapping):
        return Board.from_arguments(board_parts(each_once(value.items())))
    if not isinstance(value, str):
        return Board(value) if type(value) is int else value
    text = " ".join(value.split())
    if named := re.fullmatch(r"(?:\w+\.)?Board\.preset\(([^()]*)\)(?:\.replace\((.*)\))?", text, re.IGNORECASE):
        return Board.preset(plain_name(named[1])).replace(**board_parts(_arguments(named[2] or "")))
    if wrapped := re.fullmatch(r"(?:\w+\.)?Board ?\((.*)\)|\{(.*)\}", text, re.IGNORECASE):
        return _board(_arguments(wrapped[1] or wrapped[2] or ""))
    if re.search(r"[({]", text) and not re.match(r"\d|\w+ ?[=:]", text):
        raise LudoError(f"A board of your own is written like Board(36, lane=3), not {shown(value)}.")
    return _board(_arguments(text)) if re.search(r"^\d|[=:]", text) else plain_name(text)


def _arguments(text: str) -> dict[str, str]:
    """The parts of "36, lane=3, stars=(4, 7)", by name."""
    first, *named = re.split(r"[\"']?\b(has[ -]home|[a-z]\w*)[\"']? ?[=:]", text, flags=re.IGNORECASE)
    in_order = re.findall(r"[(\[{][^()\[\]{}]*[)\]}]|[^, ][^,]*", first)
    if len(in_order) > len(fields(Board)):
        raise LudoError(f"Name the parts of the board, as in Board(36, lane=3, stars=(4, 7)), not {shown(text)}.")
    entries = [*zip(BOARD_PARTS, in_order, strict=False), *zip(named[::2], named[1::2], strict=True)]
    return each_once((name, value.strip(",;\"' ")) for name, value in entries)
