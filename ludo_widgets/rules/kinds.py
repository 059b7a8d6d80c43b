"""The four kinds of value that a setting takes: how each is checked, and how it reads."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any

from ..support.errors import LudoError, is_list, shown, truth_of, unknown, whole_number
from ..support.wording import listed


@dataclass(frozen=True)
class Switch:
    def check(self, name: str, value: Any) -> bool:
        if isinstance(value, Iterable) or truth_of(name, value) != value:
            raise LudoError(f"{name} must be True or False, not {shown(value)}.")
        return bool(value)

    def spell(self, value: bool) -> str:
        return "yes" if value else "no"


@dataclass(frozen=True)
class Choice:
    labels: Mapping[str, str]

    def check(self, name: str, value: Any) -> str:
        if not isinstance(value, str) or value not in self.labels:
            raise unknown(f"{name} value", value, self.labels)
        return value

    def spell(self, value: str) -> str:
        return self.labels[value]


@dataclass(frozen=True)
class Count:
    high: int | None = None
    none: str | None = None  # what None means, where it is allowed

    def check(self, name: str, value: Any) -> int | None:
        return None if value is None and self.none else whole_number(name, value, 1, self.high)

    def spell(self, value: int | None) -> str:
        return str(self.none if value is None else value)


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


Kind = Switch | Choice | Count | Numbers
