"""A terminal as a plain stream, for commands that read and print and have no screen.

A command that can print nothing for the length of our patience is ended, whatever the client sends.
"""

import asyncio
from collections.abc import Callable
from time import monotonic

from mazehall.server.runtime.errors import Refusal
from mazehall.server.terminal.glyphs import encoded
from mazehall.server.terminal.profile import Glyphs
from mazehall.server.terminal.terminal import Terminal

CHUNK = 32 << 10
IDLE = "You were idle for too long."
TURN = 0.0002  # seconds of work that count as one more read or write


class Pipe:
    def __init__(
        self, terminal: Terminal, patience: float, charge: Callable[[float], float]
    ) -> None:
        """`charge` takes a number of reads or writes, and gives the seconds to pause for."""
        self.terminal = terminal
        self._charge = charge
        self.unread = bytearray()
        self.ended = False
        self.gone = False
        self.task: asyncio.Task[None] | None = None  # to cancel if the client goes
        self._patience = patience
        self._deadline = monotonic() + patience
        self._changed = asyncio.Event()

    async def read(self, most: int = CHUNK) -> bytes:
        """Some input, or nothing at its end."""
        await asyncio.sleep(self._charge(1))
        while not (self.unread or self.ended):
            await self._wait()
        self.check()
        if self.unread and monotonic() > self._deadline:
            raise Refusal(IDLE)
        data = bytes(self.unread[:most])
        del self.unread[:most]
        if not self.unread:
            self.terminal.hold_input(False)
        return data

    async def send(self, data: bytes) -> None:
        """Write no faster than the client reads."""
        for start in range(0, len(data), CHUNK):
            while self.terminal.congested:
                await self._wait()
            self.check()
            began = monotonic()
            self.terminal.write(self._with_line_ends(data[start : start + CHUNK]))
            self._deadline = monotonic() + self._patience
            await self.pay_for(max(TURN, monotonic() - began))  # compressing can take many turns

    async def pay_for(self, seconds: float) -> None:
        """Count work on the event loop against the turns that all pipes share."""
        await asyncio.sleep(self._charge(seconds / TURN))

    def say(self, message: str) -> None:
        """Write a message that is not part of the command's output."""
        glyphs = self.terminal.profile.glyphs if self.terminal.interactive else Glyphs.UNICODE
        if glyphs is Glyphs.PETSCII:
            message = message.upper()
        self.terminal.write_error(self._with_line_ends(encoded(message + "\n", glyphs)))

    def check(self) -> None:
        """Stop if the client has gone. An end of input that came with that was no real end."""
        if self.gone:
            raise Refusal("The connection was lost.")

    def received(self, data: bytes) -> None:
        self.unread += data
        if len(self.unread) > CHUNK:
            self.terminal.hold_input(True)
        self._changed.set()

    def input_ended(self) -> None:
        self.ended = True
        self._changed.set()

    def resized(self) -> None:
        pass

    def drained(self) -> None:
        self._changed.set()

    def lost(self) -> None:
        self.gone = True
        if self.task:
            self.task.cancel()
        self._changed.set()

    async def _wait(self) -> None:
        self.check()
        self._changed.clear()
        try:
            async with asyncio.timeout(self._deadline - monotonic()):
                await self._changed.wait()
        except TimeoutError:
            raise Refusal(IDLE) from None

    def _with_line_ends(self, data: bytes) -> bytes:
        return data.replace(b"\n", b"\r\n") if self.terminal.interactive else data
