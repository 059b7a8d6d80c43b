"""The network with NumPy alone, for the table.

`features.describe` would take a millisecond in plain Python, and a choice can need a hundred positions. So a player
is described again only when their tokens have changed, and the chases are summed for all pairs of tokens at once.
"""

from functools import lru_cache
from typing import Any

import numpy as np

from ...engine.kernel.board import holds, is_padlocked, place_of, square_of, tokens_of
from ...engine.kernel.records import EACH, LANE1, NOBODY, PLAYERS, TOKENS, Rulebook, State
from ...rules import Rules
from .features import (
    CHASED,
    CHASING,
    ELSEWHERE,
    NEAR,
    ROWS,
    UNLOCKING,
    describe_race,
    describe_tokens,
    gap_to,
    is_chaser,
    is_sheltered,
    stake_of,
)
from .records import ONE, Array, Mind

# Tables of pairs have a row for each chaser and a column for each prey.
_OWNER = np.arange(TOKENS) // EACH
_RIVALS = _OWNER[:, None] != _OWNER
_OF_PREY, _OF_CHASER = ROWS * _OWNER, ROWS * _OWNER[:, None]
_IS_NEAR = np.array([holds(NEAR, gap) for gap in range(ELSEWHERE + 1)])


@lru_cache(maxsize=16)
def _known_gaps(rules: Rules) -> dict[tuple[int, ...], Array]:
    return {}


def _summed(cells: Array, amounts: Any) -> Array:
    return np.bincount(cells.ravel(), amounts, PLAYERS * ROWS + ROWS)[: PLAYERS * ROWS].reshape(PLAYERS, ROWS)


class Network:
    """One hidden layer, the same for every player."""

    def __init__(self, rules: Rules, weights: Array) -> None:
        self._weights, self._known_gaps = weights, _known_gaps(rules)
        self._seen: dict[tuple[Any, ...], list[float]] = {}
        self._sides: list[tuple[int, ...]] = [()] * PLAYERS  # as last described, in the arrays below
        self._own = np.zeros((PLAYERS, ROWS))
        self._gaps = np.full((TOKENS, LANE1), ELSEWHERE)  # from each token to each square
        self._squares, self._stakes, self._sheltered, self._locked = np.zeros((4, TOKENS), int)

    def __call__(self, s: State, r: Rulebook, mind: Mind, tokens: int) -> list[float]:
        sides = [_side(s, player) for player in range(r.players)]
        key = (*sides, s.to_move, s.sixes, s.tries)
        if key not in self._seen:
            for player, side in enumerate(sides):
                if side != self._sides[player]:
                    self._sides[player] = side
                    self._describe(s, r, mind, player)
            describe_race(s, r, mind, tokens)
            inputs = self._own + _told(mind) + self._chases(r, mind)
            self._seen[key] = (np.maximum(inputs @ self._weights[:ROWS], 0) @ self._weights[ROWS]).tolist()
        return self._seen[key]

    def _describe(self, s: State, r: Rulebook, mind: Mind, player: int) -> None:
        describe_tokens(s, r, mind, player)
        self._own[player] = _told(mind)[player]
        locked = is_padlocked(s, r, player)
        for token in range(EACH * player, EACH * player + r.tokens):
            place = s.place[token]
            on_track, square = place < LANE1, square_of(r, player, place)
            self._squares[token], self._stakes[token] = (square, stake_of(r, place)) if on_track else (0, 0)
            self._sheltered[token], self._locked[token] = on_track and is_sheltered(s, r, player, square), locked
            chases = mind.wait[player] != NOBODY and is_chaser(s, r, token)
            self._gaps[token] = (
                self._gaps_from(r, player, place, locked, holds(s.advantage, token)) if chases else ELSEWHERE
            )

    def _gaps_from(self, r: Rulebook, player: int, place: int, locked: bool, may_hop: bool) -> Array:
        key = r.start[player], place, locked, may_hop
        if key not in self._known_gaps:
            gaps = [gap_to(r, place, place_of(r, player, square), locked, may_hop) for square in range(r.track)]
            self._known_gaps[key] = np.array(gaps + [ELSEWHERE] * (LANE1 - r.track))
        return self._known_gaps[key]

    def _chases(self, r: Rulebook, mind: Mind) -> Array:
        wait, gap = np.array(mind.wait)[_OWNER], self._gaps[:, self._squares]
        flees_first = wait < wait[:, None]
        chase = 4 * gap + 2 * self._sheltered + flees_first
        stake = self._stakes * (_RIVALS & (gap != ELSEWHERE))
        near = stake * _IS_NEAR[gap]
        inputs = _summed(_OF_PREY + CHASED + chase, stake.ravel()) + _summed(_OF_CHASER + CHASING + chase, near.ravel())
        if r.capture_to_finish:
            unlocks = (near > 0) & (self._locked[:, None] > self._sheltered)
            inputs += _summed(_OF_CHASER + UNLOCKING + gap, ((ONE >> flees_first) * unlocks).ravel())
        return inputs


def _side(s: State, player: int) -> tuple[int, ...]:
    """All that the network is told of one player."""
    own, places = tokens_of(player), s.place[EACH * player : EACH * player + EACH]
    marks = s.stacked & own, s.just_stacked & own, s.advantage & own
    return *places, *marks, s.has_captured >> player & 1, s.misses[player]


def _told(mind: Mind) -> Array:
    """Take the inputs told so far, as a row for each player."""
    n, mind.inputs = mind.inputs, 0
    cells = [ROWS * player + row for player, row in zip(mind.whose[:n], mind.rows[:n], strict=True)]
    return _summed(np.array(cells), mind.amounts[:n])
