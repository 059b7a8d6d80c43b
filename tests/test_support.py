import io
import sys

import pytest

from ludo_widgets.support import progress
from ludo_widgets.support.files import decode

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
