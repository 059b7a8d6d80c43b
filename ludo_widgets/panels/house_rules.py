"""The form of all the settings, with its search box, and "How to play"."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Any

from markupsafe import Markup

from ..drawing import Look
from ..rules import GROUPS, SETTINGS, Rules
from ..rules.boards import layout_of
from ..rules.kinds import AnyBoard, Choice
from ..rules.rules import how_to_play
from ..rules.settings import KIT, PLAYERS
from ..rules.stored import load_rules
from ..rules.typed import understand
from ..rules.words import LUDO
from ..support.errors import LudoError
from ..support.markup import Child, div, join, tag
from .board_editor import MARKS, board_changes, board_editor
from .parts import bullets, entry, note, section
from .setting_fields import Changes, FormView, is_typed, label_of, setting_field, why_not

COMMON, BOARD = "Common family rules", "Board editor"
_COMMON = """
    entry_rolls start_out tokens two_dice teams pairs safe_squares bonus_on_capture three_sixes huffing finish
    """.split()  # noqa: SIM905
_OTHERS = [name for name in SETTINGS if name not in ("board", *_COMMON)]
_SECTIONS = {
    COMMON: _COMMON,
    BOARD: ["board"],
    "Dice and seats": [name for name in _OTHERS if SETTINGS[name].group in (KIT, PLAYERS)],
    **{group: [n for n in _OTHERS if SETTINGS[n].group == group] for group in GROUPS if group not in (KIT, PLAYERS)},
}

#: What families call things, besides the words of the settings themselves.
_ALSO_CALLED = {
    "board": "editor own length size shorter longer squares stars globes zones jumps arrows snakes ladders slots home",
    "tokens": "pieces pawns counters men fewer shorter",
    "die": "dice sides loaded",
    "player_dice": "dice handicap loaded",
    "two_dice": "2 doubles pair sum split",
    "teams": "play partners partnership pairs doubles together allies",
    "side_by_side": "seats neighbours",
    "entry_rolls": "start enter leave base open 1 one 5 five 6 six",
    "start_out": "head start quicker",
    "entry_tries": "3 three attempts",
    "free_entry_after": "mercy stuck",
    "lucky": "doubles six",
    "three_sixes": "3 triple penalty",
    "capture_steps": "bonus 20 twenty",
    "home_steps": "bonus 10 ten",
    "safe_squares": "globes shields protected",
    "must_capture": "forced compulsory",
    "huffing": "blow penalty forget",
    "pairs": "blocks blocking bridge doubles tower",
    "capture_to_finish": "must first before going home enter",
    "finish": "exact home overshoot",
    "tokens_to_win": "first home shorter",
    "play_for_places": "second winner",
}
_ALSO_SAID = {
    "capture": "kill cut eat hit knock",
    "roll": "throw",
    "6": "six sixes",
    "column": "lane",
    "bonus": "extra another turn go roll again",
    "again": "extra another turn go bonus",
}


class RulesForm:
    """Its controls report as "<act>:<control>", where a control is a setting or "<setting>:<part of it>".

    What is typed in a box and cannot be used waits there, with the reason, and comes in with the change that lets it.
    So a die of 7s and 8s and "get out on 7" can be had, though neither can come first.
    """

    def __init__(self, act: str) -> None:
        self._act = act
        self.waiting: dict[str, str] = {}

    def edited(self, rules: Rules, control: str, typed: Any) -> Rules:
        """The rules after a control reported `typed`. A menu, switch or click that cannot be obeyed raises an error."""
        self.waiting = {each: text for each, text, _ in self._refused(rules) if each != control}
        try:
            changes, joined = self._with_waiting(rules, _changes(rules, {}, control, typed))
            if reason := why_not(rules, control.partition(":")[0], changes):
                raise LudoError(reason)
        except LudoError:
            if not (isinstance(typed, str) and _has_box(rules, control)):
                raise
            self.waiting[control] = typed
            return rules
        self.waiting = {each: text for each, text in self.waiting.items() if each not in joined}
        return rules.replace(**changes)

    def _with_waiting(self, rules: Rules, changes: Changes) -> tuple[Changes, list[str]]:
        joined = []
        for control, typed in self.waiting.items():
            with suppress(LudoError):
                together = _changes(rules, changes, control, typed)
                if not why_not(rules, control.partition(":")[0], together):
                    changes = together
                    joined.append(control)
        return changes, joined

    def _refused(self, rules: Rules) -> tuple[tuple[str, str, str], ...]:
        """Reasons are found afresh, as the rules may have changed in some other way."""
        shown = {control: typed for control, typed in self.waiting.items() if _has_box(rules, control)}
        return tuple((each, typed, why) for each, typed in shown.items() if (why := _problem(rules, each, typed)))

    def as_preset(self, rules: Rules, preset: str) -> Rules:
        """The preset's own settings. Rules in Python stay, as no control could bring them back."""
        self.waiting = {}
        return load_rules({"base": preset, "python_rules": [rule.name for rule in rules.python_rules]}, [rules])

    def html(self, rules: Rules, look: Look | None = None) -> Markup:
        """`look` has the players' names and colours."""
        return _form(FormView(rules, rules.base, self._act, look or Look(), self._refused(rules)))


def _has_box(rules: Rules, control: str) -> bool:
    dice = (f"player_dice:{player}" for player in range(len(rules.player_dice or ())))
    return is_typed(control) if control in SETTINGS else control in (*dice, *(f"board:{marks}" for marks in MARKS))


def _problem(rules: Rules, control: str, typed: str) -> str:
    try:
        return why_not(rules, control.partition(":")[0], _changes(rules, {}, control, typed))
    except LudoError as error:
        return str(error)


def _changes(rules: Rules, so_far: Changes, control: str, typed: Any) -> Changes:
    """Those `so_far`, and what a control asks for."""
    name, _, part = control.partition(":")
    if name == "board" and part:
        return {**so_far, **board_changes(layout_of(so_far.get(name, rules.board)), part, typed)}
    if name == "player_dice" and part:
        dice = {str(player): die for player, die in enumerate(so_far.get(name, rules.player_dice) or ())}
        if part not in dice:
            raise LudoError("That player has no die of their own.")
        return {**so_far, name: tuple((dice | {part: _understood(rules, "die", typed, "A die")}).values())}
    return {**so_far, name: _understood(rules, name, typed)}


def _understood(rules: Rules, name: str, typed: Any, called: str = "") -> Any:
    try:
        return understand(name, "none" if typed == "" else typed)
    except LudoError:
        if name not in SETTINGS:
            raise
        raise LudoError(f"{called or f'“{label_of(rules, name)}”'} takes {SETTINGS[name].kind.wanted()}.") from None


@lru_cache(maxsize=32)
def _form(view: FormView) -> Markup:
    def item(name: str) -> Markup:
        editor = board_editor(view) if name == "board" else None
        return _findable(_words(view.rules, name), setting_field(view, name), editor)

    rules, sections, changes = view.rules, [], view.rules.changes()
    for title, names in _SECTIONS.items():
        count = sum(name in changes for name in names)
        badge = tag("span", f"{count} changed", cls="lw-badge") if count else None
        sections.append(section([title, badge], map(item, names)))
    asking = {"placeholder": "Find a rule: teams, blocks, doubles…", "aria_label": "Find a rule", "autocomplete": "off"}
    nothing = "No rule has those words. Try others, or write your own rule in Python with rules.with_rule."
    return div(
        "lw-rules",
        entry("search", None, **asking, data_local=True),
        tag("p", cls="lw-note lw-nothing", aria_live="polite", data_nothing=nothing, data_local=True),
        tag("div", _python_rules(rules) if rules.python_rules else None),
        sections,
        data_searched=True,
    )


def _python_rules(rules: Rules) -> Markup:
    names = [rule.name for rule in rules.python_rules]
    kept = note("They hold whatever you change here. In code, rules.without_rule(name) takes one away.")
    return section("Your rules in Python", _findable(["your own python", *names], bullets(names), kept), is_open=True)


def _findable(words: Iterable[str], *children: Child) -> Markup:
    return tag("div", children, data_words=" ".join(dict.fromkeys(" ".join(words).lower().split())))


def _words(rules: Rules, name: str) -> list[str]:
    """In this game's words and in Ludo's. They do not depend on the value, so a control is not lost as it is used."""
    setting = SETTINGS[name]
    texts = [setting.label, *setting.says.values()]
    said = [words.say(text, value="") for words in (rules.words, LUDO) for text in texts]
    options = [*setting.kind.labels.items()] if isinstance(setting.kind, Choice | AnyBoard) else []
    others = [more for word, more in _ALSO_SAID.items() if word in LUDO.say(setting.label).lower()]
    return [name, *said, *(" ".join(option) for option in options), _ALSO_CALLED.get(name, ""), *others]


def how_to_play_html(rules: Rules) -> Markup:
    return join([tag("h4", group), bullets(lines)] for group, lines in how_to_play(rules))
