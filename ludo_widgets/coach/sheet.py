"""A result that prints as a titled table, and shows as one in a notebook."""

from markupsafe import Markup

from ..support.markup import Child
from ..support.report import aligned, column, footnote, heading, table


class Sheet:
    _wordy: tuple[int, ...] = (0,)  # the columns that hold words, and line up on the left

    def _title(self) -> str:
        raise NotImplementedError

    def _cells(self) -> list[list[str]]:
        """The table, headings first."""
        raise NotImplementedError

    def _note(self) -> str:
        raise NotImplementedError

    def __repr__(self) -> str:
        return "\n".join([self._title(), *self._lines(), self._note()])

    def _lines(self) -> list[str]:
        return aligned(self._cells(), self._wordy)

    def _table(self) -> Markup:
        return table(self._cells(), self._wordy)

    def _repr_html_(self) -> str:
        return self._card(self._table())

    def _card(self, *parts: Child) -> str:
        return str(column(heading(self._title()), parts, footnote(self._note())))
