"""How a result lays itself out in a notebook. Styles are inline, and colours come from the page, light or dark."""

from base64 import b64encode
from collections.abc import Collection, Sequence

from markupsafe import Markup

from .markup import Child, join, tag

#: Classes that keep Jupyter from reading a $ in someone's name as mathematics.
NO_MATHS = ("tex2jax_ignore", "mathjax_ignore")

#: A table's text, headings first.
Cells = Sequence[Sequence[str]]


def column(*parts: Child, width: int = 820) -> Markup:
    style = f"display:grid;grid-template-columns:minmax(0,1fr);gap:8px;line-height:1.4;max-width:{width}px"
    return tag("div", parts, cls=" ".join(NO_MATHS), style=style)


def beside(picture: Child, *parts: Child, width: int = 430) -> Markup:
    """A picture with a column to its right, or under it where there is no room."""
    side = tag("div", column(*parts, width=width), style="flex:1 1 280px;min-width:0")
    style = "display:flex;flex-wrap:wrap;gap:8px 16px;align-items:flex-start;margin:4px 0"
    return tag("div", picture, side, style=style)


def heading(text: str) -> Markup:
    return tag("div", text, style="font-size:108%;font-weight:700;line-height:1.3")


def paragraph(text: Child, lead: str = "") -> Markup:
    """`lead` is a bold first line."""
    return tag("div", join(tag("b", lead), tag("br")) if lead else None, text)


def footnote(text: str) -> Markup:
    return tag("div", text, style="font-size:90%;line-height:1.4;opacity:.8")


def image(data: bytes, kind: str, alt: str, width: float) -> Markup:
    source = f"data:image/{kind};base64,{b64encode(data).decode()}"
    return tag("img", alt=alt, width=round(width), style="max-width:100%;height:auto;margin:0", src=source)


def table(cells: Sequence[Sequence[Child]], wordy: Collection[int] = (0,)) -> Markup:
    """Headings first. The `wordy` columns line up on the left, and the others, of numbers, on the right."""

    def row(name: str, texts: Sequence[Child]) -> Markup:
        sides = ("left" if n in wordy else "right;white-space:nowrap" for n in range(len(texts)))
        styles = (f"padding:4px 7px;text-align:{side}" for side in sides)
        return tag("tr", (tag(name, text, style=style) for text, style in zip(texts, styles, strict=True)))

    head, *body = cells
    parts = tag("thead", row("th", head)), tag("tbody", (row("td", each) for each in body))
    whole = tag("table", parts, style="margin:0;table-layout:auto;border-collapse:collapse")
    return tag("div", whole, style="overflow-x:auto")


def aligned(cells: Cells, wordy: Collection[int] = (0,)) -> list[str]:
    """The same table, as lines of plain text."""
    specs = [f"{'<' if n in wordy else '>'}{max(len(row[n]) for row in cells)}" for n in range(len(cells[0]))]
    return ["  ".join(map(format, row, specs)).rstrip() for row in cells]
