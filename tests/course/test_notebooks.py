"""The saved notebooks against their sources. nbval shows that the saved outputs are what the code gives."""

import re
from functools import cache

import nbformat
import pytest

from lessons import build
from ludo_widgets.course.exercises import EXERCISES

EDITIONS = build.editions()
LESSONS = [each for each in EDITIONS if each.is_solution]
STEPS = ["Predict", "Play|Roll", "Simulate", "Count exactly", "Change one rule", "Explain"]
#: Figures that are given or supposed, and so are not results to be checked.
GIVEN = {"1/6", "2/6", "3/6", "5/6", "7/6", "3/8", "37.5%", "5%", "25%", "50%", "95%"}


def named(edition):
    return edition.path.relative_to(build.NOTEBOOKS).as_posix()


@cache
def saved(edition):
    return nbformat.read(edition.path, 4)


def checks(edition):
    """Each exercise, with what check said of it."""
    last_lines = ((cell.source.splitlines()[-1], cell) for cell in saved(edition).cells if cell.cell_type == "code")
    found = ((re.match(r'check\("([\d.]+)"', line), cell) for line, cell in last_lines)
    return {match[1]: cell.outputs[-1].data["text/plain"] for match, cell in found if match}


def test_every_notebook_has_a_source():
    files = {path for path in build.NOTEBOOKS.rglob("*.ipynb") if ".ipynb_checkpoints" not in path.parts}
    assert files == {each.path for each in EDITIONS}
    assert len(LESSONS) == 10
    assert {path.read_text("utf-8") for path in build.NOTEBOOKS.rglob("*.csv")} == {build.example_rolls()}


@pytest.mark.parametrize("edition", EDITIONS, ids=named)
def test_it_has_not_drifted_from_its_source(edition):
    cells = [[(c.cell_type, c.source, c.metadata) for c in each.cells] for each in (saved(edition), edition.unrun())]
    assert cells[0] == cells[1], "Edit the source in lessons/, and run python lessons/build.py"
    assert saved(edition).metadata == build.METADATA


@pytest.mark.parametrize("edition", EDITIONS, ids=named)
def test_it_reads_without_a_kernel(edition):
    for cell in saved(edition).cells:
        assert not re.search(r"[«»‖]|\{\{", cell.source)
        for link in re.findall(r"\]\((.+?)\)", cell.source) if cell.cell_type == "markdown" else ():
            assert (edition.path.parent / link).exists()
        if cell.cell_type == "code":
            is_held_back = "reveal" in cell.metadata.get("tags", []) and not edition.is_solution
            assert (cell.execution_count is None) == is_held_back
        for output in cell.get("outputs", []):
            assert output.output_type != "error" and output.get("name") != "stderr"
            data = output.get("data", {})
            assert build.WIDGET not in data and "image/png" not in data
            for picture in re.findall(
                r"<(?:img|svg)\b[^>]*", data.get("text/html", "") + data.get("image/svg+xml", "")
            ):
                assert re.search(r'(alt|aria-label)="[^"]|aria-hidden', picture)


@pytest.mark.parametrize("solution", LESSONS, ids=named)
def test_every_solution_passes_and_every_blank_waits(solution):
    lesson = str(int(solution.source.name[:2]))
    exercises = [name for name in EXERCISES if name.split(".")[0] == lesson]
    answered, blank = checks(solution), checks(build.Edition(solution.source, is_solution=False))
    assert list(answered) == list(blank) == exercises and len(exercises) >= 4
    assert all(said.startswith("Correct.") for said in answered.values())
    assert all(said.startswith("Not answered yet.") for said in blank.values())


@pytest.mark.parametrize("lesson", LESSONS, ids=named)
def test_a_lesson_has_every_step(lesson):
    text = lesson.source.read_text("utf-8")
    assert [step for step in STEPS if not re.search(f"(?m)^## ({step})$", text)] == []


@pytest.mark.parametrize("source", sorted({each.source for each in EDITIONS}), ids=lambda path: path.name)
def test_no_figure_in_the_text_goes_unchecked(source):
    text = source.read_text("utf-8")
    prose = build.FIGURE.sub("", re.sub(r"(?s)```.*?```", "", text))
    assert set(re.findall(r"[\d.]*\d%|\d+/\d+", prose)) <= GIVEN
    assert build.ANSWER.search(text) or not build.FIGURE.search(text)  # only a solution has a cell to check them


def test_start_here_opens_on_a_board():
    first = saved(EDITIONS[0]).cells[1]
    assert first.source.endswith("lw.play()") and "image/svg+xml" in first.outputs[0].data
