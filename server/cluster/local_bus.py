"""The bus of a server that is one process. It is up until closed, and runs no timers."""

import asyncio
import json
import random
from collections import defaultdict
from collections.abc import Callable

from mazehall.server.cluster.bus import Bus, Handler, Message, encode
from mazehall.server.cluster.topics import Topics
from mazehall.server.runtime.errors import BusDown

MAX_QUEUED_BYTES = 16 * 2**20


class LocalBus(Bus):
    def __init__(self) -> None:
        super().__init__()
        self._closed = False
        self._topics = Topics()
        self._queue: list[tuple[str, str]] = []
        self._queued_bytes = 0
        self._leases: defaultdict[str, dict[str, str]] = defaultdict(dict)

    @property
    def up(self) -> bool:
        return not self._closed

    async def start(self) -> None:
        self._closed = False

    async def close(self) -> None:
        self._closed = True
        self._leases.clear()

    def _send(self, topic: str, text: str) -> None:
        room = self._queued_bytes + len(text) <= MAX_QUEUED_BYTES
        if self.up and room and topic in self._topics.handlers:
            if not self._queue:
                asyncio.get_running_loop().call_soon(self._deliver)
            self._queue.append((topic, text))
            self._queued_bytes += len(text)

    def _deliver(self) -> None:
        queue, self._queue, self._queued_bytes = self._queue, [], 0
        for topic, text in queue:
            self._topics.deliver(topic, text)

    def listen(self, topic: str, handler: Handler) -> None:
        self._topics.add(topic, handler)

    async def subscribe(self, topic: str, handler: Handler) -> Callable[[], None]:
        self._check_up()
        token = self._topics.add(topic, handler)

        def unsubscribe() -> None:
            self._topics.remove(topic, token)

        return unsubscribe

    async def claim(
        self, table: str, key: str, value: Message, *, force: bool = False, offline: bool = False
    ) -> bool:
        if not offline:
            self._check_up()
        if granted := force or key not in self._leases[table]:
            self._leases[table][key] = encode(value)
        return granted

    async def update(self, table: str, key: str, value: Message) -> bool:
        self._check_up()
        if held := key in self._leases[table]:
            self._leases[table][key] = encode(value)
        return held

    async def release(self, table: str, key: str) -> None:
        self._leases[table].pop(key, None)

    async def get(self, table: str, key: str) -> Message | None:
        self._check_up()
        text = self._leases[table].get(key)
        return json.loads(text) if text else None

    async def scan(self, table: str) -> dict[str, Message]:
        self._check_up()
        return {key: json.loads(text) for key, text in self._leases[table].items()}

    async def sample(self, table: str, most: int) -> list[Message]:
        self._check_up()
        texts = list(self._leases[table].values())
        return [json.loads(text) for text in random.sample(texts, min(most, len(texts)))]

    async def count(self, table: str) -> int:
        self._check_up()
        return len(self._leases[table])

    def _check_up(self) -> None:
        if self._closed:
            raise BusDown("The bus is closed.")
