"""One pipelined connection to Redis, and the only user of its client library.

Every command sent gets exactly one call back, in the order sent: with its reply, or with a
BusDown once the line has dropped. Any fault drops the whole line, so that there is one way to
recover from all of them.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

from redis.asyncio.connection import Connection, parse_url

from mazehall.server.runtime.errors import BusDown

Command = tuple[str | int, ...]
Then = Callable[[Any], None]

REPLY_SECONDS = 2.0
MAX_PENDING = 50_000
MAX_QUEUED_BYTES = 16 * 2**20

_CHECKS = 8  # of a silent line, in REPLY_SECONDS
_BATCH = 500
_OPTIONS = {
    "protocol": 2,
    "decode_responses": True,
    "encoding_errors": "surrogatepass",
    "socket_timeout": None,
    "health_check_interval": 0,
}


class Line:
    def __init__(self, url: str, on_message: Callable[[str, str], None] | None = None) -> None:
        self.open = False  # whether it takes commands
        self._connection = _connection(url)
        self._on_message = on_message
        self._unsent: deque[tuple[Command, int]] = deque()
        self._unsent_bytes = 0
        self._pending: deque[Then | None] = deque()
        self._wake = asyncio.Event()
        self._silent_checks = 0

    @property
    def database(self) -> int:
        return int(self._connection.db)

    @property
    def congested(self) -> bool:
        """Whether to drop what can be dropped, leaving room for what can't."""
        return len(self._pending) > MAX_PENDING // 2 or self._unsent_bytes > MAX_QUEUED_BYTES // 2

    def send(self, command: Command, then: Then | None = None) -> None:
        if len(self._pending) >= MAX_PENDING or self._unsent_bytes >= MAX_QUEUED_BYTES:
            self._fail()
        if self.open:
            size = sum(len(word) for word in command if isinstance(word, str))
            self._unsent.append((command, size))
            self._unsent_bytes += size
            self._pending.append(then)
            self._wake.set()
        elif then:
            then(BusDown("Redis can't be reached."))

    async def ask(self, command: Command, then: Then | None = None) -> Any:
        """Sends a command and waits for its reply. `then` is called even if this is cancelled."""
        answer = asyncio.get_running_loop().create_future()

        def settle(reply: Any) -> None:
            if then:
                then(reply)
            if not answer.done():
                answer.set_result(reply)

        self.send(command, settle)
        if isinstance(reply := await answer, BusDown):
            raise reply
        return reply

    async def connect(self) -> None:
        await self._connection.connect()  # type: ignore[no-untyped-call]

    def start(self, tasks: asyncio.TaskGroup) -> None:
        """Opens a connected line. Its tasks end only by raising."""
        self.open = True
        self._silent_checks = 0
        for work in (self._write, self._read, self._watch):
            tasks.create_task(work())

    async def drop(self) -> None:
        self._fail()
        await self._connection.disconnect(nowait=True)

    def _fail(self) -> None:
        self.open = False
        self._wake.set()
        self._unsent.clear()
        self._unsent_bytes = 0
        pending, self._pending = self._pending, deque()
        for then in pending:
            if then:
                then(BusDown("Redis can't be reached."))

    async def _write(self) -> None:
        while self.open:
            if not self._unsent:
                self._wake.clear()
                await self._wake.wait()
                continue
            batch = [self._unsent.popleft() for _ in range(min(_BATCH, len(self._unsent)))]
            self._unsent_bytes -= sum(size for _, size in batch)
            packed = self._connection.pack_commands(command for command, _ in batch)
            await self._connection.send_packed_command(packed, check_health=False)
            await asyncio.sleep(0)
        raise BusDown("it has fallen too far behind")

    async def _read(self) -> None:
        while True:
            reply = await self._connection.read_response(disconnect_on_error=False)
            self._silent_checks = 0
            if self._on_message and reply[0] == "message":
                self._on_message(reply[1], reply[2])
            elif self.open and (then := self._pending.popleft()):
                then(reply)

    async def _watch(self) -> None:
        # Counts checks and not seconds, so that a stall of this process isn't blamed on Redis.
        while self._silent_checks < _CHECKS:
            await asyncio.sleep(REPLY_SECONDS / _CHECKS)
            self._silent_checks = self._silent_checks + 1 if self._pending else 0
        raise BusDown("it does not answer")


def _connection(url: str) -> Connection:
    # The library's own complaints may quote the URL, so none is passed on.
    malformed = BusDown(
        "The Redis URL must look like redis://:password@host:6379/0, "
        "with any @, /, ?, # or % in the password percent-encoded."
    )
    try:
        # A bare /, ? or # would turn a piece of the password into the host or port.
        if "@" in "".join(urlsplit(url)[2:]):
            raise malformed
        options: dict[str, Any] = {**parse_url(url), **_OPTIONS}
        connection: Connection = options.pop("connection_class", Connection)(**options)
    except (ValueError, TypeError):
        raise malformed from None
    return connection
