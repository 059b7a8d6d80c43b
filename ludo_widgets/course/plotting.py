"""What the course's charts share: bars of shares, and a picture that shows itself."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import ceil

from ..drawing import Scene, Shape, Text, to_image, to_svg
from ..drawing.charts import INK, ORANGE, PAPER, Frame
from ..drawing.figures import line, pen
from ..support.wording import percent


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
        return str(to_image(self._scene))


def bar_shapes(frame: Frame, heights: Mapping[str, float], marks: Mapping[str, float], label: str) -> Iterator[Shape]:
    """Bars, each with a line across it where `marks` says that it should end."""
    shares = [0.0, *heights.values(), *marks.values()]
    frame = frame.spanning(min(shares), max(shares), headroom=0.1)
    unit = (frame.right - frame.left) / len(heights)
    width, every = min(unit * 0.8, 90), ceil((8 * max(map(len, heights)) + 6) / unit)
    yield from frame.rules()
    for number, (name, height) in enumerate(heights.items()):
        x = frame.across((number + 0.5) / len(heights))
        yield (bar := frame.bar(x, width, height))
        if name in marks:
            y = frame.up(marks[name])
            yield line(((x - width * 0.55, y), (x + width * 0.55, y)), pen(ORANGE, 2.5))
        if marks and unit >= 38 and bar.height > 24:  # inside the bar, so that it is not taken for the line's
            yield Text(x, bar.y + bar.height - 12, percent(height), 11.5, PAPER)
        elif height and unit >= 26 and not marks:
            text = percent(height) if unit >= 38 or height < 0.1 else f"{height:.0%}"
            yield Text(x, bar.y - 10, text, 12 if unit >= 38 else 10.5, INK)
        if number % every == 0:
            yield frame.under(x, name)
    yield frame.label(label)
