"""`Chance`: a fraction that knows whether it is exact, what it assumes, and why it is what it is."""

from __future__ import annotations

from fractions import Fraction
from math import ceil, floor, log10
from typing import Any, Protocol

from markupsafe import Markup

from ..drawing.charts import WIDTH
from ..support.errors import LudoError
from ..support.markup import tag
from ..support.report import column, footnote
from ..support.wording import percentage

LONGEST_DENOMINATOR = 10**8  # a longer fraction tells a reader less than its decimal does
ROUGH = 0.01  # an error that would show in a whole percentage


class Explainable(Protocol):
    def explain(self) -> Any: ...


class Chance(Fraction):
    """A probability. It is a `Fraction`, so it adds, compares and formats like any number.

    >>> import ludo_widgets as lw
    >>> chance = lw.capture_by_distance("classic")[8]
    >>> chance
    1/36 (2.78%)
    >>> print(chance, 1 - chance, f"{chance:.1%}", chance.exact)
    1/36 35/36 2.8% True

    The true chance is at most `error` away; that is 0 when it is `exact`. `assumes` says what was assumed.
    """

    error: float = 0.0
    assumes: str = ""
    _about: str = ""
    _question: Explainable | None = None

    @property
    def exact(self) -> bool:
        return not self.error

    def explain(self) -> Any:
        """The `Explanation`: the dice tree that gives this chance of a capture. A notebook draws it by the board."""
        if self._question is None:
            raise LudoError("This chance has no dice tree. Those from lw.capture_probability and lw.danger_map do.")
        return self._question.explain()

    def __repr__(self) -> str:
        if self.error > ROUGH:
            return _span(self)
        if not self.exact:
            return f"about {float(self):.9f} ({percentage(self, 3)})"
        return f"{self} ({percentage(self, 3)})"

    def __str__(self) -> str:
        return Fraction.__str__(self) if self.exact else f"{float(self):.9f}"

    def __format__(self, spec: str, /) -> str:
        """A spec that only lines the text up, such as ">8", keeps the fraction; any other formats the decimal."""
        lines_up = not spec or ((spec[-1].isdigit() or spec[-1] in "<>^") and not set(spec) & set(".+"))
        return format(str(self), spec) if lines_up else format(float(self), spec)

    def __reduce__(self) -> tuple[Any, ...]:
        return Chance, (self.numerator, self.denominator), vars(self)

    def __copy__(self) -> Chance:
        return self

    def __deepcopy__(self, memo: Any) -> Chance:
        return self

    def _repr_html_(self) -> str:
        about = f"{self._about}. " * bool(self._about)
        return str(column(headline(self), footnote(f"{about}{exactness(self.error)} {self.assumes}"), width=WIDTH))


def chance_of(
    value: Fraction | float,
    error: Fraction | float = 0,
    assumes: str = "",
    about: str = "",
    question: Explainable | None = None,
) -> Chance:
    chance = Chance(value)
    chance.error = max(float(error), 1e-300) if error else 0.0  # however small, it must not round to "exact"
    chance.assumes, chance._about, chance._question = assumes, about, question
    return chance


def written(chance: Fraction | float, percent: bool = False, longest: int = LONGEST_DENOMINATOR) -> str:
    """As a fraction if that is wanted, exact and short enough; otherwise as a percentage."""
    exact = isinstance(chance, Fraction) and getattr(chance, "exact", True)
    if percent or not exact or Fraction(chance).denominator > longest:
        return percentage(chance)
    return str(Fraction(chance))


def _span(chance: Chance) -> str:
    return f"{floor(100 * chance)}% to {min(100, ceil(100 * (chance + chance.error)))}%"


def headline(value: Chance) -> Markup:
    if value.error > ROUGH:
        big, small = _span(value), ""
    elif not value.exact or value.denominator > LONGEST_DENOMINATOR:
        big, small = f"≈ {percentage(value, 4)}", ""
    else:
        share = percentage(value, 3)
        sign = "" if share[0] in "<>" else "= " if (value * 1000).denominator == 1 else "≈ "
        big, small = str(value), f" {sign}{share}"
    return tag("div", tag("b", big, style="font-size:24px"), tag("span", small, style="font-size:16px"))


def exactness(error: float) -> str:
    """A sentence for the foot of a result."""
    if not error:
        return "Exact."
    if error <= 1e-9:
        return "Within 1e-9."
    if error > ROUGH:
        return (
            f"Rough: the search was cut short, so a chance may be up to {ceil(100 * error)} percentage points higher."
        )
    digits = max(0, -floor(log10(100 * error)))
    return f"Within {ceil(100 * error * 10**digits) / 10**digits:.{digits}f} percentage points."
