"""`BoardView`: a position, and what is on offer in it, part by part and as a scene."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from ..engine.position import Position, Token
from .corners import corners, empty_seats, padlocks
from .describe import describe
from .dice import Die, dice
from .hits import finger_hit, place_hits, ranked
from .hole_boards import peg_board, rundlauf_board
from .jumps import jump_arrows
from .ludo_board import ludo_board
from .parchis_board import parchis_board
from .pieces import token_key, tokens_on_board
from .rings import Offer, question, ring_shapes, rings_of
from .scene import Layer, Scene, Shape
from .stage import Look, Stage, look_for, stage_for
from .stands import Stand, stands

_BOARDS = {"ludo": ludo_board, "rundlauf": rundlauf_board, "pegs": peg_board}
_NOTHING = Offer()


@lru_cache(maxsize=512)
def bare_board(stage: Stage) -> Layer:
    board = parchis_board if stage.geometry.form == "parchis" else _BOARDS[stage.layout.style]
    return (*board(stage), *jump_arrows(stage))


@dataclass
class BoardView:
    """From the bottom up: the board, `ground`, `dice`, `pieces` and `over`. The costly ones are drawn on demand.

    Tokens in `lifted` are in the air, and left out. The hits are "die", "token:<player>:<token>",
    "move:<index>", "yes" and "no"; with `placing`, every token and a "place:<place>" for each of the mover's.
    """

    position: Position
    look: Look
    die: Die | None = None
    offer: Offer = _NOTHING
    lifted: frozenset[Token] = frozenset()
    under: Layer = ()
    over: Layer = ()
    placing: bool = False

    def __post_init__(self) -> None:
        position, offer = self.position, self.offer
        stage = self.stage = stage_for(position.rules, self.look)
        self.picked = None if offer.picked is None else (position.to_move, offer.picked)
        self._movable = sorted({(position.to_move, token) for move in offer.moves for token in move.tokens})
        self._marks: list[Shape] = []  # over the tokens
        self.dice = dice(stage, position, self.die)
        self.hits = list(self.dice.hits)
        if offer.moves or self.placing:
            self._offer_choices()

    def _offer_choices(self) -> None:
        stage, position, rings = self.stage, self.position, rings_of(self.stage, self.position, self.offer)
        offered = sorted(each for each in self.stands.items() if self.placing or each[0] in self._movable)
        tokens = [finger_hit(stage, token_key(token), stand.x, stand.y) for token, stand in offered]
        targets = [finger_hit(stage, ring.key, ring.x, ring.y) for ring in rings]
        targets += place_hits(stage, position) if self.placing else []
        self.hits += ranked(stage, targets, tokens) if self.picked else ranked(stage, tokens, targets)
        self._marks += ring_shapes(stage, position, self.offer, rings, numbered=bool(self.under))
        for ring in rings:
            if self.offer.confirming in ring.indices:
                bubble, answers, in_sight = question(ring, self.hits)
                self._marks.append(bubble)
                self.hits = answers + in_sight

    @property
    def scene(self) -> Scene:
        """In three layers: the board; `under` and all that changes; `over`."""
        layers = bare_board(self.stage), (*self.ground, *self.dice.shapes, *self.pieces), self.over
        return Scene(layers, tuple(self.hits), self.description)

    @property
    def description(self) -> str:
        return describe(self.stage, self.position, self.look.names, self.die)

    @property
    def ground(self) -> Layer:
        stage, position = self.stage, self.position
        return (*empty_seats(stage, position), *self.under, *corners(stage, position, self.look.names))

    @property
    def pieces(self) -> Layer:
        """The tokens, the padlocks, and the rings of the moves on offer."""
        tokens = tokens_on_board(self.stage, self.position, self.stands, self._movable, self.picked)
        return (*tokens, *padlocks(self.stage, self.position), *self._marks)

    @cached_property
    def stands(self) -> dict[Token, Stand]:
        return {token: stand for token, stand in stands(self.stage, self.position).items() if token not in self.lifted}


def draw(position: Position, look: Look | None = None, **parts: Any) -> Scene:
    """The scene of a `BoardView`, given its fields. Without a `look`, it is in the game's own colours.

    >>> import ludo_widgets as lw
    >>> scene = draw(lw.Game(players=2).position, die=Die(0, inviting=True))
    >>> scene.description
    'A Ludo board. Red has 4 in the yard. Yellow has 4 in the yard. Red is to roll.'
    >>> [hit.key for hit in scene.hits]
    ['die']
    """
    return BoardView(position, look or look_for(position), **parts).scene
