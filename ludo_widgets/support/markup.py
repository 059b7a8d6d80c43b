"""HTML from Python. Whatever is not already `Markup` is escaped, so users' text stays text."""

from collections.abc import Iterable
from typing import TypeAlias

from markupsafe import Markup, escape

Child: TypeAlias = "str | int | Iterable[Child] | None"


def join(*children: Child) -> Markup:
    parts = [escape(child) if isinstance(child, str | int) else join(*child) for child in children if child is not None]
    return Markup("".join(parts))


def tag(name: str, /, *children: Child, **attributes: object) -> Markup:
    """`cls` is class, `act` is data-act, and other underscores become hyphens. False and None leave one out."""
    parts = [name]
    for key, value in attributes.items():
        key = {"cls": "class", "act": "data-act"}.get(key, key.replace("_", "-"))
        if isinstance(value, bool) and key.startswith("aria-"):
            value = str(value).lower()
        if value is not None and value is not False:
            parts.append(key if value is True else f'{key}="{escape(value)}"')
    end = "/>" if name in ("br", "img", "input") else f">{join(*children)}</{name}>"
    return Markup(f"<{' '.join(parts)}{end}")


def div(cls: str, /, *children: Child, **attributes: object) -> Markup:
    return tag("div", *children, cls=cls, **attributes)
