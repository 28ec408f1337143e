"""Writes that must not be lost: they wait here while the database can't take them.

Addresses take turns, and each address's writes keep their order. Many go in one transaction.
"""

import asyncio
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
from typing import Any, TypeVar

from sqlalchemy import Connection

from mazehall.server.runtime import logs
from mazehall.server.runtime.errors import EXPECTED, Refusal, StoreError
from mazehall.server.runtime.rates import ByteLimit
from mazehall.server.runtime.tasks import Tasks
from mazehall.server.store import Store, sql

T = TypeVar("T")

MAX_BYTES, MAX_BYTES_PER_ADDRESS = 64 << 20, 16 << 20
OVERHEAD = 4 << 10  # bytes counted for each write
BATCH, BATCH_PER_ADDRESS = 128, 16
RETRY_SECONDS = 1.0
PATIENCE = 2.0  # seconds for which a player is kept waiting for a write
FULL = "Too much is waiting for the server's database."


@dataclass(eq=False)
class _Write:
    line: str
    key: Hashable
    size: int
    query: Callable[[Connection], Any]
    done: asyncio.Future[Any]


class WriteQueue:
    def __init__(self, store: Store, tasks: Tasks) -> None:
        self._store = store
        self._tasks = tasks
        self._lines: dict[str, dict[Hashable, _Write]] = {}
        self._by_key: dict[Hashable, _Write] = {}
        self._bytes = ByteLimit(MAX_BYTES_PER_ADDRESS, MAX_BYTES)
        self._writer: asyncio.Task[None] | None = None
        self._failing = False

    def __len__(self) -> int:
        return len(self._by_key)

    def add(
        self,
        address: str,
        query: Callable[[Connection], T],
        size: int = 0,
        *,
        key: Hashable = None,
        ranked: bool = False,
    ) -> asyncio.Future[T]:
        """The query may run again if its outcome was unknown.

        It replaces and cancels a waiting write with the same `key`. Writes for ranked attempts
        have a line of their own, which nothing else can fill.
        """
        line = f"{address} ranked" if ranked else address
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        done.add_done_callback(_log_failure)
        if not self._bytes.has_room(line, reserved=ranked):
            done.set_exception(Refusal(FULL))
            return done
        write = _Write(line, key or done, OVERHEAD + size, query, done)
        if replaced := self._by_key.get(write.key):
            self._remove(replaced)
            replaced.done.cancel()
        self._by_key[write.key] = self._lines.setdefault(line, {})[write.key] = write
        self._bytes.add(line, write.size)
        if not self._writer or self._writer.done():
            self._writer = self._tasks.spawn(self._write_all())
        return done

    async def wait_briefly(self, done: asyncio.Future[Any]) -> None:
        if not self._failing:
            await asyncio.wait([done], timeout=PATIENCE)

    async def close(self, patience: float) -> None:
        if self._writer:
            await asyncio.wait([self._writer], timeout=patience)
            self._writer.cancel()
        if self._by_key:
            logs.event("writes-lost", count=len(self._by_key))

    async def _write_all(self) -> None:
        while batch := self._next_batch():
            try:
                results = await self._store.write(sql.each, [write.query for write in batch])
            except StoreError:
                self._failing = True
                await asyncio.sleep(RETRY_SECONDS)
                continue
            self._failing = False
            for write, result in zip(batch, results, strict=True):
                if self._by_key.get(write.key) is write:
                    self._remove(write)
                    if isinstance(result, Exception):
                        write.done.set_exception(result)
                    else:
                        write.done.set_result(result)

    def _next_batch(self) -> list[_Write]:
        served = list(islice(self._lines, BATCH))
        for line in served:
            self._lines[line] = self._lines.pop(line)  # to the back
        fronts = (islice(self._lines[line].values(), BATCH_PER_ADDRESS) for line in served)
        return list(islice(filter(None, chain.from_iterable(zip_longest(*fronts))), BATCH))

    def _remove(self, write: _Write) -> None:
        del self._by_key[write.key], self._lines[write.line][write.key]
        self._bytes.add(write.line, -write.size)
        if not self._lines[write.line]:
            del self._lines[write.line]


def _log_failure(done: asyncio.Future[Any]) -> None:
    if not done.cancelled() and (error := done.exception()):
        if isinstance(error, EXPECTED):
            logs.event("write-refused", reason=error)
        else:
            logs.fault("write", error)
