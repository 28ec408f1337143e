import shutil
import stat
import subprocess
import threading
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner

from mazehall.server.cli.group import mazehall
from mazehall.server.runtime.errors import Refusal, StoreError
from mazehall.server.store import archive, moderation, runs
from tests.data_folder import prepare
from tests.programs import need
from tests.server.store.helpers import ADA, dump, fill, solo

HOST_KEY = "ssh_host_ed25519_key"
KEYS = {HOST_KEY: "private", "ssh_host_rsa_key": "private too", "authorized_keys": "public"}


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def running(open_store, data):
    prepare(data)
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
        with pytest.raises(Refusal, match="not a Mazehall backup"):
            archive.backup(data, target)
    assert (data / "notes").read_text() == "not ours"


@pytest.mark.parametrize(
    ("key", "filled", "cause"),
    [
        (None, False, "another hall"),
        ("another", False, "another hall"),
        ("another", True, "another hall"),
        (KEYS[HOST_KEY], False, "a later state"),
    ],
)
def test_the_wrong_folder_never_replaces_a_backup(file, open_store, tmp_path, key, filled, cause):
    before, store = file.read_bytes(), open_store(data=(wrong := tmp_path / "wrong"))
    if filled:
        fill(store)
    if key:
        (wrong / HOST_KEY).write_text(key)
    with pytest.raises(Refusal, match=cause):
        archive.backup(wrong, file)
    assert file.read_bytes() == before
    assert names(tmp_path) == {"data", "wrong", "hall.backup"}


def test_a_stale_copy_of_the_hall_does_not_replace_its_backup(running, file, data, tmp_path):
    archive.recover(file, stale := tmp_path / "stale")
    archive.backup(stale, file)
    solo(running, ADA, 1)
    archive.backup(data, file)
    with pytest.raises(Refusal, match="a later state"):
        archive.backup(stale, file)


def test_a_hall_that_was_never_served_is_known_by_its_log(open_store, data, tmp_path):
    other, file = tmp_path / "other", tmp_path / "hall.zip"
    for now, folder in enumerate((data, other), 1):
        open_store(data=folder).call(moderation.log, "host", "admin add", "key", now)
    archive.backup(data, file)
    with pytest.raises(Refusal, match="another hall"):
        archive.backup(other, file)
    (data / HOST_KEY).write_text("private")
    archive.backup(data, file)


def test_a_released_backup_is_replaced_by_its_own_hall_only(running, data, open_store, tmp_path):
    file = Path(shutil.copy(Path(__file__).parents[2] / "released" / "backup.zip", tmp_path))
    with pytest.raises(Refusal, match="another hall"):
        archive.backup(data, file)
    archive.recover(file, upgraded := tmp_path / "upgraded")
    open_store(data=upgraded)
    (upgraded / "ssh_host_rsa_key").write_text("new")
    archive.backup(upgraded, file)
    with zipfile.ZipFile(file) as replaced:
        assert replaced.read("ssh_host_rsa_key") == b"new"


def test_a_damaged_backup_is_replaced(file, data, tmp_path):
    whole = file.read_bytes()
    file.write_bytes(whole[:200] + bytes(200) + whole[400:])
    archive.backup(data, file)
    archive.recover(file, tmp_path / "again")


def test_a_container_with_no_keys_file_is_backed_up(running, data, tmp_path):
    variables = {"MAZEHALL_DATA": str(data), "MAZEHALL_ADMIN_KEYS": str(tmp_path / "absent")}
    done = CliRunner().invoke(mazehall, ["backup", str(tmp_path / "hall.zip")], env=variables)
    assert done.exit_code == 0 and "left out" in done.stderr
    archive.recover(tmp_path / "hall.zip", tmp_path / "again")


def test_git_ignores_what_holds_a_host_key(tmp_path):
    shutil.copy(Path(__file__).parents[3] / ".gitignore", tmp_path)
    subprocess.run([need("git"), "init", "-q"], cwd=tmp_path, check=True)
    private = ["hall.zip", "hall.sql", "old/hall-1.sql.gz", "hall.dump", "data/mazehall.db-wal"]
    private += [f"data/{HOST_KEY}", "data/ssh_host_rsa_key"]
    words = ["git", "check-ignore", *private, "tests/examples/hall.zip"]
    assert subprocess.check_output(words, cwd=tmp_path, text=True).split() == private


def test_a_failed_backup_keeps_the_last_one(file, tmp_path):
    before = file.read_bytes()
    (broken := tmp_path / "broken").mkdir()
    with pytest.raises(Refusal, match="no database"):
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
    with pytest.raises(Refusal, match="not empty"):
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
        except (Refusal, StoreError):
            assert not (tmp_path / str(n)).exists()
        else:
            assert contents(tmp_path / str(n) / "data") == contents(tmp_path / "right")


@pytest.mark.parametrize("member", ["../outside", "notes", "mazehall.db-wal"])
def test_an_archive_with_other_members_is_refused(file, tmp_path, member):
    with zipfile.ZipFile(file, "a") as changed:
        changed.writestr(member, "x")
        changed.comment += b" " + member.encode()
    with pytest.raises(Refusal, match="not a Mazehall backup"):
        archive.recover(file, tmp_path / "new")
    assert names(tmp_path) == {"data", "hall.backup"}
