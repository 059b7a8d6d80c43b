"""Autosaves, preferences and the practice record."""

import json
import shutil
import sqlite3
from pathlib import Path

import pytest

import ludo_widgets as lw
from ludo_widgets.table import saving
from ludo_widgets.table.practice import PracticeRecord, most_sixes
from tests.widgets.test_play import shown, use

SHORT = lw.Rules(tokens=1, finish="any")
FIXTURE = Path(__file__).parents[1] / "fixtures" / "data_v1"


def finish(board):
    while board.game.phase != "over":
        board.roll() if board.game.phase == "roll" else board.move(board.game.legal_moves()[0])
    return board


def started(**options):
    board = lw.play("pegs", ["me", "hard"], 5, **options)
    board.roll()
    return board


def test_a_new_table_offers_to_carry_on():
    old = started(names=["Ours", None], colours=["blue", "green"])
    assert "Carry on" not in shown(lw.play())
    old.close()
    new = lw.play()
    use(new, "answer", "Carry on")
    assert (new.log, new._front.table.look, new.game.seed) == (old.log, old._front.table.look, 5)


def test_two_tables_never_write_one_file(data_folder):
    started().close()
    twins = [lw.play(), lw.play()]
    for twin in twins:
        use(twin, "answer", "Carry on")
    finish(twins[0])
    steps = sorted(lw.Game.load(path).step for path in (data_folder / "games").iterdir())
    assert steps == [twins[1].game.step] * 2 + [twins[0].game.step]


def test_a_branch_leaves_the_old_line_saved(data_folder):
    board = finish(lw.play(SHORT, 2, seed=1))
    end = board.game.step
    board.go_to(0)
    board.roll(6)
    assert end in [lw.Game.load(path).last_step for path in (data_folder / "games").iterdir()]


def test_a_damaged_autosave_is_named_and_left_alone(data_folder):
    started().close()
    [path] = (data_folder / "games").iterdir()
    path.write_text(cut := path.read_text()[:200])
    board = lw.play()
    use(board, "Games.open", path.name)
    assert "cut off" in shown(board)
    assert path.read_text() == cut


def test_a_folder_that_cannot_be_written_gives_a_warning(data_folder, monkeypatch):
    (data_folder / "file").touch()
    monkeypatch.setenv("LUDO_WIDGETS_DATA", str(data_folder / "file" / "data"))
    board = lw.play(SHORT, 2, seed=1)
    board.roll()
    assert "not being saved" in shown(board)
    use(board, "Options.theme", "night")
    use(board, "tab", "Options")
    assert (finish(board).theme, board.errors) == ("night", [])


def test_an_uploaded_id_cannot_name_another_folder():
    table = started()._front.table
    table.id = "../../elsewhere"
    with pytest.raises(lw.LudoError, match="edited or damaged"):
        saving.loads(saving.dumps(table), "upload")


def test_choices_are_remembered_without_undoing_another_tables():
    one, other = lw.play(), lw.play()
    use(one, "Options.theme", "wood")
    use(other, "Play.auto:token", "2")
    use(other, "Play.auto:order", "2:0")
    again = lw.play()
    auto = again._front.table.auto
    assert (again.theme, auto.order, auto.picked) == ("wood", (2, 0, 1, 3), {2})


@pytest.mark.parametrize("text", ["{", '{"version": 2}', "[]"])
def test_unreadable_preferences_are_left_alone(data_folder, text):
    (data_folder / "preferences.json").write_text(text)
    board = lw.play()
    use(board, "Options.theme", "wood")
    assert "newer version" in shown(board)
    assert (board.theme, (data_folder / "preferences.json").read_text()) == ("wood", text)


def test_a_game_counts_once():
    board = finish(lw.play(SHORT, ["me", "easy", "easy"], seed=1))
    won = int(board.game.ranking[0] == 0)
    PracticeRecord().adding(saving.loads(saving.dumps(board._front.table), "again"))()
    board.back()
    board.play()
    totals = PracticeRecord().totals()
    assert (totals.by_preset, totals.by_opponent) == ([("classic", 1, won)], [("easy", 1, won)])
    assert totals.most_sixes == most_sixes(board.game, 0) > 0


@pytest.mark.parametrize("cheat", [lambda b: b.roll(6), lambda b: (b.roll(), b.game.undo(), b.play())])
def test_typed_rolls_and_steps_back_do_not_count(cheat):
    board = lw.play(SHORT, 2, seed=1)
    cheat(board)
    finish(board)
    assert PracticeRecord().totals().by_preset == []


def test_the_record_on_show_takes_in_the_game_just_ended():
    board = lw.play(SHORT, 2, seed=1)
    use(board, "tab", "Options")
    assert "No finished games" in shown(board)
    assert "Tokens captured" in shown(finish(board))


def test_a_record_that_cannot_be_read_is_not_tried_at_every_step(monkeypatch):
    tries = []

    def locked(record):
        tries.append(record)
        raise lw.LudoError("It is locked.")

    monkeypatch.setattr(PracticeRecord, "totals", locked)
    board = lw.play(players=["me", "me"], seed=1)
    use(board, "tab", "Options")
    for _ in range(3):
        board.roll(1)
    assert ("It is locked." in shown(board), len(tries)) == (True, 1)


def test_a_newer_record_is_left_alone(data_folder):
    with sqlite3.connect(data_folder / "record.sqlite3") as database:
        database.execute("PRAGMA user_version = 2")
    assert "newer ludo-widgets" in shown(finish(lw.play(SHORT, 2, seed=1)))


def test_a_data_folder_of_version_1_opens_whole(data_folder):
    """Never make this fixture again: it stands for the folders that users have."""
    shutil.copytree(FIXTURE, data_folder, dirs_exist_ok=True)
    board = lw.play()
    use(board, "answer", "Carry on")
    kept = json.loads(next((FIXTURE / "games").iterdir()).read_text())
    assert (board.theme, board.game.tokens, board._front.table.seats[0].name) == ("night", kept["tokens"], "Ours")
    assert PracticeRecord().totals().by_opponent[0][:2] == ("easy", 1)
