"""`show`: a still board with the odds drawn on it."""

from dataclasses import dataclass, field

from ..engine import Game
from ..engine.encode import code_of
from ..engine.game import moment_of
from ..rules import Place
from ..support.errors import unknown

#: What can be drawn, with a name for menus.
OVERLAYS = {
    "danger": "Danger map",
    "risks": "Who is at risk",
    "chances": "My chances of capturing",
    "ends": "Where this turn may end",
}


@dataclass(frozen=True, repr=False)
class Picture:
    """A notebook shows it. `svg` is the board alone, for saving or printing."""

    svg: str
    _text: str
    _html: str = field(compare=False)

    def __repr__(self) -> str:
        return self._text

    def _repr_html_(self) -> str:
        return self._html


def show(
    game: Game,
    overlay: str = "risks",
    player: int | None = None,
    token: int | None = None,
    *,
    percent: bool = False,
    selected: Place | None = None,
    theme: str = "classic",
) -> Picture:
    """The board with an overlay: "danger", "risks", "chances" or "ends".

    >>> import ludo_widgets as lw
    >>> game = lw.Game(tokens=[[36, "home", "home", "home"], [2, "home", "home", "home"]])
    >>> print(str(lw.show(game, "risks")).splitlines()[-1])
    Red 1: 1/36

    "danger" shades each square by the chance of capture if the token stood there, "risks" puts a badge on every
    token that could be captured, "chances" on those that `player` could capture, and "ends" shades the squares
    where the token's turn may end. `player` is the one to move, and `token` their foremost on the track, unless
    you say otherwise. `selected`, one of that player's places, adds its dice tree.
    """
    from .pictures import cards

    moment_of(game)
    if not isinstance(overlay, str) or overlay not in OVERLAYS:
        raise unknown("overlay", overlay, OVERLAYS)
    if selected is not None:
        code_of(game.rules, selected)
    player = game.to_move if player is None else player
    return Picture(*cards.still(game, theme, overlay, player, token, percent, selected))
