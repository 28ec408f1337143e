"""Solo runs, rounds and saved games share one format of recording.

Before, a solo recording was zlib around a JSON list of the differences between its moves, each of
which was its time in ms, times 8, plus its action. A round's was zlib around a line of JSON and
then, for each tick, a byte that counted its moves and a byte for each: the seat times 8, plus the
action. Checksums were of the old engines' states, so they are emptied.
"""

import json
import struct
import zlib
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import Any

from alembic import op
from sqlalchemy import MetaData, Row, Table, select, update

revision = "6"
down_revision = "5"

TICK_MS = 50
LEAVE = 8
BATCH = 200

Entry = tuple[int, int, int]  # ms, seat and action


def upgrade() -> None:
    connection, tables = op.get_bind(), MetaData()
    tables.reflect(connection, only=["runs", "saved_games"])
    for table in (tables.tables["runs"], tables.tables["saved_games"]):
        (key,) = table.primary_key
        more = {"checksum": ""} if "checksum" in table.c else {}
        for row in _rows(table):
            try:
                recording = _round(row) if getattr(row, "mode", None) else _solo(row)
            except (zlib.error, struct.error, ValueError, KeyError, TypeError):
                continue  # it was damaged before, and is left as it is
            this = key == getattr(row, key.name)
            connection.execute(update(table).where(this).values(recording=recording, **more))


def _rows(table: Table) -> Iterator[Row[Any]]:
    (key,) = table.primary_key
    query = select(table).order_by(key).limit(BATCH)
    rows = op.get_bind().execute(query).all()
    while rows:
        yield from rows
        rows = op.get_bind().execute(query.where(key > getattr(rows[-1], key.name))).all()


def _solo(row: Row[Any]) -> bytes:
    moves = accumulate(json.loads(zlib.decompress(row.recording)))
    entries = [(move >> 3, 0, move & 7) for move in moves]
    setup = {"mode": "solo", "view": row.view, "seed": 0, "seats": 1, "tick_ms": 0}
    return _packed(row.rules, entries[-1][0] if entries else 0, setup, entries)


def _round(row: Row[Any]) -> bytes:
    line, _, moves = zlib.decompress(row.recording).partition(b"\n")
    head = json.loads(line)
    entries: list[Entry] = []
    ms = start = 0
    while start < len(moves):
        ms, end = ms + TICK_MS, start + 1 + moves[start]
        entries += [(ms, move >> 3, move & 7) for move in moves[start + 1 : end]]
        start = end
    entries += [(ticks * TICK_MS, seat, LEAVE) for ticks, seat in head["leavings"]]
    entries.sort(key=lambda entry: entry[0])  # a leaving stays after the moves of its tick
    setup = {name: head[name] for name in ("mode", "view", "seed", "seats")}
    return _packed(head["rules"], ms, setup | {"tick_ms": TICK_MS}, entries)


def _packed(rules: int, end_ms: int, setup: dict[str, Any], entries: list[Entry]) -> bytes:
    head = json.dumps({"rules": rules, "end_ms": end_ms, **setup}).encode()
    gaps = [after - before for before, after in pairwise([0, *(entry[0] for entry in entries)])]
    seats, actions = (bytes(entry[column] for entry in entries) for column in (1, 2))
    return zlib.compress(head + b"\n" + struct.pack(f"<{len(gaps)}I", *gaps) + seats + actions)
