"""Bans, mutes, and the log of what admins have done."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select, true

from mazehall.server.store import players, sql, tables
from mazehall.server.store.entrants import owner_of_player
from mazehall.server.store.tables import admin_log


class Ban(NamedTuple):
    target: str  # a key's fingerprint, an address or a network
    label: str  # what admins know it by, such as the player's name
    reason: str
    until: float | None  # None for ever
    by: str
    time: float
    owner: str = ""  # whose results it hides
    spares: bool = False  # whether keys that had a result before it may still come from there

    @property
    def is_of_key(self) -> bool:
        return self.target.startswith("SHA256:")


class Mute(NamedTuple):
    until: float
    since: float


class LogEntry(NamedTuple):
    admin: str
    action: str
    detail: str
    time: float


def ban(connection: Connection, new: Sequence[Ban]) -> None:
    """Replaces earlier bans of a key, or of the same person at an address, and any that ran out."""
    sql.lock(connection, sql.GAME_DATA)
    target, owner, until = tables.bans.c["target", "owner", "until"]
    for one in new:
        same = (target == one.target) & (true() if one.is_of_key else owner == one.owner)
        connection.execute(delete(tables.bans).where(same | (until <= one.time)))
    columns = tables.bans.c.keys()
    connection.execute(insert(tables.bans), [dict(zip(columns, one, strict=True)) for one in new])


def unban(connection: Connection, who: str) -> int:
    """Lifts the bans with this target, or this label in any letter case, and counts them.

    A player's keys are let back together, and so the player's name of today will do too.
    """
    sql.lock(connection, sql.GAME_DATA)
    every = [Ban(*row) for row in connection.execute(select(tables.bans))]
    matched = [
        one
        for one in every
        if who == one.target or (who and who.casefold() == one.label.casefold())
    ]
    owners = {one.owner for one in matched if one.is_of_key and one.owner}
    if player := players.named(connection, who):
        owners.add(owner_of_player(player.id))
    lifted = [one for one in every if one in matched or (one.is_of_key and one.owner in owners)]
    for one in lifted:
        connection.execute(delete(tables.bans).filter_by(target=one.target, owner=one.owner))
    return len(lifted)


def bans(connection: Connection, now: float) -> list[Ban]:
    """The bans in force, oldest first."""
    until, time, target = tables.bans.c["until", "time", "target"]
    in_force = select(tables.bans).where(until.is_(None) | (until > now)).order_by(time, target)
    return [Ban(*row) for row in connection.execute(in_force)]


def is_banned(connection: Connection, keys: Sequence[str], now: float) -> bool:
    return any(one.target in keys for one in bans(connection, now))


def mute(connection: Connection, targets: Sequence[str], until: float, now: float) -> None:
    """Moves the end of any mute of the same target, so one that has run out lifts it."""
    sql.lock(connection, sql.GAME_DATA)
    in_force = mutes(connection, now)
    for target in targets:
        since = in_force[target].since if target in in_force else now
        sql.upsert(connection, tables.mutes, target=target, until=until, time=since)
    connection.execute(delete(tables.mutes).where(tables.mutes.c.until <= now))


def mutes(connection: Connection, now: float) -> dict[str, Mute]:
    """Those in force, by target: a key, a guest's connection or a guest's address."""
    rows = connection.execute(select(tables.mutes).where(tables.mutes.c.until > now))
    return {row.target: Mute(row.until, row.time) for row in rows}


def log(connection: Connection, admin: str, action: str, detail: str, now: float) -> None:
    connection.execute(insert(admin_log), LogEntry(admin, action, detail, now)._asdict())


def recent(connection: Connection, limit: int) -> list[LogEntry]:
    """Newest first."""
    latest = select(*admin_log.c[LogEntry._fields]).order_by(admin_log.c.id.desc()).limit(limit)
    return [LogEntry(*row) for row in connection.execute(latest)]
