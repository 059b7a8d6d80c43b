"""What a table does by itself, and how long it waits first. The fronts keep the clocks."""

from typing import Literal

from ..engine import Game
from .choosing import AutoPlay

#: Replay a recorded step, roll, ask a computer, or make a person's move.
Chore = Literal["replay", "roll", "think", "move"]

#: In seconds after the last step has been shown, at ordinary speed, so that people can follow.
PAUSES: dict[Chore, float] = {"replay": 0.45, "roll": 0.45, "think": 0.4, "move": 0.55}


def chore_in(game: Game, auto: AutoPlay, attended: bool) -> Chore | None:
    """None means waiting for a person. A turn that none attends is a computer’s."""
    if game.phase == "roll":
        return "roll" if auto.roll or not attended else None
    if game.phase == "over":
        return None
    return "think" if not attended else "move" if auto.move(game) else None
