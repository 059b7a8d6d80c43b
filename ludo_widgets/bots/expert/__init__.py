"""The expert: a small value network for each preset, and a short search. See docs/coach.md."""

from ...rules import Rules
from .network import choose, nearest, weights_of
from .records import Array

__all__ = ["choose", "mind", "nearest"]


def mind(rules: Rules) -> Array:
    """For compiled code, a fresh array of one record: the nearest network, and room to think."""
    from .compiled import mind_with  # imports Numba, which the table does without

    return mind_with(weights_of(nearest(rules)))
