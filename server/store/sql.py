"""The few statements that SQLite and PostgreSQL spell differently.

On both, each statement sees all that was committed before it. So a query that writes according
to what it has read takes a `lock` first.
"""

import sqlite3
import zlib
from typing import Any, cast

from sqlalchemy import Connection, Table, func, select
from sqlalchemy.dialects import postgresql, sqlite

_LOCK_SPACE = 0x4D415A45  # "MAZE", to keep clear of other programs' advisory locks


def is_embedded(connection: Connection) -> bool:
    return connection.dialect.name == "sqlite"


def lock(connection: Connection, name: str) -> None:
    """Holds a named lock until the transaction ends. SQLite has one lock for all names."""
    if not is_embedded(connection):
        number = zlib.crc32(ascii(name).encode()) >> 1
        connection.execute(select(func.pg_advisory_xact_lock(_LOCK_SPACE, number)))
    elif not cast(sqlite3.Connection, connection.connection.dbapi_connection).in_transaction:
        connection.exec_driver_sql("BEGIN IMMEDIATE")


def insert_new(connection: Connection, table: Table, **row: Any) -> bool:
    """Inserts a row unless its key is taken, and says whether it did."""
    statement = _insert(connection, table).on_conflict_do_nothing()
    return connection.execute(statement.execution_options(preserve_rowcount=True), row).rowcount > 0


def upsert(connection: Connection, table: Table, **row: Any) -> None:
    """Inserts a row, or overwrites the one with its primary key."""
    statement = _insert(connection, table)
    key = table.primary_key.columns
    changes = {name: statement.excluded[name] for name in row if name not in key}
    connection.execute(statement.on_conflict_do_update(index_elements=key, set_=changes), row)


def _insert(connection: Connection, table: Table) -> sqlite.Insert | postgresql.Insert:
    return sqlite.insert(table) if is_embedded(connection) else postgresql.insert(table)
