"""How the coach speaks of players and moves."""

from collections.abc import Sequence

from ..engine import Game, Move, Position
from ..rules import Rules
from ..rules.naming import place_name
from ..support.errors import LudoError, shown
from ..support.wording import listed

PLACINGS = ("winning", "coming second", "coming third")

Names = Sequence[str] | None


def names_for(game: Game, names: Names) -> tuple[str, ...]:
    """As given. Whoever is given none keeps the game's own."""
    if names is None:
        return game.position.names
    if isinstance(names, str) or not isinstance(names, Sequence) or len(names) != game.players:
        raise LudoError(f"names must list a name for each of the {game.players} players, not {shown(names)}.")
    pairs = zip(names, game.position.names, strict=True)
    return tuple(own if name is None else str(name).strip() or own for name, own in pairs)


def sides_of(position: Position) -> list[tuple[int, ...]]:
    """Those who win or lose together: each player alone, or the two teams."""
    return sorted(set(map(position.rules.team_of, range(len(position.seats)))))


def side_name(rules: Rules, names: Sequence[str], player: int) -> str:
    """'Red', or in teams 'Red and Yellow'."""
    return listed(names[each] for each in rules.team_of(player))


def move_in_words(rules: Rules, move: Move, with_die: bool) -> str:
    """'square 27 to square 30', for the middle of a sentence."""
    way = f"{place_name(rules, move.source)} to {place_name(rules, move.target)}"
    way += " by the jump" * (move.jumps_from is not None)
    return way + " as a pair" * (len(move.tokens) > 1) + f" with the {move.die}" * with_die
