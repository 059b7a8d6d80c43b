"""A slider that shows one token's chances spreading over the board, turn by turn."""

import ipywidgets

from ..odds import Race
from ..support.errors import whole_number
from ..support.wording import percentage
from .lifetime import CellWidget

COVERED = 0.995  # the slider runs until this share of races is over
FIRST_SHOWN = 0.25  # of the mean: by then there is something to see


class RaceSlider(CellWidget, ipywidgets.VBox):
    """From `turns_to_finish(...).slider()`. Setting `turn` moves the slider."""

    def __init__(self, race: Race, turn: int | None = None) -> None:
        turn = round(race.mean * FIRST_SHOWN) if turn is None else whole_number("turn", turn, 0, 10**6)
        last = race.quantile(COVERED) if race.at_most(max(race)) >= COVERED else max(race)
        self._race, self._picture, self._finished = race, ipywidgets.HTML(), ipywidgets.Label()
        self._slider = ipywidgets.IntSlider(turn, 0, max(last, turn, 1), description="Turn", layout={"width": "420px"})
        self._slider.observe(self._show, "value")
        super().__init__([ipywidgets.HBox([self._slider, self._finished]), self._picture])
        self._show()

    @property
    def turn(self) -> int:
        return int(self._slider.value)

    @turn.setter
    def turn(self, turn: int) -> None:
        self._slider.value = whole_number("turn", turn, 0, self._slider.max)

    def _show(self, _change: object = None) -> None:
        self._picture.value = self._race.after(self.turn)._repr_html_()
        self._finished.value = f"Finished: {percentage(self._race.at_most(self.turn))}"

    def __repr__(self) -> str:
        return f"<A slider over the turns of a race, at turn {self.turn}>"

    def _still(self) -> dict[str, str]:
        return {"text/html": self._picture.value}
