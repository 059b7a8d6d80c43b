"""`Position`: how a game stands, as a frozen value with no rule left to work out."""

from dataclasses import dataclass, field

from ..rules import Place, Rules
from .kernel.records import State
from .labels import Labels

#: A player and one of their tokens, both counted from 0.
Token = tuple[int, int]


@dataclass(frozen=True)
class Position:
    """From `Game.position`, or a step's `before` and `after`. `Game.from_position` plays on from one.

    >>> import ludo_widgets as lw
    >>> position = lw.Game("aq", tokens=[[7, 7, "yard", "home"], [2, 30, "yard", "yard"]]).position
    >>> position.tokens[0], position.blockades, position.to_move
    ((7, 7, 'yard', 'home'), ((0, 7),), 0)
    """

    rules: Rules
    seats: tuple[int, ...]  # by player
    tokens: tuple[tuple[Place, ...], ...]  # by player
    to_move: int = 0
    phase: str = "roll"
    dice: tuple[int, ...] = ()  # rolled and not yet played: more than one only in a bank
    ranking: tuple[int, ...] = ()
    padlocked: tuple[int, ...] = ()  # players who may not turn in yet
    stacks: tuple[tuple[Token, Token], ...] = ()
    blockades: tuple[tuple[int, int], ...] = ()  # a player and their track place; a stack is one too
    advantage: tuple[Token, ...] = ()  # tokens that may hop from a Skip Point
    turns: int = field(default=0, repr=False, compare=False)  # that have ended
    captures: tuple[int, ...] = field(default=(), repr=False, compare=False)  # made by each player
    _labels: Labels | None = field(default=None, repr=False, compare=False)
    # All that the rules remember. A changed copy, from `dataclasses.replace`, has none.
    _state: State | None = field(default=None, init=False, repr=False, compare=False)

    @property
    def colours(self) -> tuple[str, ...]:
        """By player, such as "red"."""
        return tuple(self.rules.words.colours[n] for n in (self._labels.colours if self._labels else self.seats))

    @property
    def names(self) -> tuple[str, ...]:
        """By player. One who has no name goes by their colour."""
        given = self._labels.names if self._labels else [""] * len(self.seats)
        return tuple(name or colour.title() for name, colour in zip(given, self.colours, strict=True))


def player_in_words(position: Position, player: int) -> str:
    """As code counts: "player 2"; and "player 2 (Blue)" unless everyone has the usual colour and no name."""
    usual = position.names == tuple(map(position.rules.words.player, position.seats))
    return f"player {player}" + f" ({position.names[player]})" * (not usual)
