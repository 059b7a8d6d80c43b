"""What every result of the lab can do: print, show itself in a notebook, and export."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from html import escape
from typing import TYPE_CHECKING

from ..files import FilePath, write_text
from ..wording import plural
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
        table = self._export()
        words = table.select_dtypes(exclude=["number", "bool"])
        table = table.assign(**{name: words[name].map(_as_text) for name in words.columns})
        text = table.to_csv(index=False, lineterminator="\n")
        if path is None:
            return text
        write_text(path, text)
        return None

    def __repr__(self) -> str:
        parts = [[self._title(), *self._legend()], _aligned(self._cells()), self._findings(), self._notes()]
        return "\n\n".join("\n".join(lines) for lines in parts if lines)

    def _repr_html_(self) -> str:
        head, *body = self._cells()
        legend = "".join(f"<br>{escape(line)}" for line in self._legend())
        findings = "".join(f"<li>{escape(line)}</li>" for line in self._findings())
        parts = [
            f"<p><strong>{escape(self._title())}</strong>{legend}</p>",
            findings and f"<ul>{findings}</ul>",
            self.plot()._repr_html_(),
            f'<table style="margin:8px 0;table-layout:auto"><thead>{_html_row(head, "th")}</thead>',
            f"<tbody>{''.join(_html_row(row, 'td') for row in body)}</tbody></table>",
            *(f"<p>{escape(note)}</p>" for note in self._notes()),
            f'<p style="font-size:90%;opacity:.8">{escape(" ".join(self._glossary()))}</p>',
        ]
        return f'<div class="lw-report tex2jax_ignore mathjax_ignore" style="max-width:820px">{"".join(parts)}</div>'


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


def _aligned(cells: list[list[str]]) -> list[str]:
    first, *widths = (max(map(len, column)) for column in zip(*cells, strict=True))
    return ["  ".join([name.ljust(first), *map(str.rjust, rest, widths)]).rstrip() for name, *rest in cells]


def _html_row(cells: Sequence[str], tag: str) -> str:
    name, *rest = map(escape, cells)
    others = "".join(f'<{tag} style="text-align:right;white-space:nowrap">{cell}</{tag}>' for cell in rest)
    return f'<tr><th style="text-align:left">{name}</th>{others}</tr>'
