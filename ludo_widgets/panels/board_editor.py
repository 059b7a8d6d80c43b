"""The board editor: its numbers, a picture to mark by clicking, and the line of Python that makes the same board."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from markupsafe import Markup

from ..drawing import SIZE, Look, draw, to_svg
from ..drawing.colour import writing_on
from ..drawing.geometry import geometry_of
from ..drawing.stage import stage_for
from ..engine import Game
from ..rules import Board, Rules
from ..rules.boards import LONGEST_LANE, LONGEST_TRACK, SHORTEST_TRACK
from ..rules.settings import CLASSIC
from ..rules.typed import as_typed, board_parts, changed_board, jumps_of
from ..support.errors import LudoError, whole_number
from ..support.markup import Child, div, join, tag
from ..support.wording import listed, plural
from .parts import button, labelled, note
from .setting_fields import Changes, FormView, label_of

#: The parts of a board that are typed, each with an example.
MARKS = {"stars": "2 5", "zones": "3", "jumps": "2 -> 7"}
_TOOLS = ("star", "zone", "jump", "erase")
#: The setting without which each kind of mark does nothing.
_NEEDS = {"stars": "safe_squares", "zones": "bonus_squares"}


def board_changes(old: Board, control: str, typed: Any) -> Changes:
    """For a part that was set, or a tool that was used on a square. The last zone takes its rule with it."""
    board = _marked(old, control, typed) if control in _TOOLS else changed_board(old, {control: typed})
    return {"board": board.name or board} | ({} if board.zones else {"bonus_squares": False})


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
    return board.replace(**marks, jumps=jumps_of(lengths, board.track))


def board_editor(view: FormView) -> Markup:
    """Its controls are "board:<part or tool>"."""
    rules, board = view.rules, view.rules.layout
    called = {"stars": f"{rules.words.star.title()}s", "zones": "Zones", "jumps": "Jumps"}
    boxes = (
        view.box(called[name], f"board:{name}", as_typed(board.arguments().get(name, ())), placeholder=f"such as {eg}")
        for name, eg in MARKS.items()
    )
    return join(
        _numbers(view),
        div("lw-marking", _toolbox(rules), _plan(rules, view.look), data_marks=f"{view.act}:board"),
        _python(board),
        tag("div", (_idle(view, name, called[name]) for name in _NEEDS), _as_a_cross(view)),
        div("lw-field lw-marks", boxes),
        note("Marks repeat in every quarter. A jump that you click goes the shorter way round. ", _room(board)),
    )


def _room(board: Board) -> str:
    farthest = max((each % board.quarter for each in (*board.stars, *board.zones, *board.jump_lengths)), default=0)
    needed = 4 * (farthest + 1)
    return f"A track of under {needed} squares drops the mark on {farthest}." if needed > SHORTEST_TRACK else ""


def _numbers(view: FormView) -> Markup:
    board, lane = view.rules.layout, view.rules.words.say("{lane}")
    tracks, lanes = range(SHORTEST_TRACK, LONGEST_TRACK + 1, 4), range(1, LONGEST_LANE + 1)
    parts: dict[str, tuple[str, dict[Any, str]]] = {
        "track": ("Track", {each: plural(each, "square") for each in tracks}),
        "lane": (lane, {each: plural(each, "square" if board.has_home else "slot") for each in lanes}),
        "entrance": ("Turn in at", {each: f"square {each}" for each in range(3 * board.quarter, board.track)}),
        "has_home": ("It ends in", {True: "one home", False: "a slot each"}),
    }
    fields, reasons = [], []
    for part, (label, options) in parts.items():
        chosen = getattr(board, part)
        means = {value: board_changes(board, part, value) for value in options if value != chosen}
        menu, *notes = view.menu(f"board:{part}", options, chosen, means)
        fields.append(labelled(label, menu))
        reasons += notes
    in_the_way = [_in_the_way(view, name) for name in ("centre", "skip_points") if getattr(view.rules, name)]
    return tag("div", div("lw-numbers", fields), in_the_way or dict.fromkeys(reasons))


def _toolbox(rules: Rules) -> Markup:
    """Which tool is in hand is the browser's business: see dom.js."""
    star, first = rules.words.star, _TOOLS[0]
    hints = {
        "star": f"Click a square to add or remove a {star}.",
        "zone": "Click a square to add or remove a special zone.",
        "jump": "Click the square where the jump begins.",
        "erase": "Click a marked square, or the tail of an arrow.",
    }
    buttons = (
        tag(
            "button",
            (star if tool == "star" else tool).title(),
            type="button",
            cls="lw-toggle",
            aria_pressed=tool == first,
            data_tool=tool,
            data_hint=hints[tool],
            data_then="Now click where it ends." if tool == "jump" else None,
        )
        for tool in _TOOLS
    )
    row = div("lw-row lw-tight", buttons, role="group", aria_label="What a click marks")
    hint = tag("p", hints[first], cls="lw-note", aria_live="polite")
    return div("lw-tools", row, hint, data_local=True, data_key=star)


def _plan(rules: Rules, look: Look) -> Markup:
    """The marks are drawn whether or not the rules give them an effect."""
    board = rules.layout
    effects = {"safe_squares": rules.safe_squares or bool(board.stars), "bonus_squares": bool(board.zones)}
    bare = Rules(rules.base, **CLASSIC | {"board": board, "tokens": 1} | effects)
    return _picture(bare, replace(look, names=()), rules.words.star)


@lru_cache(maxsize=16)
def _picture(rules: Rules, look: Look, star: str) -> Markup:
    board, stage, lengths = rules.layout, stage_for(rules, look), rules.layout.jump_lengths

    def square(number: int) -> Markup:
        marks = [star] * (number in board.stars) + ["zone"] * (number in board.zones)
        marks += [f"jump to {(number + lengths[number]) % board.track}"] if number in lengths else []
        label = f"Square {number}" + f": {listed(marks)}" * bool(marks)
        is_plain = not marks and number % board.quarter not in (0, board.entrance % board.quarter)
        place = stage.square(0, number)
        return tag(
            "button",
            number if is_plain else None,
            type="button",
            data_square=number,
            tabindex=-1 if number else 0,
            title=label,
            aria_label=label,
            style=_placed(*place.at, *place.sides),
        )

    scene = draw(Game(rules, seed=0).position, look)
    picture = div("lw-plan-art", Markup(to_svg(replace(scene, layers=scene.layers[:1]))), aria_hidden=True)
    in_a_yard = _placed(*stage.yard((look.bottom_left + 2) % 4))
    close = tag("button", "Close editor", type="button", cls="lw-close", data_closes=True, style=in_a_yard)
    about = "The squares of the track. Arrow keys go from one to the next."
    ground = stage.palette.square
    style = f"--lw-square:{100 * stage.cell / SIZE:.2f}cqw;--lw-ground:{ground};--lw-numbers:{writing_on(ground)}"
    squares = map(square, range(board.track))
    return div("lw-plan", picture, squares, close, role="group", aria_label=about, style=style)


def _placed(*lengths: float) -> str:
    """The style for a middle, and perhaps a width and height, in the picture's units."""
    sides = zip(("left", "top", "width", "height"), lengths, strict=False)
    return ";".join(f"{side}:{length / SIZE:.1%}" for side, length in sides)


def _offer(text: str, way: Markup) -> Markup:
    return div("lw-row lw-tight lw-offer", note(text), way)


def _idle(view: FormView, marks: str, called: str) -> Child:
    """What marks need, if they do nothing as things stand."""
    rules, setting = view.rules, _NEEDS[marks]
    if not getattr(rules.layout, marks) or getattr(rules, setting):
        return None
    label = label_of(rules, setting)
    turn_on = button("Turn it on", f"{view.act}:{setting}", "yes", aria_label=f"Turn on “{label}”")
    return _offer(f"{called} do nothing while “{label}” is off.", turn_on)


def _in_the_way(view: FormView, setting: str) -> Markup:
    label = label_of(view.rules, setting)
    turn_off = button("Turn it off", f"{view.act}:{setting}", "no", aria_label=f"Turn off “{label}”")
    return _offer(f"“{label}” keeps this board as it is.", turn_off)


def _as_a_cross(view: FormView) -> Child:
    """For a ring that another lane would make a cross."""
    board, lane = view.rules.layout, view.rules.words.lane
    if geometry_of(board).form != "ring":
        return None
    lanes = range(1 if board.has_home else view.rules.tokens, LONGEST_LANE + 1)
    fitting = next((each for each in lanes if geometry_of(board.replace(lane=each)).form != "ring"), None)
    way = button("Make it a cross", f"{view.act}:board:lane", fitting)
    return _offer(f"With a {lane} of {fitting}, this ring would be a cross.", way) if fitting else None


def _python(board: Board) -> Markup:
    copy = tag("button", "Copy", type="button", data_copies="Copied", aria_label="Copy the line of Python")
    line = div("lw-row lw-tight lw-python", tag("code", f"board = lw.{board!r}"), copy)
    return tag("div", line, note("This line makes the same board in a notebook, or in a rule file."))
