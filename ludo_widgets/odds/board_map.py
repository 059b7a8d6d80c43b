"""`BoardMap`: a number for each place, which a notebook shows on the board."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Literal, TypeVar

from ..engine import Position, Token
from ..rules import Place
from ..support.errors import LudoError, shown
from .chance import exactness, written

if TYPE_CHECKING:
    import pandas as pd

Value = TypeVar("Value", bound=Fraction | float, covariant=True)

#: What the numbers are: chances of capture, chances of being there, or turns.
Kind = Literal["danger", "whereabouts", "turns"]


class NoSuchKey(LudoError, KeyError):
    """A `KeyError` too, so that `in` and `get` work as on any mapping."""

    __str__ = LudoError.__str__


class BoardMap(Mapping[Place, Value]):
    """Works like a dict from places, counted as the token's owner counts them. `exact` and `assumes` say how far
    to trust it, and `to_frame()` makes a table."""

    def __init__(
        self,
        values: Mapping[Place, Value],
        kind: Kind,
        title: str,
        position: Position,
        token: Token,
        assumes: str,
        error: float = 0.0,
    ) -> None:
        self._values, self._kind, self._title = dict(values), kind, title
        self._position, self._token = position, token
        self.assumes, self.error = assumes, error

    @property
    def exact(self) -> bool:
        return not self.error

    def __getitem__(self, place: Place) -> Value:
        if place not in self._values:
            places = ", ".join(map(repr, self._values))
            raise NoSuchKey(f"The token cannot be on {shown(place)}. This map has the places {places}.")
        return self._values[place]

    def __iter__(self) -> Iterator[Place]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def to_frame(self) -> pd.DataFrame:
        """A row for each place."""
        import pandas as pd

        column = "turns" if self._kind == "turns" else "probability"
        index = pd.Index(list(self), name="place", dtype=object)
        return pd.DataFrame({column: [float(value) for value in self.values()]}, index=index)

    def _in_words(self, percent: bool = False) -> str:
        turns = self._kind == "turns"
        said = [f"{at}: {f'{float(x):.2f}' if turns else written(x, percent)}" for at, x in self.items() if x]
        return ", ".join(said + ["elsewhere 0"] * (len(said) < len(self))) if said else "0 everywhere"

    def __repr__(self) -> str:
        return f"{self._title}. {exactness(self.error)}\n{self._in_words()}"

    def _repr_html_(self) -> str:
        from .pictures import cards

        return cards.board_map(self)
