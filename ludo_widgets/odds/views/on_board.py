"""What the odds put on a board: shaded squares, badges, and the paths of a dice tree."""

import math
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction

from ...drawing.colour import GOLD, SOOT, WHITE, darker, faint, writing_on
from ...drawing.figures import between, box, fitted, line, pen, polygon, text_width
from ...drawing.scene import SIZE, Curve, Group, Ink, Layer, Point, Shape, Text
from ...drawing.stage import Stage
from ...drawing.stands import occupants, stands
from ...engine import Position, Token
from ...rules import Place
from ..chance import Chance, written
from ..dice_tree import Branch, Route, Tree
from .scale import DANGER, Scale

SHORT = 1296  # the longest denominator that fits a square
TOO_FAINT = 0.0005  # a smaller chance of being somewhere is not worth a square's ink
ROOMY = 34  # the side of a square on which a stacked fraction can be read
MOST_ARROWS = 6
FAINTEST = Fraction(1, 100)  # of the weightiest move: less would only clutter the board
EMPHASIS = 6  # a capture earns its arrow sooner than a move that only leads up to one


def label(value: Fraction | float, percent: bool) -> str:
    """Short enough for a square."""
    text = written(value, percent, SHORT)
    return f"{float(value):.1%}".replace("1.0", "1") if text.startswith("0.") else text


def shading(
    stage: Stage,
    position: Position,
    whose: Token,
    values: Mapping[Place, Fraction | float],
    scale: Scale,
    percent: bool,
) -> tuple[Layer, Layer]:
    """What goes under the tokens and over them. A square that a token hides has its number on a badge."""
    player, token = whose
    seat, taken = position.seats[player], occupants(stage, position)
    under: list[Shape] = []
    tags: list[tuple[Point, str, str]] = []
    for place, value in values.items():
        if not value or (isinstance(value, float) and value < TOO_FAINT):
            continue
        text = label(value, percent) if scale.of_chances else _turns(float(value))
        colour, at = scale.colour(value), stage.spot(seat, place, token)
        if place in ("yard", "home") or (player, token) in taken.get(at, ()):
            tags.append((at, text, colour))
        if place not in ("yard", "home"):
            under.append(_tile(stage, at, Ink(colour, darker(colour, 0.3), 0.8)))
            under += () if at in taken else _lettering(stage, at, text, writing_on(colour))
    return tuple(under), _badges(stage, tags)


def _turns(turns: float) -> str:
    return "never" if math.isinf(turns) else f"{turns:.1f}" if turns < 100 else f"{turns:.0f}"


def _tile(stage: Stage, at: Point, ink: Ink, grow: float = 0) -> Shape:
    square = stage.squares[at]
    return stage.patch(square, ink, grow - 2.5, 4 if stage.layout.has_home else (square.room - 2.5 + grow) * 0.36)


def _lettering(stage: Stage, at: Point, text: str, colour: str) -> list[Shape]:
    """A fraction is stacked, which leaves its digits large. On a narrow square, the text runs lengthways."""
    (x, y), square = at, stage.squares[at]
    if stage.layout.has_home and square.is_oblong and square.room < ROOMY:
        along = fitted(0, 0.5, text, min(15, 0.62 * square.room), max(square.sides) - 6, colour)
        return [Group((along,), x, y, turn=(square.lengthways + 100) % 180 - 100)]
    size, room = min(square.room, 54) * 0.37, square.room - 4
    if "/" not in text:
        return [Text(x, y, text, min(size, room / (0.56 * len(text) + 0.1 * ("." not in text) + 0.2)), colour, True)]
    above, below = text.split("/")
    half = min(room - 4, text_width(below, size) + 2) / 2
    return [
        fitted(x, y - size * 0.58, above, size, room - 2, colour),
        line(((x - half, y), (x + half, y)), pen(colour, 1)),
        fitted(x, y + size * 0.6, below, size, room - 2, colour),
    ]


def token_badges(stage: Stage, position: Position, chances: Mapping[Token, Chance], percent: bool) -> Layer:
    where = stands(stage, position)
    tags = [((where[t].x, where[t].y), label(chance, percent), DANGER.colour(chance)) for t, chance in chances.items()]
    return _badges(stage, tags, [(stand.x, stand.y) for stand in where.values()])


def _badges(stage: Stage, tags: list[tuple[Point, str, str]], tokens: list[Point] | None = None) -> Layer:
    """Each badge points at its token from the side where it covers least."""
    shapes: list[Shape] = []
    crowd = [(at, 30.0) for at in tokens or ()] + [(at, 8.0) for at in stage.track if not tokens]
    for (x, y), text, colour in tags:
        width, reach = text_width(text, 14.5) + 10, stage.size_at((x, y)) * 0.52
        across, down = reach + width / 2, reach + 13
        sides = [(x, y - down), (x, y + down), (x + across, y), (x - across, y)]
        at = min(sides, key=lambda side: _covers(side, width, crowd))
        crowd.append((at, width * 2))
        tip, ink = between((x, y), at, 0.55 * reach / math.dist((x, y), at)), Ink(colour, WHITE, 1.6)
        shapes += [line((tip, at), pen(WHITE, 5)), line((tip, at), pen(SOOT, 2.2))]
        shapes += [box(*at, width + 3, 25, Ink(SOOT), 12), box(*at, width, 22, ink, 11)]
        shapes.append(Text(*at, text, 14.5, writing_on(colour), bold=True))
    return tuple(shapes)


def _covers(at: Point, width: float, crowd: list[tuple[Point, float]]) -> float:
    if not (width / 2 < at[0] < SIZE - width / 2 and 12 < at[1] < SIZE - 12):
        return math.inf
    return sum(weight for (x, y), weight in crowd if abs(x - at[0]) < width / 2 + 14 and abs(y - at[1]) < 25)


def paths(stage: Stage, position: Position, prey: Token, trees: Iterable[Tree]) -> Layer:
    """The likeliest moves of the tree as arrows, solid if they capture, each with the number that it takes."""
    player, token = prey
    weights: dict[tuple[int, Route, int, bool], Fraction] = {}
    for tree in trees:
        for weight, path, number, captures in _moves(tree.branches, Fraction(1)):
            key = position.seats[tree.attacker], path, number, captures
            weights[key] = weights.get(key, Fraction(0)) + weight
    likeliest = sorted(weights, key=weights.__getitem__, reverse=True)[:MOST_ARROWS]
    arrows = [_arrow(stage, *move) for move in likeliest if weights[move] >= FAINTEST * weights[likeliest[0]]]
    frame = selection(stage, position.seats[player], position.tokens[player][token])
    return (*frame, *(shape for part in (0, 1) for arrow in reversed(arrows) for shape in arrow[part]))


def selection(stage: Stage, seat: int, place: Place) -> Layer:
    at = stage.spot(seat, place)
    return () if place in ("yard", "home") else (_tile(stage, at, pen(SOOT, 6), 5), _tile(stage, at, pen(GOLD, 3), 5))


def _moves(branches: tuple[Branch, ...], reached: Fraction) -> Iterator[tuple[Fraction, Route, int, bool]]:
    """Each move up to the capture: how much it matters, its path, its number, and whether it captures."""
    for branch in branches:
        weight, captures = reached * branch.chance, branch.ending == "captures"
        for i, (number, path) in enumerate(branch.moves, 1):
            yield (
                weight * branch.worth * (EMPHASIS if captures else 1),
                path,
                number,
                captures and i == len(branch.moves),
            )
        if not captures:
            yield from _moves(branch.branches, weight)


def _arrow(stage: Stage, seat: int, path: Route, number: int, captures: bool) -> tuple[Layer, Layer]:
    """A trail over the squares passed and a leap above them; and apart, to lie on top of all leaps, the number."""
    points, colour = [stage.spot(seat, place) for place in path], stage.colours[seat]
    (x0, y0), (x1, y1) = start, end = points[0], points[-1]
    length = math.dist(start, end)
    if not length:  # a lap of the Skip Points
        return (line(points, pen(faint(colour, 0.5), 5)),), ()
    middle, rise = between(start, end, 0.5), (34 + 0.22 * length) / length
    bends = [(middle[0] + side * (y1 - y0) * rise, middle[1] - side * (x1 - x0) * rise) for side in (1, -1)]
    bend = max(bends, key=lambda at: _room(stage, between(middle, at, 0.5)))
    tail, tip = (between(point, bend, 13 / math.dist(point, bend)) for point in (start, end))
    neck = between(tip, bend, 11 / math.dist(tip, bend))
    across = (neck[1] - tip[1]) * 0.55, (tip[0] - neck[0]) * 0.55
    head = [tip, (neck[0] + across[0], neck[1] + across[1]), (neck[0] - across[0], neck[1] - across[1])]
    leap, dark, top = ((*bend, *neck),), darker(colour, 0.45), between(middle, bend, 0.5)
    shapes = (
        line(points, pen(faint(colour, 0.22), 7)),
        Curve(tail, leap, pen(WHITE, 6)),
        Curve(tail, leap, pen(dark, 3.2) if captures else pen(dark, 2.4, 3, 5.5)),
        polygon(head, Ink(dark, WHITE, 1.3)),
    )
    paper = Ink(dark, WHITE, 1.5) if captures else Ink(WHITE, dark, 1.8)
    die = box(*top, 21, 21, paper, 5), Text(*top, str(number), 14.5, WHITE if captures else SOOT, bold=True)
    return shapes, die if number else ()


def _room(stage: Stage, at: Point) -> float:
    """How far a point is from the track, so that a leap hides no squares; none if it is off the picture."""
    return min(math.dist(at, square) for square in stage.track) if all(12 < each < SIZE - 12 for each in at) else 0
