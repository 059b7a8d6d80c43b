"""Who is asked about a position: the solution where there is one, and otherwise the nearest network."""

from typing import Protocol

import numpy as np

from ..bots.expert import nearest
from ..bots.expert.network import plain_mind
from ..bots.expert.search import expert_choice, glance, play_out
from ..bots.expert.trail import start_from
from ..engine.decode import legal
from ..engine.kernel.records import PLAYERS, Rulebook, State
from ..engine.step import Moment
from ..rules import PRESETS, Rules
from ..support.cancellation import Cancelled
from .calibration import calibrated
from .solver import Solution, known_solution

SOURCES = SOLVED, NETWORK, ROLL_OUTS = "solved", "network", "roll-outs"

#: A chance for each player.
Shares = list[float]


class Adviser(Protocol):
    source: str
    about: str  # the source, as a sentence

    def chances(self, s: State) -> Shares:
        """Of winning, if any numbers in hand are played as well as they can be."""

    def weigh(self, s: State) -> tuple[int, list[Shares]]:
        """The best legal move, and after each the chances of taking the next place that is free."""


class Perfect:
    source, about = SOLVED, "Solved: exact, if both play perfectly from here."

    def __init__(self, solution: Solution) -> None:
        self._solution = solution

    def chances(self, s: State) -> Shares:
        return self._solution._chances(s)

    def weigh(self, s: State) -> tuple[int, list[Shares]]:
        return self._solution._weigh(s)


class Learned:
    source = NETWORK

    def __init__(self, rules: Rules, r: Rulebook) -> None:
        self._rulebook, self._mind, self._preset = r, plain_mind(rules), nearest(rules)
        self.about = f"Estimated by the network for {PRESETS[self._preset].title}"
        self.about += (
            ", for good play from here." if is_learned(rules) else ", which has not learned these house rules."
        )

    def chances(self, s: State) -> Shares:
        self._mind.placed = 0
        start_from(s, self._rulebook, self._mind)
        play_out(self._rulebook, self._mind, s.to_move)
        return self._shares(self._mind.best)

    def weigh(self, s: State) -> tuple[int, list[Shares]]:
        m = legal(s, self._rulebook)
        choice = (expert_choice if m.count > 1 else glance)(s, self._rulebook, m, self._mind)
        return choice, [self._shares(self._mind.after[PLAYERS * i : PLAYERS * (i + 1)]) for i in range(m.count)]

    def _shares(self, chances: list[float]) -> Shares:
        """A second look can push a chance just below 0, and a lone player's stands for their progress."""
        kept = [max(0.0, chance) for chance in chances[: self._rulebook.players]]
        return list(calibrated(np.array(kept) / sum(kept), self._preset).tolist()) if len(kept) > 1 else [1.0]


def is_learned(rules: Rules) -> bool:
    """Playing on for second place makes no difference to who comes first."""
    return rules.changes(nearest(rules)).keys() <= {"play_for_places"}


def perfect_for(moment: Moment, cancelled: Cancelled) -> Perfect | None:
    solution = known_solution(moment.rules, cancelled) if moment.rulebook.players == 2 else None
    return Perfect(solution) if solution and solution._knows(moment.state) else None


def adviser_for(moment: Moment, cancelled: Cancelled) -> Adviser:
    return perfect_for(moment, cancelled) or Learned(moment.rules, moment.rulebook)
