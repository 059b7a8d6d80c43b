"""`Figure`: a chart that shows itself."""

from dataclasses import dataclass

from ..drawing import Scene, to_image, to_svg


@dataclass(frozen=True, repr=False)
class Figure:
    """A notebook shows it. `svg` is the picture, for saving or printing.

    >>> from ludo_widgets.course import chart
    >>> chart.bars({6: 1 / 6}, "One throw").svg[:4]
    '<svg'
    """

    _scene: Scene

    @property
    def svg(self) -> str:
        return to_svg(self._scene)

    def __repr__(self) -> str:
        return self._scene.description

    def _repr_html_(self) -> str:
        return str(to_image(self._scene))
