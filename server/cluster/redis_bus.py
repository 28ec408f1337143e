"""The bus between nodes, over Redis or Valkey.

`_held` records this node's leases, which it claims again after an outage. It changes in the order
of Redis's replies, even if a caller has been cancelled.
"""

import asyncio
import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from mazehall.server.cluster import scripts
from mazehall.server.cluster.bus import Bus, Handler, Message, encode, log
from mazehall.server.cluster.redis_queue import OnReply, RedisCommand
from mazehall.server.runtime.errors import BusDown

Lease = tuple[str, str]  # table and key

LEASE = 6.0  # seconds
_PAGE = 500


class RedisBus(Bus):
    """Publishes and keeps leases through the Lua in `scripts`."""

    def __init__(self, url: str, lease: float = LEASE) -> None:
        """`lease` is how many seconds leases outlast their node. A bad URL raises BusDown."""
        try:
            from mazehall.server.cluster.redis_connection import RedisConnection
        except ImportError:
            raise BusDown(
                "Redis needs the cluster extra: pip install 'mazehall[cluster]'"
            ) from None
        super().__init__()
        self.lease = lease
        self._held: dict[Lease, str] = {}
        self._forcing: dict[Lease, str] = {}  # the latest forced claims that await replies
        self._connection = RedisConnection(url, self.node, lease, self._held_leases, self._lose)
        self.listen(f"taken from {self.node}", self._on_taken)
        self._commands, self._script = self._connection.commands, self._connection.script

    @property
    def up(self) -> bool:
        return self._connection.up

    async def start(self) -> None:
        await self._connection.start()

    async def close(self) -> None:
        self._held.clear()
        await self._connection.close()

    def _send(self, topic: str, text: str) -> None:
        if self.up and not self._commands.congested:
            self._commands.send(self._script(scripts.PUBLISH, topic, text))

    def listen(self, topic: str, handler: Handler) -> None:
        self._connection.topics.add(topic, handler)

    async def subscribe(self, topic: str, handler: Handler) -> Callable[[], None]:
        connection = self._connection
        token = connection.topics.add(topic, handler)

        def unsubscribe() -> None:
            if connection.topics.remove(topic, token):
                connection.subscriptions.send(("UNSUBSCRIBE", connection.prefix + topic))

        try:
            await connection.subscriptions.ask(("SUBSCRIBE", connection.prefix + topic))
        except BaseException:
            unsubscribe()
            raise
        return unsubscribe

    async def claim(
        self, table: str, key: str, value: Message, *, force: bool = False, offline: bool = False
    ) -> bool:
        lease, text = (table, key), encode(value)
        granted = abandoned = False

        def release_if_abandoned() -> None:
            # Nobody would ever release a lease whose claimant was cancelled.
            replaced = self._held.get(lease) is not text or lease in self._forcing
            if abandoned and granted and not replaced:
                self._commands.send(*self._releasing(lease))

        def settle(reply: Any) -> None:
            nonlocal granted
            if self._forcing.get(lease) is text:
                del self._forcing[lease]
            down = isinstance(reply, BusDown)
            granted = offline and (force or lease not in self._held) if down else bool(reply)
            if granted:
                self._held[lease] = text
                release_if_abandoned()

        self._connection.sweeps.setdefault(table, "0")
        if force:
            self._forcing[lease] = text
        try:
            await self._commands.ask(self._script(scripts.CLAIM, *lease, text, int(force)), settle)
        except BusDown:
            if not offline:
                raise
        except asyncio.CancelledError:
            abandoned = True
            release_if_abandoned()
            raise
        return granted

    async def update(self, table: str, key: str, value: Message) -> bool:
        lease, text = (table, key), encode(value)
        command = self._script(scripts.UPDATE, *lease, text)
        return bool(await self._commands.ask(command, partial(self._updated, lease, text)))

    async def release(self, table: str, key: str) -> None:
        with suppress(BusDown):  # if Redis is down, the next epoch voids the lease
            await self._commands.ask(*self._releasing((table, key)))

    async def get(self, table: str, key: str) -> Message | None:
        text = await self._commands.ask(self._script(scripts.GET, table, key))
        return json.loads(text) if text else None

    async def scan(self, table: str) -> dict[str, Message]:
        leases: dict[str, Message] = {}
        cursor = "0"
        while True:
            command = self._script(scripts.SCAN, table, cursor, _PAGE, 1)
            cursor, page = await self._commands.ask(command)
            leases.update((key, json.loads(text)) for key, text in page)
            if cursor == "0":
                return leases

    async def sample(self, table: str, most: int) -> list[Message]:
        texts = await self._commands.ask(self._script(scripts.SAMPLE, table, most))
        return [json.loads(text) for text in texts]

    async def count(self, table: str) -> int:
        return int(await self._commands.ask(self._script(scripts.COUNT, table)))

    def _held_leases(self) -> Iterator[tuple[str, str, str]]:
        return ((*lease, text) for lease, text in self._held.items())

    def _releasing(self, lease: Lease) -> tuple[RedisCommand, OnReply]:
        """Forgets a lease now, and again at the reply, since a claim may be ahead in the queue."""

        def forget(_reply: Any = None) -> None:
            self._held.pop(lease, None)

        forget()
        return self._script(scripts.RELEASE, *lease), forget

    def _on_taken(self, notice: Message) -> None:
        """Another node says that it forced a lease, but this one may have forced it back."""
        lease = (notice["table"], notice["key"])
        command = self._script(scripts.UPDATE, *lease)
        self._commands.send(command, partial(self._updated, lease, None))

    def _updated(self, lease: Lease, text: str | None, reply: Any) -> None:
        if reply == 0:
            self._lose(*lease)
        elif text and lease in self._held:
            self._held[lease] = text

    def _lose(self, table: str, key: str) -> None:
        if self._held.pop((table, key), None) is None:
            return
        for callback in self._loss_callbacks:
            try:
                callback(table, key)
            except Exception:
                log.exception("A callback failed on the loss of %r in %r", key, table)
