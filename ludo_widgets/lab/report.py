"""What every result of the lab can do: print, show itself in a notebook, and export."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import TYPE_CHECKING

from ..support.files import FilePath, write_text
from ..support.markup import tag
from ..support.report import aligned, column, footnote, heading, paragraph, table
from ..support.wording import plural
from .rows import FINISHED, Rows

if TYPE_CHECKING:
    import pandas as pd

    from .plots import Plot

BLUE, ORANGE = "#2563c9", "#d9620a"  # A and B, told apart by the colour-blind too


class Report(ABC):
    #: Give this as `seed=` to play the very same games again.
    seed: int
    #: Whether an interrupt cut it short. The games played until then are kept.
    interrupted: bool

    @abstractmethod
    def plot(self) -> Plot:
        """A Matplotlib figure, with its description in `.alt`."""

    @abstractmethod
    def _title(self) -> str: ...

    @abstractmethod
    def _cells(self) -> list[list[str]]:
        """The table to show, headings first."""

    @abstractmethod
    def _notes(self) -> list[str]: ...

    @abstractmethod
    def _export(self) -> pd.DataFrame: ...

    def _legend(self) -> list[str]:
        return []

    def _findings(self) -> list[str]:
        return []

    def _glossary(self) -> list[str]:
        return []

    def to_csv(self, path: FilePath | None = None) -> str | None:
        """Write the table to a CSV file, or return it as text if there is no path."""
        frame = self._export()
        words = frame.select_dtypes(exclude=["number", "bool"])
        frame = frame.assign(**{name: words[name].map(_as_text) for name in words.columns})
        text = frame.to_csv(index=False, lineterminator="\n")
        if path is None:
            return text
        write_text(path, text)
        return None

    def __repr__(self) -> str:
        parts = [[self._title(), *self._legend()], aligned(self._cells()), self._findings(), self._notes()]
        return "\n\n".join("\n".join(lines) for lines in parts if lines)

    def _repr_html_(self) -> str:
        findings = [tag("li", line) for line in self._findings()]
        page = column(
            tag("div", heading(self._title()), map(paragraph, self._legend())),
            tag("ul", findings, style="margin:0") if findings else None,
            self.plot()._image(),
            table(self._cells()),
            map(paragraph, self._notes()),
            footnote(" ".join(self._glossary())),
        )
        return str(page)


def caveats(tables: Iterable[Rows], max_rolls: int, interrupted: bool) -> list[str]:
    """What the reader must know about games that did not end, or were never played."""
    unfinished = sum(int((rows[:, FINISHED] == 0).sum()) for rows in tables)
    notes = ["Interrupted: these are the games played until then."] * interrupted
    if unfinished:
        notes.append(
            f"{plural(unfinished, 'game')} stopped unfinished at the cap of {plural(max_rolls, 'roll')} (max_rolls). "
            "They count as far as they got, so true lengths are greater."
        )
    return notes


def _as_text(cell: object) -> object:
    """A spreadsheet would run a name that begins like a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(tuple("=+-@\t\r")) else cell
