"""A distribution as a bar chart, with its mean and a standard deviation to each side."""

from collections.abc import Iterator
from math import ceil, floor, log10

from ...drawing.colour import faint
from ...drawing.figures import line, pen, text_width
from ...drawing.scene import Ink, Rect, Scene, Shape, Text
from .. import Distribution
from ..chance import written
from ..distribution import CaptureByDistance
from .scale import INK, PURPLES, QUIET, RULE, TEALS, card

WIDTH, HEIGHT = 660, 340
LEFT, RIGHT, TOP, BOTTOM = 56, 640, 92, 286
MEAN = "#c2410c"
COVERED = 0.998  # the share of a long tail's results that gets bars
MOST_BARS = 150


def _round_step(span: float, most: int) -> float:
    """A step of 1, 2 or 5 times a power of ten that cuts the span into at most so many parts."""
    power = 10.0 ** floor(log10(span / most))
    return next(power * factor for factor in (1, 2, 5, 10) if span / (power * factor) <= most)


def _values(distribution: Distribution) -> range:
    values = list(distribution)
    if not distribution._endless or distribution.at_most(values[-1]) < COVERED:
        return range(values[0], values[-1] + 1)
    return range(values[0], distribution.quantile(COVERED) + 1)


def chart(distribution: Distribution) -> Scene:
    values = _values(distribution)
    each = ceil(len(values) / MOST_BARS)  # values to a bar
    chances = distribution._chances
    bars = {first: sum(float(chances.get(first + n, 0)) for n in range(each)) for first in values[::each]}
    step = _round_step(max(bars.values()), 5)
    top, unit = step * ceil(max(bars.values()) * 1.08 / step), (RIGHT - LEFT) / (len(bars) * each)

    def across(value: float) -> float:
        return min(max(LEFT + (value - values[0] + 0.5) * unit, LEFT), RIGHT)

    def up(chance: float) -> float:
        return BOTTOM - chance / top * (BOTTOM - TOP)

    mean, sd = float(distribution.mean), distribution.sd
    colour = (PURPLES if isinstance(distribution, CaptureByDistance) else TEALS)[3]
    shapes = [*_frame(distribution, values, each), *_spread(across(mean - sd), across(mean), across(mean + sd))]
    for tick in (n * step for n in range(round(top / step) + 1)):
        shapes.append(line(((LEFT, up(tick)), (RIGHT, up(tick))), pen(RULE if tick else QUIET, 1)))
        shapes.append(Text(LEFT - 7, up(tick), f"{tick * 100:g}%", 12, QUIET, align="end"))
    for value, chance in bars.items():
        x, width = across(value - 0.5), unit * each
        shapes.append(
            Rect(x + width * 0.1, up(chance), width * 0.8, BOTTOM - up(chance), Ink(colour), min(2, width / 5))
        )
    shapes.append(line(((across(mean), TOP - 12), (across(mean), BOTTOM)), pen(MEAN, 1.6, 4, 4)))
    for value in (value for value in values if unit >= 23 and chances.get(value)):
        text = written(distribution[value], longest=1296)
        size = min(12, (unit - 1) / text_width(text, 0.86))
        shapes.append(Text(across(value), up(bars[value]) - 9, text, size, INK))
    every = 1 if unit >= 23 else max(1, int(_round_step(len(values), 14)))
    shapes += (Text(across(value), BOTTOM + 14, str(value), 12.5, INK) for value in values if value % every == 0)
    return Scene((tuple(shapes),), (), f"Bar chart. {distribution!r}", WIDTH, HEIGHT)


def _frame(distribution: Distribution, values: range, each: int) -> Iterator[Shape]:
    yield card(WIDTH, HEIGHT)
    yield Text(18, 24, distribution._title, 16, INK, bold=True, align="start")
    yield Text(18, 46, distribution._summary, 13.5, QUIET, align="start")
    axis = distribution._unit + (f", {each} to a bar" if each > 1 else "")
    yield Text((LEFT + RIGHT) / 2, BOTTOM + 37, axis, 13, QUIET)
    if distribution._endless:
        rest = written(distribution.at_least(values[-1] + 1), percent=True)
        yield Text(RIGHT, BOTTOM + 37, f"more than {values[-1]}: {rest}", 12, QUIET, align="end")


def _spread(low: float, mean: float, high: float) -> Iterator[Shape]:
    y, ink = TOP - 12, pen(MEAN, 1.6)
    yield Rect(low, y, high - low, BOTTOM - y, Ink(faint(MEAN, 0.07)))
    yield line(((low, y + 4), (low, y), (high, y), (high, y + 4)), ink)
    yield Text(mean, y - 10, "mean ± 1 sd", 12, MEAN, bold=True)
