"""A dice tree, drawn downwards so that it fits a side panel: a row for each branch, and the sum on the right."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from ...drawing.charts import INK, QUIET, RULE, paper
from ...drawing.colour import SOOT, WHITE, darker, lighter
from ...drawing.figures import box, disc, line, pen, text_width
from ...drawing.scene import Curve, Ink, Rect, Scene, Shape, Text
from ...drawing.stage import Stage
from ...engine import Position
from ..chance import written
from ..dice_tree import DEEPEST, Branch, Tree, in_runs
from .scale import PANEL, PURPLES

ROW, INDENT, MARGIN = 27, 19, 10
MOST_ROWS = 19
LONGEST = 50_000  # denominator
HIT = PURPLES[4]

_PIPS = {"1": "4", "2": "26", "3": "246", "4": "0268", "5": "02468", "6": "023568"}  # cells of a 3 by 3 grid


@dataclass(frozen=True)
class Row:
    branch: Branch
    depth: int
    parent: int  # the row that it hangs from; -1 for the heading
    adds: Fraction | float | None  # its share of the answer, unless the rows under it spell that out


def _rows(tree: Tree, deepest: int) -> list[Row]:
    rows: list[Row] = []

    def add(some: tuple[Branch, ...], depth: int, parent: int, reached: Fraction) -> None:
        for branch in some:
            opens = bool(branch.branches) and depth + 1 < deepest
            adds = reached * branch.chance * branch.worth
            exact = tree.chance.exact or branch.worth == 1
            rows.append(Row(branch, depth, parent, None if opens else adds if exact else float(adds)))
            if opens:
                add(branch.branches, depth + 1, len(rows) - 1, reached * branch.chance)

    add(tree.branches, 0, -1, Fraction(1))
    return rows


def tree_scenes(
    stage: Stage, position: Position, trees: Sequence[Tree], names: Sequence[str], percent: bool
) -> list[Scene]:
    """One for each opponent who could capture. `names` is by player."""
    seats = position.seats
    gravest_first = sorted(trees, key=lambda tree: tree.chance, reverse=True)
    return [_scene(stage, tree, names[tree.attacker], seats[tree.attacker], percent) for tree in gravest_first]


def _scene(stage: Stage, tree: Tree, name: str, seat: int, percent: bool) -> Scene:
    tries = (_rows(tree, deepest) for deepest in range(DEEPEST, 0, -1))
    rows = next((rows for rows in tries if len(rows) <= MOST_ROWS), None) or _rows(tree, 1)
    height, colour = 52 + ROW * len(rows) + 34, stage.colours[seat]
    total = written(tree.chance, percent, LONGEST)
    throws = f"{stage.words.roll}s" + " two dice, in either order" * (stage.rules.two_dice != "no")
    heading = f"{name[:20]} {throws}"
    shapes = [
        paper(PANEL, height),
        disc(MARGIN + 8, 21, 7.5, Ink(colour, darker(colour, 0.5), 1.2)),
        Text(MARGIN + 22, 21, heading, min(14, (PANEL - 76) / text_width(heading, 0.92)), INK, True, align="start"),
        Text(PANEL - MARGIN, 22, "adds", 12, QUIET, align="end"),
    ]
    marked = [(i, row) for i, row in enumerate(rows) if row.adds and row.branch.worth == 1]
    shapes += (Rect(4, _y(i) - 12.5, PANEL - 8, 25, Ink(PURPLES[0]), 6) for i, _ in marked)
    shapes += (_twig(i, row) for i, row in sorted(enumerate(rows), key=lambda each: each[1].branch.worth > 0))
    for i, row in enumerate(rows):
        shapes += _row(stage, _y(i), row, colour, percent)
    shapes += [
        line(((MARGIN, height - 37), (PANEL - MARGIN, height - 37)), pen(RULE, 1)),
        Text(MARGIN, height - 19, "Multiply along a branch, then add", 12, QUIET, align="start"),
        Text(PANEL - MARGIN, height - 19, total, 15, HIT, bold=True, align="end"),
    ]
    said = (f"{row.branch.label}: {_words(stage, row)}" for row in rows if row.depth == 0)
    return Scene((tuple(shapes),), (), f"Dice tree for {name}, in all {total}. {'; '.join(said)}.", PANEL, height)


def _y(row: int) -> float:
    return 53 + ROW * row if row >= 0 else 19


def _left(depth: int) -> float:
    return MARGIN + INDENT * (depth + 1)


def _twig(i: int, row: Row) -> Shape:
    x, y = _left(row.depth - 1) + 8, _y(i)
    ink = pen(HIT, 1.8) if row.branch.worth else pen("#bdb7c7", 1.3)
    return Curve((x, _y(row.parent) + 10), ((x, y - 6), (x, y, x + 6, y), (_left(row.depth), y)), ink)


def _row(stage: Stage, y: float, row: Row, colour: str, percent: bool) -> Iterator[Shape]:
    branch, x = row.branch, _left(row.depth)
    faces, width = _faces(x, y, branch, colour)
    yield from faces
    x += width + 6
    chance = written(branch.chance, percent, LONGEST) if branch.faces else ""
    yield Text(x, y, chance, 12.5, INK if branch.worth else QUIET, align="start")
    x += text_width(chance, 11.5) + 6
    adds = written(row.adds, percent, LONGEST) if row.adds else ""
    words, hits = _words(stage, row), branch.ending in ("captures", "stands")
    room = PANEL - MARGIN - text_width(adds, 12) - 4 - x
    size = min(13, max(room, 30) / text_width(words, 0.86))
    yield Text(x, y, words, size, HIT if hits else INK if branch.worth else QUIET, bold=hits, align="start")
    if adds:
        yield Text(PANEL - MARGIN, y, adds, 13, HIT, bold=True, align="end")


def _faces(x: float, y: float, branch: Branch, colour: str) -> tuple[list[Shape], float]:
    """A die for each tile of `_tiles`, with pips if it shows one face; and their width."""
    ink = Ink(lighter(colour, 0.86), darker(colour, 0.45), 1.3) if branch.worth else Ink(WHITE, "#bdb7c7", 1.1)
    writing, shapes, left = SOOT if branch.worth else QUIET, list[Shape](), x
    for text in _tiles(branch):
        width = 20 if text in _PIPS else max(20, text_width(text, 10.5) + 9)
        shapes.append(box(x + width / 2, y, width, 20, ink, 4.5))
        if text in _PIPS:
            cells = (divmod(int(cell), 3) for cell in _PIPS[text])
            shapes += (disc(x + 5.2 + 4.8 * across, y - 4.8 + 4.8 * down, 1.85, Ink(writing)) for down, across in cells)
        else:
            shapes.append(Text(x + width / 2, y, text, 12, writing, bold=True))
        x += width + 2
    return shapes, x - 2 - left


def _tiles(branch: Branch) -> list[str]:
    """What to write on one die, or on two if every pair has a face in common; or on one tile, a list or a count."""
    pairs = [face for face in branch.faces if isinstance(face, tuple)]
    for common in pairs[0] if pairs else ():
        others = in_runs(sorted(sum(pair) - common for pair in pairs))
        if all(common in pair for pair in pairs) and len(others) <= 9:
            return [str(common), others]
    text = branch.label or "in hand"
    return [text if len(text) <= 14 else f"{len(branch.faces)} {'pairs' if pairs else 'numbers'}"]


def _words(stage: Stage, row: Row) -> str:
    branch, words = row.branch, stage.words
    if branch.ending == "captures":
        undoable = ", unless undone" if branch.worth < 1 else ""
        return words.captures + (undoable or (f" with {_numbers(branch)}" if len(branch.moves) > 1 else ""))
    if branch.ending == "goes on":
        moves = "" if not branch.moves else "comes out, " if branch.moves[0][1][0] == "yard" else "moves, "
        return moves + ("and so on" if row.adds else f"{words.roll}s again")
    return {"stands": "it stands", "misses": "misses", "undone": "undone", "repeats": "no move: again"}[branch.ending]


def _numbers(branch: Branch) -> str:
    return " + ".join(str(number) for number, _ in branch.moves)
