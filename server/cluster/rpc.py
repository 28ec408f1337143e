"""Letters between nodes, over the bus. Those to this node arrive even if the bus is down."""

import asyncio
import itertools
from collections.abc import Awaitable, Callable
from typing import Any

from mazehall.server.cluster.bus import Bus, Message
from mazehall.server.runtime.errors import EXPECTED, BusDown, Refusal, explain
from mazehall.server.runtime.tasks import Tasks

EVERYONE = "all"
PATIENCE = 4.0  # seconds to wait for an answer


class Rpc:
    def __init__(self, bus: Bus, tasks: Tasks) -> None:
        self.node = bus.node
        self._bus = bus
        self._tasks = tasks
        self._readers: dict[str, Callable[..., object]] = {"answer": self._answered}
        self._awaited: dict[int, asyncio.Future[Message]] = {}
        self._numbers = itertools.count()
        for address in (self.node, EVERYONE):
            bus.listen(f"rpc:{address}", self._from_afar)

    def on(self, kind: str, reader: Callable[..., object]) -> None:
        """Call `reader` with the fields of each letter of this kind."""
        self._readers[kind] = reader

    def serve(self, kind: str, answer: Callable[..., Awaitable[Message]]) -> None:
        """Answer each question of this kind. A refusal goes back to the asker."""

        async def reply(asker: str, number: int, fields: Message) -> None:
            try:
                self.send(asker, "answer", number=number, answer=await answer(**fields))
            except EXPECTED as error:
                self.send(asker, "answer", number=number, answer={"refusal": explain(error)})

        self.on(kind, lambda **letter: self._tasks.spawn(reply(**letter)))

    def send(self, node: str, kind: str, /, **fields: Any) -> None:
        letter = {"from": self.node, "kind": kind, "fields": fields}
        if node in (self.node, EVERYONE):
            asyncio.get_running_loop().call_soon(self._deliver, letter)
        if node != self.node:
            self._bus.publish(f"rpc:{node}", letter)

    async def ask(self, node: str, kind: str, /, **fields: Any) -> Message:
        if node != self.node and not self._bus.up:
            raise BusDown("The other nodes can't be reached.")
        number = next(self._numbers)
        self._awaited[number] = awaited = asyncio.get_running_loop().create_future()
        self.send(node, kind, asker=self.node, number=number, fields=fields)
        try:
            answer: Message = await asyncio.wait_for(awaited, PATIENCE)
        except TimeoutError:
            raise Refusal("The server that has it does not answer. Try again shortly.") from None
        finally:
            del self._awaited[number]
        if "refusal" in answer:
            raise Refusal(answer["refusal"])
        return answer

    def _from_afar(self, letter: Message) -> None:
        if letter["from"] != self.node:
            self._deliver(letter)

    def _deliver(self, letter: Message) -> None:
        if reader := self._readers.get(letter["kind"]):
            reader(**letter["fields"])

    def _answered(self, number: int, answer: Message) -> None:
        if (awaited := self._awaited.get(number)) and not awaited.done():
            awaited.set_result(answer)
