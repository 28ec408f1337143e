"""Stored maps that are left packed, for a worker to unpack."""

from collections.abc import Sequence

from sqlalchemy import Connection, select

from mazehall.server.store.tables import maps


def by_digest(connection: Connection, digests: Sequence[str]) -> dict[str, bytes]:
    rows = connection.execute(select(*maps.c["digest", "packed"]).where(maps.c.digest.in_(digests)))
    return {row.digest: row.packed for row in rows}
