"""The kinds of value that a setting takes: how each is checked, how it reads, and how a panel asks for it."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any

from ..support.errors import LudoError, is_list, one_of, shown, true_or_false, whole_number
from ..support.wording import listed, plural
from .boards import Board, layout_of


@dataclass(frozen=True)
class Switch:
    def check(self, name: str, value: Any) -> bool:
        return true_or_false(name, value)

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
    low: int = 1

    def check(self, name: str, value: Any) -> int | None:
        return None if value is None and self.none else whole_number(name, value, self.low, self.high)

    def spell(self, value: int | None) -> str:
        return str(self.none if value is None else value)

    def wanted(self) -> str:
        span = f"from {self.low} to {self.high:,}" if self.high else f"from {self.low} upwards"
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


@dataclass(frozen=True)
class AnyBoard:
    """A built-in board by its name, or a `Board`."""

    labels: Mapping[str, str]

    def check(self, name: str, value: Any) -> Board | str:
        if isinstance(value, Board | Mapping):
            return value if isinstance(value, Board) else Board.from_arguments(value)
        track = value if type(value) is int and 0 < value < 1000 else 36
        return one_of(f"{name} value", value, self.labels, f"For one of your own, write lw.Board({track}).")

    def spell(self, value: Board | str) -> str:
        board = layout_of(value)
        if board.name:
            return self.labels[board.name]
        counts = {"star": len(board.stars), "zone": len(board.zones), "jump": len(board.jump_lengths)}
        lane = f"a lane of {board.lane}" if board.has_home else plural(board.lane, "slot")
        return f"{board.track} squares with " + listed([lane, *(plural(n, noun) for noun, n in counts.items() if n)])

    def wanted(self) -> str:
        return listed([*self.labels.values(), "a board of your own"], "or")


@dataclass(frozen=True)
class Lucky:
    """A number, or "double"."""

    high: int = 20

    def check(self, name: str, value: Any) -> int | str:
        if isinstance(value, str):
            return one_of(f"{name} value", value, ["double"], f"A number from 1 to {self.high} goes without quotes.")
        return whole_number(name, value, 1, self.high)

    def spell(self, value: int | str) -> str:
        return str(value)

    def wanted(self) -> str:
        return f"a whole number from 1 to {self.high}, or the word double"


@dataclass(frozen=True)
class DieEach:
    """None, or a die for each player."""

    die: Numbers
    none: str = "the same die for all"
    most: int = 4

    def check(self, name: str, value: Any) -> tuple[tuple[int, ...], ...] | None:
        if value is None:
            return None
        dice = list(islice(value, self.most + 1)) if is_list(value) and not isinstance(value, Mapping) else []
        if not 1 <= len(dice) <= self.most or not all(map(is_list, dice)):
            raise LudoError(
                f"{name} must list the faces of one die for each player, such as [[1, 2, 3, 4, 5, 6], [2, 4, 6]], "
                f"not {shown(value)}."
            )
        return tuple(self.die.check(f"{name}[{player}]", die) for player, die in enumerate(dice))

    def spell(self, value: tuple[tuple[int, ...], ...] | None) -> str:
        return self.none if value is None else "; ".join(map(self.die.spell, value))

    def wanted(self) -> str:
        return f"a die for each player, with / between them and each {self.die.wanted()}; or nothing for {self.none}"


Kind = Switch | Choice | Count | Numbers | AnyBoard | Lucky | DieEach
