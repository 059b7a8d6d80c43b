"""The bubble that asks before a token goes round again."""

from .colour import GOLD, SOOT, WHITE, darker
from .figures import between, box, box_shadow, line, pen, polygon
from .rings import Ring
from .scene import SIZE, Group, Hit, Ink, Point, Shape, Text

_WIDTH, _HEIGHT = 176, 84
_TAIL = 14
_MARGIN = 6


def question(ring: Ring, others: list[Hit]) -> tuple[Shape, list[Hit], list[Hit]]:
    """The bubble, the hits of its two answers, and those `others` that it leaves in sight."""
    x, y = min(_berths(ring), key=lambda middle: sum(_covers(middle, hit, 14) for hit in others))
    tail = _tail(ring, x, y)
    shapes = [
        *box_shadow(x, y, _WIDTH, _HEIGHT, 14),
        box(x, y, _WIDTH, _HEIGHT, Ink(WHITE, SOOT, 1.6), 14),
        polygon(tail, Ink(WHITE, WHITE, 2)),
        line(tail, pen(SOOT, 1.6)),
        Text(x, y - 22, "Go round again?", 17, SOOT, bold=True),
    ]
    answers = [Hit("yes", x - 41, y + 15, 38), Hit("no", x + 41, y + 15, 38)]
    for hit, fill in zip(answers, (GOLD, "#eceaf0"), strict=True):
        shapes.append(box(hit.x, hit.y, 72, 36, Ink(fill, darker(fill, 0.45), 1.2), 18))
        shapes.append(Text(hit.x, hit.y + 0.5, hit.key.title(), 16, SOOT, bold=True))
    return Group(tuple(shapes), key="question"), answers, [hit for hit in others if not _covers((x, y), hit, 0)]


def _berths(ring: Ring) -> list[Point]:
    """Where the bubble's middle could go: above, below or beside the ring, and wholly on the board."""
    across, down = (ring.radius + _TAIL + side / 2 for side in (_WIDTH, _HEIGHT))
    offsets = [(aside, rise) for aside in (0, -60, 60) for rise in (-down, down)] + [(-across, 0), (across, 0)]
    middles = [(_on_board(ring.x + dx, _WIDTH), _on_board(ring.y + dy, _HEIGHT)) for dx, dy in offsets]
    return [(x, y) for x, y in middles if abs(x - ring.x) > across - 1 or abs(y - ring.y) > down - 1]


def _on_board(middle: float, length: float) -> float:
    return _within(middle, SIZE / 2, (SIZE - length) / 2 - _MARGIN)


def _within(value: float, middle: float, reach: float) -> float:
    return min(max(value, middle - reach), middle + reach)


def _tail(ring: Ring, x: float, y: float) -> tuple[Point, Point, Point]:
    """From the bubble's nearest edge to just short of the ring."""
    if abs(ring.y - y) > _HEIGHT / 2:
        root, (dx, dy) = (_within(ring.x, x, _WIDTH / 2 - 24), _within(ring.y, y, _HEIGHT / 2)), (9, 0)
    else:
        root, (dx, dy) = (_within(ring.x, x, _WIDTH / 2), _within(ring.y, y, _HEIGHT / 2 - 24)), (0, 9)
    tip = between(root, (ring.x, ring.y), (_TAIL - 2) / (_TAIL + ring.radius))
    return (root[0] - dx, root[1] - dy), tip, (root[0] + dx, root[1] + dy)


def _covers(middle: Point, hit: Hit, margin: float) -> bool:
    return abs(hit.x - middle[0]) < _WIDTH / 2 + margin and abs(hit.y - middle[1]) < _HEIGHT / 2 + margin
