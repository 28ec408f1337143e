"""The SSH keys that may act as admin, by fingerprint."""

from typing import NamedTuple

from sqlalchemy import Connection, delete, exists, select

from mazehall.server.store import sql
from mazehall.server.store.tables import admins


class Admin(NamedTuple):
    fingerprint: str
    public_key: str
    comment: str
    time: float


def add(
    connection: Connection, fingerprint: str, public_key: str, comment: str, now: float
) -> bool:
    """False if the key is an admin already."""
    admin = Admin(fingerprint, public_key, comment, now)
    return sql.insert_new(connection, admins, **admin._asdict())


def remove(connection: Connection, fingerprint: str) -> bool:
    """False if the key was no admin."""
    removal = delete(admins).where(admins.c.fingerprint == fingerprint)
    return connection.execute(removal).rowcount > 0


def listing(connection: Connection) -> list[Admin]:
    """Oldest first."""
    rows = connection.execute(select(admins).order_by(admins.c.time, admins.c.fingerprint))
    return [Admin(*row) for row in rows]


def has(connection: Connection, fingerprint: str) -> bool:
    return bool(connection.scalar(select(exists().where(admins.c.fingerprint == fingerprint))))
