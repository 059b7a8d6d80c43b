import sqlite3
from contextlib import closing

import pytest

import ludo_widgets as lw
from ludo_widgets.table.practice import PracticeRecord


def test_a_damaged_record_says_how_to_recover(tmp_path, monkeypatch):
    monkeypatch.setenv("LUDO_WIDGETS_DATA", str(tmp_path))
    path = tmp_path / "record.sqlite3"
    PracticeRecord().totals()
    whole = path.read_bytes()
    with closing(sqlite3.connect(path)) as database:
        database.execute("DROP TABLE opponents")
    for damaged in (path.read_bytes(), whole[:5000], b"not a database" * 50):
        path.write_bytes(damaged)
        with pytest.raises(lw.LudoError, match=r"record\.sqlite3.*rename or delete it"):
            PracticeRecord().totals()
        assert path.read_bytes() == damaged
    path.rename(tmp_path / "old")
    assert PracticeRecord().totals().by_preset == []
