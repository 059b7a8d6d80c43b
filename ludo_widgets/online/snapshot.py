"""What a client is told: the room as everyone sees it, and who they are themselves."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from ..engine import Step
from .match import Match
from .plan import Plan
from .records import Record

T = TypeVar("T")


@dataclass(frozen=True)
class You:
    person: int
    name: str
    record: Record


@dataclass(frozen=True)
class Snapshot:
    """A room at one moment."""

    plan: Plan
    match: Match | None = None
    away: frozenset[int] = frozenset()
    watching: int = 0
    deadline: float | None = None  # for the person to move, by the clock of whoever holds this
    _shared: dict[Hashable, Any] = field(default_factory=dict, init=False, repr=False, compare=False)

    @property
    def under_way(self) -> bool:
        return self.match is not None and not self.match.over

    @property
    def at(self) -> dict[str, Any]:
        """What a message says, to show which moment it is meant for."""
        return {"game": self.plan.game, "step": self.match.step if self.match else 0}

    def steps_since(self, old: Snapshot, most: int) -> list[Step]:
        """Those that led here from an earlier moment of the same game; none if there are more than `most`."""
        if self.match and old.match and self.plan.game == old.plan.game:
            count = self.match.step - old.match.step
            return self.match.game.history[-count:] if 0 < count <= most else []
        return []

    def shared(self, key: Hashable, make: Callable[[], T]) -> T:
        """Work something out once for everyone in the room."""
        if key not in self._shared:
            self._shared[key] = make()
        made: T = self._shared[key]
        return made
