"""Bar charts of shares, from plain numbers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil

from ..support.wording import percent
from .charts import INK, ORANGE, PAPER, TEAL, Frame, round_step
from .colour import faint
from .figures import box, line, pen, text_width
from .scene import Ink, Rect, Shape, Text

ROOMY = 23  # a bar with this much room has its share written by it
WIDEST = 90
BRACKET = 22  # over the frame: clear of the text on a bar that reaches the top


@dataclass(frozen=True)
class Bar:
    """`name` goes under it, and `text` over it in place of a percentage. `mark` is where it ought to end."""

    name: str
    share: float
    text: str | None = None
    mark: float | None = None


def bar_chart(
    bars: Sequence[Bar], label: str, frame: Frame, colour: str = TEAL, spread: tuple[float, float] | None = None
) -> Iterator[Shape]:
    """Shapes for `titled`. `spread` is a mean and a standard deviation, measured in bars from the first one."""
    shares = [0.0, *(bar.share for bar in bars), *(bar.mark or 0 for bar in bars)]
    frame = frame.spanning(min(shares), max(shares), headroom=0.08 if spread else 0.1)
    room = (frame.right - frame.left) / len(bars)
    width = min(room * 0.8, WIDEST)

    def across(number: float) -> float:
        return frame.across(min(max((number + 0.5) / len(bars), 0), 1))

    rects = [frame.bar(across(n), width, bar.share, colour) for n, bar in enumerate(bars)]
    mean, sd = spread or (0, 0)
    if spread:
        yield from _bracket(frame, across(mean - sd), across(mean), across(mean + sd))
    yield from [*frame.rules(), *rects]
    if spread:
        yield line(((across(mean), frame.top - BRACKET), (across(mean), frame.bottom)), pen(ORANGE, 1.6, 4, 4))
    for n, (bar, rect) in enumerate(zip(bars, rects, strict=True)):
        x = across(n)
        if bar.mark is not None:
            yield line([(x + side * width, frame.up(bar.mark)) for side in (-0.55, 0.55)], pen(ORANGE, 2.5))
            if room >= 38 and rect.height > 24:  # inside the bar, so that it is not taken for the line's
                yield Text(x, rect.y + rect.height - 12, percent(bar.share), 11.5, PAPER)
        elif bar.share and room >= ROOMY:
            text = bar.text or (percent(bar.share) if room >= 38 or bar.share < 0.1 else f"{bar.share:.0%}")
            size = min(12 if bar.text or room >= 38 else 10.5, (room - 1) / text_width(text, 0.86))
            if spread and abs(x - across(mean)) < text_width(text, size) / 2:  # the mean's line would strike it through
                yield box(x, rect.y - 9, text_width(text, size), size + 3, Ink(PAPER), 3)
            yield Text(x, rect.y - 9, text, size, INK)
    yield from (frame.under(across(n), bars[n].name) for n in _named([bar.name for bar in bars], room))
    yield frame.label(label)


def _named(names: list[str], room: float) -> range:
    """The bars whose names are written: all if they fit, or else evenly spaced ones, at round numbers if possible."""
    every = ceil((8 * max(map(len, names)) + 6) / room)
    if every == 1 or not all(name.removeprefix("-").isdecimal() for name in names):
        return range(0, len(names), every)
    every = round(round_step(len(names), 14, least=every))
    return range(next((n for n, name in enumerate(names[:every]) if int(name) % every == 0), 0), len(names), every)


def _bracket(frame: Frame, low: float, mean: float, high: float) -> Iterator[Shape]:
    y = frame.top - BRACKET
    yield Rect(low, y, high - low, frame.bottom - y, Ink(faint(ORANGE, 0.07)))
    yield line(((low, y + 4), (low, y), (high, y), (high, y + 4)), pen(ORANGE, 1.6))
    yield Text(mean, y - 10, "mean ± 1 sd", 12, ORANGE, bold=True)
