"""Commands on their way to Redis.

redis-py's calls must be awaited, have no bound, and keep no order between callers. `Bus.publish`
must never wait, and the bus promises order and bounds, so commands pass through this queue.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import Any

from mazehall.server.runtime.errors import BusDown

RedisCommand = tuple[str | int, ...]
OnReply = Callable[[Any], None]

REPLY_SECONDS = 2.0
MAX_PENDING = 50_000
MAX_QUEUED_BYTES = 16 * 2**20
MAX_BATCH = 200  # commands, which must all be answered within REPLY_SECONDS

_CHECKS = 8  # for a reply, in REPLY_SECONDS


class RedisQueue:
    """Calls back once for each command, in order: with its reply, or with a BusDown."""

    def __init__(self) -> None:
        self.open = False  # whether it takes commands
        self._unsent: deque[tuple[RedisCommand, int]] = deque()
        self._unsent_bytes = 0
        self._pending: deque[OnReply | None] = deque()  # for each command that awaits its reply
        self._changed = asyncio.Event()
        self._silent_checks = 0

    @property
    def congested(self) -> bool:
        """Whether to drop messages, to leave room for commands that can't be dropped."""
        return len(self._pending) > MAX_PENDING // 2 or self._unsent_bytes > MAX_QUEUED_BYTES // 2

    def send(self, command: RedisCommand, on_reply: OnReply | None = None) -> None:
        if len(self._pending) >= MAX_PENDING or self._unsent_bytes >= MAX_QUEUED_BYTES:
            self.close()
        if self.open:
            size = sum(len(word) for word in command if isinstance(word, str))
            self._unsent.append((command, size))
            self._unsent_bytes += size
            self._pending.append(on_reply)
            self._changed.set()
        elif on_reply:
            on_reply(BusDown("Redis can't be reached."))

    async def ask(self, command: RedisCommand, on_reply: OnReply | None = None) -> Any:
        """Sends a command and awaits its reply. `on_reply` is called even if this is cancelled."""
        answer = asyncio.get_running_loop().create_future()

        def settle(reply: Any) -> None:
            if on_reply:
                on_reply(reply)
            if not answer.done():
                answer.set_result(reply)

        self.send(command, settle)
        if isinstance(reply := await answer, BusDown):
            raise reply
        return reply

    async def next_batch(self) -> list[RedisCommand]:
        """Waits for commands to send. Raises BusDown if the queue has overflowed."""
        while self.open and not self._unsent:
            self._changed.clear()
            await self._changed.wait()
        if not self.open:
            raise BusDown("it has fallen too far behind")
        batch = [self._unsent.popleft() for _ in range(min(MAX_BATCH, len(self._unsent)))]
        self._unsent_bytes -= sum(size for _, size in batch)
        return [command for command, _ in batch]

    def answer(self, reply: Any) -> None:
        """Gives a reply to the oldest command that has none."""
        self.note_activity()
        if self.open and (on_reply := self._pending.popleft()):
            on_reply(reply)

    def note_activity(self) -> None:
        self._silent_checks = 0

    async def watch(self) -> None:
        """Raises BusDown when a reply is overdue.

        This counts checks. redis-py's timeout counts seconds, so it would blame Redis for a stall
        of this process.
        """
        self._silent_checks = 0
        while self._silent_checks < _CHECKS:
            await asyncio.sleep(REPLY_SECONDS / _CHECKS)
            self._silent_checks = self._silent_checks + 1 if self._pending else 0
        raise BusDown("it does not answer")

    def close(self) -> None:
        """Fails every command that has no reply yet."""
        self.open = False
        self._changed.set()
        self._unsent.clear()
        self._unsent_bytes = 0
        pending, self._pending = self._pending, deque()
        for on_reply in pending:
            if on_reply:
                on_reply(BusDown("Redis can't be reached."))
