"""Marking a simulation. Wrong code often has the right average, so it must also do the right thing with each roll."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, chain, combinations, count, islice, product
from math import sqrt
from numbers import Real
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from ...bots import name_of
from ...odds.results.distribution import Distribution, moments
from ...support.errors import LudoError
from ..answers import LARGEST, Number
from ..feedback import Feedback, correct, not_yet
from ..rolling import FACES
from ..running import NeverFinished, call, results
from ..scripting import OutOfRolls, Roll, Scripted
from .kinds import GIVE_THE_FUNCTION, numbers_in, said

TRIALS = 10_000
STANDARD_ERRORS = 4.5  # a right simulation strays further about once in 150,000 tries
WIDEST_GAP = 0.027  # between its shares up to any value and the true ones: wider once in a million, by the DKW bound
MOST_ROLLS = 20_000  # in one call
MOST_SITES = 8  # places that roll, among which unused rolls are looked for
ENOUGH_ROLLS = 3000  # over all the scripts
OPENINGS = random.Random(1).sample(list(product(FACES, repeat=3)), len(FACES) ** 3)

Rolling = Callable[[], int]
Blank = Callable[..., Any]


def _script(number: int) -> Iterator[int]:
    """One of the openings, and then rolls as they come."""
    rest = iter(partial(random.Random(number).choice, FACES), None)
    return islice(chain(OPENINGS[number % len(OPENINGS)], rest), MOST_ROLLS)


class _Run(NamedTuple):
    script: int
    rolls: list[Roll]
    result: float | None  # None if it never stopped rolling

    def faces(self, unused: Iterable[object] = ()) -> Iterator[int]:
        """The script, less what was rolled at the `unused` sites."""
        taken = (roll.face for roll in self.rolls if roll.site not in unused)
        return chain(taken, islice(_script(self.script), len(self.rolls), None))


@dataclass(frozen=True)
class Simulation:
    """A function that tries something once, or the average of 1,000 such tries. `truth` has each result's chance.

    `model(roll, blank)` is the lesson's function. `right` fills its blank, and `mistakes` are the usual wrong ways to.
    """

    truth: Callable[[], Mapping[int, Number] | Distribution]
    model: Callable[[Rolling, Blank], int]
    right: Blank
    hint: str
    mistakes: Mapping[Blank, str]
    is_chance: bool = False
    one_short: str = "Every answer is one too small."

    def __call__(self, answer: Any) -> Feedback:
        if isinstance(answer, bool | np.bool_):
            return not_yet(GIVE_THE_FUNCTION)
        if not callable(answer):
            average = float(numbers_in(answer)[0].value)
            return self._by_average(f"You found {said(average, self.is_chance)}.", average, 1000)
        if fault := self._fault(answer):
            return not_yet(fault)
        outcomes = [self._checked(answer, each) for each in results(answer, TRIALS)]
        found = "it came out True {} of the time" if self.is_chance else "the average was {}"
        report = f"I ran {name_of(answer)} {TRIALS:,} times, and {found.format(said(fmean(outcomes), self.is_chance))}."
        feedback = self._by_average(report, fmean(outcomes), TRIALS)
        if feedback and self._gap(outcomes) > WIDEST_GAP:
            return not_yet(f"{report} But the results are not spread out as a real die would spread them. {self.hint}")
        return feedback

    def _fault(self, answer: Callable[..., Any]) -> str:
        """What it does wrong on scripted rolls. Nothing, if it is right or finds its luck where no script reaches."""
        scripted = Scripted(answer)
        runs = self._runs(scripted)
        if not any(run.rolls for run in runs):
            return ""
        if runs[-1].result is None:
            return f"{name_of(answer)} never finished: I stopped it after {MOST_ROLLS:,} rolls. {self._hint(runs[-1:])}"
        if self._fits(self.right, runs) or any(self._runs(scripted) != runs for _ in range(3)):
            return ""
        wrong = (run for run in runs if self._played(self.right, run.faces()) != run.result)
        shortest = min(wrong, key=lambda run: len(self._rolls_in(run)))
        return f"{self._told(shortest, name_of(answer))} {self._hint(runs)}"

    def _runs(self, scripted: Scripted) -> list[_Run]:
        runs, rolled = [], 0
        for number in range(len(OPENINGS)):
            scripted.load(_script(number))
            try:
                result = call(scripted.function)
            except OutOfRolls:
                return [_Run(number, scripted.rolls, None)]
            except NeverFinished:
                raise
            except LudoError:  # perhaps the stand-ins' fault; if not, it will happen with real dice too
                return []
            runs.append(_Run(number, scripted.rolls, self._checked(scripted.function, result)))
            if (rolled := rolled + len(scripted.rolls)) > ENOUGH_ROLLS:
                break
        return runs

    def _played(self, blank: Blank, faces: Iterator[int]) -> int | None:
        try:
            return self.model(faces.__next__, blank)
        except StopIteration:
            return None

    def _fits(self, blank: Blank, runs: list[_Run]) -> bool:
        """Whether the model does the same. A roll that is never looked at, since a fresh one is, does no harm."""
        sites = {roll.site for run in runs for roll in run.rolls}
        sizes = range(len(sites) if len(sites) <= MOST_SITES else 1)
        choices = chain.from_iterable(combinations(sites, size) for size in sizes)
        return any(all(self._played(blank, run.faces(unused)) == run.result for run in runs) for unused in choices)

    def _hint(self, runs: list[_Run]) -> str:
        if all(run.result is not None and run.result + 1 == self._played(self.right, run.faces()) for run in runs):
            return self.one_short
        return next((hint for blank, hint in self.mistakes.items() if self._fits(blank, runs)), self.hint)

    def _rolls_in(self, run: _Run) -> list[int]:
        """As many as the function took, or as it should have taken."""
        faces, taken = run.faces(), count()
        self._played(self.right, (face for face, _ in zip(faces, taken, strict=False)))
        return list(islice(run.faces(), max(len(run.rolls), next(taken))))

    def _told(self, run: _Run, name: str) -> str:
        faces, both = self._rolls_in(run), (run.result, self._played(self.right, run.faces()))
        rolls = ", ".join(map(str, faces)) if len(faces) <= 10 else f"a 6 in {faces.count(6)} of {len(faces)} rolls"
        given, wanted = (bool(each) if self.is_chance else f"{each:g}" for each in both)
        return f"I made the die show {rolls}. Then {name} gave {given}, but the answer is {wanted}."

    def _checked(self, function: Callable[..., Any], result: Any) -> float:
        is_number = isinstance(result, Real | np.bool_)
        if self.is_chance and not (is_number and result in (True, False)):
            raise LudoError(f"{name_of(function)} should give back True or False. Does every roll have its own == ?")
        if not (is_number and abs(result) < LARGEST):
            raise LudoError(f"{name_of(function)} should give back a number.")
        return float(result)

    def _by_average(self, report: str, average: float, trials: int) -> Feedback:
        mean, variance = moments(dict(self.truth().items()))
        leeway = STANDARD_ERRORS * sqrt(variance / trials)
        if abs(average - mean) <= leeway:
            return correct(f"{report} That is as close to the exact value as a simulation can be expected to get.")
        means = {hint: self._mean(blank) for blank, hint in self.mistakes.items()} | {self.one_short: float(mean - 1)}
        nearest = min(means, key=lambda hint: abs(means[hint] - average))
        fits = abs(means[nearest] - average) < min(abs(means[nearest] - mean) / 3, 0.1 * average + 0.01)
        return not_yet(f"{report} That is too far out to be luck. {nearest if fits else self.hint}")

    def _mean(self, blank: Blank) -> float:
        """Roughly, and infinite if it never ends."""
        played = (self._played(blank, _script(number)) for number in range(5 * len(OPENINGS)))
        return fmean(list(iter(played.__next__, None)) or [float("inf")])

    def _gap(self, outcomes: list[float]) -> float:
        excess = Counter[float]({value: -round(chance * len(outcomes)) for value, chance in self.truth().items()})
        excess.update(outcomes)
        return max(map(abs, accumulate(excess[value] for value in sorted(excess)))) / len(outcomes)


def yes_or_no(chance: Number) -> dict[int, Number]:
    return {True: chance, False: 1 - chance}
