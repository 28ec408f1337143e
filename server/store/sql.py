"""The few statements that SQLite and PostgreSQL spell differently.

On both, each statement sees all that was committed before it. So a query that writes according
to what it has read takes a `lock` first.
"""

import sqlite3
import zlib
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, cast

from sqlalchemy import Connection, Insert, Table, exc, func, select
from sqlalchemy.dialects import postgresql, sqlite

from mazehall.server.runtime.errors import StoreError

# The lock for every change to players, maps, runs and saved games, which share one quota.
GAME_DATA = "game data"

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


def each(connection: Connection, queries: Sequence[Callable[[Connection], Any]]) -> list[Any]:
    """Runs writes in one transaction. One that is at fault is undone alone, and gives its error."""
    lock(connection, GAME_DATA)
    results = []
    for query in queries:
        try:
            with connection.begin_nested():
                results.append(query(connection))
        except (exc.IntegrityError, exc.DataError) as error:
            results.append(error)
        except (exc.DBAPIError, StoreError):
            raise
        except Exception as error:
            results.append(error)
    return results


def is_lock_timeout(error: exc.DBAPIError) -> bool:
    sqlite_busy = getattr(error.orig, "sqlite_errorname", "").startswith("SQLITE_BUSY")
    return sqlite_busy or getattr(error.orig, "sqlstate", "") == "55P03"


def insert_new(connection: Connection, table: Table, **row: Any) -> bool:
    """Inserts a row unless its key is taken, and says whether it did."""
    statement = _insert(is_embedded(connection), table).on_conflict_do_nothing()
    return connection.execute(statement.execution_options(preserve_rowcount=True), row).rowcount > 0


def upsert(connection: Connection, table: Table, **row: Any) -> None:
    """Inserts a row, or overwrites the one with its primary key."""
    connection.execute(_upsert(is_embedded(connection), table, tuple(row)), row)


@cache  # building it takes longer than running it
def _upsert(embedded: bool, table: Table, columns: tuple[str, ...]) -> Insert:
    statement = _insert(embedded, table)
    key = table.primary_key.columns
    changes = {name: statement.excluded[name] for name in columns if name not in key}
    return statement.on_conflict_do_update(index_elements=key, set_=changes)


def _insert(embedded: bool, table: Table) -> sqlite.Insert | postgresql.Insert:
    return sqlite.insert(table) if embedded else postgresql.insert(table)
