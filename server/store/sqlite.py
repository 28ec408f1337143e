"""The embedded database: one private file, shared safely by threads and processes.

A transaction takes the write lock at its first write, or at `sql.lock`, and holds no snapshot
before that. So readers never wait, and no writer has a read lock to upgrade.
"""

import sqlite3
import time
from contextlib import suppress
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, event, exc

from mazehall.server.runtime.errors import StoreError

FILE_NAME = "mazehall.db"
BUSY_SECONDS = 5.0
MIN_VERSION = (3, 35)  # for RETURNING and DROP COLUMN


def engine(data: Path) -> Engine:
    if sqlite3.sqlite_version_info < MIN_VERSION:
        raise StoreError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and Mazehall needs 3.35 or later. "
            "Upgrade SQLite or Python, or use PostgreSQL with --database-url."
        )
    file = data.absolute() / FILE_NAME
    try:
        data.mkdir(0o700, parents=True, exist_ok=True)
        # SQLite gives its journal files the permissions of this one.
        with suppress(FileExistsError):
            file.touch(0o600, exist_ok=False)
    except OSError as error:
        raise StoreError(f"Can't keep a database in {data}: {error.strerror}.") from error
    engine = create_engine(
        URL.create("sqlite", database=str(file)),
        connect_args={"timeout": BUSY_SECONDS, "isolation_level": "IMMEDIATE"},
        hide_parameters=True,
    )
    event.listen(engine, "connect", _configure)
    return engine


def use_wal(connection: Connection) -> None:
    """Switches the file to a write-ahead log, for good."""
    deadline = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL").all()
            return
        except exc.OperationalError as error:
            # When two processes switch at once, SQLite fails one of them without waiting.
            if "locked" not in str(error.orig) or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    for setting in ("synchronous = FULL", "fullfsync = ON", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {setting}")
