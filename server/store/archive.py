"""Backups of a data folder: one private zip file, which appears whole or not at all.

The zip's comment marks it as a backup and lists its members, so that none can go missing unseen.
A backup is replaced only by one of the same hall, in the same or a later state.
"""

import os
import shutil
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from mazehall.server.runtime.errors import Refusal, StoreError
from mazehall.server.runtime.settings import ADMIN_KEYS_FILE, HOST_KEY_FILE, RSA_HOST_KEY_FILE
from mazehall.server.store.sqlite import BUSY_SECONDS, FILE_NAME

KEY_FILES = (HOST_KEY_FILE, RSA_HOST_KEY_FILE, ADMIN_KEYS_FILE)

_MARK = b"Mazehall backup:"
# What zipfile raises for a file that it can't make sense of.
_DAMAGE = (BadZipFile, zlib.error, EOFError, ValueError, RuntimeError)


class _Summary(NamedTuple):
    """What tells one hall from another, and a hall from its own past, in any schema version."""

    host_key: bytes | None
    first_action: float | None  # the time of the oldest line in the admin log
    counters: tuple[int, ...]  # these never fall, even when rows are deleted


def backup(data: Path, file: Path, admin_keys: Path | None = None) -> None:
    """Archives the database as of one moment, and the keys. The server may be running.

    Admins' keys that are kept in a file elsewhere take the place of the folder's own.
    """
    with _reporting(f"Can't back up {data} to {file}"):
        if not (data / FILE_NAME).is_file():
            raise Refusal(f"There is no database in {data}.")
        if file.exists() and not _is_backup_file(file):
            raise Refusal(f"{file} exists and is not a Mazehall backup, so it was left alone.")
        keys = {name: data / name for name in KEY_FILES if (data / name).is_file()}
        if admin_keys:
            if not admin_keys.is_file():
                raise Refusal(f"There is no file of admin keys at {admin_keys}.")
            keys[ADMIN_KEYS_FILE] = admin_keys
        file = file.resolve()
        with TemporaryDirectory(prefix=".mazehall-", dir=file.parent) as scratch:
            snapshot, draft = Path(scratch, FILE_NAME), Path(scratch, "draft")
            _snapshot(data / FILE_NAME, snapshot)
            if file.exists():
                _check_supersedes(_summary(snapshot, data / HOST_KEY_FILE), file, data)
            with ZipFile(draft, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
                for name, member in ({FILE_NAME: snapshot} | keys).items():
                    archive.write(member, name)
                archive.comment = _comment(archive)
            _install(draft, file)


def recover(file: Path, data: Path) -> None:
    """Unpacks a backup into an empty or missing folder. A failure leaves nothing behind."""
    with _reporting(f"Can't recover {file} into {data}"):
        # A volume of its own comes with a lost+found.
        if data.exists() and any(entry.name != "lost+found" for entry in data.iterdir()):
            raise Refusal(f"{data} is not empty. Recover into an empty or a new folder.")
        made = [folder for folder in (data, *data.parents) if not folder.exists()]
        try:
            data.mkdir(0o700, parents=True, exist_ok=True)
            with TemporaryDirectory(prefix=".mazehall-", dir=data) as scratch:
                for name in _unpack(file, Path(scratch)):
                    _install(Path(scratch, name), data / name)
        except BaseException:
            for name in (FILE_NAME, *KEY_FILES):
                with suppress(OSError):
                    (data / name).unlink()
            for folder in made:
                with suppress(OSError):
                    folder.rmdir()
            raise


def _snapshot(database: Path, copy: Path) -> None:
    copy.touch(0o600)
    with closing(sqlite3.connect(database.absolute(), timeout=BUSY_SECONDS)) as source:
        source.execute("VACUUM INTO ?", (str(copy),))


def _check_supersedes(new: _Summary, file: Path, data: Path) -> None:
    with TemporaryDirectory(prefix=".mazehall-", dir=file.parent) as scratch:
        try:
            _unpack(file, Path(scratch))
        except Refusal:
            return  # it is damaged, so nothing could be recovered from it
        old = _summary(Path(scratch, FILE_NAME), Path(scratch, HOST_KEY_FILE))
    advice = "so it was left alone. Check --data, or give the new backup another name."
    if old.host_key:
        same_hall = old.host_key == new.host_key
    else:  # a hall has no host key until it is first served
        same_hall = old.first_action in (None, new.first_action)
    if not same_hall:
        raise Refusal(f"{file} is a backup of another hall than the one in {data}, {advice}")
    if any(then > now for then, now in zip(old.counters, new.counters, strict=True)):
        raise Refusal(f"{file} holds a later state of this hall than {data} does, {advice}")


def _summary(database: Path, host_key: Path) -> _Summary:
    key = host_key.read_bytes() if host_key.is_file() else None
    with closing(sqlite3.connect(database.absolute())) as reader:
        if not reader.execute("SELECT 1 FROM sqlite_master WHERE name = 'admin_log'").fetchone():
            return _Summary(key, None, (0, 0, 0))
        (first_action,) = reader.execute("SELECT min(time) FROM admin_log").fetchone()
        last_ids = dict(reader.execute("SELECT name, seq FROM sqlite_sequence"))
    # A migration may number the players afresh, so only whether there have been any counts.
    had_players = int(last_ids.get("players", 0) > 0)
    counters = (last_ids.get("runs", 0), last_ids.get("admin_log", 0), had_players)
    return _Summary(key, first_action, counters)


def _unpack(file: Path, folder: Path) -> list[str]:
    refusal = Refusal(f"{file} is damaged, or is not a Mazehall backup.")
    try:
        with ZipFile(file) as archive:
            names = archive.namelist()
            if not _is_backup(archive):
                raise refusal
            for name in names:
                with archive.open(name) as member, (folder / name).open("xb") as copy:
                    shutil.copyfileobj(member, copy)
        with closing(sqlite3.connect(folder.absolute() / FILE_NAME)) as database:
            if database.execute("PRAGMA quick_check").fetchall() != [("ok",)]:
                raise refusal
    except (*_DAMAGE, sqlite3.DatabaseError) as error:
        raise refusal from error
    return names


def _comment(archive: ZipFile) -> bytes:
    return b" ".join([_MARK, *(name.encode() for name in archive.namelist())])


def _is_backup(archive: ZipFile) -> bool:
    names = set(archive.namelist())
    return archive.comment == _comment(archive) and names - {*KEY_FILES} == {FILE_NAME}


def _is_backup_file(file: Path) -> bool:
    if file.is_file():
        with suppress(*_DAMAGE), ZipFile(file) as archive:
            return _is_backup(archive)
    return False


def _install(draft: Path, file: Path) -> None:
    """Moves a finished file into place, privately and durably."""
    draft.chmod(0o600)
    with draft.open("r+b") as written:
        os.fsync(written.fileno())
    draft.replace(file)
    with suppress(OSError):  # not every system can sync a folder
        folder = os.open(file.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


@contextmanager
def _reporting(failure: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StoreError(f"{failure}: {error.strerror or error}.") from error
    except sqlite3.Error as error:
        raise StoreError(f"{failure}: {error}.") from error
