"""Each step's change in the win chances, split into luck and decision."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..bots.expert.records import Array
from ..engine import Game, Step
from ..engine.decode import legal, read_move
from ..engine.kernel import turn
from ..engine.kernel.records import Moves
from ..engine.step import Moment
from ..rules import Rules
from ..support.cancellation import Cancelled, check
from .advisers import Adviser, Learned, perfect_for


@dataclass(frozen=True)
class Swings:
    """A row for the start and for each step up to the win, and a column for each player."""

    chances: Array
    luck: Array  # the value of the roll, less the mean over all rolls
    decisions: Array  # the value of the move, less that of the best
    abouts: tuple[str, ...]  # where the chances came from

    @property
    def other(self) -> Array:
        """The rest of each swing: a change of rules, or the network thinking again. Solved chances never do that."""
        rest: Array = np.diff(self.chances, axis=0, prepend=self.chances[:1]) - self.luck - self.decisions
        return rest


def steps_to_the_win(game: Game) -> list[Step]:
    return [step for step in game.history if not step._before.state.finished]


def swings_of(game: Game, cancelled: Cancelled) -> Swings:
    steps = steps_to_the_win(game)
    moments = [game._first, *(step._after for step in steps)]
    chances, luck, decisions = np.zeros((3, len(moments), game.players))
    advisers = list(_advisers(moments, cancelled))
    for n, (moment, adviser) in enumerate(zip(moments, advisers, strict=True)):
        check(cancelled)
        chances[n] = adviser.chances(moment.state)
        if n and steps[n - 1].roll is not None:
            luck[n] = _luck(steps[n - 1], advisers[n - 1])
        elif n and steps[n - 1].move:
            decisions[n] = _decision(steps[n - 1], advisers[n - 1])
    return Swings(chances, luck, decisions, tuple(dict.fromkeys(adviser.about for adviser in advisers)))


def _advisers(moments: list[Moment], cancelled: Cancelled) -> Iterator[Adviser]:
    networks: dict[Rules, Learned] = {}  # each remembers the positions it has judged
    for moment in moments:
        if moment.rules not in networks:
            networks[moment.rules] = Learned(moment.rules, moment.rulebook)
        yield perfect_for(moment, cancelled) or networks[moment.rules]


def _luck(step: Step, adviser: Adviser) -> Array:
    before, m, values = step._before, Moves(), {}
    faces = Counter(before.rules.die)
    for face in faces:
        s = before.state.copy()
        turn.roll(s, before.rulebook, m, face)
        values[face] = np.array(adviser.chances(s))
    mean = sum(values[face] * copies for face, copies in faces.items()) / faces.total()
    luck: Array = values[step.roll or 0] - mean
    return luck


def _decision(step: Step, adviser: Adviser) -> Array:
    s, r = step._before.state, step._before.rulebook
    m = legal(s, r)
    if m.count == 1:
        return np.zeros(r.players)
    best, after = adviser.weigh(s)
    played = next(i for i in range(m.count) if read_move(s, r, m, i) == step.move)
    change: Array = np.subtract(after[played], after[best])
    return change if change[s.to_move] < 0 else np.zeros(r.players)  # of equally good moves, none is a decision
