"""A slider that shows one token's chances spreading over the board, turn by turn."""

from collections.abc import Callable

import ipywidgets

from ..support.errors import whole_number
from .lifetime import CellWidget


class RaceSlider(CellWidget, ipywidgets.VBox):
    """From `turns_to_finish(...).slider()`. Setting `turn` moves the slider.

    >>> import ludo_widgets as lw
    >>> lw.turns_to_finish().slider(turn=3).turn
    3
    """

    def __init__(self, turn: int, last: int, picture_and_caption: Callable[[int], tuple[str, str]]) -> None:
        self._shown_at, self._picture, self._finished = picture_and_caption, ipywidgets.HTML(), ipywidgets.Label()
        self._slider = ipywidgets.IntSlider(turn, 0, max(last, turn, 1), description="Turn", layout={"width": "420px"})
        self._slider.observe(self._show, "value")
        super().__init__([ipywidgets.HBox([self._slider, self._finished]), self._picture])
        self._show()

    @property
    def turn(self) -> int:
        """The turn on show."""
        return int(self._slider.value)

    @turn.setter
    def turn(self, turn: int) -> None:
        self._slider.value = whole_number("turn", turn, 0, self._slider.max)

    def _show(self, _change: object = None) -> None:
        self._picture.value, self._finished.value = self._shown_at(self.turn)

    def __repr__(self) -> str:
        return f"<A slider over the turns of a race, at turn {self.turn}>"

    def _still(self) -> dict[str, str]:
        return {"text/html": self._picture.value}
