"""A distribution as a bar chart, with its mean and a standard deviation to each side."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil

from ...drawing.charts import INK, ORANGE, PAPER, QUIET, TEAL, Frame, round_step, titled
from ...drawing.colour import faint
from ...drawing.figures import box, line, pen, text_width
from ...drawing.scene import Ink, Rect, Scene, Shape, Text
from .. import Distribution
from ..chance import written
from ..distribution import CaptureByDistance
from .scale import PURPLES

HEIGHT = 340
FRAME = Frame(top=102, bottom=HEIGHT - 54)
BRACKET = 80  # clear of the label over a bar that reaches the top
COVERED = 0.998  # the share of a long tail's results that gets bars
MOST_BARS = 150
ROOMY = 23  # a bar this wide has its chance written over it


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
    frame = FRAME.spanning(0, max(bars.values()), headroom=0.08)
    unit = (frame.right - frame.left) / (len(bars) * each)

    def across(value: float) -> float:
        return min(max(frame.left + (value - values[0] + 0.5) * unit, frame.left), frame.right)

    mean, sd = float(distribution.mean), distribution.sd
    colour = PURPLES[3] if isinstance(distribution, CaptureByDistance) else TEAL
    shapes = [*_spread(across(mean - sd), across(mean), across(mean + sd)), *frame.rules()]
    shapes += (frame.bar(across(first + (each - 1) / 2), unit * each * 0.8, bars[first], colour) for first in bars)
    shapes.append(line(((across(mean), BRACKET), (across(mean), frame.bottom)), pen(ORANGE, 1.6, 4, 4)))
    for value in (value for value in values if unit >= ROOMY and chances.get(value)):
        text = written(distribution[value], longest=1296)
        size = min(12, (unit - 1) / text_width(text, 0.86))
        x, y, width = across(value), frame.up(bars[value]) - 9, text_width(text, size)
        if abs(x - across(mean)) < width / 2:  # the mean's line would strike it through
            shapes.append(box(x, y, width, size + 3, Ink(PAPER), 3))
        shapes.append(Text(x, y, text, size, INK))
    every = 1 if unit >= ROOMY else round(round_step(len(values), 14))
    shapes += (frame.under(across(value), str(value)) for value in values if value % every == 0)
    shapes += _labels(distribution, values, each)
    scene = titled(distribution._title, distribution._summary, shapes, "", height=HEIGHT)
    return replace(scene, description=f"Bar chart. {distribution!r}")


def _labels(distribution: Distribution, values: range, each: int) -> Iterator[Shape]:
    yield FRAME.label(distribution._unit + (f", {each} to a bar" if each > 1 else ""))
    if distribution._endless:
        rest = written(distribution.at_least(values[-1] + 1), percent=True)
        yield Text(FRAME.right, FRAME.bottom + 37, f"more than {values[-1]}: {rest}", 12, QUIET, align="end")


def _spread(low: float, mean: float, high: float) -> Iterator[Shape]:
    y = BRACKET
    yield Rect(low, y, high - low, FRAME.bottom - y, Ink(faint(ORANGE, 0.07)))
    yield line(((low, y + 4), (low, y), (high, y), (high, y + 4)), pen(ORANGE, 1.6))
    yield Text(mean, y - 10, "mean ± 1 sd", 12, ORANGE, bold=True)
