"""Each step's change in the win chances, split into luck and decision."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..bots.expert.mind import Array
from ..engine import Game, Position, Step, Throw
from ..engine.interface import Referee, state_of
from ..rules import Rules
from ..support.cancellation import Cancelled, check
from ..support.progress import Progress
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
    return [step for step in game.history if not step.before.ranking]


def swings_of(game: Game, bar: Progress, cancelled: Cancelled) -> Swings:
    steps = steps_to_the_win(game)
    positions = [game.start, *(step.after for step in steps)]
    chances, luck, decisions = np.zeros((3, len(positions), game.players))
    advisers = list(_advisers(positions, cancelled))
    for n, (position, adviser) in enumerate(zip(positions, advisers, strict=True)):
        check(cancelled)
        bar.show(n / len(positions))
        chances[n] = adviser.chances(position)
        if n and (thrown := steps[n - 1].roll) is not None:
            luck[n] = _luck(steps[n - 1], thrown, advisers[n - 1])
        elif n and steps[n - 1].move:
            decisions[n] = _decision(steps[n - 1], advisers[n - 1])
    return Swings(chances, luck, decisions, tuple(dict.fromkeys(adviser.about for adviser in advisers)))


def _advisers(positions: list[Position], cancelled: Cancelled) -> Iterator[Adviser]:
    networks: dict[Rules, Learned] = {}  # each remembers the positions it has judged
    for position in positions:
        if position.rules not in networks:
            networks[position.rules] = Learned(position)
        yield perfect_for(position, cancelled) or networks[position.rules]


def _luck(step: Step, thrown: Throw, adviser: Adviser) -> Array:
    referee, s = Referee.of(step.before), state_of(step.before)
    values = {
        each: np.array(adviser.chances(referee.position(referee.roll(s, each).state)))
        for each, _ in referee.throws(s.to_move)
    }
    mean = sum(values[each] * weight for each, weight in referee.throws(s.to_move)) / referee.weight(s.to_move)
    luck: Array = values[(min(thrown), max(thrown)) if isinstance(thrown, tuple) else thrown] - mean
    return luck


def _decision(step: Step, adviser: Adviser) -> Array:
    referee, s, nothing = Referee.of(step.before), state_of(step.before), np.zeros(len(step.before.seats))
    moves = [referee.move(s, option) for option in referee.options(s)]
    if len(moves) == 1 or step.move is None:
        return nothing
    best, after = adviser.weigh(step.before)
    change: Array = np.subtract(after[moves.index(step.move)], after[best])
    return change if change[step.player] < 0 else nothing  # of equally good moves, none is a decision
