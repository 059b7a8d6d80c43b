"""The presets' networks: which one suits which rules, and their files."""

from functools import lru_cache
from math import log2
from pathlib import Path

import numpy as np

from ...compiling import as_record
from ...engine.interface import Referee, State
from ...rules import PRESETS, Rules
from ...rules.stored import first_version_knows
from .likeness import likeness
from .mind import Array, Mind
from .numpy_network import Network
from .search import expert_choice

FOLDER = Path(__file__).with_name("weights")
_PRESETS = {name: Rules(name) for name in PRESETS}

# How much a setting changes good play, where that is more than most do.
_MATTERS = {"board": 100, "capture_to_finish": 12, "safe_squares": 6, "pairs": 4, "go_round": 3, "back_on_four": 3}
_MATTERS |= {"two_dice": 6, "capture_steps": 3}


@lru_cache(maxsize=256)
def nearest(rules: Rules) -> str:
    """The preset whose network has learned the game most like this one.

    Rules that the first version knew keep to its networks, so that their seeds give the games they always did.
    """
    is_old = first_version_knows(Rules(**rules.settings()))
    presets = (each for each in _PRESETS.values() if first_version_knows(each) or not is_old)
    return min(presets, key=lambda preset: _unlikeness(rules, preset)).base


def _unlikeness(rules: Rules, preset: Rules) -> float:
    ours, theirs = rules.layout, preset.layout
    boards = 100 * (ours.has_home != theirs.has_home) + 8 * abs(log2(ours.track / theirs.track))
    return boards + sum(_MATTERS.get(name, 1) for name in rules.changes(preset))


@lru_cache
def weights_of(preset: str) -> Array:
    """A row for each input, and last the row that turns hidden units into a score."""
    weights: Array = np.load(FOLDER / f"{preset}.npy", allow_pickle=False).astype(np.float64)
    weights.flags.writeable = False
    return weights


def mind_for(referee: Referee) -> Mind:
    """With the nearest network. It serves one thread."""
    preset = nearest(referee.rules)
    weights, (known_as, stretch) = weights_of(preset), likeness(referee.rules, _PRESETS[preset])
    network = Network(referee, weights)
    return Mind(weights=weights.astype(np.float32), network=network, known_as=known_as, stretch=stretch)


def mind_for_loop(referee: Referee, plain: object = False) -> Mind:
    """As `pace_for(plain)` would hand it to a loop."""
    return mind_for(referee) if plain else as_record(_first_record(referee.rules, referee.rulebook.players))


@lru_cache(maxsize=16)
def _first_record(rules: Rules, players: int) -> Mind:
    """Making one takes as long as several games, and copying it no time."""
    return as_record(mind_for(Referee(rules, players)))


def choose(referee: Referee, s: State) -> int:
    return expert_choice(s, referee.rulebook, referee.legal(s), mind_for(referee))
