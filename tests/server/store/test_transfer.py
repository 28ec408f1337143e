import pytest

from mazehall.server.runtime.errors import Refusal, StoreError
from mazehall.server.store import admins, moderation, secrets, transfer
from tests.server.store.helpers import BOB, dump, fill, name, solo


@pytest.fixture
def source(open_store):
    fill(store := open_store())
    return store


@pytest.fixture
def target(open_store, postgres):
    return open_store(postgres.new_database())


def test_everything_is_copied_and_numbering_goes_on(source, target, monkeypatch):
    monkeypatch.setattr(transfer, "_BATCH_ROWS", 2)
    target.call(secrets.keep, "daily", b"from a node that was started once")
    counts = transfer.copy(source, target)
    assert dump(target) == dump(source)
    assert counts == {name: len(rows) for name, rows in dump(source).items()}
    assert all(counts.values())
    assert solo(target, BOB, 900).id == 8
    assert name(target, "other", "other")
    target.call(moderation.log, "root", "kick", "eve", 9.0)


def test_a_target_in_use_is_refused(source, target):
    target.call(admins.add, "root", "key", "", 0.0)
    before = dump(target)
    with pytest.raises(Refusal, match="not empty: admins"):
        transfer.copy(source, target)
    with pytest.raises(Refusal, match="only from SQLite into PostgreSQL"):
        transfer.copy(target, source)
    assert dump(target) == before


def test_a_failed_copy_leaves_nothing(source, target):
    target.call(lambda c: c.exec_driver_sql("ALTER TABLE bests ADD CHECK (ms < 0)"))
    with pytest.raises(StoreError):
        transfer.copy(source, target)
    assert not any(dump(target).values())
