"""The kinds of exercise, and how each is marked. A `truth` is a function, so that only the one in use is worked out."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import isclose
from typing import Any

from ...bots import name_of
from ...support.errors import LudoError, shown
from ...support.wording import listed, percentage
from ..answers import Number, Typed, readings
from ..feedback import Feedback, correct, not_yet
from ..running import call

GIVE_THE_FUNCTION = "Give check the function itself: its name, with no brackets after it."
_AS_PERCENT = 'A percentage needs its sign and quotes, like "37.5%".'
_MORE_DIGITS = "give more digits, or use a fraction."
_DENIALS = ("not", "no", "never", "isn't")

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
    raise LudoError(GIVE_THE_FUNCTION)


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
        exactly = [wrong for wrong in self.mistakes if typed.equals(wrong)]
        if typed.is_right_for(truth):
            doubt = "".join(f" But if you worked out exactly {wrong}, look again." for wrong in exactly)
            return correct(f"It is {said(truth, self.is_chance)}. {self.why}{doubt}")
        if exactly:
            return not_yet(self.mistakes[exactly[0]])
        if self.is_chance and typed.as_percent.is_near(truth):
            return not_yet(f"The digits look good, but a chance or a share lies between 0 and 1. {_AS_PERCENT}")
        if self.is_chance and not 0 <= typed.value <= 1:
            return not_yet(f"A chance or a share lies between 0 and 1. {_AS_PERCENT} {self.hint}")
        if typed.is_near(truth) or isclose(typed.value, truth, rel_tol=0.01, abs_tol=0 if truth else 0.005):
            return not_yet(f"That is close. Round only at the very end, to the nearest digit; or {_MORE_DIGITS}")
        if slips := [hint for wrong, hint in self.mistakes.items() if typed.is_near(wrong)]:
            return not_yet(slips[0])
        hint = self.too_high if self.too_high and typed.value > truth else self.hint
        rounded_early = typed.digits >= 3 and isclose(typed.value, truth, rel_tol=0.1)
        if typed.value % 1 and (typed.rounds(truth) or typed.cuts(truth) or rounded_early):
            return not_yet(f"If you rounded, you may be close: {_MORE_DIGITS} If not: {hint}")
        return not_yet(hint)


class Probability(Value):
    is_chance = True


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
        if words[1:] and words[0] not in (*_DENIALS, *map(str.lower, self.replies)):
            words = words[1:]  # "die B" will do for "B"
        for choice, reply in self.replies.items():
            if words == [choice.lower()]:
                return correct(reply) if choice == self.truth() else not_yet(reply)
        choices = listed((f'"{choice}"' for choice in self.replies), "or")
        return not_yet(f"Answer with {choices}, with the quotes.")
