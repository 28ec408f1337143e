"""What every bus promises.

Values travel as JSON, so a receiver gets a copy with lists for tuples. Unless it says otherwise,
an awaited call raises BusDown: at once if the bus is known to be down, else in about two seconds.
"""

import json
import logging
import math
import secrets
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

Message = dict[str, Any]
Handler = Callable[[Message], None]

log = logging.getLogger("mazehall.bus")

encode = json.JSONEncoder(separators=(",", ":")).encode


class Bus(ABC):
    """Messages by topic, and tables of leases, shared by all nodes."""

    lease = math.inf  # seconds for which a node may stall, and still hold its leases

    def __init__(self) -> None:
        self.node = secrets.token_hex(8)
        self._loss_callbacks: list[Callable[[str, str], None]] = []

    @property
    @abstractmethod
    def up(self) -> bool: ...

    @abstractmethod
    async def start(self) -> None:
        """Succeeds even if the bus is down. It then keeps trying to connect."""

    @abstractmethod
    async def close(self) -> None:
        """Releases this node's leases. Never raises."""

    def publish(self, topic: str, message: Message) -> None:
        """Sends to every subscriber: later, in order, at most once. Never blocks or raises."""
        try:
            text = encode(message)
        except (TypeError, ValueError, RecursionError):
            log.exception("Dropped a message to %r that is not JSON", topic)
        else:
            self._send(topic, text)

    @abstractmethod
    def _send(self, topic: str, text: str) -> None:
        """Queues a message, or drops it if the bus is down or too far behind."""

    @abstractmethod
    def listen(self, topic: str, handler: Handler) -> None:
        """Subscribes for good, before `start`. It is in effect whenever the bus is up."""

    @abstractmethod
    async def subscribe(self, topic: str, handler: Handler) -> Callable[[], None]:
        """Returns once in effect, with the function that unsubscribes.

        A node's handlers share one copy of each message, and must not change it.
        """

    @abstractmethod
    async def claim(
        self, table: str, key: str, value: Message, *, force: bool = False, offline: bool = False
    ) -> bool:
        """Takes a lease, which lasts until it is released or this node is gone.

        False if any node holds it, this one included, unless `force`. With `offline`, a bus that
        is down grants what this node doesn't hold, and claims it for real on its return.
        """

    @abstractmethod
    async def update(self, table: str, key: str, value: Message) -> bool:
        """Changes a lease's value, if this node holds it.

        After BusDown, the new value still takes effect when the bus returns.
        """

    @abstractmethod
    async def release(self, table: str, key: str) -> None:
        """Gives up a lease, if this node holds it. Never raises."""

    @abstractmethod
    async def get(self, table: str, key: str) -> Message | None: ...

    @abstractmethod
    async def scan(self, table: str) -> dict[str, Message]: ...

    @abstractmethod
    async def sample(self, table: str, most: int) -> list[Message]:
        """The values of a table's leases or, if there are more than `most`, of some at random."""

    @abstractmethod
    async def count(self, table: str) -> int:
        """Quick, but it may include a lost node's leases until something has read them."""

    def on_lost(self, callback: Callable[[str, str], None]) -> None:
        """Calls back with the table and key of each lease that another node takes from this one."""
        self._loss_callbacks.append(callback)
