"""Corrections for the few tables at which a network misjudges a clear leader.

`python -m benchmarks.coach_expert curve PRESET` prints a curve, from other games than those that check it.
"""

import numpy as np

from ..bots.expert.mind import Array

#: By preset and players: what the network says of the leader, and how often that has come true.
CURVES: dict[tuple[str, int], dict[float, float]] = {
    ("pegs", 4): {0.646: 0.64, 0.743: 0.737, 0.835: 0.808, 0.91: 0.91},
    ("rundlauf", 4): {0.645: 0.644, 0.742: 0.742, 0.83: 0.832, 0.909: 0.884},
}


def calibrated(chances: Array, preset: str) -> Array:
    """Chances along the last axis, with the leader's corrected and the others' in the same proportion."""
    curve = CURVES.get((preset, chances.shape[-1]))
    if not curve:
        return chances
    said = chances.max(axis=-1, keepdims=True)
    true = np.interp(said, [0, 0.5, *curve, 1], [0, 0.5, *curve.values(), 1])
    others = chances * (1 - true) / np.maximum(1 - said, 1e-12)
    corrected: Array = np.where(chances == said, true, others)
    return corrected
