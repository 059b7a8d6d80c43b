"""How many can play by a set of rules, and where they sit."""

from ..support.errors import LudoError
from ..support.wording import plural
from .settings import Settings

_SEATS = {1: (0,), 2: (0, 2), 3: (0, 1, 2), 4: (0, 1, 2, 3)}


def seats_of(rules: Settings, players: int) -> tuple[int, ...]:
    """By player."""
    return (0, 1) if players == 2 and rules.side_by_side else _SEATS[players]


def players_needed(rules: Settings) -> int | None:
    """None if any number can play."""
    return 4 if rules.teams else len(rules.player_dice) if rules.player_dice else None


def check_players(rules: Settings, players: int) -> None:
    if rules.teams and players != 4:
        raise LudoError(f"teams=True needs four players, not {players}.", on_board="Teams need four players.")
    if rules.player_dice and (dice := len(rules.player_dice)) != players:
        mismatch = f"dice for {plural(dice, 'player')}, but the game has {players}"
        raise LudoError(f"player_dice has {mismatch}. Give one die for each.", on_board=f"There are {mismatch}.")
