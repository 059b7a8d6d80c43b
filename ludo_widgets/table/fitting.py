"""Fitting rules and players to each other, when one of them is changed before a game."""

from collections.abc import Sequence

from ..rules import PRESETS, SETTINGS, Rules, check_players, seats_of
from ..support.errors import LudoError
from ..support.wording import listed


def under_preset(rules: Rules, name: str) -> Rules:
    """Another game, with the same house rules."""
    try:
        carried = Rules(name).replace(**rules.changes())
    except LudoError:
        raise LudoError(f"Your house rules do not fit {PRESETS[name].title}.") from None
    for rule in rules.python_rules:
        carried = carried.with_rule(rule.name, rule.allow, rule.after)
    return carried


def misfit(rules: Rules, players: int) -> str:
    """Why so many cannot play by these rules, or "" if they can."""
    try:
        check_players(rules, players)
    except LudoError as error:
        return error.on_board
    return ""


def for_players(rules: Rules, players: int) -> Rules:
    """Without whatever needs another number of players."""
    dice = rules.player_dice if len(rules.player_dice or ()) == players else None
    teams, beside = rules.teams and players == 4, rules.side_by_side and players == 2
    return rules.replace(teams=teams, side_by_side=beside, player_dice=dice)


def left_out(rules: Rules, players: int) -> str:
    """What `for_players` leaves out that would be missed, such as "teams"."""
    gone = for_players(rules, players).changes(rules)
    return listed(SETTINGS[name].label.lower() for name in gone if name != "side_by_side")


def colours_after(was: Rules, colours: Sequence[int], rules: Rules, kept: Sequence[int], players: int) -> list[int]:
    """By player, when those `kept` stay and newcomers follow them. Colours that nobody has changed follow the seats."""
    if tuple(colours) == seats_of(was, len(colours)):
        return list(seats_of(rules, players))
    own = [colours[player] for player in kept]
    return [*own, *(colour for colour in range(4) if colour not in own)][:players]


def staying(claims: Sequence[int], players: int) -> list[int]:
    """Who keeps a seat when there are fewer: those with the strongest claims, and of equals the first."""
    return sorted(sorted(range(len(claims)), key=lambda player: -claims[player])[:players])
