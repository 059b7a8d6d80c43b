import io
import os
import stat
import sys

import pytest

from ludo_widgets import LudoError
from ludo_widgets.support import progress
from ludo_widgets.support.files import decode, write_text

WESTERN = [
    "",
    "3",
    "É",
    "€",
    "½,3\n",
    "Zoë",
    "Søren;6\nFrançois;2\n",
    "“Aq” – O’Neil",
    "1,2\n" * 900 + "Ñ" + "3\n" * 900,
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_short_files_and_accents_are_read_as_written(encoding):
    assert [decode(text.encode(encoding)) for text in WESTERN] == WESTERN


@pytest.mark.parametrize("text", ["Łukasz", "李", "Дима 😀", "# coding: latin-1\nZoë"])
def test_any_script_is_read_from_unicode(text):
    assert decode(text.encode()) == decode(f"\ufeff{text}".encode("utf-16-be")) == text


def test_names_in_another_encoding_do_not_spoil_the_numbers():
    assert decode("François,6\r".encode("mac_roman")).endswith("ois,6\n")


def test_progress_is_silent_in_a_log(monkeypatch):
    monkeypatch.setattr(sys, "stderr", io.StringIO())
    monkeypatch.setattr(progress, "PATIENCE", 0)
    monkeypatch.setattr(progress, "REDRAW", 0)
    with progress.Progress("Playing", 2) as bar:
        bar.show(0, compiling=True)
        bar.show(2)
    assert (bar.done, sys.stderr.getvalue()) == (2, "")


def test_saving_keeps_a_files_mode_and_its_links(tmp_path):
    path, link = tmp_path / "game.json", tmp_path / "link.json"
    path.touch(0o600)
    link.symlink_to(path)
    write_text(link, "new")
    assert (path.read_text(), stat.S_IMODE(path.stat().st_mode), link.is_symlink()) == ("new", 0o600, True)


def test_a_file_that_may_not_be_written_is_not_replaced(tmp_path):
    path, pipe = tmp_path / "game.json", tmp_path / "pipe"
    path.write_text("old")
    path.chmod(0o444)
    os.mkfifo(pipe)
    for target, reason in {path: "read-only", pipe: "not an ordinary file", tmp_path: "not an ordinary file"}.items():
        with pytest.raises(LudoError, match=reason):
            write_text(target, "new")
    assert path.read_text() == "old" and set(tmp_path.iterdir()) == {path, pipe}


def test_saving_clears_old_drafts_and_nothing_else(tmp_path):
    left, in_use, theirs = (tmp_path / name for name in (".0123456789ab.part", ".ba9876543210.part", ".film.part"))
    for each in (left, in_use, theirs):
        each.touch()
    for each in (left, theirs):
        os.utime(each, (0, 0))
    write_text(tmp_path / "game.json", "new")
    assert set(tmp_path.iterdir()) == {in_use, theirs, tmp_path / "game.json"}
