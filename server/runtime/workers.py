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
from functools import partial
from time import monotonic
from typing import Any, TypeVar, TypeVarTuple

from mazehall.server.runtime import logs, worker
from mazehall.server.runtime.errors import Refusal
from mazehall.server.runtime.tasks import Tasks
from mazehall.server.runtime.turns import Turns

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

MAX_JOB_SECONDS = 300
MAX_DRAFT_SECONDS = 10  # with the start of a process, on a busy host
MAX_DRAFT_MEMORY = 128 << 20  # bytes, above what its worker had
MAX_JOBS = 1024  # in a lane
STOPPED = "The server's worker stopped before it had finished."
TOO_LARGE = "That needs more memory than the server allows for it."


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
    """Processes that start on first use, with a bounded queue in which addresses take turns."""

    def __init__(
        self,
        name: str,
        processes: int,
        *,
        per_address: int,
        in_all: int,
        niceness: int,
        exclusive: bool = False,
        seconds: float | None = None,
        memory: int | None = None,
    ) -> None:
        """A job that takes longer than `seconds`, or more bytes than `memory`, is stopped."""
        self.name = name
        self._seconds = seconds
        self._memory = memory
        self._niceness = niceness
        self._turns = Turns(processes, per_address, in_all, exclusive=exclusive)
        self._workers: set[Worker] = set()
        self._idle: list[Worker] = []
        self._running = Tasks()
        self._closed = False

    @property
    def jobs(self) -> int:
        return self._turns.jobs

    async def run(
        self,
        address: str,
        work: Callable[[*Arguments], T],
        *arguments: *Arguments,
        instead: Callable[[], T | None] = lambda: None,
    ) -> T:
        """`instead` is asked when the job's turn comes, and may give its result or refuse it."""
        # A client who leaves takes a waiting job along, but one that has begun runs to its end.
        await self._turns.take(address)
        start = monotonic()
        running = self._running.spawn(self._outcome(work, arguments, instead))
        running.add_done_callback(lambda _: self._turns.give_back(address, monotonic() - start))
        await asyncio.wait([running])
        result: T
        result, error = running.result()
        if isinstance(error, MemoryError):
            raise Refusal(TOO_LARGE)
        if error:
            raise error
        return result

    def warm(self) -> None:
        """Start a process now, for work that will soon be wanted in a hurry."""
        if not self._workers and not self._closed:
            self._running.spawn(self.run("", int))

    def close(self) -> None:
        self._closed = True
        for one in self._workers:
            one.process.kill()
        while self._idle:
            self._end_worker(self._idle.pop())

    async def _outcome(self, work: object, arguments: object, instead: Callable[[], Any]) -> Any:
        """The result and None, or None and the error."""
        if (result := instead()) is not None:
            return result, None
        return await self._attempt((work, arguments))

    async def _attempt(self, job: object) -> Any:
        """If the worker dies, which may be no fault of this job, a new one tries once more."""
        message = worker.packed((job, self._memory))
        for fresh in (False, True):
            if self._closed:
                break
            one = self._start_worker() if fresh or not self._idle else self._idle.pop()
            try:
                async with asyncio.timeout(self._seconds or MAX_JOB_SECONDS):
                    answer = await one.ask(message)
            except BaseException as error:
                self._end_worker(one)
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

    def _start_worker(self) -> Worker:
        if self._idle:
            self._end_worker(self._idle.pop())  # so that there are never too many
        try:
            self._workers.add(one := Worker(self._niceness))
        except OSError as error:
            logs.event("worker-failed", lane=self.name, reason=error)
            raise Refusal("The server can't start a worker just now. Try again shortly.") from None
        return one

    def _end_worker(self, one: Worker) -> None:
        self._workers.discard(one)
        one.end()


class Workers:
    def __init__(self, sessions_per_address: int) -> None:
        spare = max(1, min(4, (os.cpu_count() or 1) // 2))
        lane = partial(Lane, per_address=sessions_per_address, in_all=MAX_JOBS)
        self.maps = lane("maps", 1, niceness=2)  # generators and rounds
        self.chains = lane("chains", spare, niceness=10)
        # PNGs, stills and asciicasts. One can take minutes, so it leaves a worker free.
        self.exports = lane("exports", 2, niceness=15, exclusive=True)
        self.replays = lane("replays", 1, niceness=10)
        self.drafts = lane(
            "drafts",
            1,
            niceness=15,
            exclusive=True,
            seconds=MAX_DRAFT_SECONDS,
            memory=MAX_DRAFT_MEMORY,
        )
        self.uploads = Lane("uploads", 1, per_address=16, in_all=16, niceness=5)
        self.lanes = [lane for lane in vars(self).values() if isinstance(lane, Lane)]

    def close(self) -> None:
        for lane in self.lanes:
            lane.close()
