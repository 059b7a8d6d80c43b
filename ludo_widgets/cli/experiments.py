"""`ludo-widgets simulate`, `compare` and `rules`."""

from __future__ import annotations

import argparse
import csv
import io
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..rules import PRESETS, SETTINGS, Rules, file
from ..support.errors import LudoError, shown, unknown
from ..support.files import writable, write_text

if TYPE_CHECKING:
    from ..lab.result import Result

INTERRUPTED, BROKEN_PIPE = 130, 141
_RULES = "a preset's name or a rule file"


def add_commands(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    def command(name: str, summary: str, example: str, whose: str = "") -> argparse.ArgumentParser:
        epilog = f"Example: ludo-widgets {name} {example}"
        parser = commands.add_parser(name, help=summary, description=f"{summary.capitalize()}.", epilog=epilog)
        about = f"change a setting{whose}; may be repeated"
        parser.add_argument("--set", action="append", default=[], metavar="SETTING=VALUE", help=about)
        return parser

    parser = command("simulate", "let computers play many games", "aq --players sharp random --csv games.csv")
    parser.add_argument("rules", nargs="?", default="classic", metavar="RULES", help=f"{_RULES} (default: classic)")
    _add_play(parser, "a row a game")
    parser.set_defaults(run=_simulate)

    parser = command("compare", "measure what a change of rules does", "classic --set entry_rolls=1,6", " of B")
    parser.add_argument("a", nargs="?", default="classic", metavar="A", help=f"{_RULES} (default: classic)")
    parser.add_argument("b", nargs="?", metavar="B", help="the same (default: A, with the changes of --set)")
    _add_play(parser, "a row a measure")
    parser.set_defaults(run=_compare)

    parser = command("rules", "list the presets, or check, explain and save rules", "aq --set tokens=2 --save our.toml")
    parser.add_argument("rules", nargs="?", metavar="RULES", help=f"{_RULES} (default: list the presets)")
    parser.add_argument("--diff", metavar="OTHER", help="show only how they differ from these other rules")
    parser.add_argument("--save", metavar="FILE", help="write them as a rule file")
    _add_csv(parser, "a row a setting")
    parser.set_defaults(run=_rules)


def _add_play(parser: argparse.ArgumentParser, rows: str) -> None:
    seats = "a bot's name for each seat, or a number of random players (default: 4)"
    parser.add_argument("--players", nargs="+", default=["4"], metavar="BOT", help=seats)
    parser.add_argument("--games", type=int, metavar="N", help="(default: 10000, or 200 with the expert)")
    parser.add_argument("--seed", type=int, metavar="N", help="the same seed plays the same games")
    parser.add_argument("--workers", type=int, metavar="N", help="(default: one for each core)")
    parser.add_argument("--max-rolls", type=int, metavar="N", help="when a game counts as unfinished (default: 20000)")
    _add_csv(parser, rows)


def _add_csv(parser: argparse.ArgumentParser, rows: str) -> None:
    about = f"write CSV, {rows}, to FILE or else to standard output"
    parser.add_argument("--csv", nargs="?", const="-", metavar="FILE", help=about)


def _rules_from(name: str, changes: list[str]) -> Rules:
    if file.plain_name(name) in PRESETS:
        rules = Rules(file.plain_name(name))
    elif Path(name).suffix or os.sep in name or os.path.exists(name):  # noqa: PTH110 - it never raises
        rules = Rules.load(name)
    else:
        raise unknown("preset or rule file", name, PRESETS)
    settings = {}
    for change in changes:
        key, equals, value = change.partition("=")
        if not equals:
            raise LudoError(f"--set takes SETTING=VALUE, such as entry_rolls=1,6, not {shown(change)}.")
        settings[file.plain_name(key)] = file.understand(file.plain_name(key), value)
    return rules.replace(**settings)


def _play_options(options: argparse.Namespace) -> dict[str, Any]:
    """Checked as far as they can be, so that a long run is not lost to a mistyped folder."""
    if options.csv not in (None, "-") and not os.access(writable(options.csv).parent, os.W_OK):
        raise LudoError(f"Cannot write {options.csv}: give a file's name, in a folder that you may write to.")
    names = " ".join(options.players).replace(",", " ").lower().split()
    players = int(names[0]) if len(names) == 1 and names[0].isdecimal() and len(names[0]) < 10 else names
    given = {name: getattr(options, name) for name in ("games", "seed", "workers", "max_rolls")}
    return {"players": players} | {name: value for name, value in given.items() if value is not None}


def _simulate(options: argparse.Namespace) -> int:
    from ..lab import simulate

    return _report(simulate(_rules_from(options.rules, options.set), **_play_options(options)), options.csv)


def _compare(options: argparse.Namespace) -> int:
    from ..lab import compare

    if not options.b and not options.set:
        raise LudoError("Give two sets of rules, or one and a change such as --set entry_rolls=1,6.")
    a, b = _rules_from(options.a, []), _rules_from(options.b or options.a, options.set)
    return _report(compare(a, b, **_play_options(options)), options.csv)


def _report(report: Result, target: str | None) -> int:
    if target == "-":
        sys.stderr.writelines(f"{line}\n" for line in report._caveats())
    elif target:
        report.to_csv(target)
    return _print(str(report.to_csv()) if target == "-" else f"{report}\n") or INTERRUPTED * report.interrupted


def _rules(options: argparse.Namespace) -> int:
    listing = not (options.rules or options.set or options.diff or options.save)
    if listing:
        text = "\n".join(f"{name:10}{preset.summary}" for name, preset in PRESETS.items())
        columns = [(name, Rules(name)) for name in PRESETS]
    else:
        rules = _rules_from(options.rules or "classic", options.set)
        other = _rules_from(options.diff, []) if options.diff else None
        text = rules.diff(other) if other else rules.describe()
        columns = [("value", rules), *([("other", other)] if other else [])]
        if options.save:
            rules.save(options.save)
            text = f"Saved {rules.title} in {options.save}."
    if options.csv not in (None, "-"):
        write_text(options.csv, _settings_csv(columns))
    return _print(_settings_csv(columns) if options.csv == "-" else f"{text}\n")


def _settings_csv(columns: list[tuple[str, Rules]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["setting", *(heading for heading, _ in columns)])
    writer.writerows([name, *(file.as_typed(getattr(rules, name)) for _, rules in columns)] for name in SETTINGS)
    return text.getvalue()


def _print(text: str) -> int:
    """A reader such as `head` may stop reading, and that is no error to report."""
    try:
        print(text, end="", flush=True)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return BROKEN_PIPE
    return 0
