"""Every exercise of the course, by its number. Right answers come from the engine; only wrong ones are written out."""

from ...support.errors import LudoError, one_of
from ..feedback import NO_ANSWER_YET, Feedback, not_yet
from ..running import is_blank
from . import dice, games, track
from .kinds import Exercise

EXERCISES: dict[str, Exercise] = {**dice.EXERCISES, **track.EXERCISES, **games.EXERCISES}


def check(exercise: str, answer: object = ..., *more: object) -> Feedback:
    """Mark the answer to one of the lessons' exercises. A wrong or missing answer never raises an error.

    >>> from ludo_widgets.course import check
    >>> [check("3.4", answer).correct for answer in ("91/216", 1 - (5 / 6) ** 3, 0.42, "42,1 %", "3 × 1/6")]
    [True, True, True, True, False]
    >>> check("3.4", "50%").message.split(". ")[0]
    'That is 3 × 1/6'

    A number may be a fraction, a sum, or a decimal or percentage that is right to two digits or more. A simulation
    must do the right thing with rolls that are chosen for it, and then is run 10,000 times, and may stray as far as
    luck allows. The result is true if the answer is correct.
    """
    name = one_of("exercise", str(exercise).strip(), EXERCISES)
    if more:
        return not_yet("Python took the comma for the start of a second answer. Write numbers like 0.25 and 1500.")
    if is_blank(answer):
        return NO_ANSWER_YET
    try:
        return EXERCISES[name](answer)
    except LudoError as error:
        return not_yet(str(error))
