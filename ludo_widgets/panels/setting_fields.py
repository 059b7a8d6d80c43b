"""The control for one setting, made from its description, and clashes in the words that the controls use."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from ..drawing import Look
from ..rules import SETTINGS, Rules
from ..rules.clashes import Clash, clashes
from ..rules.kinds import AnyBoard, Choice, Count, DieEach, Lucky, Numbers, Switch
from ..rules.rules import sentence
from ..rules.settings import Settings
from ..rules.typed import as_typed
from ..support.markup import Child, div, tag
from ..support.wording import listed, plural
from .parts import entry, labelled, note, select, switch, warning

MOST_LISTED = 4  # a count up to this is chosen from a menu

#: New values by setting, not yet checked against each other.
Changes = Mapping[str, Any]


@dataclass(frozen=True)
class FormView:
    """All that a form shows. Each control reports as "<act>:<control>"."""

    rules: Rules
    base: str  # equal rules may be spoken of in other words
    act: str
    look: Look
    waiting: tuple[tuple[str, str, str], ...]  # a control, what was typed in it, and why that is not in use

    def box(self, label: Child, control: str, value: Any, kind: str = "text", **attributes: object) -> Markup:
        """What was typed in it and could not be used is still there, with the reason."""
        typed, why = next((rest for each, *rest in self.waiting if each == control), (value, ""))
        box = entry(kind, f"{self.act}:{control}", typed, aria_invalid=bool(why) or None, **attributes)
        reason = tag("div", warning(f"Not in use. {why}") if why else None, aria_live="assertive")
        return div("lw-box", labelled(label, box), reason)

    def menu(self, control: str, labels: Mapping[Any, str], chosen: Any, means: Mapping[Any, Changes]) -> list[Markup]:
        """Options that would clash cannot be chosen. The menu comes first, and then the notes that say why."""
        refused, reasons = _refusals(self.rules, control.partition(":")[0], means)
        options = {as_typed(value): label for value, label in labels.items()}
        stuck = 0 < len(refused) == len(labels) - 1
        act, notes = f"{self.act}:{control}", (warning("Greyed out: " * (not stuck) + each) for each in reasons)
        return [select(act, options, as_typed(chosen), list(map(as_typed, refused)), disabled=stuck), *notes]


def label_of(rules: Rules, name: str) -> str:
    return rules.words.say(SETTINGS[name].label)


def is_typed(name: str) -> bool:
    """Whether a setting has a box to type in."""
    kind = SETTINGS[name].kind
    return isinstance(kind, Numbers) or (isinstance(kind, Count) and not 0 < (kind.high or 0) <= MOST_LISTED)


def why_not(rules: Rules, name: str, changes: Changes) -> str:
    """Why the control for `name` cannot make these changes, or "" if it can."""
    clash = _clash(rules, changes)
    return _reason(rules, name, clash, [changes[name]]) if clash else ""


def _clash(rules: Rules, changes: Changes) -> Clash | None:
    tried = Settings(**{**rules.settings(), **changes})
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
    needs = clash.needs.replace("token", rules.words.token)
    return f"“{subject}” needs {needs}." + (way_on and f" Change {way_on} first.")


def _refusals(rules: Rules, name: str, means: Mapping[Any, Changes]) -> tuple[list[Any], list[str]]:
    refused = {option: clash for option, changes in means.items() if (clash := _clash(rules, changes))}
    reasons = (
        _reason(rules, name, clash, [means[option][name] for option in refused if refused[option] == clash])
        for clash in dict.fromkeys(refused.values())
    )
    return list(refused), list(reasons)


def setting_field(view: FormView, name: str) -> Markup:
    rules, kind = view.rules, SETTINGS[name].kind
    value, label, is_changed = getattr(rules, name), label_of(rules, name), name in rules.changes()
    if labels := _options(rules, name):
        chosen = rules.layout.name or value if name == "board" else value
        menu, *warnings = view.menu(name, labels, chosen, {each: {name: each} for each in labels if each != chosen})
        control = labelled(label, menu)
    elif isinstance(kind, Switch):
        why = why_not(rules, name, {name: not value})
        control = labelled(label, switch(f"{view.act}:{name}", value, disabled=bool(why)))
        warnings = [warning(why)] if why else []
    elif isinstance(kind, Count):
        why = why_not(rules, name, {name: 1}) if value is None else ""
        limits = {"min": kind.low, "max": kind.high, "placeholder": kind.none, "disabled": bool(why)}
        control, warnings = view.box(label, name, value, "number", **limits), [warning(why)] if why else []
    else:
        control, warnings = view.box(label, name, as_typed(value)), []
    dice = _own_dice(view, value) if isinstance(kind, DieEach) and value else None
    was = tag("p", f"Changed from: {kind.spell(getattr(Rules(rules.base), name))}", cls="lw-note lw-was")
    notes = [note(_help(rules, name)), warnings, was if is_changed else None]
    # Notes that grew with each mark would move the board's editor from under the pointer.
    return div("lw-field" + " lw-changed" * is_changed, control, dice, warnings if name == "board" else notes)


def _help(rules: Rules, name: str) -> str:
    """What it does as it stands, or else what it would do."""
    setting = SETTINGS[name]
    if isinstance(setting.kind, DieEach):
        return "Each player has a die of their own, with any faces: a head start for the youngest, say."
    if name == "die" and rules.player_dice:
        return "Not thrown while each player has a die of their own."
    if isinstance(setting.kind, Choice) and not sentence(rules, name):
        example = setting.kind.spell(str(next(iter(setting.says))))
        return f"With “{example}”: {rules.words.say(setting.help)}"
    value = rules.lucky if isinstance(setting.kind, Lucky) else "this many"
    return sentence(rules, name) or rules.words.say(setting.help, value=value)


def _options(rules: Rules, name: str) -> dict[Any, str]:
    """Values and their labels, for a setting that is chosen from a menu."""
    value = getattr(rules, name)
    match kind := SETTINGS[name].kind:
        case Choice():
            return dict(kind.labels)
        case AnyBoard():
            return {**kind.labels} if rules.layout.name else {**kind.labels, value: "Your own"}
        case Count() if kind.high and not is_typed(name):
            return {each: kind.spell(each) for each in [*[None] * bool(kind.none), *range(kind.low, kind.high + 1)]}
        case Lucky():
            faces = {face for die in rules.player_dice or [rules.die] for face in die} | {value}
            return {each: kind.spell(each) for each in [*sorted(faces - {0, "double"}), "double"]}
        case DieEach():
            dice = (*(value or ()), *[rules.die] * kind.most)
            counts = range(min(len(value or dice), 2), kind.most + 1)
            return {None: "no", **{dice[:count]: f"for {plural(count, 'player')}" for count in counts}}
    return {}


def _own_dice(view: FormView, dice: Sequence[tuple[int, ...]]) -> Markup:
    known = len(view.look.names) == len(dice)
    names = view.look.names if known else [f"Player {player + 1}" for player in range(len(dice))]
    boxes = (
        view.box(name, f"player_dice:{player}", as_typed(die), aria_label=f"Die for {name}")
        for player, (name, die) in enumerate(zip(names, dice, strict=True))
    )
    return div("lw-own-dice", boxes)
