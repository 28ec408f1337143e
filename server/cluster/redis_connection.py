"""Keeps a node connected to Redis. This is the only module that uses redis-py.

Commands go in the library's pipelines, one at a time, and messages come through its PubSub. Its
pool replaces a command connection that has closed while idle, which loses nothing.

Its retries are off: they would run a pipeline twice, and would hide a gap in the messages, which
may have told of a lost lease. Any other fault ends both connections. The node then connects again,
takes a new epoch, and claims again all that it holds.
"""

import asyncio
import math
from collections.abc import Callable, Iterable
from contextlib import aclosing, suppress
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from redis.asyncio import ConnectionPool, Redis
from redis.asyncio.client import PubSub
from redis.asyncio.connection import parse_url
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from mazehall.server.cluster import redis_queue, scripts
from mazehall.server.cluster.bus import log
from mazehall.server.cluster.redis_queue import RedisCommand, RedisQueue
from mazehall.server.cluster.topics import Topics
from mazehall.server.runtime.errors import BusDown

_HEARTBEATS = 6  # in the life of a lease
_RETRY_SECONDS = 0.25
_SWEEP = 50  # leases of each table checked at each heartbeat
_BAD_URL = (
    "The Redis URL must look like redis://:password@host:6379/0, "
    "with any @, /, ?, # or % in the password percent-encoded."
)


class RedisConnection:
    """Sends two queues to Redis, delivers messages, and renews this node's heartbeat."""

    def __init__(
        self,
        url: str,
        node: str,
        lease: float,
        held: Callable[[], Iterable[tuple[str, str, str]]],
        on_lost: Callable[[str, str], None],
    ) -> None:
        self._options = _pool_options(url)
        self.topics = Topics()
        self.commands = RedisQueue()
        self.subscriptions = RedisQueue()
        # Channels ignore the database's number, so it is part of every name.
        self.prefix = f"mazehall:{self._options.get('db', 0)}:"
        self.sweeps: dict[str, str] = {}  # a cursor for each table in use
        self._node, self._lease, self._held, self._on_lost = node, lease, held, on_lost
        self._epoch = 0
        self._joined = False
        self._tried = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    @property
    def up(self) -> bool:
        return self._joined and self.commands.open and self.subscriptions.open

    def script(self, script: scripts.Script, *args: str | int) -> RedisCommand:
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
            # Cancelled repeatedly, since a task group that is failing swallows a cancellation.
            while task and task.cancel():
                await asyncio.wait([task], timeout=_RETRY_SECONDS / 10)

    async def _keep_connected(self) -> None:
        while True:
            client = Redis.from_pool(ConnectionPool(**self._options))
            with suppress(Exception):  # from closing what has already failed
                async with aclosing(client), aclosing(client.pubsub()) as pubsub:
                    await self._attempt(client, pubsub)
            await asyncio.sleep(_RETRY_SECONDS)

    async def _attempt(self, client: Redis, pubsub: PubSub) -> None:
        """Connects, serves until the first fault, and fails whatever then awaits a reply."""
        try:
            async with asyncio.timeout(redis_queue.REPLY_SECONDS):
                await pubsub.connect()  # type: ignore[no-untyped-call]
            async with asyncio.TaskGroup() as tasks:
                self.subscriptions.open = True
                tasks.create_task(self._send_subscriptions(pubsub))
                tasks.create_task(self._receive(pubsub))
                tasks.create_task(self.subscriptions.watch())
                for topic in self.topics.handlers:
                    self.subscriptions.send(("SUBSCRIBE", self.prefix + topic))
                await self.subscriptions.ask(("PING",))
                self.commands.open = True
                tasks.create_task(self._send_commands(client))
                tasks.create_task(self.commands.watch())
                await self._join_and_renew()
        except Exception as error:
            if self._joined or not self._tried.is_set():
                log.warning("Redis is unavailable, and will be tried again: %s", _cause(error))
        finally:
            self._joined = False
            self._tried.set()
            self.commands.close()
            self.subscriptions.close()

    async def _send_commands(self, client: Redis) -> None:
        pipeline = client.pipeline(transaction=False)
        while True:
            for command in await self.commands.next_batch():
                pipeline.execute_command(*command)
            # An error that the library raised would quote the command, and so log players' chat.
            for reply in await pipeline.execute(raise_on_error=False):
                if isinstance(reply, Exception):
                    raise reply
                self.commands.answer(reply)

    async def _send_subscriptions(self, pubsub: PubSub) -> None:
        while True:
            for command in await self.subscriptions.next_batch():
                await pubsub.execute_command(*command)
            await asyncio.sleep(0)

    async def _receive(self, pubsub: PubSub) -> None:
        while True:
            if not (message := await pubsub.get_message(timeout=None)):
                continue
            if message["type"] == "message":
                self.subscriptions.note_activity()
                self.topics.deliver(message["channel"].removeprefix(self.prefix), message["data"])
            else:
                self.subscriptions.answer(message)

    async def _join_and_renew(self) -> None:
        milliseconds = math.ceil(self._lease * 1000)
        self._epoch += 1
        # The library's Script would cost each pipeline a round trip, to ask if it is loaded.
        for script in scripts.ALL:
            self.commands.send(("SCRIPT", "LOAD", script.source))
        held = (word for lease in self._held() for word in lease)
        self.commands.send(self.script(scripts.JOIN, milliseconds, *held), self._on_joined)
        while True:
            await asyncio.sleep(self._lease / _HEARTBEATS)
            self.commands.send(self.script(scripts.RENEW, milliseconds))
            self.subscriptions.send(("PING",))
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
            self._on_lost(table, key)

    def _on_swept(self, table: str, reply: Any) -> None:
        if not isinstance(reply, BusDown):
            self.sweeps[table] = reply[0]


def _pool_options(url: str) -> dict[str, Any]:
    """The URL's options, under ours. The library's errors may quote it, so none is passed on."""
    try:
        # A bare /, ? or # would turn a piece of the password into the host or port.
        if "@" in "".join(urlsplit(url)[2:]):
            raise BusDown(_BAD_URL)
        options: dict[str, Any] = {
            **parse_url(url),
            "protocol": 2,
            "decode_responses": True,
            "encoding_errors": "surrogatepass",
            "retry": Retry(NoBackoff(), retries=0),
            "socket_timeout": None,  # see RedisQueue.watch
            "socket_connect_timeout": redis_queue.REPLY_SECONDS,  # which also bounds closing
            "health_check_interval": 0,
        }
        ConnectionPool(**options).make_connection()  # type: ignore[no-untyped-call]
    except (ValueError, TypeError):
        raise BusDown(_BAD_URL) from None
    return options


def _cause(error: BaseException) -> str:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    return str(error).partition("\n")[0] or "it does not answer"
