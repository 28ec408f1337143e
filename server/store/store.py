"""Runs queries, each in one transaction that is durable before it returns."""

import asyncio
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Concatenate, ParamSpec, Self, TypeVar

from sqlalchemy import Connection, Engine, exc

from mazehall.server.store import migrations, sqlite
from mazehall.server.store.errors import StoreError

P = ParamSpec("P")
T = TypeVar("T")

THREADS = 4
MAX_BACKLOG = 10_000


class _Unreachable(StoreError):
    """There is no connection to be had, so every query would fail alike."""


class Store:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._threads = ThreadPoolExecutor(THREADS, "store")
        self._backlog = threading.BoundedSemaphore(MAX_BACKLOG)
        self._outage = (float("-inf"), "")  # when the last one was seen, and its message
        self._closed = False

    @classmethod
    def open(cls, data: Path, url: str | None = None) -> Self:
        """The PostgreSQL database at `url`, or else the one in the data folder, migrated."""
        store = cls(sqlite.engine(data) if url is None else _postgres_engine(url))
        try:
            current = store.call(migrations.is_current)
            if url is None:
                store.call(sqlite.use_wal)
            if not current:
                store.call(migrations.upgrade)
        except BaseException:
            store.close()
            raise
        return store

    def call(
        self, fn: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Runs a query on this thread. If it raises, nothing that it wrote is kept."""
        self._check_open()
        with self._transaction() as connection:
            return fn(connection, *args, **kwargs)

    async def run(
        self, fn: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Like `call`, off the event loop. Cancelling stops only a query that has not begun."""
        self._check_open()
        if not self._backlog.acquire(blocking=False):
            raise StoreError("The database is too busy.")
        future = self._threads.submit(
            self._queued, time.monotonic(), lambda connection: fn(connection, *args, **kwargs)
        )
        future.add_done_callback(lambda _: self._backlog.release())
        result: T = await asyncio.wrap_future(future)
        return result

    def close(self) -> None:
        """Finishes the queries already asked for, and lets go of the database."""
        self._closed = True
        self._threads.shutdown()
        self._engine.dispose()

    def _check_open(self) -> None:
        if self._closed:
            raise StoreError("The database is closed.")

    def _queued(self, since: float, query: Callable[[Connection], T]) -> T:
        # Those queued behind a timeout fail with it, and don't each wait for their own.
        seen, message = self._outage
        if since < seen:
            raise StoreError(message)
        try:
            with self._transaction() as connection:
                return query(connection)
        except _Unreachable as error:
            self._outage = (time.monotonic(), str(error))
            raise

    @contextmanager
    def _transaction(self) -> Iterator[Connection]:
        connected = False
        try:
            with self._engine.begin() as connection:
                connected = True
                yield connection
        except exc.TimeoutError:
            raise StoreError("The database is too busy.") from None
        except exc.DBAPIError as error:
            cause = str(error.orig).partition("\n")[0].rstrip(".")
            if connected and not error.connection_invalidated:
                raise StoreError(f"The database failed: {cause}.") from error
            raise _Unreachable(f"The database is unavailable: {cause}.") from error


def _postgres_engine(url: str) -> Engine:
    try:
        from mazehall.server.store import postgres
    except ImportError:
        raise StoreError(
            "PostgreSQL needs the cluster extra: pip install 'mazehall[cluster]'"
        ) from None
    return postgres.engine(url)
