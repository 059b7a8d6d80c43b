"""The form of all the settings, with its search box, and "How to play"."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from markupsafe import Markup

from ..drawing import Look
from ..rules import GROUPS, SETTINGS, Rules
from ..rules.kinds import AnyBoard, Choice
from ..rules.rules import how_to_play
from ..rules.settings import KIT
from ..rules.stored import load_rules
from ..rules.typed import understand
from ..rules.words import LUDO
from ..support.errors import LudoError
from ..support.markup import Child, div, join, tag
from .board_editor import board_editor, edited_board
from .parts import bullets, entry, note, section
from .setting_fields import changed, label_of, setting_field

COMMON, BOARD = "Common family rules", "Board editor"
_COMMON = """
    entry_rolls start_out tokens two_dice teams pairs safe_squares bonus_on_capture three_sixes huffing finish
    """.split()  # noqa: SIM905
_SECTIONS = {COMMON: _COMMON, BOARD: ["board"]} | {
    "Dice" if group == KIT else group: [
        name for name, setting in SETTINGS.items() if setting.group == group and name not in ("board", *_COMMON)
    ]
    for group in GROUPS
}

#: What families call things, besides the words of the settings themselves.
_ALSO_CALLED = {
    "board": "editor own length size shorter longer squares stars globes zones jumps arrows snakes ladders slots home",
    "tokens": "pieces pawns counters men fewer shorter",
    "die": "dice sides loaded",
    "player_dice": "dice handicap loaded",
    "two_dice": "2 doubles pair sum split",
    "teams": "partners partnership pairs doubles together allies",
    "side_by_side": "seats neighbours",
    "entry_rolls": "start enter leave base open",
    "start_out": "head start quicker",
    "entry_tries": "three attempts",
    "free_entry_after": "mercy stuck",
    "lucky": "doubles six",
    "three_sixes": "triple penalty",
    "safe_squares": "globes shields protected",
    "must_capture": "forced compulsory",
    "huffing": "blow penalty forget",
    "pairs": "blocks blocking bridge doubles tower",
    "capture_to_finish": "must first",
    "finish": "exact home overshoot",
    "tokens_to_win": "first home shorter",
    "play_for_places": "second winner",
}
_ALSO_SAID = {"capture": "kill cut eat hit knock", "roll": "throw", "6": "six sixes", "column": "lane"}


def edited(rules: Rules, control: str, typed: Any) -> Rules:
    """The rules after a control reported `typed`. It is named for a setting, or as "<setting>:<part of it>"."""
    name, _, part = control.partition(":")
    if name == "board" and part:
        return edited_board(rules, part, typed)
    if name == "player_dice" and part:
        dice = {str(player): die for player, die in enumerate(rules.player_dice or ())}
        if part not in dice:
            raise LudoError("That player has no die of their own.")
        return changed(rules, name, tuple((dice | {part: _understood(rules, "die", typed, "A die")}).values()))
    return changed(rules, name, _understood(rules, name, typed))


def _understood(rules: Rules, name: str, typed: Any, called: str = "") -> Any:
    try:
        return understand(name, "none" if typed == "" else typed)
    except LudoError:
        if name not in SETTINGS:
            raise
        raise LudoError(f"{called or f'“{label_of(rules, name)}”'} takes {SETTINGS[name].kind.wanted()}.") from None


def as_preset(rules: Rules, preset: str) -> Rules:
    """The preset's own settings. Rules in Python stay, as no control could bring them back."""
    return load_rules({"base": preset, "python_rules": [rule.name for rule in rules.python_rules]}, [rules])


def rules_form(rules: Rules, act: str, look: Look | None = None) -> Markup:
    """Each control reports as "<act>:<control>", for `edited`. `look` has the players' names and colours."""
    return _form(rules, rules.base, act, look or Look())


@lru_cache(maxsize=32)
def _form(rules: Rules, base: str, act: str, look: Look) -> Markup:
    def item(name: str) -> Markup:
        editor = board_editor(rules, act, look) if name == "board" else None
        return _findable(_words(rules, name), setting_field(rules, name, f"{act}:{name}", look.names), editor)

    sections, changes = [], rules.changes(base)
    for title, names in _SECTIONS.items():
        count = sum(name in changes for name in names)
        badge = tag("span", f"{count} changed", cls="lw-badge") if count else None
        sections.append(section([title, badge], map(item, names)))
    asking = {"placeholder": "Find a rule: teams, blocks, doubles…", "aria_label": "Find a rule", "autocomplete": "off"}
    nothing = "No rule has those words. Try fewer, or write your own rule in Python with rules.with_rule."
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
