"""Typed messages and questions between nodes. Those to this node arrive even if the bus is down.

A message is a frozen `Struct`, known on the bus by the name of its class.
"""

import asyncio
import itertools
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from msgspec import Struct, convert, to_builtins

from mazehall.server.cluster.bus import Bus, Message
from mazehall.server.runtime.errors import EXPECTED, BusDown, Refusal, explain
from mazehall.server.runtime.tasks import Tasks

M = TypeVar("M", bound=Struct)
A = TypeVar("A")

EVERYONE = "all"
PATIENCE = 4.0  # seconds to wait for an answer


class Envelope(Struct, frozen=True):
    """A message on its way, with its sender and the name of its class."""

    sender: str
    kind: str
    body: Any
    number: int = 0  # of a question, for its answer


class Answer(Struct, frozen=True):
    number: int
    body: Any = None
    refusal: str | None = None


class Rpc:
    def __init__(self, bus: Bus, tasks: Tasks) -> None:
        self.node = bus.node
        self._bus = bus
        self._tasks = tasks
        self._handlers: dict[str, Callable[[Envelope], object]] = {}
        self._awaited: dict[int, asyncio.Future[Answer]] = {}
        self._numbers = itertools.count(1)
        self.on(Answer, self._answered)
        for address in (self.node, EVERYONE):
            bus.listen(f"rpc:{address}", self._from_bus)

    def on(self, kind: type[M], handler: Callable[[M], object]) -> None:
        self._handlers[kind.__name__] = lambda envelope: handler(convert(envelope.body, kind))

    def serve(self, kind: type[M], answer: Callable[[M], Awaitable[object]]) -> None:
        """Handles a kind in a task. An asker gets the answer or refusal."""

        async def reply(envelope: Envelope) -> None:
            try:
                outcome = Answer(envelope.number, await answer(convert(envelope.body, kind)))
            except EXPECTED as error:
                outcome = Answer(envelope.number, refusal=explain(error))
            if envelope.number:
                self.send(envelope.sender, outcome)

        self._handlers[kind.__name__] = lambda envelope: self._tasks.spawn(reply(envelope))

    def send(self, node: str, message: Struct, number: int = 0) -> None:
        envelope = Envelope(self.node, type(message).__name__, message, number)
        if node in (self.node, EVERYONE):
            asyncio.get_running_loop().call_soon(self._deliver, envelope)
        if node != self.node:
            self._bus.publish(f"rpc:{node}", to_builtins(envelope))

    async def ask(self, node: str, question: Struct, answer_type: type[A]) -> A:
        if node != self.node and not self._bus.up:
            raise BusDown("The other nodes can't be reached.")
        number = next(self._numbers)
        self._awaited[number] = awaited = asyncio.get_running_loop().create_future()
        self.send(node, question, number)
        try:
            answer = await asyncio.wait_for(awaited, PATIENCE)
        except TimeoutError:
            raise Refusal("The server that has it does not answer. Try again shortly.") from None
        finally:
            del self._awaited[number]
        if answer.refusal is not None:
            raise Refusal(answer.refusal)
        return convert(answer.body, answer_type)

    def _from_bus(self, raw: Message) -> None:
        if (envelope := convert(raw, Envelope)).sender != self.node:
            self._deliver(envelope)

    def _deliver(self, envelope: Envelope) -> None:
        if handler := self._handlers.get(envelope.kind):
            handler(envelope)

    def _answered(self, answer: Answer) -> None:
        if (awaited := self._awaited.get(answer.number)) and not awaited.done():
            awaited.set_result(answer)
