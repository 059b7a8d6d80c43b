"""What all charts share: their paper and inks, round numbers for an axis, and a frame that holds the data."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import ceil, floor, log10

from ..support.wording import percent
from .figures import line, pen
from .scene import Ink, Rect, Scene, Shape, Text

PAPER, FAINT, RULE, QUIET, INK = "#ffffff", "#eef1f4", "#dfe3e8", "#59636f", "#1d232b"
TEAL, ORANGE = "#17807e", "#c2410c"  # the data, and what it is held against
PURPLE = "#8d4fc7"  # chances of capture
SIDES = "#2563c9", "#d9620a"  # A and B of a comparison, told apart by the colour-blind too
WIDTH, HEIGHT = 660, 320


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
