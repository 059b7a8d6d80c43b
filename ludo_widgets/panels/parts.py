"""The parts that panels are made of. One with `act="name"` reports that name and its value: see dom.js."""

from collections.abc import Collection, Iterable, Mapping

from markupsafe import Markup

from ..support.markup import Child, div, join, tag

_ICONS = {
    "turn back": "M3 3h2v10H3zM13 3v10L6 8z",
    "roll back": "M10.5 2.5 12 4 8 8l4 4-1.5 1.5L5 8z",
    "play": "M4.5 2.5v11L13.5 8z",
    "pause": "M4 3h3v10H4zM9 3h3v10H9z",
    "roll forward": "M5.5 2.5 4 4l4 4-4 4 1.5 1.5L11 8z",
    "delete": "M6 1.5h4l.5 1.5h3v1.5h-11V3h3zM3.5 5.5h9l-.7 9H4.2z",
    "turn forward": "M11 3h2v10h-2zM3 3v10l7-5z",
}


def button(label: Child, act: str, value: object = None, enabled: bool = True, **attributes: object) -> Markup:
    """It is never `disabled`, which would drop the keyboard's focus into the page."""
    return tag("button", label, type="button", act=act, value=value, aria_disabled=not enabled or None, **attributes)


def icon(name: str) -> Markup:
    return tag("svg", tag("path", d=_ICONS[name]), viewBox="0 0 16 16", aria_hidden=True, cls="lw-icon")


def chip(colour: str) -> Markup:
    return tag("span", cls="lw-chip", style=f"background:{colour}", aria_hidden=True)


def note(*children: Child) -> Markup:
    return tag("p", *children, cls="lw-note")


def warning(text: str) -> Markup:
    """A note on why something cannot be done."""
    return tag("p", text, cls="lw-note lw-why")


def alert(text: Child) -> Markup:
    return div("lw-notices", div("lw-notice", text) if text else None, role="alert")


def bullets(lines: Iterable[Child]) -> Markup:
    return tag("ul", (tag("li", line) for line in lines))


def select(
    act: str, options: Mapping[str, str], chosen: object, refused: Collection[str] = (), **attributes: object
) -> Markup:
    items = (
        tag("option", label, value=value, selected=value == str(chosen), disabled=value in refused)
        for value, label in options.items()
    )
    return tag("select", items, act=act, **attributes)


def switch(act: str, on: bool, **attributes: object) -> Markup:
    return tag("input", type="checkbox", role="switch", act=act, checked=on, **attributes)


def entry(kind: str, act: str | None, value: object = None, **attributes: object) -> Markup:
    """An input of a type such as "text", "number" or "range"."""
    return tag("input", type=kind, act=act, value=value, **attributes)


def labelled(label: Child, control: Markup) -> Markup:
    return tag("label", tag("span", label), control)


def field(label: Child, control: Markup, *notes: Child) -> Markup:
    """A labelled control, with any lines of help under it."""
    return div("lw-field", labelled(label, control), notes)


def section(title: Child, *children: Child, is_open: bool = False) -> Markup:
    """The reader opens and closes it; later updates leave that as it is."""
    return tag("details", tag("summary", title), children, open=is_open)


def tab_buttons(titles: Iterable[str], chosen: str, counts: Mapping[str, int]) -> Markup:
    badges = {title: tag("span", count, cls="lw-badge") for title, count in counts.items()}
    return join(button([t, badges.get(t)], "tab", t, role="tab", aria_selected=t == chosen) for t in titles)


def tab_panel(title: str, content: Child, cls: str) -> Markup:
    return div(cls, content, role="tabpanel", aria_label=title, data_key=title)


def grid(headings: Iterable[Child], rows: Iterable[Iterable[Child]]) -> Markup:
    head = tag("tr", (tag("th", heading, scope="col") for heading in headings))
    return tag("table", tag("thead", head), tag("tbody", (tag("tr", (tag("td", c) for c in row)) for row in rows)))
