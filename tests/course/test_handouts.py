import subprocess
import sys

import nbformat
import pytest
from nbformat.sign import NotebookNotary

import ludo_widgets as lw
from ludo_widgets.cli import main
from ludo_widgets.course import printable_board, worksheets
from ludo_widgets.course.copying import copy_notebooks
from ludo_widgets.rules import PRESETS


def test_each_student_has_a_position_of_their_own_and_the_key_fits():
    made = worksheets(30)
    assert len({str(game.tokens) for game in made.games}) == made.sheets.html.count("<svg") == 30
    rows = made.key.html.split("<tbody>")[1].split("</tr>")
    for game, row in zip(made.games, rows, strict=False):
        cells = row.split("<td>")
        near, far = ((game.tokens[0][0] + 26) % 52 - place for place in game.tokens[1])
        assert cells[3].startswith(f"{near} and {far}<")
        assert cells[5].startswith(f"{lw.capture_by_distance()[far]} (")
        assert cells[6].startswith(f"{lw.capture_probability(game, 0, 0)} (")


@pytest.mark.parametrize("preset", PRESETS)
def test_every_game_prints(preset):
    assert lw.Rules(preset).words.token in worksheets(2, preset).sheets.html
    assert 'data-key="token' not in printable_board(preset).html


def test_a_seed_fixes_the_sheets_and_names_stay_text():
    one, again, other = (worksheets(["<i>Left</i>"], seed=seed) for seed in (1, 1, 2))
    assert one.sheets.html == again.sheets.html != other.sheets.html
    assert "<i>" not in one.sheets.html + one.key.html


@pytest.mark.parametrize("students", [0, 201, "Left", [], ["x" * 61]])
def test_a_class_that_cannot_be(students):
    with pytest.raises(lw.LudoError):
        worksheets(students)


def test_the_handouts_command(tmp_path):
    assert main(["handouts", str(tmp_path / "new"), "--students", "2"]) == 0
    assert sorted(path.stem for path in (tmp_path / "new").iterdir()) == ["answer_key", "board", "worksheets"]


def test_copying_never_touches_work_that_is_there(tmp_path):
    copies = copy_notebooks(tmp_path)
    start, lost = tmp_path / "00_start_here.ipynb", tmp_path / "example_rolls.csv"
    assert {start, lost, tmp_path / "solutions" / "03_three_throws.ipynb"} <= set(copies)
    start.write_text("my work")
    lost.unlink()
    assert copy_notebooks(tmp_path) == [lost]
    assert start.read_text() == "my work"


def test_the_notebooks_command(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))
    folder = tmp_path / "class"
    assert main(["notebooks", str(folder), "--no-solutions"]) == main(["notebooks", str(folder), "--no-solutions"]) == 0
    assert "Copied 0 files" in capsys.readouterr().out and not (folder / "solutions").exists()
    assert NotebookNotary().check_signature(nbformat.read(folder / "00_start_here.ipynb", 4))
    assert main(["notebooks", str(folder / "example_rolls.csv")]) == 2


def test_copying_is_light():
    code = "import sys, ludo_widgets.course.copying; sys.exit(len({'numpy', 'ipywidgets'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
