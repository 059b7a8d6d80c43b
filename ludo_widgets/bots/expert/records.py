"""The expert's working records. Like the kernel's, each has a NumPy twin with the same fields, in `compiled`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ...engine.kernel.records import MOST_MOVES, PLAYERS, Moves, Rulebook, State

Array = np.ndarray[Any, Any]

UNITS = 32  # in the hidden layer
MOST_INPUTS = 768  # of one position: 16 tokens that each chase 12, told three ways, and about 100 more
DEPTH = 6  # a roll, a bank of three moves, and two positions set aside
ASIDE, BEST = DEPTH - 2, DEPTH - 1

# Inputs count in 32nds and weights in 2,048ths. Sums of whole numbers are exact, so NumPy and compiled code agree.
ONE, WEIGHT = 32, 2048
SCORE = ONE * WEIGHT * WEIGHT


@dataclass(slots=True)
class Trail:
    """A line of play being tried out: at each depth a state, its moves, and how many of those have been tried."""

    states: list[State] = field(default_factory=lambda: [State()] * DEPTH)
    moves: list[Moves] = field(default_factory=lambda: [Moves() for _ in range(ASIDE)])
    tried: list[int] = field(default_factory=([0] * DEPTH).copy)


@dataclass(slots=True, kw_only=True)
class Mind(Trail):
    """A network, and room to think. Input i adds `amounts[i]` times row `rows[i]` for the player `whose[i]`."""

    network: Callable[[State, Rulebook, Mind, int], list[float]]
    placed: int = 0  # how many had finished when the thinking began: the chances are those of the next place

    playing: int = 0
    inputs: int = 0
    whose: list[int] = field(default_factory=([0] * MOST_INPUTS).copy)
    rows: list[int] = field(default_factory=([0] * MOST_INPUTS).copy)
    amounts: list[int] = field(default_factory=([0] * MOST_INPUTS).copy)
    wait: list[int] = field(default_factory=([0] * PLAYERS).copy)  # how many play first; NOBODY if not playing
    way: list[int] = field(default_factory=([0] * PLAYERS).copy)  # each player's progress

    scores: list[float] = field(default_factory=([0.0] * PLAYERS).copy)
    chances: list[float] = field(default_factory=([0.0] * PLAYERS).copy)  # in the position last judged
    best: list[float] = field(default_factory=([0.0] * PLAYERS).copy)  # after the best play last found
    mean: list[float] = field(default_factory=([0.0] * PLAYERS).copy)  # over the faces of the die
    change: list[float] = field(default_factory=([0.0] * PLAYERS).copy)  # made by a second look
    after: list[float] = field(default_factory=([0.0] * PLAYERS * MOST_MOVES).copy)  # by move, then player
