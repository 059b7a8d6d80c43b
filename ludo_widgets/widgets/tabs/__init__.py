"""The tabs beside the board, in their order."""

from .games import GamesTab
from .options import OptionsTab
from .play import PlayTab
from .rules import RulesTab
from .tab import Tab

TABS: tuple[type[Tab], ...] = (PlayTab, RulesTab, GamesTab, OptionsTab)
