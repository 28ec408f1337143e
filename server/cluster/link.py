"""Keeps a node connected to Redis: one line for commands, one for subscriptions, and a heartbeat.

The lines stand and fall together. Each time they connect, the node takes a new epoch, and its
first command claims again all that it holds.
"""

import asyncio
import math
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Any

from mazehall.server.cluster import line, scripts
from mazehall.server.cluster.bus import log
from mazehall.server.cluster.line import Command, Line
from mazehall.server.cluster.topics import Topics
from mazehall.server.runtime.errors import BusDown

_BEATS = 6  # in the life of a lease
_RETRY_SECONDS = 0.25
_SWEEP = 50  # leases of each table looked at in each beat


class Link:
    def __init__(
        self,
        url: str,
        node: str,
        lease: float,
        held: Callable[[], Iterable[tuple[str, str, str]]],
        lose: Callable[[str, str], None],
    ) -> None:
        self.topics = Topics()
        self.commands = Line(url)
        self.feed = Line(url, self._deliver)
        # Channels ignore the database's number, so it is part of every name.
        self.prefix = f"mazehall:{self.commands.database}:"
        self.sweeps: dict[str, str] = {}  # a cursor for each table in use
        self._node, self._lease, self._held, self._lose = node, lease, held, lose
        self._epoch = 0
        self._joined = False
        self._tried = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    @property
    def up(self) -> bool:
        return self._joined and self.commands.open and self.feed.open

    def script(self, script: scripts.Script, *args: str | int) -> Command:
        return ("EVALSHA", script.sha, 0, self.prefix, self._node, self._epoch, *args)

    async def start(self) -> None:
        """Returns when the first attempt has succeeded or failed."""
        self._task = self._task or asyncio.create_task(self._keep_connected())
        await self._tried.wait()

    async def close(self) -> None:
        self._joined = False
        try:
            with suppress(BusDown):
                await self.commands.ask(self.script(scripts.RENEW, 0))
        finally:
            task, self._task = self._task, None
            # Asked again and again, since a task group that is failing swallows a cancellation.
            while task and task.cancel():
                await asyncio.wait([task], timeout=_RETRY_SECONDS / 10)

    async def _keep_connected(self) -> None:
        while True:
            try:
                await self._serve()
            except Exception as error:
                if self._joined or not self._tried.is_set():
                    log.warning("Redis is unavailable, and will be tried again: %s", _cause(error))
            finally:
                self._joined = False
                self._tried.set()
                await self.commands.drop()
                await self.feed.drop()
            await asyncio.sleep(_RETRY_SECONDS)

    async def _serve(self) -> None:
        async with asyncio.timeout(line.REPLY_SECONDS):
            await self.feed.connect()
            await self.commands.connect()
        async with asyncio.TaskGroup() as tasks:
            self.feed.start(tasks)
            for topic in self.topics.handlers:
                self.feed.send(("SUBSCRIBE", self.prefix + topic))
            await self.feed.ask(("PING",))
            self.commands.start(tasks)
            await self._beat()

    async def _beat(self) -> None:
        milliseconds = math.ceil(self._lease * 1000)
        self._epoch += 1
        for script in scripts.ALL:
            self.commands.send(("SCRIPT", "LOAD", script.source))
        held = (word for lease in self._held() for word in lease)
        self.commands.send(self.script(scripts.JOIN, milliseconds, *held), self._on_joined)
        while True:
            await asyncio.sleep(self._lease / _BEATS)
            self.commands.send(self.script(scripts.RENEW, milliseconds))
            self.feed.send(("PING",))
            for table, cursor in list(self.sweeps.items()):
                sweep = self.script(scripts.SCAN, table, cursor, _SWEEP, 0)
                self.commands.send(sweep, partial(self._on_swept, table))

    def _on_joined(self, reply: Any) -> None:
        if isinstance(reply, BusDown):
            return
        if self._tried.is_set():
            log.info("Redis is back.")
        self._joined = True
        self._tried.set()
        for table, key in reply:
            self._lose(table, key)

    def _on_swept(self, table: str, reply: Any) -> None:
        if not isinstance(reply, BusDown):
            self.sweeps[table] = reply[0]

    def _deliver(self, channel: str, text: str) -> None:
        self.topics.deliver(channel.removeprefix(self.prefix), text)


def _cause(error: BaseException) -> str:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    return str(error).partition("\n")[0] or "it does not answer"
