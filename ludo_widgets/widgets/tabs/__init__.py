"""The tabs beside the board, in their order."""

from .coach import CoachTab
from .games import GamesTab
from .odds import OddsTab
from .options import OptionsTab
from .play import PlayTab
from .rules import RulesTab
from .tab import Tab

TABS: tuple[type[Tab], ...] = (PlayTab, OddsTab, CoachTab, RulesTab, GamesTab, OptionsTab)
