from .bots import bot as bot
from .engine import Event as Event
from .engine import Game as Game
from .engine import Move as Move
from .errors import LudoError as LudoError
from .rules import Rules as Rules

__version__: str
