"""`Figure`: a chart that shows itself."""

from dataclasses import dataclass

from ..drawing import Scene, to_image, to_svg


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
