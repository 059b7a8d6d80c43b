"""`ludo-widgets notebooks`: copy the course out of the package."""

from __future__ import annotations

import argparse
from pathlib import Path

from ..errors import plural


def add_commands(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    parser = commands.add_parser(
        "notebooks",
        help="copy the lessons into a folder",
        description="Copy the lessons into a folder. A file that is already there is left as it is, so nobody's "
        "work is lost. To get a fresh copy of one, rename or delete it and run this again.",
    )
    parser.add_argument("folder", type=Path, metavar="DIR", help="it is made if need be")
    parser.add_argument("--no-solutions", action="store_true", help="leave out the solution notebooks")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    from ..course.copying import copy_notebooks, shipped_files

    solutions = not options.no_solutions
    copied = len(copy_notebooks(options.folder, solutions))
    kept = len(shipped_files(solutions)) - copied
    print(f"Copied {plural(copied, 'file')} to {options.folder}.")
    if kept:
        print(f"Left {plural(kept, 'file')} untouched: already there.")
