"""Whole messages over an open WebSocket, within bounds, and noticing that its client has gone."""

import asyncio
from collections.abc import Iterator

from websockets.extensions import Extension
from websockets.frames import DATA_OPCODES, Close, CloseCode, Frame, Opcode
from websockets.protocol import Protocol, Side, State

from mazehall.server.transport.link import Link
from mazehall.server.transport.meter import BYTE, SLICE

MAX_MESSAGE = 4 << 10  # bytes, once inflated
# Pings keep a proxy from closing a quiet socket, and find a client that has vanished behind it.
PING_SECONDS, MAX_UNANSWERED = 30, 3
NUDGE = Frame(Opcode.PONG, b"").serialize(mask=False)  # it asks for no answer


class WebSocket:
    def __init__(self, link: Link, extensions: list[Extension]) -> None:
        self._link = link
        self._protocol = Protocol(Side.SERVER, max_size=MAX_MESSAGE)
        self._protocol.extensions = extensions
        self._message, self._is_text = b"", False
        self._unanswered = 0
        self._timer = asyncio.get_running_loop().call_later(PING_SECONDS, self._ping)

    @property
    def open(self) -> bool:
        return self._protocol.state is State.OPEN

    def messages(self, data: bytes) -> Iterator[tuple[bytes, bool]]:
        """Those that these bytes complete, each with whether it is text."""
        self._unanswered = 0
        self._protocol.receive_data(data)
        self._flush()
        for frame in self._protocol.events_received():
            assert isinstance(frame, Frame)
            if frame.opcode not in DATA_OPCODES:
                continue
            if len(frame.data) > SLICE:  # each inflated byte counts as one sent
                self._link.charge(len(frame.data) * BYTE)
            if frame.opcode is not Opcode.CONT:
                self._is_text = frame.opcode is Opcode.TEXT
            self._message += frame.data
            if frame.fin:
                message, self._message = self._message, b""
                yield message, self._is_text

    def send(self, data: bytes, *, text: bool = False) -> None:
        if self.open:
            (self._protocol.send_text if text else self._protocol.send_binary)(data)
            self._flush()

    def close(self, code: CloseCode) -> None:
        self._timer.cancel()
        if self.open:
            self._protocol.send_close(code)
            self._flush()

    def _flush(self) -> None:
        for data in self._protocol.data_to_send():
            if data:
                self._link.write(data)

    def _ping(self) -> None:
        if self._unanswered >= MAX_UNANSWERED:
            self._link.transport.abort()
        elif self.open:
            self._unanswered += 1
            self._protocol.send_ping(b"")
            self._flush()
            self._timer = asyncio.get_running_loop().call_later(PING_SECONDS, self._ping)


def refusal(message: str) -> bytes:
    return Frame(Opcode.CLOSE, Close(CloseCode.TRY_AGAIN_LATER, message).serialize()).serialize(
        mask=False
    )
