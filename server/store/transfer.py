"""Copies an embedded store into PostgreSQL: all of it as of one moment, or nothing."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import Connection, Table, delete, exists, func, insert, select

from mazehall.server.runtime.errors import Refusal
from mazehall.server.store import sql
from mazehall.server.store.store import Store
from mazehall.server.store.tables import metadata, secrets

_BATCH_ROWS = 2_000
_BATCH_BYTES = 8 * 2**20


def copy(source: Store, target: Store) -> dict[str, int]:
    """Counts the rows copied, by table. The target may hold secrets, and the source's win."""
    return source.call(lambda reading: target.call(_copy, reading))


def _copy(target: Connection, source: Connection) -> dict[str, int]:
    if not sql.is_embedded(source) or sql.is_embedded(target):
        raise Refusal("A store can be copied only from SQLite into PostgreSQL.")
    tables = metadata.sorted_tables
    target.exec_driver_sql(f"LOCK {', '.join(table.name for table in tables)} IN EXCLUSIVE MODE")
    for table in tables:
        if table is not secrets and target.scalar(select(exists(select(table)))):
            raise Refusal(f"The PostgreSQL database is not empty: {table.name} has rows.")
    source.exec_driver_sql("BEGIN")  # one snapshot for every table
    shared = source.scalars(select(secrets.c.name)).all()
    target.execute(delete(secrets).where(secrets.c.name.in_(shared)))
    return {table.name: _copy_table(target, source, table) for table in tables}


def _copy_table(target: Connection, source: Connection, table: Table) -> int:
    count = 0
    for batch in _batches(source, table):
        target.execute(insert(table), batch)
        count += len(batch)
    if count and (serial := table.autoincrement_column) is not None:
        sequence = func.pg_get_serial_sequence(table.name, serial.name)
        target.execute(select(func.setval(sequence, func.max(serial))))
    return count


def _batches(source: Connection, table: Table) -> Iterator[list[dict[str, Any]]]:
    batch: list[dict[str, Any]] = []
    size = 0
    for row in source.execute(select(table)):
        batch.append(row._asdict())
        size += sum(len(value) for value in row if isinstance(value, bytes))
        if len(batch) == _BATCH_ROWS or size > _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
