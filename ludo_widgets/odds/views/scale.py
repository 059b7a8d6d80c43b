"""Colour scales and their legends. Each runs from light to dark in one hue, so it reads in any colour vision."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from math import ceil, isfinite

from ...drawing.charts import INK, QUIET, paper
from ...drawing.colour import writing_on
from ...drawing.scene import Ink, Rect, Scene, Text

PANEL = 330  # the width of legends and trees, in pixels when shown at their own size

PURPLES = ("#f1e6fa", "#ddc3f2", "#c299e6", "#8d4fc7", "#67279f", "#3d0e69")
TEALS = ("#e0f5f4", "#b0e3e2", "#6fc7cb", "#1c8291", "#125f73", "#0b3b4f")


@dataclass(frozen=True)
class Scale:
    title: str
    colours: tuple[str, ...]
    edges: tuple[float, ...]  # where each colour but the first begins
    labels: tuple[str, ...]
    of_chances: bool  # or else of turns

    def colour(self, value: Fraction | float) -> str:
        return self.colours[bisect_right(self.edges, value)]


def _banded(title: str, colours: tuple[str, ...], edges: tuple[int, ...], unit: str, per: int) -> Scale:
    between = (f"{low}–{high}{unit}" for low, high in pairwise(edges))
    labels = (f"<{edges[0]}{unit}", *between, f"{edges[-1]}{unit}+")
    return Scale(title, colours, tuple(edge / per for edge in edges), labels, of_chances=bool(unit))


DANGER = _banded("Chance of capture", PURPLES, (1, 5, 15, 25, 40), "%", 100)
BEING_THERE = _banded("Chance of being there", TEALS, (1, 2, 4, 8, 16), "%", 100)


def turns_scale(turns: Iterable[float]) -> Scale:
    step = max(1, ceil(max(filter(isfinite, turns)) / len(TEALS)))
    return _banded("Expected turns left", TEALS, tuple(range(step, step * len(TEALS), step)), "", 1)


def legend(scale: Scale) -> Scene:
    shapes = [paper(PANEL, 62), Text(10, 16, scale.title, 13, INK, bold=True, align="start")]
    shapes.append(Text(PANEL - 10, 16, "unshaded: 0", 12, QUIET, align="end"))
    width = (PANEL - 18) / len(scale.colours)
    for i, (colour, label) in enumerate(zip(scale.colours, scale.labels, strict=True)):
        shapes.append(Rect(10 + i * width, 29, width - 2, 24, Ink(colour), 4))
        shapes.append(Text(9 + (i + 0.5) * width, 41, label, 11.5, writing_on(colour), bold=True))
    description = f"{scale.title}, from light to dark: {', '.join(scale.labels)}."
    return Scene((tuple(shapes),), description=description, width=PANEL, height=62)
