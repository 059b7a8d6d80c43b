"""The control for one setting, made from its description, and clashes in the words that the controls use."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from markupsafe import Markup

from ..rules import SETTINGS, Rules
from ..rules.clashes import Clash, clashes
from ..rules.kinds import AnyBoard, Choice, Count, DieEach, Lucky, Switch
from ..rules.rules import sentence
from ..rules.settings import Settings
from ..rules.typed import as_typed
from ..support.errors import LudoError
from ..support.markup import Child, div, tag
from ..support.wording import listed, plural
from .parts import entry, field, note, select, switch, warning

MOST_LISTED = 4  # a count up to this is chosen from a menu


def label_of(rules: Rules, name: str) -> str:
    return rules.words.say(SETTINGS[name].label)


def changed(rules: Rules, name: str, value: Any) -> Rules:
    """The rules with that value, or else why not."""
    if clash := _clash(rules, name, value):
        raise LudoError(_reason(rules, name, clash, [value]))
    return rules.replace(**{name: value})


def _clash(rules: Rules, name: str, value: Any) -> Clash | None:
    tried = Settings(**rules.settings() | {name: value})
    if tried.teams and tried.player_dice and len(tried.player_dice) != 4:  # no number of players could sit down
        return Clash("teams", "player_dice", "dice for four players")
    return next(clashes(tried), None)


def _reason(rules: Rules, name: str, clash: Clash, values: Sequence[Any]) -> str:
    """Why `name` cannot take these values, and which other control would let it."""
    kind, subject = SETTINGS[clash.setting].kind, label_of(rules, clash.setting)
    if isinstance(kind, Choice | Lucky):
        culprits = values if clash.setting == name else [getattr(rules, clash.setting)]
        subject += f": {listed((kind.spell(value) for value in culprits), 'or')}"
    way_on = "that" if clash.setting != name else f"“{label_of(rules, clash.other)}”" if clash.other != name else ""
    return f"“{subject}” needs {clash.needs}." + (way_on and f" Change {way_on} first.")


def menu(
    rules: Rules, name: str, act: str, labels: Mapping[Any, str], chosen: Any, means: Callable[[Any], Any] = lambda v: v
) -> tuple[Markup, list[Markup]]:
    """Options that would clash cannot be chosen, and the notes say why. `means` makes one a value of the setting."""
    refused, notes = _refusals(rules, name, {value: means(value) for value in labels if value != chosen})
    options = {as_typed(value): label for value, label in labels.items()}
    stuck = 0 < len(refused) == len(labels) - 1
    return select(act, options, as_typed(chosen), list(map(as_typed, refused)), disabled=stuck), notes


def _refusals(rules: Rules, name: str, values: Mapping[Any, Any]) -> tuple[list[Any], list[Markup]]:
    refused = {option: clash for option, value in values.items() if (clash := _clash(rules, name, value))}
    reasons = (
        _reason(rules, name, clash, [values[option] for option in refused if refused[option] == clash])
        for clash in dict.fromkeys(refused.values())
    )
    return list(refused), list(map(warning, reasons))


def setting_field(rules: Rules, name: str, act: str, players: Sequence[str] = ()) -> Markup:
    """`players` are their names, where those are known."""
    setting, value, usual = SETTINGS[name], getattr(rules, name), getattr(Rules(rules.base), name)
    kind, is_changed = setting.kind, name in rules.changes()
    if labels := options_of(rules, name):
        control, reasons = menu(rules, name, act, labels, rules.layout.name or value if name == "board" else value)
    elif isinstance(kind, Switch):
        refused, reasons = _refusals(rules, name, {"other": not value})
        control = switch(act, value, disabled=bool(refused))
    elif isinstance(kind, Count):
        refused, reasons = _refusals(rules, name, {"any": 1} if value is None else {})
        limits = {"min": kind.low, "max": kind.high, "placeholder": kind.none}
        control = entry("number", act, value, **limits, disabled=bool(refused))
    else:
        control, reasons = entry("text", act, as_typed(value)), []
    return field(
        label_of(rules, name),
        control,
        _own_dice(value, act, players) if isinstance(kind, DieEach) and value else None,
        note(sentence(rules, name) or _help(rules, name)),
        reasons,
        tag("p", f"Changed from: {kind.spell(usual)}", cls="lw-note lw-was") if is_changed else None,
        cls="lw-changed" * is_changed,
    )


def _help(rules: Rules, name: str) -> str:
    """For a setting that is not in use."""
    if isinstance(SETTINGS[name].kind, DieEach):
        return "Each player has a die of their own, with any faces: a head start for the youngest, say."
    value = getattr(rules, name) if isinstance(SETTINGS[name].kind, Lucky) else "this many"
    return rules.words.say(SETTINGS[name].help, value=value)


def options_of(rules: Rules, name: str) -> dict[Any, str]:
    """Values and their labels, for a setting that is chosen from a menu."""
    value = getattr(rules, name)
    match kind := SETTINGS[name].kind:
        case Choice():
            return dict(kind.labels)
        case AnyBoard():
            return {**kind.labels} if rules.layout.name else {**kind.labels, value: "Your own"}
        case Count() if kind.high and kind.high <= MOST_LISTED:
            return {each: kind.spell(each) for each in [*[None] * bool(kind.none), *range(kind.low, kind.high + 1)]}
        case Lucky():
            faces = {face for die in rules.player_dice or [rules.die] for face in die} | {value}
            return {each: kind.spell(each) for each in [*sorted(faces - {0, "double"}), "double"]}
        case DieEach():
            dice = (*(value or ()), *[rules.die] * kind.most)
            counts = range(min(len(value or dice), 2), kind.most + 1)
            return {None: "no", **{dice[:count]: f"for {plural(count, 'player')}" for count in counts}}
    return {}


def _own_dice(dice: Sequence[tuple[int, ...]], act: str, players: Sequence[str]) -> Child:
    names = players if len(players) == len(dice) else [f"Player {player + 1}" for player in range(len(dice))]
    rows = (
        tag("label", tag("span", name), entry("text", f"{act}:{player}", as_typed(die), aria_label=f"Die for {name}"))
        for player, (name, die) in enumerate(zip(names, dice, strict=True))
    )
    return div("lw-own-dice", rows)
