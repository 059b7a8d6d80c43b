"""The four kinds of value that a setting takes: how each is checked, how it reads, and how a panel asks for it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any

from ..support.errors import LudoError, is_list, one_of, shown, truth_of, whole_number
from ..support.wording import listed


@dataclass(frozen=True)
class Switch:
    def check(self, name: str, value: Any) -> bool:
        if isinstance(value, Iterable) or truth_of(name, value) != value:
            raise LudoError(f"{name} must be True or False, not {shown(value)}.")
        return bool(value)

    def spell(self, value: bool) -> str:
        return "yes" if value else "no"

    def wanted(self) -> str:
        return "yes or no"


@dataclass(frozen=True)
class Choice:
    labels: Mapping[str, str]

    def check(self, name: str, value: Any) -> str:
        return one_of(f"{name} value", value, self.labels)

    def spell(self, value: str) -> str:
        return self.labels[value]

    def wanted(self) -> str:
        return listed(self.labels.values(), "or")


@dataclass(frozen=True)
class Count:
    high: int | None = None
    none: str | None = None  # what None means, where it is allowed

    def check(self, name: str, value: Any) -> int | None:
        return None if value is None and self.none else whole_number(name, value, 1, self.high)

    def spell(self, value: int | None) -> str:
        return str(self.none if value is None else value)

    def wanted(self) -> str:
        span = f"from 1 to {self.high:,}" if self.high else "from 1 upwards"
        return f"a whole number {span}" + f", or nothing for {self.none}" * bool(self.none)


@dataclass(frozen=True)
class Numbers:
    low: int
    fewest: int
    repeats: bool  # a die may repeat a face; a set of rolls has no order and no repeats
    high: int = 20
    most: int = 100

    def check(self, name: str, value: Any) -> tuple[int, ...]:
        given = list(islice(value, self.most + 1)) if is_list(value) else [value]
        numbers = [whole_number(f"Each number in {name}", each, self.low, self.high) for each in given]
        if not self.fewest <= len(numbers) <= self.most:
            raise LudoError(f"{name} must list {self.fewest} to {self.most} numbers, not {shown(value)}.")
        return tuple(numbers if self.repeats else sorted(set(numbers)))

    def spell(self, value: tuple[int, ...]) -> str:
        return listed(value, "and" if self.repeats else "or")

    def wanted(self) -> str:
        return f"{self.fewest} to {self.most} whole numbers from {self.low} to {self.high}, with spaces between them"


Kind = Switch | Choice | Count | Numbers
