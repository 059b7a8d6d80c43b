"""Boards, settings, presets, and the words that describe them."""

from .boards import BOARDS, Board, Place, place_from
from .players import check_players, players_needed, seats_of
from .presets import PRESETS, Preset
from .rules import Prose, Rules, as_rules
from .settings import GROUPS, SETTINGS, Setting
from .words import Words
