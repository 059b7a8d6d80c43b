"""`ludo-widgets lab`: open JupyterLab on a board."""

import argparse
import os
from pathlib import Path
from typing import Any

FIRST_NOTEBOOK = "00_start_here.ipynb"


def add_commands(commands: Any) -> None:
    about = "Copy the notebooks to a folder, keeping any that are there, and open JupyterLab on the first."
    parser = commands.add_parser(
        "lab",
        help="open JupyterLab on a board",
        description=about,
        epilog="Other options, such as --no-browser and --port, go to JupyterLab.",
    )
    parser.add_argument("--folder", type=Path, default=Path("ludo-notebooks"), help="default: %(default)s")
    parser.set_defaults(run=open_lab, passed_on=[])


def open_lab(options: argparse.Namespace) -> None:
    from jupyterlab.labapp import main

    from ..course.copying import copy_notebooks, trust

    trust(copy_notebooks(options.folder))
    os.chdir(options.folder.expanduser())
    in_container = ["--allow-root"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    main([f"--LabApp.default_url=/lab/tree/{FIRST_NOTEBOOK}", *in_container, *options.passed_on])
