"""The board editor: its numbers, a picture to mark by clicking, and the line of Python that makes the same board."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from markupsafe import Markup

from ..drawing import SIZE, Look, draw, spot, square_size, to_svg
from ..drawing.colour import faint, writing_on
from ..drawing.stage import stage_for
from ..engine import Game
from ..rules import Board, Rules
from ..rules.boards import LONGEST_LANE, LONGEST_TRACK, SHORTEST_TRACK
from ..rules.typed import as_typed, board_parts
from ..support.errors import LudoError, whole_number
from ..support.markup import Child, div, join, tag
from ..support.wording import listed, plural
from .parts import button, entry, field, note, warning
from .setting_fields import changed, label_of, menu

#: The setting without which each kind of mark does nothing.
_NEEDS = {"stars": "safe_squares", "zones": "bonus_squares"}


def edited_board(rules: Rules, control: str, typed: Any) -> Rules:
    """After a part was set, or a tool such as "star" was used on a square."""
    old = rules.layout
    board = _marked(old, control, typed) if control in _tools(rules) else _with_part(old, control, typed)
    if not board.zones:
        rules = rules.replace(bonus_squares=False)
    return changed(rules, "board", board.name or board)


def _with_part(board: Board, part: str, typed: Any) -> Board:
    value = board_parts({part: typed})[part]
    return _resized(board, value) if part == "track" else board.replace(**{part: value})


def _resized(board: Board, track: Any) -> Board:
    """Marks keep their distance from the start square before them, and go if the next one now comes first."""
    quarter = Board(track).quarter
    fitting = min(quarter, board.quarter)
    return board.replace(
        track=track,
        entrance=max(board.entrance - board.track, -quarter),
        stars=[square for square in board.stars if square < fitting],
        zones=[square for square in board.zones if square < fitting],
        jumps=_jumps({near: length for near, length in board.jump_lengths.items() if near < fitting}, track),
    )


def _jumps(lengths: dict[int, int], track: int) -> dict[int, int]:
    """From their lengths by near end in the first quarter. One that crosses square 0 is named in another."""
    every = ((each, each + length) for near, length in lengths.items() for each in range(near, track, track // 4))
    return {near: far for near, far in every if 0 <= far < track}


def _marked(board: Board, tool: str, typed: Any) -> Board:
    """`typed` is a square, or for a jump its two ends."""
    clicked = board_parts({"stars": typed})["stars"]
    if not isinstance(clicked, list) or len(clicked) != 1 + (tool == "jump"):
        raise LudoError("Click a square of the track, or for a jump two.")
    square, *far = (whole_number("A square", each, 0, board.track - 1) for each in clicked)
    first = square % board.quarter
    marks = {name: {each % board.quarter for each in getattr(board, name)} for name in _NEEDS}
    lengths = {near: length for near, length in board.jump_lengths.items() if near < board.quarter}
    if tool == "erase":
        marks = {name: squares - {first} for name, squares in marks.items()}
        lengths.pop(first, None)
    elif tool == "jump":
        Board(board.track, jumps={square: far[0]})  # so that a refusal names the squares that were clicked
        half = board.track // 2
        lengths[first] = half - (half + square - far[0]) % board.track  # the shorter way round
    else:
        marks[f"{tool}s"] ^= {first}
    return board.replace(**marks, jumps=_jumps(lengths, board.track))


def _tools(rules: Rules) -> dict[str, tuple[str, str]]:
    """Each one's label and hint."""
    star = rules.words.star
    return {
        "star": (star.title(), f"Click a square to put a {star} on it, or take it off."),
        "zone": ("Zone", "Click a square to make it a special zone, or a plain one."),
        "jump": ("Jump", "Click where the jump begins."),
        "erase": ("Erase", "Click a marked square, or the tail of an arrow."),
    }


def board_editor(rules: Rules, act: str, look: Look) -> Markup:
    """`act` is that of the form. Its own controls report as "<act>:board:<part or tool>"."""
    board, own = rules.layout, f"{act}:board"
    marks = {"stars": f"{rules.words.star.title()}s", "zones": "Zones", "jumps": "Jumps"}
    typed = {name: as_typed(board.arguments().get(name, ())) for name in marks}
    examples = {"stars": "such as 2 5", "zones": "such as 3", "jumps": "such as 2 -> 7"}
    return join(
        _numbers(rules, own),
        div("lw-marking", _toolbox(rules), _plan(rules, look), data_marks=own),
        tag("div", (_idle(rules, act, name, marks[name]) for name in _NEEDS)),
        note("Marks repeat in every quarter. A jump that you click goes the shorter way round. ", _room(board)),
        (field(marks[n], entry("text", f"{own}:{n}", typed[n], placeholder=examples[n])) for n in marks),
        _python(rules),
    )


def _room(board: Board) -> str:
    farthest = max((each % board.quarter for each in (*board.stars, *board.zones, *board.jump_lengths)), default=0)
    needed = 4 * (farthest + 1)
    return f"A track of under {needed} squares drops the mark on {farthest}." if needed > SHORTEST_TRACK else ""


def _numbers(rules: Rules, act: str) -> Markup:
    board, lane = rules.layout, rules.words.say("{lane}")
    tracks, lanes = range(SHORTEST_TRACK, LONGEST_TRACK + 1, 4), range(1, LONGEST_LANE + 1)
    parts: dict[str, tuple[str, dict[Any, str]]] = {
        "track": ("Track", {each: plural(each, "square") for each in tracks}),
        "entrance": ("Turn in at", {each: f"square {each}" for each in range(3 * board.quarter, board.track)}),
        "lane": (lane, {each: plural(each, "square" if board.has_home else "slot") for each in lanes}),
        "has_home": ("It ends in", {True: "one home", False: "a slot each"}),
    }
    fields, reasons = [], []
    for part, (label, options) in parts.items():
        boards = {value: _with_part(board, part, value) for value in options}
        control, notes = menu(rules, "board", f"{act}:{part}", options, getattr(board, part), boards.get)
        fields.append(tag("label", tag("span", label), control))
        reasons += notes
    return tag("div", div("lw-numbers", fields), dict.fromkeys(reasons))


def _toolbox(rules: Rules) -> Markup:
    """Which tool is in hand is the browser's business: see dom.js."""
    tools, then = _tools(rules), {"jump": "Now click where it ends."}
    buttons = (
        tag(
            "button",
            label,
            type="button",
            cls="lw-toggle",
            aria_pressed=tool == "star",
            data_tool=tool,
            data_hint=hint,
            data_then=then.get(tool),
        )
        for tool, (label, hint) in tools.items()
    )
    row = div("lw-row lw-tight", buttons, role="group", aria_label="What a click marks")
    hint = tag("p", tools["star"][1], cls="lw-note", aria_live="polite")
    return div("lw-tools", row, hint, data_local=True, data_key=rules.words.star)


def _plan(rules: Rules, look: Look) -> Markup:
    """The marks are drawn whether or not the rules give them an effect."""
    board = rules.layout
    effects = {"safe_squares": rules.safe_squares or bool(board.stars), "bonus_squares": bool(board.zones)}
    return _picture(Rules(tokens=1).replace(board=board, **effects), replace(look, names=()), rules.words.star)


@lru_cache(maxsize=16)
def _picture(rules: Rules, look: Look, star: str) -> Markup:
    board, scene = rules.layout, draw(Game(rules, seed=0).position, look)

    def square(number: int) -> Markup:
        (x, y), length = spot(rules, look, 0, number), board.jump_lengths.get(number)
        marks = [star] * (number in board.stars) + ["zone"] * (number in board.zones)
        marks += [f"jump to {(number + length) % board.track}"] if length else []
        label = f"Square {number}" + f": {listed(marks)}" * bool(marks)
        return tag(
            "button",
            None if number in (*board.starts, *board.stars, *board.zones) or length else number,
            type="button",
            data_square=number,
            tabindex=-1 if number else 0,
            title=label,
            aria_label=label,
            style=f"left:{x / SIZE:.2%};top:{y / SIZE:.2%}",
        )

    picture = div("lw-plan-art", Markup(to_svg(replace(scene, layers=scene.layers[:1]))), aria_hidden=True)
    about = "The squares of the track. Arrow keys go from one to the next."
    ink = writing_on(stage_for(rules, look).palette.square)
    style = f"--lw-square:{100 * square_size(rules) / SIZE:.2f}cqw;--lw-numbers:{faint(ink, 0.7)}"
    return div("lw-plan", picture, map(square, range(board.track)), role="group", aria_label=about, style=style)


def _idle(rules: Rules, act: str, marks: str, called: str) -> Child:
    """What marks need, if they do nothing as things stand."""
    setting = _NEEDS[marks]
    if not getattr(rules.layout, marks) or getattr(rules, setting):
        return None
    label = label_of(rules, setting)
    turn_on = button("Turn it on", f"{act}:{setting}", "yes", aria_label=f"Turn on “{label}”")
    return div("lw-row lw-tight lw-idle", warning(f"{called} do nothing while “{label}” is off."), turn_on)


def _python(rules: Rules) -> Markup:
    changes = "board=board" + ", bonus_squares=True" * rules.bonus_squares
    copy = tag("button", "Copy", type="button", data_copies="Copied", aria_label="Copy the line of Python")
    return tag(
        "div",
        div("lw-row lw-tight lw-python", tag("code", f"board = lw.{rules.layout!r}"), copy),
        note(f"Play on it with rules.replace({changes}), or paste the line into a rule file."),
    )
