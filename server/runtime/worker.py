"""A worker process: it takes jobs from a socket, one at a time, and never outlives the server.

Each message is a pickle after its length. Only the server that started it holds the other end.
"""

import os
import pickle
import resource
import socket
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

HEADER = 8  # bytes
SIZES = Path("/proc/self/statm")  # in pages, the whole address space first


def packed(message: object) -> bytes:
    data = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return len(data).to_bytes(HEADER) + data


def _serve(descriptor: int, niceness: int) -> None:
    os.nice(niceness)
    threading.Thread(target=_follow_server, daemon=True).start()
    with suppress(ConnectionError), socket.socket(fileno=descriptor) as sock:
        jobs = sock.makefile("rb")
        while header := jobs.read(HEADER):
            sock.sendall(_done(jobs.read(int.from_bytes(header))))


def _done(job: bytes) -> bytes:
    try:
        (work, arguments), memory = pickle.loads(job)
        with _within(memory):
            result = work(*arguments)
        return packed((result, None))
    except Exception as error:
        error.add_note(traceback.format_exc())
        return packed((None, error))


@contextmanager
def _within(memory: int | None) -> Iterator[None]:
    """On Linux, taking this many bytes more than the process has now raises MemoryError."""
    before = soft, hard = resource.getrlimit(resource.RLIMIT_AS)
    if memory and SIZES.exists():
        limit = int(SIZES.read_text().split()[0]) * resource.getpagesize() + memory
        if soft == resource.RLIM_INFINITY or limit < soft:
            resource.setrlimit(resource.RLIMIT_AS, (limit, hard))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_AS, before)


def _follow_server() -> None:
    """Standard input ends when the server does, however it dies and whatever we are doing."""
    os.read(0, 1)
    os._exit(0)


if __name__ == "__main__":
    _serve(*map(int, sys.argv[1:]))
