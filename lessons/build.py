"""Make every notebook from its source in this folder: `python lessons/build.py`, or name some, as in `build.py 03 04`.

A source is Markdown with Python blocks. A numbered lesson gives two notebooks, the student's and the solution.

    «answer»               is `...` for the student, or a place to write if it is a paragraph
    «answer‖start»         is `start` for the student
    {{42.1% = expression}} is the figure alone; the solution's last cell checks it against the expression
    tags=["reveal"]        on a block saves it unrun for the student, since its output gives an answer away
"""

import argparse
import csv
import io
import os
import random
import re
import tempfile
import textwrap
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import jupytext
import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

SOURCES = Path(__file__).parent
NOTEBOOKS = SOURCES.parent / "notebooks"

ANSWER = re.compile(r"«(.*?)(?:‖(.*?))?»", re.DOTALL)
FIGURE = re.compile(r"\{\{(.+?) = (.+?)\}\}")
#: These show a progress bar only if they are slow, so their cells have no output to compare.
SHOWS_PROGRESS = re.compile(r"lw\.(simulate|compare|tournament|sweep|solve)\(")
WIDGET = "application/vnd.jupyter.widget-view+json"
RUNNING = {
    "record_timing": False,
    "store_widget_state": False,
    "coalesce_streams": True,
    "extra_arguments": ["--log-level=ERROR"],
}
METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python"},
}

TO_WRITE = "*Double-click here, write your answer, and press Shift + Enter.*"
FOR_TEACHERS = (
    "> **Solutions.** The blanks are filled in. The written answers are examples: others can be just as good."
)
CONFIRMING = (
    "# This checks the figures quoted in the text, so it objects if you change the seeds or rules.\n"
    "from ludo_widgets.course.answers import confirm\n"
)
KEEP_IT = (
    "## Keep your work\n\nChoose **File → Save Notebook**, then **File → Download**. "
    "On Binder, everything is wiped after about ten minutes without activity."
)


class Unbuilt(Exception):
    """A notebook did not run as it should, and its old file is left in place."""


@dataclass(frozen=True)
class Edition:
    """One notebook that a source gives."""

    source: Path
    is_solution: bool

    @property
    def path(self):
        return NOTEBOOKS / ("solutions" if self.is_solution else "") / f"{self.source.stem}.ipynb"

    def unrun(self):
        text = self.source.read_text("utf-8")
        found = jupytext.reads(text, fmt={"extension": ".md", "split_at_heading": True}).cells
        cells = [self._cell(cell) for cell in found]
        if self.is_solution:
            cells.insert(1, new_markdown_cell(FOR_TEACHERS))
            cells.append(figures_cell(text))
        else:
            cells.append(new_markdown_cell(KEEP_IT))
        for number, cell in enumerate(cells):
            cell.id = f"cell-{number}"
        return new_notebook(cells=cells, metadata=METADATA)

    def _cell(self, cell):
        is_code, tags = cell.cell_type == "code", cell.metadata.get("tags", [])
        blank = "..." if is_code else TO_WRITE

        def filled(match):
            return match[1] if self.is_solution else blank if match[2] is None else match[2]

        source = FIGURE.sub(r"\1", ANSWER.sub(filled, cell.source)).strip()
        if not is_code:
            is_example = self.is_solution and ANSWER.fullmatch(cell.source.strip())
            return new_markdown_cell(
                textwrap.indent(f"**For example**\n\n{source}", "> ", bool) if is_example else source
            )
        tags = tags + ["nbval-ignore-output"] * bool(SHOWS_PROGRESS.search(source))
        return new_code_cell(source, metadata={"tags": tags} if tags else {})

    def write(self):
        notebook = self.unrun()
        self.path.parent.mkdir(exist_ok=True)
        try:
            NotebookClient(notebook, resources={"metadata": {"path": self.path.parent}}, **RUNNING).execute()
        except CellExecutionError as error:
            raise Unbuilt(f"{error.ename}: {error.evalue}") from None
        for cell in notebook.cells:
            if cell.cell_type == "code":
                self._tidy(cell)
        notebook.metadata = nbformat.from_dict(METADATA)
        nbformat.write(notebook, self.path)

    def _tidy(self, cell):
        tags = cell.metadata.get("tags", [])
        for output in cell.outputs:
            output.get("data", {}).pop(WIDGET, None)  # with no widget behind it, it would hide the picture
        cell.outputs = [output for output in cell.outputs if output.get("data") != {}]
        if "nbval-ignore-output" in tags and cell.outputs:
            raise Unbuilt(f"Show this in a cell of its own, so that it is compared:\n{cell.source}")
        if "reveal" in tags and not self.is_solution:
            cell.outputs, cell.execution_count = [], None


def figures_cell(text):
    lines = [f'    ("{figure}", {truth}),' for figure, truth in dict.fromkeys(FIGURE.findall(text))]
    return new_code_cell(
        "\n".join([CONFIRMING, "confirm(", *lines, ")"]), metadata={"jupyter": {"source_hidden": True}}
    )


def editions():
    """A source with answers in it also gives a solution."""
    sources = sorted(SOURCES.glob("*.md"))
    solved = [source for source in sources if ANSWER.search(source.read_text("utf-8"))]
    return [Edition(source, False) for source in sources] + [Edition(source, True) for source in solved]


def example_rolls():
    """A stand-in for a class's own sheet."""
    source, text = random.Random(1), io.StringIO()
    rows = [[f"Pair {pair}", *source.choices(range(1, 7), k=30)] for pair in range(1, 16)]
    heading = ["Name", *(f"Roll {number}" for number in range(1, 31))]
    csv.writer(text, lineterminator="\n").writerows([["Example rolls made by a computer"], [], heading, *rows])
    return text.getvalue()


def main():
    parser = argparse.ArgumentParser(description="Make and run the notebooks.")
    parser.add_argument("names", nargs="*", default=[""], help="how the sources' names begin (default: all)")
    names = tuple(parser.parse_args().names)
    for folder in (NOTEBOOKS, NOTEBOOKS / "solutions"):
        folder.mkdir(exist_ok=True)
        (folder / "example_rolls.csv").write_text(example_rolls(), "utf-8", newline="\n")
    with tempfile.TemporaryDirectory() as data, ProcessPoolExecutor(2) as pool:
        os.environ["LUDO_WIDGETS_DATA"] = data  # so that nobody's own theme or saved game shows in a picture
        jobs = {each.path: pool.submit(each.write) for each in editions() if each.source.name.startswith(names)}
        for path, job in jobs.items():
            print(path.relative_to(NOTEBOOKS.parent), job.exception() or "written", flush=True)
    return not jobs or any(job.exception() for job in jobs.values())


if __name__ == "__main__":
    raise SystemExit(main())
