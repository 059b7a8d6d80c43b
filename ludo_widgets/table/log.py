"""The log: a line for each roll, with the moves that it led to."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from ..engine import Step
from .narration import Narrator
from .seating import RollOff


class Line(NamedTuple):
    first: int  # its first step, counted from 1; the opening is step 0
    player: int
    told: tuple[str, ...]  # by step
    text: str

    @property
    def last(self) -> int:
        return self.first + len(self.told) - 1


def opening_line(narrator: Narrator, opening: RollOff, starter: int) -> Line:
    text = narrator.roll_off(opening) or "The game begins."
    return Line(0, starter, (text,), text)


def extended(
    log: Iterable[Line], steps: Sequence[Step], first: int, narrator: Narrator, tell: Callable[[Step], str]
) -> list[Line]:
    """The log, oldest first, with `steps` added. They are numbered from `first`."""
    lines = list(log)
    for number, step in enumerate(steps, first):
        goes_on = step.move and lines and lines[-1].last == number - 1 > 0
        start, _, told, _ = lines.pop() if goes_on else Line(number, step.player, (), "")
        told += (tell(step),)
        lines.append(Line(start, step.player, told, narrator.run_on(told)))
    return lines
