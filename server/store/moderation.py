"""Bans, mutes, and the log of what admins have done."""

from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select

from mazehall.server.store import sql, tables
from mazehall.server.store.tables import admin_log


class Ban(NamedTuple):
    target: str  # a key's fingerprint, an address or a network
    label: str  # what admins know it by, such as the player's name
    reason: str
    until: float | None  # None for ever
    by: str
    time: float


class LogEntry(NamedTuple):
    admin: str
    action: str
    detail: str
    time: float


def ban(
    connection: Connection,
    target: str,
    reason: str,
    until: float | None,
    by: str,
    now: float,
    label: str = "",
) -> None:
    """Replaces any earlier ban of the same target, and clears away those that have run out."""
    sql.lock(connection, "bans")
    connection.execute(delete(tables.bans).where(tables.bans.c.until <= now))
    details = {"label": label, "reason": reason, "until": until, "admin": by, "time": now}
    sql.upsert(connection, tables.bans, target=target, **details)


def unban(connection: Connection, target_or_label: str) -> int:
    """Lifts the bans with this target, or this label in any letter case, and counts them."""
    sql.lock(connection, "bans")
    lifted = [
        row.target
        for row in connection.execute(select(*tables.bans.c["target", "label"])).all()
        if row.target == target_or_label
        or (row.label and row.label.casefold() == target_or_label.casefold())
    ]
    connection.execute(delete(tables.bans).where(tables.bans.c.target.in_(lifted)))
    return len(lifted)


def bans(connection: Connection, now: float) -> list[Ban]:
    """The bans in force, oldest first."""
    until, time, target = tables.bans.c["until", "time", "target"]
    in_force = select(tables.bans).where(until.is_(None) | (until > now)).order_by(time, target)
    return [Ban(*row) for row in connection.execute(in_force)]


def mute(connection: Connection, target: str, until: float, now: float) -> None:
    """Replaces any earlier mute of the same target, so one that has run out lifts it."""
    sql.lock(connection, "mutes")
    sql.upsert(connection, tables.mutes, target=target, until=until)
    connection.execute(delete(tables.mutes).where(tables.mutes.c.until <= now))


def mutes(connection: Connection, now: float) -> dict[str, float]:
    """When each mute in force ends."""
    rows = connection.execute(select(tables.mutes).where(tables.mutes.c.until > now))
    return {row.target: row.until for row in rows}


def log(connection: Connection, admin: str, action: str, detail: str, now: float) -> None:
    connection.execute(insert(admin_log), LogEntry(admin, action, detail, now)._asdict())


def recent(connection: Connection, limit: int) -> list[LogEntry]:
    """Newest first."""
    latest = select(*admin_log.c[LogEntry._fields]).order_by(admin_log.c.id.desc()).limit(limit)
    return [LogEntry(*row) for row in connection.execute(latest)]
