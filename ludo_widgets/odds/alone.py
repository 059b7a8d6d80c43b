"""The rules for questions about one token by itself."""

from ..engine.interface import blind_to
from ..rules import Rules
from ..support.errors import whole_number


def for_one_token(rules: Rules, player: int, players: int = 1) -> Rules:
    """With one token each, no partners, and the die of `player` for everyone."""
    dice = rules.player_dice and (rules.die_of(player),) * players
    whole_number("player", player, 0, 3)
    return rules.replace(tokens=1, start_out=0, tokens_to_win=None, teams=False, side_by_side=False, player_dice=dice)


def turn_after_turn(rules: Rules, player: int) -> Rules:
    """For a chain of turns, in which a position must go on alike however late it comes."""
    return blind_to(for_one_token(rules, player), ["turns"], "one token's turns cannot be worked out")


def whose_die(rules: Rules, player: int) -> str:
    """A sentence for `assumes`, where it matters."""
    return f" It has player {player}'s die." * bool(rules.player_dice)
