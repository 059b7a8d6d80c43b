from .bots import bot as bot
from .coach import hint as hint
from .coach import review as review
from .coach import solve as solve
from .coach import win_chances as win_chances
from .engine import Event as Event
from .engine import Game as Game
from .engine import Move as Move
from .lab import compare as compare
from .lab import simulate as simulate
from .lab import sweep as sweep
from .lab import tournament as tournament
from .odds import capture_by_distance as capture_by_distance
from .odds import capture_probability as capture_probability
from .odds import danger_map as danger_map
from .odds import move_risks as move_risks
from .odds import show as show
from .odds import turn_distance as turn_distance
from .odds import turns_to_enter as turns_to_enter
from .odds import turns_to_finish as turns_to_finish
from .online import host as host
from .online import join as join
from .rules import Rules as Rules
from .support.errors import LudoError as LudoError
from .widgets import play as play
from .widgets.rule_lab import rule_lab as rule_lab

__version__: str
