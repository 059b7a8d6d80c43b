"""A control for every setting, and "How to play", both made from the one description of the settings."""

from functools import lru_cache
from typing import Any

from markupsafe import Markup

from ..rules import GROUPS, SETTINGS, Rules
from ..rules.clashes import clashes
from ..rules.kinds import AnyBoard, Choice, Count, DieEach, Lucky, Switch
from ..rules.rules import how_to_play, sentence
from ..rules.settings import Settings
from ..rules.typed import understand
from ..support.errors import LudoError
from ..support.markup import join, tag
from .parts import bullets, entry, field, note, section, select, switch


def edited(rules: Rules, name: str, typed: Any) -> Rules:
    """The rules after the control for `name` reported `typed`."""
    try:
        value = understand(name, "none" if typed == "" else typed)
    except LudoError:
        if name not in SETTINGS:
            raise
        raise LudoError(f"“{rules.words.say(SETTINGS[name].label)}” takes {SETTINGS[name].kind.wanted()}.") from None
    if reason := _clash(rules, name, value):
        raise LudoError(reason)
    return rules.replace(**{name: value})


def rules_form(rules: Rules, act: str) -> Markup:
    """Each control reports as "<act>:<setting>"."""
    return _form(rules, rules.base, act)


@lru_cache(maxsize=32)
def _form(rules: Rules, base: str, act: str) -> Markup:
    changed, sections = rules.changes(base), []
    for group in GROUPS:
        names = [name for name, setting in SETTINGS.items() if setting.group == group]
        count = sum(name in changed for name in names)
        badge = tag("span", f"{count} changed", cls="lw-badge") if count else None
        sections.append(section([group, badge], (_field(rules, name, f"{act}:{name}") for name in names)))
    return join(sections)


def how_to_play_html(rules: Rules) -> Markup:
    return join([tag("h4", group), bullets(lines)] for group, lines in how_to_play(rules))


def _clash(rules: Rules, name: str, value: Any) -> str:
    """Why this value cannot be chosen now, in the panel's words."""
    clash = next(clashes(Settings(**rules.settings() | {name: value})), None)
    return f"“{rules.words.say(SETTINGS[clash.setting].label)}” needs {clash.needs}." if clash else ""


def _field(rules: Rules, name: str, act: str) -> Markup:
    setting, value, usual = SETTINGS[name], getattr(rules, name), getattr(Rules(rules.base), name)
    kind = setting.kind
    others = [other for other in _options(kind) if other != value]
    refused = {other: reason for other in others if (reason := _clash(rules, name, other))}
    stuck = bool(others) and len(refused) == len(others)
    if isinstance(kind, Switch):
        control = switch(act, value, disabled=stuck)
    elif isinstance(kind, Lucky | DieEach):
        control = entry("text", act, str(value or ""))
    elif isinstance(kind, Choice | AnyBoard):
        control = select(act, kind.labels, value, refused, disabled=stuck)
    elif isinstance(kind, Count):
        control = entry("number", act, value or "", min=1, max=kind.high, placeholder=kind.none, disabled=stuck)
    else:
        control = entry("text", act, " ".join(map(str, value)))
    return field(
        rules.words.say(setting.label),
        control,
        note(sentence(rules, name) or rules.words.say(setting.help, value="this many")),
        (tag("p", reason, cls="lw-note lw-why") for reason in dict.fromkeys(refused.values())),
        tag("p", f"Changed from: {kind.spell(usual)}", cls="lw-note lw-was") if value != usual else None,
        cls="lw-changed" * (value != usual) + " lw-stuck" * stuck,
    )


def _options(kind: object) -> list[Any]:
    """Values that stand for everything a control offers, as far as clashes go."""
    if isinstance(kind, Choice | AnyBoard):
        return list(kind.labels)
    if isinstance(kind, Count):
        return [None, 1] if kind.none else []
    return [True, False] if isinstance(kind, Switch) else []
