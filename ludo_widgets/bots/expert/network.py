"""The seven networks: which one suits which rules, and their files."""

from functools import lru_cache
from pathlib import Path

import numpy as np

from ...engine.interface import Referee, State
from ...rules import PRESETS, Rules
from .mind import Array, Mind
from .numpy_network import Network
from .search import expert_choice

FOLDER = Path(__file__).with_name("weights")

# How much a setting changes good play, where that is more than most do.
_MATTERS = {"board": 100, "capture_to_finish": 12, "safe_squares": 6, "pairs": 4, "go_round": 3, "back_on_four": 3}


@lru_cache(maxsize=256)
def nearest(rules: Rules) -> str:
    """The preset whose network has learned the game most like this one."""
    return min(
        (each for each in PRESETS if (FOLDER / f"{each}.npy").exists()),
        key=lambda preset: sum(_MATTERS.get(name, 1) for name in rules.changes(preset)),
    )


@lru_cache
def weights_of(preset: str) -> Array:
    """A row for each input, and last the row that turns hidden units into a score."""
    weights: Array = np.load(FOLDER / f"{preset}.npy", allow_pickle=False).astype(np.float64)
    weights.flags.writeable = False
    return weights


def mind_for(referee: Referee) -> Mind:
    """With the nearest network. It serves one thread."""
    weights = weights_of(nearest(referee.rules))
    return Mind(weights=weights.astype(np.float32), network=Network(referee, weights))


def choose(referee: Referee, s: State) -> int:
    return expert_choice(s, referee.rulebook, referee.legal(s), mind_for(referee))
