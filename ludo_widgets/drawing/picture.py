"""`Picture`: a position, and what is on offer in it, part by part and as a scene."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

from ..engine import Position, Token
from .colour import GOLD, SOOT
from .corners import corners, padlocks
from .describe import describe
from .dice import dice
from .figures import polygon
from .hits import place_hits, ranked, ring_hits, token_hits
from .hole_boards import peg_board, rundlauf_board
from .ludo_board import ludo_board
from .marks import advantage, glow, walls
from .pieces import piece, token_key
from .question import question
from .rings import Ring, ring_shapes, rings_of
from .scene import Group, Hit, Ink, Layer, Scene, Shape
from .stage import Stage, stage_for
from .stands import Stand, stands
from .view import Die, Look, Offer

_BOARDS = {"ludo": ludo_board, "rundlauf": rundlauf_board, "pegs": peg_board}
_PLAIN = Look()
_NOTHING = Offer()


@lru_cache(maxsize=512)
def bare_board(stage: Stage) -> Layer:
    return tuple(_BOARDS[stage.layout.name](stage))


@dataclass
class Picture:
    """Each part is drawn when it is first asked for. From the bottom up: the board, `ground`, `dice`, `pieces`, `over`.

    Tokens in `lifted` are in the air, and left out. The hits are "die", "token:<player>:<token>",
    "move:<index>", "yes" and "no"; with `placing`, every token and a "place:<place>" for each of the mover's.
    """

    position: Position
    look: Look = _PLAIN
    die: Die | None = None
    offer: Offer = _NOTHING
    lifted: frozenset[Token] = frozenset()
    under: Layer = ()
    over: Layer = ()
    placing: bool = False

    def __post_init__(self) -> None:
        self.stage = stage_for(self.position.rules, self.look)

    def without_offer(self) -> Picture:
        return replace(self, offer=_NOTHING) if self.offer.moves else self

    @property
    def scene(self) -> Scene:
        """In three layers: the board; `under` and all that changes; `over`."""
        return Scene(
            (bare_board(self.stage), self.ground + self.dice + self.pieces, self.over), self.hits, self.description
        )

    @property
    def description(self) -> str:
        return describe(self.stage, self.position, self.look.names, self.die)

    @property
    def ground(self) -> Layer:
        return (*self.under, *corners(self.stage, self.position, self.look.names))

    @property
    def dice(self) -> Layer:
        return tuple(self._dice[0])

    @property
    def pieces(self) -> Layer:
        """The tokens with their marks, and the rings of the moves on offer."""
        stage, position = self.stage, self.position
        return (
            *_tokens(stage, position, self.stands, self._movable, self.picked),
            *padlocks(stage, position),
            *ring_shapes(stage, position, self.offer, self._rings),
            *self._clickable[1],
        )

    @property
    def hits(self) -> tuple[Hit, ...]:
        return tuple(self._clickable[0])

    @property
    def picked(self) -> Token | None:
        return None if self.offer.picked is None else (self.position.to_move, self.offer.picked)

    @cached_property
    def stands(self) -> dict[Token, Stand]:
        return {token: stand for token, stand in stands(self.stage, self.position).items() if token not in self.lifted}

    @property
    def _movable(self) -> list[Token]:
        return sorted({(self.position.to_move, token) for move in self.offer.moves for token in move.tokens})

    @cached_property
    def _dice(self) -> tuple[list[Shape], list[Hit]]:
        return dice(self.stage, self.position, self.die)

    @cached_property
    def _rings(self) -> list[Ring]:
        return rings_of(self.stage, self.position, self.offer)

    @cached_property
    def _clickable(self) -> tuple[list[Hit], Layer]:
        """The hits, and the bubble of a question, which hides those under it."""
        stage, hits = self.stage, self._dice[1]
        if not (self.offer.moves or self.placing):
            return hits, ()
        tokens = token_hits(stage, self.stands, sorted(self.stands) if self.placing else self._movable)
        targets = ring_hits(stage, self._rings) + (place_hits(stage, self.position) if self.placing else [])
        hits = hits + (ranked(targets, tokens) if self.picked else ranked(tokens, targets))
        for ring in self._rings:
            if self.offer.confirming in ring.indices:
                bubble, answers, in_sight = question(ring, hits)
                return answers + in_sight, (bubble,)
        return hits, ()


def draw(position: Position, look: Look = _PLAIN, **parts: Any) -> Scene:
    """The scene of a `Picture`, given its fields.

    >>> import ludo_widgets as lw
    >>> scene = draw(lw.Game(players=2).position, die=Die(0, inviting=True))
    >>> scene.description
    'A Ludo board. Red has 4 in the yard. Yellow has 4 in the yard. Red is to roll.'
    >>> [hit.key for hit in scene.hits]
    ['die']
    """
    return Picture(position, look, **parts).scene


def _tokens(
    stage: Stage, position: Position, shown: Mapping[Token, Stand], movable: list[Token], picked: Token | None
) -> Iterator[Shape]:
    glowing = {token for token in shown if token in movable or token == picked}
    brickwork, walled = walls(stage, position, shown, glowing)
    yield from brickwork
    for token, stand in shown.items():
        if token in glowing and (token == picked or token not in walled):
            yield from glow(stage, stand, token == picked, dimmed=picked not in (None, token))
    for token, stand in shown.items():
        shapes = piece(stage, position.seats[token[0]], token[1], stand.flat)
        yield Group(shapes, stand.x, stand.y, stand.scale * (1.14 if token == picked else 1), key=token_key(token))
    yield from (advantage(stage, shown[token]) for token in position.advantage if token in shown)
    if picked and picked in shown:
        yield _pointer(stage, shown[picked])


def _pointer(stage: Stage, stand: Stand) -> Shape:
    """It hangs over the token in hand, or points up at one on the top row."""
    above = stand.y - 32 * stage.geometry.piece * stand.scale
    y, turn = (above, 0) if above > 14 else (stand.y + stage.cell * 0.55, 180)
    return Group((polygon(((0, 0), (-8, -11), (8, -11)), Ink(GOLD, SOOT, 1.6)),), stand.x, y, turn=turn, key="picked")
