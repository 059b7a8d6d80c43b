"""`Move`: one thing that the player to move may do."""

from dataclasses import dataclass, field

from ..rules import Place
from .position import Token


@dataclass(frozen=True)
class Move:
    """A legal move, from `Game.legal_moves`.

    `die` is the number it uses, `tokens` the one or two tokens that go from `source` to `target`, and
    `captures` the (player, token) pairs it sends back. `path` lists every place on the way, the target last.
    `goes_round` is true when it passes the entrance instead of turning in, and `backs_up` when it goes backwards
    on the track. If it takes a jump, `jumps_from` is the near end. A place is a number or a word such as "lane2",
    so compare moves by `progress`: how many steps the target is from the start square.

    >>> import ludo_widgets as lw
    >>> game = lw.Game(tokens=[[27, "yard", "yard", "yard"], [4, "yard", "yard", "yard"]])
    >>> _ = game.roll(3)
    >>> game.legal_moves()
    [Move(die=3, tokens=(0,), source=27, target=30, captures=((1, 0),))]
    >>> max(game.legal_moves(), key=lambda move: move.progress).progress
    30
    """

    die: int
    tokens: tuple[int, ...]
    source: Place
    target: Place
    captures: tuple[Token, ...] = ()
    path: tuple[Place, ...] = field(default=(), repr=False, compare=False)
    goes_round: bool = field(default=False, repr=False, compare=False)
    progress: int = field(default=0, repr=False, compare=False)
    backs_up: bool = field(default=False, repr=False, compare=False)
    jumps_from: int | None = field(default=None, repr=False, compare=False)
