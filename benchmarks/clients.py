"""Clients cheap enough for one core to drive a thousand: they count frames and draw nothing."""

import asyncio
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from time import perf_counter
from typing import Any, NamedTuple, cast

import asyncssh
from asyncssh.constants import MSG_IGNORE
from telnetlib3.telopt import (
    BINARY,
    DO,
    DONT,
    ECHO,
    IAC,
    IS,
    NAWS,
    SB,
    SE,
    SGA,
    TM,
    TTYPE,
    WILL,
    WONT,
)

from benchmarks.serving import CIPHER, COMPRESSION, HOST, KEX, MAC
from mazehall.server.services.links import link_to
from tests.websocket import PageProtocol


class Window(NamedTuple):
    columns: int
    rows: int
    term: str = "xterm-256color"

    def __str__(self) -> str:
        colours = "true colour" if self.term.endswith("direct") else "256 colours"
        return f"{self.columns}x{self.rows}, {colours}"


WINDOW, LARGE = Window(80, 24), Window(200, 55, "xterm-direct")
WEB_WINDOW = WINDOW._replace(term=LARGE.term)  # a browser always has true colour
PATIENCE = 30  # seconds
MAX_KEPT = 1 << 19  # bytes of output, while waiting for some text


class BenchmarkError(Exception):
    """The run was not what it was meant to be, so it has no figure."""


@dataclass
class Tally:
    frames: int = 0
    bytes: int = 0
    latencies: list[float] = field(default_factory=list)


class Client:
    write: Callable[[bytes], object]
    close: Callable[[], None]

    def __init__(self, frame_end: bytes, window: Window) -> None:
        """With an empty `frame_end`, every piece of output counts as a frame."""
        self.tally = Tally()
        self.pressed: float | None = None  # when the key that awaits its frame was sent
        self._frame_end = frame_end
        self._window = window
        self._tail = b""
        self._kept: bytes | None = b""
        self._news = asyncio.Event()

    def press(self, key: bytes) -> None:
        self.pressed = perf_counter()
        self.write(key)

    async def see(self, text: bytes, after: bytes = b"") -> bytes:
        """Send some keys, and wait for text in any letter case. Returns what came meanwhile."""
        self._kept = self._kept or b""
        if after:
            self.write(after)
        try:
            async with asyncio.timeout(PATIENCE):
                while text.lower() not in self._kept.lower():
                    self._news.clear()
                    await self._news.wait()
        except TimeoutError:
            raise BenchmarkError(f"Never saw {text!r}. Last came {self._kept[-200:]!r}") from None
        kept, self._kept = self._kept, None
        return kept

    async def command(self, line: str) -> None:
        """Type a command at the home screen."""
        await self.see(self._frame_end)
        self._kept = b""
        self.write(f"/{line}\r".encode())

    def _shown(self, data: bytes) -> None:
        self.tally.bytes += len(data)
        if self._kept is not None:
            self._kept = (self._kept + data)[-MAX_KEPT:]
            self._news.set()
        frames = 1
        if end := self._frame_end:
            data = self._tail + data
            frames, self._tail = data.count(end), data[1 - len(end) :]
        self.tally.frames += frames
        if frames and self.pressed is not None:
            self.tally.latencies.append(perf_counter() - self.pressed)
            self.pressed = None


class Ssh(Client, asyncssh.SSHClientSession[bytes]):
    async def connect(self, port: int, command: str, key: asyncssh.SSHKey | None) -> None:
        options = _options(key) if key else _guest_options()
        connection = await asyncssh.connect(HOST, port, options=options, config=None)
        _send_no_empty_packets(connection)
        self.close = connection.abort
        columns, rows, term = self._window
        channel, _ = await connection.create_session(
            lambda: self, command or None, term_type=term, term_size=(columns, rows), encoding=None
        )
        self.write = channel.write

    def data_received(self, data: bytes, datatype: int | None) -> None:
        self._shown(data)


def _options(key: asyncssh.SSHKey | None) -> asyncssh.SSHClientConnectionOptions:
    return asyncssh.SSHClientConnectionOptions(
        username="play" if key else "guest",
        client_keys=[key] if key else None,
        config=None,
        known_hosts=None,
        agent_path=None,
        gss_host=None,
        x509_trusted_certs=None,
        encryption_algs=[CIPHER],
        mac_algs=[MAC],
        kex_algs=[KEX],
        compression_algs=COMPRESSION,
    )


@cache
def _guest_options() -> asyncssh.SSHClientConnectionOptions:
    return _options(None)


def _send_no_empty_packets(connection: asyncssh.SSHClientConnection) -> None:
    """asyncssh puts an empty packet before each real one, and OpenSSH doesn't.

    Reading it would add the same cost to both servers, and so flatter the ratio.
    """
    send = connection.send_packet

    def send_packet(kind: int, *parts: bytes, **options: Any) -> None:
        if kind != MSG_IGNORE:
            send(kind, *parts, **options)

    connection.send_packet = send_packet  # type: ignore[method-assign,assignment]


_COMMAND = re.compile(rb"\xff(?:([\xfb-\xfe])(.)|\xfa(.*?)\xff\xf0|[\xf0-\xf9])", re.DOTALL)


class Telnet(Client, asyncio.Protocol):
    """It agrees to what a plain telnet program does, and refuses the rest."""

    async def connect(self, port: int, command: str, key: asyncssh.SSHKey | None) -> None:
        self._partial = b""
        self._answered: set[bytes] = set()
        await asyncio.get_running_loop().create_connection(lambda: self, HOST, port)
        if command:
            await self.command(command)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        stream = cast(asyncio.Transport, transport)
        self.write, self.close = stream.write, stream.abort

    def data_received(self, data: bytes) -> None:
        if self._partial or IAC in data:  # UTF-8 has no such byte
            data = self._partial + data
            self.write(b"".join(map(self._answer, _COMMAND.finditer(data))))
            data, cut, rest = _COMMAND.sub(b"", data).partition(IAC)
            self._partial = cut + rest
        self._shown(data)

    def _answer(self, command: re.Match[bytes]) -> bytes:
        verb, option, request = command.groups()
        if request:
            term = self._window.term.encode()
            return _told(TTYPE, IS + term) if request.startswith(TTYPE) else b""
        if (verb, option) == (DO, TM):
            return bytes(IAC + WILL + TM)
        if verb not in (DO, WILL) or command[0] in self._answered:
            return b""
        self._answered.add(command[0])
        if verb == WILL:
            return IAC + (DO if option in (ECHO, SGA, BINARY) else DONT) + option
        answer: bytes = IAC + (WILL if option in (TTYPE, NAWS, BINARY) else WONT) + option
        if option == NAWS:
            answer += _told(NAWS, b"".join(length.to_bytes(2) for length in self._window[:2]))
        return answer


def _told(option: bytes, value: bytes) -> bytes:
    return IAC + SB + option + value.replace(IAC, IAC + IAC) + IAC + SE


class Web(Client, asyncio.Protocol):
    """It speaks as the page does, and so has true colour whatever its window says."""

    async def connect(self, port: int, command: str, key: asyncssh.SSHKey | None) -> None:
        stream, _ = await asyncio.get_running_loop().create_connection(lambda: self, HOST, port)
        columns, rows, _ = self._window
        self._page = PageProtocol(
            port, stream.write, columns=columns, rows=rows, link=link_to(command) or ""
        )
        self.write, self.close = self._page.send, stream.abort

    def data_received(self, data: bytes) -> None:
        if shown := self._page.feed(data):
            self._shown(shown)


CLIENTS: dict[str, type[Ssh | Telnet | Web]] = {"ssh": Ssh, "telnet": Telnet, "web": Web}
