"""Worker processes for slow work, in lanes, so that one kind of work never waits for another."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar, TypeVarTuple

from mazehall.server import logs
from mazehall.server.errors import Refusal

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Lane:
    """Processes that start on first use, with a bounded queue that is served in order."""

    def __init__(self, name: str, processes: int, backlog: int, niceness: int) -> None:
        self.name = name
        self.jobs = 0
        self._processes = processes
        self._most = processes + backlog
        self._niceness = niceness
        self._free = asyncio.Semaphore(processes)
        self._pool: ProcessPoolExecutor | None = None

    async def run(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        if self.jobs >= self._most:
            raise Refusal("The server is busy with other people's requests. Try again shortly.")
        self.jobs += 1
        try:
            # Jobs wait here and not in the pool, so that a client who leaves takes theirs along.
            async with self._free:
                try:
                    return await self._submit(work, *arguments)
                except BrokenProcessPool:
                    return await self._submit(work, *arguments)
        except BrokenProcessPool:
            raise Refusal("The server's worker stopped before it had finished.") from None
        finally:
            self.jobs -= 1

    def warm(self) -> None:
        """Start a process now, for work that will soon be wanted in a hurry."""
        if not self._pool:
            self._started().submit(int)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)

    def _started(self) -> ProcessPoolExecutor:
        self._pool = self._pool or ProcessPoolExecutor(
            self._processes, multiprocessing.get_context("spawn"), _settle, (self._niceness,)
        )
        return self._pool

    async def _submit(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        pool = self._started()
        try:
            return await asyncio.wrap_future(pool.submit(work, *arguments))
        except BrokenProcessPool:
            if self._pool is pool:
                logs.event("worker-died", lane=self.name)
                self.close()
                self._pool = None
            raise


class Workers:
    def __init__(self) -> None:
        spare = max(1, min(4, (os.cpu_count() or 1) // 2))
        self.maps = Lane("maps", 1, 128, niceness=2)  # generators and rounds
        self.views = Lane("views", spare, 256, niceness=2)
        self.chains = Lane("chains", spare, 64, niceness=10)
        self.exports = Lane("exports", 1, 8, niceness=15)  # PNGs, asciicasts and downloads
        self.replays = Lane("replays", 1, 32, niceness=10)
        self.uploads = Lane("uploads", 1, 16, niceness=5)
        self.lanes = [lane for lane in vars(self).values() if isinstance(lane, Lane)]

    def close(self) -> None:
        for lane in self.lanes:
            lane.close()
        for process in multiprocessing.active_children():
            process.kill()


def _settle(niceness: int) -> None:
    """In a new worker: yield to the event loop, and never outlive the server."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.nice(niceness)

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=follow_parent, daemon=True).start()
