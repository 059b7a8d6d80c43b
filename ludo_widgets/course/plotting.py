"""What the course's charts share: a frame, bars, and a picture that shows itself."""

from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil, floor

from ..drawing import Ink, Rect, Scene, Shape, Text, to_svg
from ..drawing.figures import line, pen
from ..panels.html import tag
from ..wording import percent

PAPER, FAINT, RULE, QUIET, INK = "#ffffff", "#eef1f4", "#dfe3e8", "#59636f", "#1d232b"
FOUND, EXACT = "#17807e", "#c2410c"
WIDTH, HEIGHT = 660, 320


@dataclass(frozen=True, repr=False)
class Figure:
    """A notebook shows it. `svg` is the picture, for saving or printing."""

    _scene: Scene

    @property
    def svg(self) -> str:
        return to_svg(self._scene)

    def __repr__(self) -> str:
        return self._scene.description

    def _repr_html_(self) -> str:
        """As an image, since notebook viewers strip SVG out of HTML that they do not trust."""
        source = f"data:image/svg+xml;base64,{b64encode(self.svg.encode()).decode()}"
        image = tag("img", alt=self._scene.description, width=round(self._scene.width), src=source)
        return str(image).removesuffix("</img>")


def scene(title: str, subtitle: str, shapes: Iterable[Shape], about: str, width: int, height: int) -> Scene:
    card = (
        Rect(0.5, 0.5, width - 1, height - 1, Ink(PAPER, RULE), 10),
        Text(18, 24, title, 16, INK, bold=True, align="start"),
        Text(18, 46, subtitle, 13.5, QUIET, align="start"),
    )
    description = ". ".join(filter(None, (title, subtitle, about)))
    return Scene((card, tuple(shapes)), (), description, width, height)


def figure(
    title: str, subtitle: str, shapes: Iterable[Shape], about: str, width: int = WIDTH, height: int = HEIGHT
) -> Figure:
    return Figure(scene(str(title), subtitle, shapes, about, width, height))


def ticks(low: float, high: float) -> list[float]:
    """At most seven round shares that span the range."""
    steps = (factor * 10**power / 1000 for power in count() for factor in (1, 2, 5))
    step = next(step for step in steps if (high - low) / step <= 5)
    return [number * step for number in range(floor(low / step), max(ceil(high / step), floor(low / step) + 1) + 1)]


@dataclass(frozen=True)
class Frame:
    """The part of a picture that holds the data, with the shares at its bottom and top."""

    left: float = 56
    right: float = WIDTH - 20
    top: float = 72
    bottom: float = HEIGHT - 54
    low: float = 0
    high: float = 1

    def across(self, part: float) -> float:
        return self.left + part * (self.right - self.left)

    def up(self, share: float) -> float:
        return self.bottom - (share - self.low) / (self.high - self.low) * (self.bottom - self.top)

    def rules(self, shares: Sequence[float]) -> Iterator[Shape]:
        for share in shares:
            y = self.up(share)
            yield line(((self.left, y), (self.right, y)), pen(RULE if share else QUIET, 1))
            yield Text(self.left - 7, y, percent(share), 12, QUIET, align="end")

    def label(self, text: str) -> Shape:
        return Text(self.across(0.5), self.bottom + 37, str(text), 13, QUIET)


def bar_shapes(frame: Frame, heights: Mapping[str, float], marks: Mapping[str, float], label: str) -> Iterator[Shape]:
    """Bars, each with a line across it where `marks` says that it should end."""
    shares = [0.0, *heights.values(), *marks.values()]
    scale = ticks(min(shares), max(shares) * 1.1)
    frame = Frame(frame.left, frame.right, frame.top, frame.bottom, scale[0], scale[-1])
    unit = (frame.right - frame.left) / len(heights)
    half, every = min(unit * 0.4, 45), ceil((8 * max(map(len, heights)) + 6) / unit)
    yield from frame.rules(scale)
    for number, (name, height) in enumerate(heights.items()):
        x, (top, bottom) = frame.across((number + 0.5) / len(heights)), sorted((frame.up(height), frame.up(0)))
        yield Rect(x - half, top, 2 * half, bottom - top, Ink(FOUND), min(2, half / 2))
        if name in marks:
            y = frame.up(marks[name])
            yield line(((x - half * 1.1, y), (x + half * 1.1, y)), pen(EXACT, 2.5))
        if marks and unit >= 38 and bottom - top > 24:  # inside the bar, so that it is not taken for the line's
            yield Text(x, bottom - 12, percent(height), 11.5, PAPER)
        elif height and unit >= 26 and not marks:
            text = percent(height) if unit >= 38 or height < 0.1 else f"{height:.0%}"
            yield Text(x, top - 10, text, 12 if unit >= 38 else 10.5, INK)
        if number % every == 0:
            yield Text(x, frame.bottom + 14, name, 12.5, INK)
    yield frame.label(label)
