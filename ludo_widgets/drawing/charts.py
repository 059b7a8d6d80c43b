"""Charts: their paper and inks, round numbers for an axis, a frame that holds the data, and bars of shares."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import ceil, floor, log10

from ..support.wording import percent, percentage
from .colour import faint, writing_on
from .figures import box, line, pen, text_width
from .scene import Group, Ink, Rect, Scene, Shape, Text

PAPER, FAINT, RULE, QUIET, INK = "#ffffff", "#eef1f4", "#dfe3e8", "#59636f", "#1d232b"
TEAL, ORANGE = "#17807e", "#c2410c"  # the data, and what it is held against
PURPLE = "#8d4fc7"  # chances of capture
SIDES = "#2563c9", "#d9620a"  # A and B of a comparison, told apart by the colour-blind too
WIDTH, HEIGHT = 660, 320
ROOMY = 23  # a bar with this much room has its share written by it
WIDEST = 90
BRACKET = 22  # over the frame: clear of the text on a bar that reaches the top


def paper(width: float, height: float) -> Shape:
    """Pictures bring their own, so that they read in a dark notebook too."""
    return Rect(0.5, 0.5, width - 1, height - 1, Ink(PAPER, RULE), 9)


def titled(
    title: str, subtitle: str, shapes: Iterable[Shape], about: str, width: int = WIDTH, height: int = HEIGHT
) -> Scene:
    """`about` says what the shapes show, for those who cannot see them."""
    top = Text(18, 24, title, 16, INK, bold=True, align="start"), Text(18, 46, subtitle, 13.5, QUIET, align="start")
    description = ". ".join(filter(None, (title, subtitle, about)))
    return Scene(((paper(width, height), *top), tuple(shapes)), (), description, width, height)


def round_step(span: float, most: int, least: float = 1) -> float:
    """A step of 1, 2 or 5 times a power of ten that cuts the span into at most so many parts."""
    step = max(span / most, least)
    power = 10.0 ** floor(log10(step))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= step * (1 - 1e-9))


@dataclass(frozen=True)
class Frame:
    """The part of a picture that holds the data, with the shares at which it is ruled, from the bottom up."""

    left: float = 56
    right: float = WIDTH - 20
    top: float = 72
    bottom: float = HEIGHT - 54
    ticks: Sequence[float] = (0, 0.25, 0.5, 0.75, 1)

    def spanning(self, low: float, high: float, headroom: float = 0) -> "Frame":
        """Ruled at up to seven round shares. Headroom, for labels over bars, never takes a share past the whole."""
        high = max(high, min(high * (1 + headroom), 1))
        step = round_step(high - low, 5, least=0.001)
        first = floor(low / step)
        return replace(self, ticks=[n * step for n in range(first, max(ceil(high / step), first + 1) + 1)])

    def across(self, part: float) -> float:
        return self.left + part * (self.right - self.left)

    def up(self, share: float) -> float:
        low, high = self.ticks[0], self.ticks[-1]
        return self.bottom - (share - low) / (high - low) * (self.bottom - self.top)

    def rules(self, write: Callable[[float], str] = percent) -> Iterator[Shape]:
        for share in self.ticks:
            yield self.level(share, pen(RULE if share else QUIET, 1))
            yield Text(self.left - 7, self.up(share), write(share), 12, QUIET, align="end")

    def level(self, share: float, ink: Ink) -> Shape:
        return line(((self.left, self.up(share)), (self.right, self.up(share))), ink)

    def bar(self, x: float, width: float, share: float, colour: str = TEAL) -> Rect:
        top, bottom = sorted((self.up(share), self.up(0)))
        return Rect(x - width / 2, top, width, bottom - top, Ink(colour), min(2, width / 4))

    def under(self, x: float, text: str) -> Shape:
        return Text(x, self.bottom + 14, text, 12.5, INK)

    def label(self, text: str) -> Shape:
        return Text(self.across(0.5), self.bottom + 37, str(text), 13, QUIET)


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


def win_bar(chances: Sequence[float], colours: Sequence[str], description: str, small: bool = False) -> Scene:
    """Everyone's chance of winning, with no paper, to suit a light page and a dark one. `small` is for a panel."""
    width, height, size, write = (270, 20, 11, percentage) if small else (600, 30, 13, percent)
    shapes, x = list[Shape](), 0.0
    for chance, colour in zip(chances, colours, strict=True):
        span, text = width * chance, write(chance)
        number = Text(0, 0, text if text_width(text, size) <= span else "", size, writing_on(colour), bold=True)
        shapes.append(Rect(x + 1, 0, max(0, span - 2), height, Ink(colour), height / 6))
        shapes.append(Group((number,), x + span / 2, height / 2))  # a style sheet can make a group glide, but not text
        x += span
    return Scene((tuple(shapes),), (), description, width, height)
