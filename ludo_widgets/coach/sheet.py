"""A result that prints as a titled table, and shows as one in a notebook."""

from html import escape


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
        cells = self._cells()
        specs = [f"{'<' if n in self._wordy else '>'}{max(len(row[n]) for row in cells)}" for n in range(len(cells[0]))]
        return ["  ".join(map(format, row, specs)).rstrip() for row in cells]

    def _repr_html_(self) -> str:
        return self._card(self._html_table())

    def _card(self, body: str) -> str:
        return (
            '<div class="tex2jax_ignore mathjax_ignore" style="max-width:820px">'
            f'<p style="margin:4px 0"><strong>{escape(self._title())}</strong></p>{body}{self._html_note()}</div>'
        )

    def _html_note(self) -> str:
        return f'<p style="margin:4px 0;font-size:90%;opacity:.8">{escape(self._note())}</p>'

    def _html_table(self) -> str:
        def row(cells: list[str], tag: str) -> str:
            sides = ("left" if n in self._wordy else "right;white-space:nowrap" for n in range(len(cells)))
            each = zip(cells, sides, strict=True)
            return "".join(
                f'<{tag} style="padding:4px 8px;text-align:{side}">{escape(text)}</{tag}>' for text, side in each
            )

        head, *body = self._cells()
        rows = "".join(f"<tr>{row(cells, 'td')}</tr>" for cells in body)
        style = "margin:8px 0;table-layout:auto;border-collapse:collapse"
        return f'<table style="{style}"><thead><tr>{row(head, "th")}</tr></thead><tbody>{rows}</tbody></table>'
