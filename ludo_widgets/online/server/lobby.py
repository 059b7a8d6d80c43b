"""Changes to a room's plan: seats, settings, chat and new games. Each returns a new plan, or refuses."""

import secrets
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from ...bots.roster import ABOUT, ALIASES
from ...engine.labels import YOU, checked_name
from ...rules import PRESETS, Rules, players_needed, seats_of
from ...rules.stored import load_rules
from ...support.errors import LudoError, one_of, whole_number
from ...table.choosing import AutoPlay
from ...table.fitting import colours_after, misfit, staying
from ...table.seating import PERSON, deal_colours, roll_off, unused_name
from .. import limits
from ..plan import FREE, NOBODY, Chair, Plan, refuse_code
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
    rules = _checked_rules(settings.get("rules", {}))
    plan = Plan(code, you.person, rules, tuple(map(Chair, seats_of(rules, count))))
    for player, to in enumerate(seats):
        plan = seated(plan, you, player, GUEST if to == PERSON and PERSON in seats[:player] else str(to))
    return with_settings(plan, you.person, {"players": count, **settings})


def with_settings(plan: Plan, person: int, given: Mapping[str, Any]) -> Plan:
    """Unless a number of players is given, it follows what the rules need."""
    _only_host(plan, person, "change the rules and settings")
    _before_the_game(plan)
    changes = dict(given)
    rules = changes["rules"] = _checked_rules(changes["rules"]) if "rules" in changes else plan.rules
    count = whole_number("players", changes.pop("players", players_needed(rules) or len(plan.chairs)), 2, 4)
    if problem := misfit(rules, count):
        raise LudoError(f"{problem} Change that rule, or the number of players.")
    changes["chairs"] = _resized(plan, rules, count)
    if changes.get("move_seconds") is not None:
        whole_number("move_seconds", changes["move_seconds"], limits.SHORTEST_MOVE_SECONDS, limits.LONGEST_MOVE_SECONDS)
    return replace(plan, **changes)


def _resized(plan: Plan, rules: Rules, count: int) -> tuple[Chair, ...]:
    """Free chairs go first, then computers."""
    if (people := sum(bool(chair.person) for chair in plan.chairs)) > count:
        why = f"These rules are for {count} players, and " if players_needed(rules) else ""
        raise LudoError(f"{why}{people} people have seats. Remove someone first.")
    kept = staying([bool(chair.person) + (not chair.free) for chair in plan.chairs], count)
    colours = colours_after(plan.rules, [chair.colour for chair in plan.chairs], rules, kept, count)
    chairs = [plan.chairs[player] for player in kept] + [Chair(0)] * (count - len(kept))
    return tuple(replace(chair, colour=colour) for chair, colour in zip(chairs, colours, strict=True))


def _checked_rules(settings: Mapping[str, Any]) -> Rules:
    refuse_code(settings)
    try:
        rules = load_rules(settings)
    except TypeError:
        raise LudoError("rules must give a base and settings by name.") from None
    for name, value in rules.settings().items():
        if type(value) is int and value:
            whole_number(f"In a room, {name}", value, 1, limits.LARGEST_SETTING)
    if players_needed(rules) == 1:
        raise LudoError("A room has 2 to 4 players. Give a die for each of them.")
    return rules


def seated(plan: Plan, you: You, player: int, to: str, name: str = "") -> Plan:
    """Anyone may take a free chair or leave their own. The host also seats computers and guests, and clears chairs."""
    chair = _chair(plan, player)
    one_of("player", to, [PERSON, FREE, GUEST, *ABOUT, *ALIASES])
    if to != PERSON and (to, chair.person) != (FREE, you.person):
        _only_host(plan, you.person, "fill or clear a seat")
    if to == FREE:
        unseated = [chair.person] if _is_own(chair, chair.person) else []
        return _watching(plan.with_chair(player, Chair(chair.colour)), unseated)
    if chair.person not in (0, you.person) or (chair.computer and you.person != plan.host):
        raise LudoError(f"{plan.names[player]} sits there.")
    if to == GUEST:
        return plan.with_chair(player, Chair(chair.colour, name and checked_nickname(name), you.person, guest=True))
    if to != PERSON:
        return plan.with_chair(player, Chair(chair.colour, computer=ALIASES.get(to, to)))
    others = tuple(Chair(each.colour) if _is_own(each, you.person) else each for each in plan.chairs)
    watchers = tuple(person for person in plan.watchers if person != you.person)
    return replace(plan, chairs=others, watchers=watchers).with_chair(player, Chair(chair.colour, you.name, you.person))


def _watching(plan: Plan, people: Iterable[int]) -> Plan:
    watchers = dict.fromkeys(filter(None, (*plan.watchers, *people)))
    return replace(plan, watchers=tuple(watchers)[-limits.CONNECTIONS_PER_ROOM :])


def welcomed(plan: Plan, you: You) -> Plan:
    """A newcomer takes the first free chair. A host who has none has chosen to watch."""
    free = [player for player, chair in enumerate(plan.chairs) if chair.free]
    new = you.person not in {plan.host, *plan.people, *plan.watchers}
    return seated(plan, you, free[0], PERSON) if free and new else plan


def renamed(plan: Plan, you: You) -> Plan:
    chairs = tuple(replace(c, name=you.name) if _is_own(c, you.person) else c for c in plan.chairs)
    chat = tuple((you.name if person == you.person else name, text) for person, name, text in plan.lines)
    return plan if (chairs, chat) == (plan.chairs, plan.chat) else replace(plan, chairs=chairs, chat=chat)


def told_apart(plan: Plan) -> Plan:
    """In the chat a player goes by the name of their seat, and a watcher by one that nobody else has."""
    names = {chair.person: name for chair, name in zip(plan.chairs, plan.names, strict=True) if not chair.guest}
    for person, name, _ in plan.lines:
        if person and person not in names:
            names[person] = unused_name(name, list(dict.fromkeys([*plan.names, *names.values()])))
    chat = tuple((names[person] if person else name, text) for person, name, text in plan.lines)
    return plan if chat == plan.chat else replace(plan, chat=chat)


def with_auto(plan: Plan, person: int, player: int | None, auto: AutoPlay) -> Plan:
    """For one of the person's seats, or else for them all."""
    own = plan.players_of(person)
    if player not in (None, *own):
        raise LudoError("That seat is not yours.")
    for each in own if player is None else [player]:
        plan = plan.with_chair(each, replace(plan.chairs[each], auto=auto))
    return plan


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


def with_line(plan: Plan, typed: str, name: str = "", person: int = NOBODY) -> Plan:
    if len(typed) > limits.CHAT_LENGTH:
        raise LudoError(f"That is too long to send: the limit is {limits.CHAT_LENGTH} characters.")
    text = " ".join("".join(c if c.isprintable() or c == "\N{ZERO WIDTH JOINER}" else " " for c in typed).split())
    latest = slice(-limits.CHAT_KEPT, None)
    chat, speakers = (*plan.chat, (name, text))[latest], (*plan.speakers, person)[latest]
    return replace(plan, chat=chat, speakers=speakers, said=plan.said + 1) if text else plan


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
    cleared = _cleared(plan, present, keen)
    if any(chair.free for chair in cleared.chairs):
        return cleared if plan.host in set(present) - _replaced(plan, keen) else replace(cleared, host=keen[0])
    return _new_game(cleared)


def handed_on(plan: Plan, present: Collection[int]) -> Plan:
    """Without its host a room could never start: the first player who is there takes over."""
    heir = next((player for player, chair in enumerate(plan.chairs) if chair.holder in present), None)
    if plan.host in present or heir is None:
        return plan
    cleared = replace(_cleared(plan, present, ()), host=plan.chairs[heir].person)
    return with_line(cleared, f"The host has gone, so {plan.names[heir]} is host now.")


def gathered(plan: Plan, person: int, present: Collection[int]) -> Plan:
    """Back to choosing seats and rules."""
    _only_host(plan, person, "change the rules and seats")
    return _cleared(plan, present, (person, *plan.again))


def _cleared(plan: Plan, present: Collection[int], keen: Collection[int]) -> Plan:
    """The chairs of those who have gone are free, as are those that a computer took, unless they are asked for."""
    staying = set(present) - (replaced := _replaced(plan, keen))
    chairs = tuple(
        replace(chair, computer="") if chair.person in staying else Chair(chair.colour) if chair.person else chair
        for chair in plan.chairs
    )
    return _watching(replace(plan, chairs=chairs, game="", opening=[], again=()), replaced)


def _replaced(plan: Plan, keen: Collection[int]) -> set[int]:
    return {chair.person for chair in plan.chairs} - {NOBODY, *plan.people, *keen}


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
