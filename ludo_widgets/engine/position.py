"""What a picture of the game needs to know, with no rule left to work out."""

from dataclasses import dataclass

from ..rules import Place, Rules

#: A player and one of their tokens, both counted from 0.
Token = tuple[int, int]


@dataclass(frozen=True)
class Position:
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
