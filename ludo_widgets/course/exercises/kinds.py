"""The kinds of exercise, and how each is marked. A `truth` is a function, so that only the one in use is worked out."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import isclose, sqrt
from statistics import fmean
from typing import Any

from ...bots import name_of
from ...support.errors import LudoError, shown
from ...support.wording import listed, percentage
from ..answers import Number, Typed, readings
from ..feedback import Feedback, correct, not_yet
from ..running import call, results

TRIALS = 10_000
STANDARD_ERRORS = 4.5  # a right simulation strays further about once in 150,000 tries

#: It marks an answer. Any function will do, where none of the kinds here fits.
Exercise = Callable[[Any], Feedback]


def said(value: Number, is_chance: bool) -> str:
    """A fraction where that is short, and always a decimal or a percentage."""
    rounded = percentage(value, 3) if is_chance else f"{float(f'{float(value):.5g}'):,.{2 * (value % 1 != 0)}f}"
    is_short = isinstance(value, Fraction) and 1 < value.denominator < 10**4
    return f"{Fraction(value)}, or {rounded}" if is_short else rounded


def numbers_in(answer: object) -> list[Typed]:
    if found := readings(answer):
        return found
    raise LudoError('I cannot read that as a number. Write it like 3/8, 0.375 or "37.5%", with the quotes.')


def function_in(answer: object) -> Callable[..., Any]:
    if callable(answer):
        return answer
    raise LudoError("Give check the function itself: its name, with no brackets after it.")


@dataclass(frozen=True)
class Value:
    """One number. `why` follows a right answer, and `mistakes` has a hint for each of the usual wrong ones."""

    truth: Callable[[], Number]
    why: str
    hint: str
    mistakes: Mapping[Number, str] = field(default_factory=dict)
    too_high: str = ""  # the hint for any other answer above the truth
    is_chance = False

    def __call__(self, answer: Any) -> Feedback:
        marks = [self._mark(typed, self.truth()) for typed in numbers_in(answer)]
        return next(filter(None, marks), marks[0])

    def _mark(self, typed: Typed, truth: Number) -> Feedback:
        slips = [hint for wrong, hint in self.mistakes.items() if typed.equals(wrong)]
        if slips:
            return not_yet(slips[0])
        slips = [hint for wrong, hint in self.mistakes.items() if typed.digits >= 2 and typed.rounds(wrong)]
        fits = typed.rounds(truth) or typed.cuts(truth)
        if typed.equals(truth) or (fits and typed.digits >= 2 and not slips):
            return correct(f"It is {said(truth, self.is_chance)}. {self.why}")
        if self.is_chance and not 0 <= typed.value <= 1:
            return not_yet('A chance lies between 0 and 1. For a percentage, write the sign and quotes, like "37.5%".')
        if slips and not fits:
            return not_yet(slips[0])
        if (fits and typed.value % 1) or isclose(typed.value, truth, rel_tol=0.01):
            return not_yet("That is close. Round only at the very end and give more digits, or use a fraction.")
        return not_yet(self.too_high if self.too_high and typed.value > truth else self.hint)


class Probability(Value):
    is_chance = True


@dataclass(frozen=True)
class Simulation:
    """A function that tries something once, or the average of 1,000 such tries. `truth` is the mean and its spread."""

    truth: Callable[[], tuple[Number, float]]
    hint: str
    mistakes: Mapping[Number, str] = field(default_factory=dict)
    is_chance: bool = False

    def __call__(self, answer: Any) -> Feedback:
        if callable(answer):
            trials, average = TRIALS, _average(answer, self.is_chance)
            found = "it came out True {} of the time" if self.is_chance else "the average was {}"
            report = f"I ran {name_of(answer)} {trials:,} times, and {found.format(said(average, self.is_chance))}."
        else:
            trials, average = 1000, float(numbers_in(answer)[0].value)
            report = f"You found {said(average, self.is_chance)}."
        mean, spread = self.truth()
        leeway = STANDARD_ERRORS * spread / sqrt(trials)
        if abs(average - mean) <= leeway:
            return correct(f"{report} That is as close to the exact value as a simulation can be expected to get.")
        slips = [hint for wrong, hint in self.mistakes.items() if abs(average - wrong) <= leeway]
        return not_yet(f"{report} That is too far out to be luck. {(slips or [self.hint])[0]}")


def _average(function: Callable[..., Any], is_chance: bool) -> float:
    outcomes = results(function, TRIALS)
    if is_chance and any(outcome not in (True, False) for outcome in outcomes):
        raise LudoError(f"{name_of(function)} should give back True or False. Does every roll have its own == ?")
    try:
        return fmean(outcomes)
    except TypeError:
        raise LudoError(f"{name_of(function)} should give back a number.") from None


def yes_or_no(chance: Number) -> tuple[Number, float]:
    """The mean and spread of something that happens with this chance."""
    return chance, sqrt(chance * (1 - chance))


@dataclass(frozen=True)
class Formula:
    """A function that must agree with `truth` on every case. `mistakes` are the usual wrong functions."""

    truth: Callable[..., Any]
    cases: Callable[[], Iterable[Sequence[Any]]]
    why: str
    hint: str
    mistakes: Mapping[Callable[..., Any], str] = field(default_factory=dict)
    leeway: float = 1e-6

    def __call__(self, answer: Any) -> Feedback:
        function = function_in(answer)
        given = [(case, call(function, *case)) for case in self.cases()]
        wrong = [(case, result) for case, result in given if not self._same(result, self.truth(*case))]
        if not wrong:
            return correct(f"I tried {len(given)} cases, and your function got them all. {self.why}")
        slips = (hint for slip, hint in self.mistakes.items() if all(self._same(r, slip(*case)) for case, r in given))
        case, result = wrong[0]
        asked = f"{name_of(function)}({', '.join(map(shown, case))})"
        result = round(result, 4) if isinstance(result, float) else result
        return not_yet(f"{asked} gave {shown(result)}. {next(slips, self.hint)}")

    def _same(self, result: Any, truth: Any) -> bool:
        try:
            return isclose(result, truth, rel_tol=self.leeway, abs_tol=1e-12)
        except (TypeError, OverflowError):
            return False


@dataclass(frozen=True)
class Choice:
    """One of a few words. `replies` has what to say to each, whether it is right or wrong."""

    truth: Callable[[], str]
    replies: Mapping[str, str]

    def __call__(self, answer: Any) -> Feedback:
        words = str(answer).lower().strip(" .!").replace("_", " ").split()
        for choice, reply in self.replies.items():
            wanted = choice.lower().split("_")
            if wanted in (words, words[1:]):  # "die B" will do for "B"
                return correct(reply) if choice == self.truth() else not_yet(reply)
        choices = listed((f'"{choice}"' for choice in self.replies), "or")
        return not_yet(f"Answer with {choices}, with the quotes.")
