import pytest

from tests.online.seeded import seed_secrets
from tests.online.serving import Server


@pytest.fixture
def server(tmp_path, caplog, monkeypatch):
    seed_secrets(monkeypatch.setattr)
    with Server(tmp_path / "rooms.sqlite") as running:
        yield running
    unexpected = [record for record in caplog.get_records("call") if record.exc_info]
    assert unexpected == []
