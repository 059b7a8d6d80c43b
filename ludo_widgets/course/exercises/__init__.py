"""Every exercise of the course, by its number. Right answers come from the engine; only wrong ones are written out."""

from . import dice, games, track
from .kinds import Exercise

EXERCISES: dict[str, Exercise] = {**dice.EXERCISES, **track.EXERCISES, **games.EXERCISES}
