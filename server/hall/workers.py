"""Worker processes for slow work, in lanes, so that one kind of work never waits for another.

Each worker has a socket to itself. The standard library's pool shares one pipe between its
processes, and hangs for good if one is killed in the middle of an answer.
"""

import asyncio
import os
import pickle
import socket
import subprocess
import sys
from collections.abc import Callable
from typing import Any, TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

from mazehall.server import logs
from mazehall.server.errors import Refusal
from mazehall.server.hall import worker
from mazehall.server.tasks import Tasks

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

LONGEST_JOB = 300  # seconds
STOPPED = "The server's worker stopped before it had finished."


class Worker:
    def __init__(self, niceness: int) -> None:
        self._socket, theirs = socket.socketpair()
        self._socket.setblocking(False)
        with theirs:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", worker.__name__, str(theirs.fileno()), str(niceness)],
                stdin=subprocess.PIPE,
                pass_fds=[theirs.fileno()],
                process_group=0,  # Ctrl-C at the host's terminal is for the server alone
            )

    async def ask(self, job: bytes) -> bytearray:
        await asyncio.get_running_loop().sock_sendall(self._socket, job)
        return await self._read(int.from_bytes(await self._read(worker.HEADER)))

    def end(self) -> None:
        with self._socket, self.process:
            self.process.kill()

    async def _read(self, size: int) -> bytearray:
        data, loop = bytearray(), asyncio.get_running_loop()
        while len(data) < size:
            if not (more := await loop.sock_recv(self._socket, min(size - len(data), 1 << 18))):
                raise ConnectionResetError
            data += more
            await asyncio.sleep(0)
        return data


class Lane:
    """Processes that start on first use, with a bounded queue that is served in order."""

    def __init__(self, name: str, processes: int, backlog: int, niceness: int) -> None:
        self.name = name
        self.jobs = 0
        self._most = processes + backlog
        self._niceness = niceness
        self._free = asyncio.Semaphore(processes)
        self._workers: set[Worker] = set()
        self._idle: list[Worker] = []
        self._running = Tasks()
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._closed = False

    async def run(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        if self.jobs >= self._most:
            raise Refusal("The server is busy with other people's requests. Try again shortly.")
        self.jobs += 1
        try:
            return await self._submit(work, *arguments)
        finally:
            self.jobs -= 1

    async def run_for(
        self, address: str, work: Callable[[*Arguments], T], *arguments: *Arguments
    ) -> T:
        """Run a job after any others from the same address, so that none fills the queue."""
        async with self._turns.setdefault(address, asyncio.Lock()):
            return await self.run(work, *arguments)

    def warm(self) -> None:
        """Start a process now, for work that will soon be wanted in a hurry."""
        if not self._workers and not self._closed:
            self._running.spawn(self.run(int))

    def close(self) -> None:
        self._closed = True
        for one in self._workers:
            one.process.kill()
        while self._idle:
            self._dismiss(self._idle.pop())

    async def _submit(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        # A client who leaves takes a waiting job along, but one that has begun runs to its end.
        await self._free.acquire()
        running = self._running.spawn(self._attempt((work, arguments)))
        running.add_done_callback(lambda _: self._free.release())
        await asyncio.wait([running])
        result: T
        result, error = running.result()
        if error:
            raise error
        return result

    async def _attempt(self, job: object) -> Any:
        """If the worker dies, which may be no fault of this job, a new one tries once more."""
        message = worker.packed(job)
        for fresh in (False, True):
            if self._closed:
                break
            one = self._hire() if fresh or not self._idle else self._idle.pop()
            try:
                async with asyncio.timeout(LONGEST_JOB):
                    answer = await one.ask(message)
            except BaseException as error:
                self._dismiss(one)
                if isinstance(error, TimeoutError):
                    break  # it would only hang again
                if not isinstance(error, OSError):
                    raise
                if not self._closed:
                    logs.event("worker-died", lane=self.name)
            else:
                self._idle.append(one)
                return pickle.loads(answer)
        raise Refusal(STOPPED)

    def _hire(self) -> Worker:
        if self._idle:
            self._dismiss(self._idle.pop())  # so that there are never too many
        try:
            self._workers.add(one := Worker(self._niceness))
        except OSError as error:
            logs.event("worker-failed", lane=self.name, reason=error)
            raise Refusal("The server can't start a worker just now. Try again shortly.") from None
        return one

    def _dismiss(self, one: Worker) -> None:
        self._workers.discard(one)
        one.end()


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
