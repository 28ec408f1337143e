import stat
import threading
import zipfile

import pytest

from mazehall.server.store import Refused, StoreError, archive, runs
from tests.server.store.helpers import ADA, dump, fill, solo

KEYS = {"ssh_host_ed25519_key": "private", "authorized_keys": "public"}


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def running(open_store, data):
    fill(store := open_store())
    for name, text in (KEYS | {"notes": "not ours"}).items():
        (data / name).write_text(text)
    return store


@pytest.fixture
def file(running, data, tmp_path):
    archive.backup(data, file := tmp_path / "hall.backup")
    return file


def names(folder):
    return {entry.name for entry in folder.iterdir()}


def test_a_backup_recovers_whole_and_private(running, file, open_store, tmp_path):
    archive.recover(file, again := tmp_path / "new" / "data")
    assert names(again) == {"mazehall.db", *KEYS}
    assert {stat.S_IMODE(f.stat().st_mode) for f in (file, *again.iterdir())} == {0o600}
    assert {name: (again / name).read_text() for name in KEYS} == KEYS
    assert dump(open_store(data=again)) == dump(running)
    assert names(tmp_path) == {"data", "new", "hall.backup"}


def test_a_backup_during_writes_is_of_one_moment(open_store, data, tmp_path):
    store, done = open_store(), threading.Event()

    def improve():
        ms = 10**6
        while not done.is_set():
            solo(store, ADA, ms := ms - 1)

    solo(store, ADA, 10**6)
    (writer := threading.Thread(target=improve)).start()
    try:
        archive.backup(data, tmp_path / "backup")
    finally:
        done.set()
        writer.join()
    (again := tmp_path / "empty").mkdir()
    archive.recover(tmp_path / "backup", again)
    copy = open_store(data=again)
    rows = dump(copy)
    assert copy.call(runs.load, rows["bests"][0][-1]).ms == 10**6 + 1 - len(rows["runs"])


def test_only_a_backup_is_overwritten(running, file, data, tmp_path):
    before = file.read_bytes()
    solo(running, ADA, 1)
    archive.backup(data, file)
    assert file.read_bytes() != before
    with zipfile.ZipFile(tmp_path / "other.zip", "w") as other:
        other.writestr("mazehall.db", "")
    for target in (data / "notes", data / "mazehall.db", data, tmp_path / "other.zip"):
        with pytest.raises(Refused, match="not a Mazehall backup"):
            archive.backup(data, target)
    assert (data / "notes").read_text() == "not ours"


def test_a_failed_backup_keeps_the_last_one(file, tmp_path):
    before = file.read_bytes()
    (broken := tmp_path / "broken").mkdir()
    with pytest.raises(Refused, match="no database"):
        archive.backup(broken, file)
    (broken / "mazehall.db").write_text("rubbish " * 100)
    with pytest.raises(StoreError, match="not a database"):
        archive.backup(broken, file)
    with pytest.raises(StoreError, match="No such file"):
        archive.backup(tmp_path / "data", tmp_path / "absent" / "backup")
    assert file.read_bytes() == before
    assert names(tmp_path) == {"data", "broken", "hall.backup"}


def test_recovery_needs_an_empty_folder(running, file, data):
    before = names(data)
    with pytest.raises(Refused, match="not empty"):
        archive.recover(file, data)
    assert names(data) == before


def test_a_damaged_archive_is_refused_or_unharmed(file, tmp_path):
    def contents(folder):
        return {entry.name: entry.read_bytes() for entry in folder.iterdir()}

    whole = file.read_bytes()
    archive.recover(file, tmp_path / "right")
    places = [*range(0, len(whole), 200), *range(len(whole) - 300, len(whole), 2)]
    flipped = [whole[:at] + bytes([whole[at] ^ 0x88]) + whole[at + 1 :] for at in places]
    for n, damaged in enumerate([b"", whole[:-1], whole[:999], *flipped]):
        file.write_bytes(damaged)
        try:
            archive.recover(file, tmp_path / str(n) / "data")
        except (Refused, StoreError):
            assert not (tmp_path / str(n)).exists()
        else:
            assert contents(tmp_path / str(n) / "data") == contents(tmp_path / "right")


@pytest.mark.parametrize("member", ["../outside", "notes", "mazehall.db-wal"])
def test_an_archive_with_other_members_is_refused(file, tmp_path, member):
    with zipfile.ZipFile(file, "a") as changed:
        changed.writestr(member, "x")
        changed.comment += b" " + member.encode()
    with pytest.raises(Refused, match="not a Mazehall backup"):
        archive.recover(file, tmp_path / "new")
    assert names(tmp_path) == {"data", "hall.backup"}
