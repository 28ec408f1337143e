"""Values that every node must share and no player may see. Once written, one never changes."""

from sqlalchemy import Connection, select

from mazehall.server.store import sql
from mazehall.server.store.tables import secrets


def keep(connection: Connection, name: str, default: bytes) -> bytes:
    """The secret of this name, which becomes `default` if there is none yet."""
    stored = select(secrets.c.value).where(secrets.c.name == name)
    if connection.scalar(stored) is None:
        sql.insert_new(connection, secrets, name=name, value=default)
    value: bytes = connection.execute(stored).scalar_one()
    return value
