import random
import secrets

import pytest

from tests.online.serving import Server


@pytest.fixture
def server(tmp_path, caplog, monkeypatch):
    monkeypatch.setattr(secrets, "choice", random.Random(1).choice)  # the dice and the codes
    with Server(tmp_path / "rooms.sqlite") as running:
        yield running
    unexpected = [record for record in caplog.get_records("call") if record.exc_info]
    assert unexpected == []
