"""The scene that `draw` makes, as SVG in parts, so that a step costs only what it changes.

Drawing a whole scene and writing it out takes milliseconds, and everyone in a room sees it from another side.
So the board and the tokens' shapes are sent once, and corners and dice come from caches. `draw` itself is
called only for a person who is choosing a move. A test holds the parts to the scene.
"""

from dataclasses import replace
from functools import lru_cache
from itertools import product
from typing import Any

from ...drawing import Die, Group, Hit, Layer, Look, Point, Scene, Shape, draw, layer_svg
from ...drawing.corners import corners, padlocks
from ...drawing.describe import describe
from ...drawing.dice import dice
from ...drawing.marks import advantage, walls
from ...drawing.pieces import piece, token_key
from ...drawing.stage import Stage, stage_for
from ...drawing.stands import stands
from ...engine import Position, Token
from ...rules import Place
from ..front import Viewer
from ..match import Match

_Company = tuple[tuple[int, int, Place], ...]  # who is on one square: each a player, a token and its place


class Pictures:
    """For one viewer. The parts, from the bottom up, are board, corners, dice, and then offer or else tokens."""

    def __init__(self) -> None:
        self.scene = Scene(())  # whose hit areas count
        self._look: tuple[Look, object, str] | None = None
        self._standing: object = None

    def parts(self, viewer: Viewer) -> dict[str, str]:
        position, look, die = viewer.position, viewer.look, viewer.die
        if self._look != (look, position.rules, position.rules.base):
            self._look, self._standing = (look, position.rules, position.rules.base), None
            self._stage = stage_for(position.rules, look)
            self._board = _board(self._stage, look.theme, look.colours, look.bottom_left)
            self._corners: dict[object, str] = {}
        stage = self._stage
        standing = position.tokens, position.stacks, position.blockades, position.advantage, position.padlocked
        if standing != self._standing:
            self._standing, self._tokens = standing, _tokens(stage, position)
        if (turn := (position.to_move, position.phase == "over", position.ranking)) not in self._corners:
            self._corners[turn] = _svg(tuple(corners(stage, position, look.names)))
        dice_svg, hits = _dice_at(stage, position, die)
        offer, hits = _offer(stage, viewer) if viewer.offer.moves else ("", hits)
        told = viewer.snapshot.shared("description", lambda: describe(stage, position, look.names, None))
        self.scene = Scene((), hits, told)
        return {
            "board": self._board,
            "corners": self._corners[turn],
            "dice": dice_svg,
            "tokens": self._tokens,
            "offer": offer,
            "buttons": viewer.buttons(self.scene),
        }

    def showing(self, match: Match) -> tuple[dict[str, Any], dict[str, str]]:
        """How the page shows the last step, and for a roll one more part: the die as it fell."""
        step, stage = match.last, self._stage
        assert step
        flights = [
            [token_key(each.token), [_turned(stage, point) for point in each.points[1:-1]], each.start, each.seconds]
            for each in match.flights
        ]
        if step.roll is None:
            return {"flights": flights}, {}
        die, _ = _dice_at(stage, replace(match.position, to_move=step.player), Die(step.player, step.roll))
        return {"flights": flights, "rolled": True, "dwell": match.position.phase != "move"}, {"fallen": die}


def _turned(stage: Stage, point: Point) -> list[int]:
    """A point of the unturned board, as this viewer sees it."""
    x, y = ((at - middle) / stage.cell for at, middle in zip(point, stage.geometry.middle, strict=True))
    return [round(each) for each in stage.at(0, x, y)]


@lru_cache(maxsize=64)
def _board(stage: Stage, theme: str, colours: tuple[int, ...], bottom_left: int) -> str:
    """With the shape of every token, standing and flat, for `_use` to refer to."""
    shapes = (
        f'<g id="{_piece_id(*which)}">{_layer_svg(piece(stage, *which))}</g>'
        for which in product(range(4), range(stage.rules.tokens), (False, True))
    )
    board = draw(Position(stage.rules, (0,), ((),)), Look(theme, colours, bottom_left)).layers[0]
    return f"<defs>{''.join(shapes)}</defs>{_layer_svg(board)}"


@lru_cache(maxsize=512)
def _layer_svg(layer: Layer) -> str:
    """Most house rules change nothing in how the board and its tokens look."""
    return layer_svg(layer)


def _piece_id(seat: int, token: int, flat: bool) -> str:
    return f"{'flat' if flat else 'piece'}-{seat}-{token}"


def _use(key: str, shape: str, x: float, y: float, scale: float) -> str:
    return f'<use data-key="{key}" href="#{shape}" transform="translate({x:.1f} {y:.1f}) scale({scale:.3f})"/>'


@lru_cache(maxsize=8_192)
def _shape_svg(shape: Shape) -> str:
    return layer_svg((shape,))


def _svg(shapes: Layer) -> str:
    return "".join(map(_shape_svg, shapes))


def _tokens(stage: Stage, position: Position) -> str:
    squares: dict[Point, _Company] = {}
    for player, (seat, places) in enumerate(zip(position.seats, position.tokens, strict=True)):
        for token, place in enumerate(places):
            spot = _spot(stage, seat, place, token)
            squares[spot] = (*squares.get(spot, ()), (player, token, place))
    tokens = [_square(stage, position.seats, squares[spot], position.stacks) for spot in sorted(squares)]
    shown = stands(stage, position) if position.blockades or position.advantage else {}
    badges = (*(advantage(stage, shown[token]) for token in position.advantage), *padlocks(stage, position))
    return _svg(tuple(walls(stage, position, shown, set())[0])) + "".join(tokens) + _svg(badges)


@lru_cache(maxsize=32_768)
def _spot(stage: Stage, seat: int, place: Place, token: int) -> Point:
    """Down and then across, which is the order of painting."""
    return stage.spot(seat, place, token)[::-1]


@lru_cache(maxsize=32_768)
def _square(stage: Stage, seats: tuple[int, ...], company: _Company, stacks: tuple[tuple[Token, Token], ...]) -> str:
    """The tokens on one square stand as they would with all the others in their yards."""
    here = {(player, token): place for player, token, place in company}
    tokens = tuple(
        tuple(here.get((player, token), "yard") for token in range(4 if any(player == p for p, _ in here) else 0))
        for player in range(len(seats))
    )
    stacks = tuple(stack for stack in stacks if stack[0] in here)
    return "".join(
        _use(token_key(token), _piece_id(seats[token[0]], token[1], at.flat), at.x, at.y, at.scale)
        for token, at in stands(stage, Position(stage.rules, seats, tokens, stacks=stacks)).items()
        if token in here
    )


def _dice_at(stage: Stage, position: Position, die: Die | None) -> tuple[str, tuple[Hit, ...]]:
    return _dice(stage, position.seats, position.to_move, position.phase, position.dice, position.ranking, die)


@lru_cache(maxsize=8_192)
def _dice(
    stage: Stage,
    seats: tuple[int, ...],
    to_move: int,
    phase: str,
    rolled: tuple[int, ...],
    ranking: tuple[int, ...],
    die: Die | None,
) -> tuple[str, tuple[Hit, ...]]:
    shapes, hits = dice(stage, Position(stage.rules, seats, (), to_move, phase, rolled, ranking), die)
    return layer_svg(tuple(shapes)), tuple(hits)


def _offer(stage: Stage, viewer: Viewer) -> tuple[str, tuple[Hit, ...]]:
    """All that lies above the corners and dice, with its glows and rings."""
    position = viewer.position
    scene = draw(position, replace(viewer.look, names=()), offer=viewer.offer)
    below = len([*corners(stage, position, ()), *dice(stage, position, None)[0]])
    return "".join(_offered(stage, position, shape) for shape in scene.layers[1][below:]), scene.hits


def _offered(stage: Stage, position: Position, shape: Shape) -> str:
    if not (isinstance(shape, Group) and shape.key.startswith("token:")):
        return _shape_svg(shape)
    player, token = map(int, shape.key.split(":")[1:])
    seat = position.seats[player]
    flat = shape.shapes != piece(stage, seat, token, False)
    return _use(shape.key, _piece_id(seat, token, flat), shape.x, shape.y, shape.scale)
