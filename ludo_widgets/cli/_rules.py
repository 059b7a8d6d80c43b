"""How every command is told its rules: a preset or a rule file, and changes to it."""

import argparse
import os
from collections.abc import Iterable
from pathlib import Path

from ..rules import PRESETS, Rules
from ..rules.typed import JUMPS, each_once, key_named, plain_name, preset_named, understand_all
from ..support.errors import LudoError, shown, unknown

RULES = "a preset's name or a rule file"


def add_set(parser: argparse.ArgumentParser, whose: str = "") -> None:
    about = f"change a setting{whose}, or a part of the board such as track or stars; may be repeated"
    parser.add_argument("--set", action="append", default=[], metavar="SETTING=VALUE", help=about)


def rules_from(name: str, changes: Iterable[str] = ()) -> Rules:
    if preset_named(name) in PRESETS:
        rules = Rules(preset_named(name))
    elif Path(name).suffix or os.sep in name or os.path.exists(name):  # noqa: PTH110 - it never raises
        rules = Rules.load(name)
    else:
        raise unknown("preset or rule file", name, PRESETS)
    typed: dict[str, str] = {}
    for change in changes:
        key, equals, value = change.partition("=")
        if not equals:
            raise LudoError(f"--set takes SETTING=VALUE, such as entry_rolls=1,6, not {shown(change)}.")
        key = plain_name(key)
        adds_up = key in typed and key_named(key) in ("stars", "zones", *JUMPS)
        typed[key] = f"{typed[key]}, {value}" if adds_up else value  # else the last one counts, as is usual for options
    return rules.replace(**understand_all(each_once(typed.items()), rules.board))
