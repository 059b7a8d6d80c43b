import subprocess
import sys
from fractions import Fraction
from itertools import product

import nbformat
import pytest
from nbformat.sign import NotebookNotary

import ludo_widgets as lw
from ludo_widgets.cli import main
from ludo_widgets.course import printable_board, printing, worksheets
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


@pytest.mark.parametrize(
    "changes",
    [
        {"teams": True, "player_dice": [(1, 2, 6), (1, 2, 3, 6)] * 2},
        {"side_by_side": True, "player_dice": [(1, 2, 6)]},
        {"start_out": 3, "tokens_to_win": 1, "huffing": True},
        {"board": lw.Board(12, lane=1)},
        {"board": lw.Board(16, lane=2, has_home=False), "tokens": 1},
        {"board": lw.Board(96, lane=8, jumps={3: 9})},
    ],
    ids=lambda changes: " ".join(changes),
)
def test_family_rules_and_own_boards_print(changes):
    rules = lw.Rules(**changes)
    made = worksheets(3, rules)
    assert len({str(game.tokens) for game in made.games}) == 3
    assert all(f"<td>{lw.capture_probability(game, 0, 0)} (" in made.key.html for game in made.games)
    sheets, board = made.sheets.html, printable_board(rules).html
    assert ("die shows" in sheets, "from 3 to 9" in sheets) == ("player_dice" in changes, bool(rules.layout.jumps))
    assert ('data-key="ladder' in board, "are partners" in board) == (bool(rules.layout.jumps), rules.teams)


@pytest.mark.parametrize(
    ("two_dice", "reaches"), [("sum", lambda *dice: {sum(dice)}), ("split", lambda *dice: {*dice, sum(dice)})]
)
def test_under_two_dice_a_sheet_is_about_the_36_throws(two_dice, reaches):
    made = worksheets(4, lw.Rules(two_dice=two_dice))
    assert "leave out the game&#39;s usual bonus rolls" in made.sheets.html
    for game in made.games:
        behind = {(game.tokens[0][0] + 26) % 52 - place for place in game.tokens[1]}
        hits = sum(bool(behind & reaches(*dice)) for dice in product(range(1, 7), repeat=2))
        assert f"<td>{Fraction(hits, 36)} (" in made.key.html


def test_a_rule_in_python_is_printed_and_obeyed():
    rules = lw.Rules().with_rule("<b>No {captures} with a 2", allow=lambda _, move: move.die != 2 or not move.captures)
    made = worksheets(4, rules)
    assert "&lt;b&gt;No {captures} with a 2." in made.sheets.html
    assert "&lt;b&gt;No {captures} with a 2." in printable_board(rules).html
    assert not any((game.tokens[0][0] + 26) % 52 - place in (2, 8) for game in made.games for place in game.tokens[1])


def test_rules_that_give_no_worksheet_say_why(monkeypatch):
    def a_one_rolls_again(position, move):
        return lw.effects.roll_again() if move.die == 1 else None

    monkeypatch.setattr(printing, "_MOST_LOOKS", 2_000)
    with pytest.raises(lw.LudoError, match="no position whose chances are short enough"):
        worksheets(2, lw.Rules().with_rule("A 1 rolls again", after=a_one_rolls_again))
    with pytest.raises(lw.LudoError, match="has one slot"):
        worksheets(2, lw.Rules(board=lw.Board(24, lane=1, has_home=False), tokens=1))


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
