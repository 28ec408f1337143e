"""Runs queries, each in one transaction that is durable before it returns."""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Concatenate, ParamSpec, Self, TypeVar

from sqlalchemy import Connection, Engine, exc

from mazehall.server.runtime import logs
from mazehall.server.runtime.errors import StoreError
from mazehall.server.store import migrations, sql, sqlite

P = ParamSpec("P")
T = TypeVar("T")

READERS = 3
MAX_BACKLOG = 10_000  # of reads, and again of writes


class _Unavailable(StoreError):
    """There is no connection or no lock to be had, so the queries that wait would fail alike."""


class _Pool:
    """Threads with a bounded queue of transactions."""

    def __init__(self, name: str, threads: int) -> None:
        self.threads = ThreadPoolExecutor(threads, name)
        self._backlog = threading.BoundedSemaphore(MAX_BACKLOG)
        self._outage = (float("-inf"), "")  # when the last one was seen, and its message

    async def run(self, transaction: Callable[[], T]) -> T:
        if not self._backlog.acquire(blocking=False):
            raise StoreError("The database is too busy.")
        future = self.threads.submit(self._take_turn, time.monotonic(), transaction)
        future.add_done_callback(lambda _: self._backlog.release())
        return await asyncio.wrap_future(future)

    def _take_turn(self, since: float, transaction: Callable[[], T]) -> T:
        # Those queued behind a timeout fail with it, and don't each wait for their own.
        seen, message = self._outage
        if since < seen:
            raise StoreError(message)
        try:
            return transaction()
        except _Unavailable as error:
            self._outage = (time.monotonic(), str(error))
            raise


class Store:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._readers = _Pool("reader", READERS)
        self._writers = _Pool("writer", 1)  # writes share one lock, so more would only wait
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
        return self._transact(fn, *args, **kwargs)

    async def read(
        self, fn: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Runs a query that changes nothing, off the event loop. It never waits for a write."""
        return await self._submit(self._readers, partial(self._transact, fn, *args, **kwargs))

    async def write(
        self, fn: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Like `call`, off the event loop. Cancelling stops only a query that has not begun."""
        return await self._submit(self._writers, partial(self._transact, fn, *args, **kwargs))

    def close(self) -> None:
        """Finishes the queries already asked for, and lets go of the database."""
        self._closed = True
        for pool in (self._readers, self._writers):
            pool.threads.shutdown()
        self._engine.dispose()

    def _check_open(self) -> None:
        if self._closed:
            raise StoreError("The database is closed.")

    async def _submit(self, pool: _Pool, transaction: Callable[[], T]) -> T:
        self._check_open()
        try:
            return await pool.run(transaction)
        except StoreError as error:
            logs.event("store-error", cause=error)  # users are told only that it failed
            raise

    def _transact(
        self, fn: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        connected = False
        try:
            with self._engine.begin() as connection:
                connected = True
                return fn(connection, *args, **kwargs)
        except exc.TimeoutError:
            raise StoreError("The database is too busy.") from None
        except exc.DBAPIError as error:
            cause = str(error.orig).partition("\n")[0].rstrip(".")
            if not connected or error.connection_invalidated or sql.is_lock_timeout(error):
                raise _Unavailable(f"The database is unavailable: {cause}.") from error
            raise StoreError(f"The database failed: {cause}.") from error


def _postgres_engine(url: str) -> Engine:
    try:
        from mazehall.server.store import postgres
    except ImportError:
        raise StoreError(
            "PostgreSQL needs the cluster extra: pip install 'mazehall[cluster]'"
        ) from None
    return postgres.engine(url)
