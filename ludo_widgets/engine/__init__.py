"""Legal moves, the turn, `Game` and its file."""

from .events import Event
from .game import Game
from .move import Move
from .position import Position, Token
from .step import Step

__all__ = ["Event", "Game", "Move", "Position", "Step", "Token"]
