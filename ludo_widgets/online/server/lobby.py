"""Changes to a room's plan: seats, settings, chat and new games. Each returns a new plan, or refuses."""

import secrets
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from ...bots.roster import ABOUT, ALIASES
from ...engine.labels import YOU, checked_name
from ...rules import PRESETS, Rules
from ...rules.boards import SEATS
from ...support.errors import LudoError, unknown, whole_number
from ...table.seating import PERSON, deal_colours, roll_off
from .. import limits
from ..plan import FREE, Chair, Plan
from ..records import You

GUEST = "guest"
_MOODS = ("Bold", "Brisk", "Calm", "Clever", "Jolly", "Keen", "Lucky", "Merry", "Nimble", "Plucky", "Sunny", "Swift")
_ANIMALS = ("Badger", "Falcon", "Fox", "Gecko", "Hare", "Heron", "Koala", "Lynx", "Otter", "Owl", "Panda", "Puffin")


def some_nickname() -> str:
    return f"{secrets.choice(_MOODS)} {secrets.choice(_ANIMALS)}"


def checked_nickname(typed: str) -> str:
    name = checked_name(typed)
    if name.lower() in ("", YOU.lower(), FREE):
        raise LudoError(f"“{name}” would be confusing as a nickname." if name else "Type a nickname.")
    return name


def opened(code: str, you: You, seats: Sequence[object], settings: Mapping[str, Any]) -> Plan:
    """A second "me" among the seats is a guest on the same device."""
    count = whole_number("The number of players", len(seats), 2, 4)
    plan = Plan(code, you.person, Rules(), tuple(map(Chair, SEATS[count])))
    for player, to in enumerate(seats):
        plan = seated(plan, you, player, GUEST if to == PERSON and PERSON in seats[:player] else str(to))
    return with_settings(plan, you.person, settings)


def with_settings(plan: Plan, person: int, given: Mapping[str, Any]) -> Plan:
    _only_host(plan, person, "change the rules and settings")
    _before_the_game(plan)
    changes = dict(given)
    if "rules" in changes:
        changes["rules"] = _checked_rules(changes["rules"])
    if changes.get("move_seconds") is not None:
        whole_number("move_seconds", changes["move_seconds"], limits.SHORTEST_MOVE_SECONDS, limits.LONGEST_MOVE_SECONDS)
    return replace(plan, **changes)


def _checked_rules(settings: Mapping[str, Any]) -> Rules:
    try:
        rules = Rules(**settings)
    except TypeError:
        raise LudoError("rules must give a base and settings by name.") from None
    for name, value in rules.settings().items():
        if type(value) is int:
            whole_number(f"In a room, {name}", value, 1, limits.LARGEST_SETTING)
    return rules


def seated(plan: Plan, you: You, player: int, to: str, name: str = "") -> Plan:
    """Anyone may take a free chair or leave their own. The host also seats computers and guests, and clears chairs."""
    chair = _chair(plan, player)
    if to not in (choices := [PERSON, FREE, GUEST, *ABOUT, *ALIASES]):
        raise unknown("player", to, choices)
    if to != PERSON and (to, chair.person) != (FREE, you.person):
        _only_host(plan, you.person, "fill or clear a seat")
    if to == FREE:
        return plan.with_chair(player, Chair(chair.colour))
    if chair.person not in (0, you.person) or (chair.computer and you.person != plan.host):
        raise LudoError(f"{plan.names[player]} sits there.")
    if to == GUEST:
        return plan.with_chair(player, Chair(chair.colour, name and checked_nickname(name), you.person, guest=True))
    if to != PERSON:
        return plan.with_chair(player, Chair(chair.colour, computer=ALIASES.get(to, to)))
    others = tuple(Chair(each.colour) if _is_own(each, you.person) else each for each in plan.chairs)
    return replace(plan, chairs=others).with_chair(player, Chair(chair.colour, you.name, you.person))


def welcomed(plan: Plan, you: You) -> Plan:
    """A newcomer takes the first free chair. A host who has none has chosen to watch."""
    free = [player for player, chair in enumerate(plan.chairs) if chair.free]
    return seated(plan, you, free[0], PERSON) if free and you.person not in {plan.host, *plan.people} else plan


def renamed(plan: Plan, you: You) -> Plan:
    return replace(plan, chairs=tuple(replace(c, name=you.name) if _is_own(c, you.person) else c for c in plan.chairs))


def recoloured(plan: Plan, person: int, player: int, colour: int) -> Plan:
    """A colour can be had from any chair but another person's."""
    chair = _chair(plan, player)
    if chair.person != person:
        _only_host(plan, person, "choose another seat's colour")
    whole_number("colour", colour, 0, 3)
    for other, rival in enumerate(plan.chairs):
        if rival.colour == colour:
            if rival.person not in (0, person):
                raise LudoError(f"{plan.names[other]} has that colour.")
            plan = plan.with_chair(other, replace(rival, colour=chair.colour))
    return plan.with_chair(player, replace(chair, colour=colour))


def with_line(plan: Plan, name: str, typed: str) -> Plan:
    if len(typed) > limits.CHAT_LENGTH:
        raise LudoError(f"That is too long to send: the limit is {limits.CHAT_LENGTH} characters.")
    text = " ".join("".join(c if c.isprintable() or c == "\N{ZERO WIDTH JOINER}" else " " for c in typed).split())
    return replace(plan, chat=(*plan.chat, (name, text))[-limits.CHAT_KEPT :], said=plan.said + 1) if text else plan


def started(plan: Plan, person: int) -> Plan:
    _only_host(plan, person, "start the game")
    if any(chair.free for chair in plan.chairs):
        raise LudoError("A seat is still free. Wait for someone, or give it to a computer.")
    return plan if plan.game else _new_game(plan)


def asked_again(plan: Plan, person: int, present: Collection[int]) -> Plan:
    if person != plan.host and all(chair.person != person for chair in plan.chairs):
        raise LudoError("Only the players and the host can ask for a rematch.")
    return rematched(replace(plan, again=tuple({*plan.again, person})), present)


def rematched(plan: Plan, present: Collection[int]) -> Plan:
    """The new game, once every player who is still here has asked. If some have gone, their seats must be filled."""
    keen = [person for person in plan.again if person in present]
    if not keen or not plan.people.intersection(present) <= set(keen):
        return plan
    cleared = gathered(plan, plan.host, present)
    if any(chair.free for chair in cleared.chairs):
        return cleared if plan.host in present else replace(cleared, host=keen[0])
    return _new_game(cleared)


def handed_on(plan: Plan, present: Collection[int]) -> Plan:
    """Without its host a room could never start: the first player who is there takes over."""
    heir = next((player for player, chair in enumerate(plan.chairs) if chair.holder in present), None)
    if plan.host in present or heir is None:
        return plan
    cleared = replace(gathered(plan, plan.host, present), host=plan.chairs[heir].person)
    return with_line(cleared, "", f"The host has gone, so {plan.names[heir]} is host now.")


def gathered(plan: Plan, person: int, present: Collection[int]) -> Plan:
    """Back to choosing seats and rules. The chairs of those who have gone are free."""
    _only_host(plan, person, "change the rules and seats")
    chairs = tuple(
        replace(chair, computer="") if chair.person in present else Chair(chair.colour) if chair.person else chair
        for chair in plan.chairs
    )
    return replace(plan, chairs=chairs, game="", opening=[], again=())


def _new_game(plan: Plan) -> Plan:
    count, chairs = len(plan.chairs), plan.chairs
    if PRESETS[plan.rules.base].deals_colours:
        dealt = deal_colours(count, secrets.randbits(64))
        chairs = tuple(replace(chair, colour=colour) for chair, colour in zip(chairs, dealt, strict=True))
    opening = roll_off(plan.rules, count, secrets.SystemRandom())
    return replace(plan, chairs=chairs, game=secrets.token_hex(8), opening=opening, again=())


def _chair(plan: Plan, player: int) -> Chair:
    _before_the_game(plan)
    return plan.chairs[whole_number("player", player, 0, len(plan.chairs) - 1)]


def _is_own(chair: Chair, person: int) -> bool:
    return chair.person == person and not chair.guest


def _only_host(plan: Plan, person: int, deed: str) -> None:
    if person != plan.host:
        raise LudoError(f"Only the host can {deed}.")


def _before_the_game(plan: Plan) -> None:
    if plan.game:
        raise LudoError("Seats, rules and settings are fixed once the game has begun.")
