"""Computer players."""

from .roster import ABOUT, Bot, BuiltIn, ask, bot, name_of
