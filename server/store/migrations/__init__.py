"""Brings a database up to date: in one transaction, once, however many nodes start together."""

import threading
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, column, inspect, select, table

from mazehall.server.runtime.errors import StoreError
from mazehall.server.store import sql

REVISIONS = ("1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11")
VERSION_TABLE = "mazehall_version"

_PATIENCE_SECONDS = 600
_alembic = threading.Lock()  # it keeps the migration under way in module globals


def is_current(connection: Connection) -> bool:
    """Whether there is nothing to migrate. Only reads, and refuses a newer release's database."""
    if not inspect(connection).has_table(VERSION_TABLE):
        return False
    revision = connection.scalar(select(column("version_num")).select_from(table(VERSION_TABLE)))
    if revision is not None and revision not in REVISIONS:
        raise StoreError(
            "The database is from a newer release of Mazehall, and was left as it is. "
            "Upgrade Mazehall to use it."
        )
    return revision == REVISIONS[-1]


def upgrade(connection: Connection, revision: str = REVISIONS[-1]) -> None:
    # Alembic is slow to import, and most starts have no use for it.
    from alembic import command
    from alembic.config import Config

    if not sql.is_embedded(connection):
        # A migration may be slow, and so may the wait for another node's. The connection is
        # detached so that no later query inherits this patience.
        driver: Any = connection.connection.dbapi_connection
        driver.patience = _PATIENCE_SECONDS
        connection.detach()
        connection.exec_driver_sql("SET lock_timeout = 0")
    sql.lock(connection, "migration")
    if is_current(connection):
        return
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    with _alembic:
        command.upgrade(config, revision)
