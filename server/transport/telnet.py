"""Telnet. We ask only for the options that we use, and never wait long for an answer."""

import asyncio

from telnetlib3.server_base import BaseServer
from telnetlib3.stream_reader import TelnetReader
from telnetlib3.stream_writer import TelnetWriter
from telnetlib3.telopt import BINARY, DO, ECHO, IAC, NAWS, SGA, TTYPE, WILL, WONT

from mazehall.server.hall.hall import Hall
from mazehall.server.terminal.profile import guess
from mazehall.server.transport.link import Link, Service
from mazehall.server.transport.socket_terminal import SocketTerminal

NEGOTIATION = 0.6  # seconds to wait for a client that says nothing of itself
MOST_EARLY = 1024  # bytes typed before the first screen


class TelnetTerminal(SocketTerminal):
    def __init__(self, link: Link, options: TelnetWriter) -> None:
        super().__init__(link)
        self._options = options
        self._editing = False

    def write(self, data: bytes) -> None:
        super().write(data.replace(IAC, IAC + IAC))

    def edit_lines(self, wanted: bool) -> bool:
        if wanted != self._editing:
            self._editing = wanted
            for option in (ECHO, SGA):
                self._options.iac(WONT if wanted else WILL, option)
        return wanted


class _Tap(TelnetReader):
    """Hands input straight on, with no task to wake."""

    sink: "Telnet"

    def feed_data(self, data: bytes) -> None:
        self.sink.typed(data)


class Telnet(BaseServer):
    writer: TelnetWriter

    def __init__(self, hall: Hall, link: Link) -> None:
        super().__init__(encoding=False, connect_maxwait=NEGOTIATION, reader_factory=_Tap)
        self._hall = hall
        self._link = link
        self._type: str | None = None
        self._type_asked = self._sized = False
        self._early: bytes | None = b""  # None once the visit has begun

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        assert isinstance(self.reader, _Tap)
        self.reader.sink = self
        self._terminal = TelnetTerminal(self._link, self.writer)
        self.writer.slc_simulated = False  # Ctrl-C and the like are keys, not telnet's business
        self.writer.set_ext_callback(NAWS, self._on_size)
        self.writer.set_ext_callback(TTYPE, self._on_type)
        self.writer.set_iac_callback(b"\xf4", lambda _: self.typed(b"\x03"))  # Interrupt Process

    def begin_negotiation(self) -> None:
        if self._transport:
            super().begin_negotiation()
            offers = ((DO, TTYPE), (DO, NAWS), (WILL, ECHO), (WILL, SGA), (WILL, BINARY))
            for verb, option in (*offers, (DO, BINARY)):
                self.writer.iac(verb, option)

    def check_negotiation(self, final: bool = False) -> bool:
        agreed = self.writer.remote_option
        if agreed.enabled(TTYPE) and not self._type_asked:
            self._type_asked = True
            self.writer.request_ttype()
        typed = self._type is not None or agreed.get(TTYPE) is False
        return typed and (self._sized or agreed.get(NAWS) is False)

    def begin_shell(self, future: asyncio.Future[None]) -> None:
        if not future.cancelled() and self._transport:
            early, self._early = self._early, None
            self._terminal.profile = guess(self._type or "", {})
            self._terminal.begin(self._hall)
            self.typed(early or b"")

    def typed(self, data: bytes) -> None:
        if self._early is None:
            self._terminal.listener.received(data)
        else:
            self._early = (self._early + data)[:MOST_EARLY]

    def connection_lost(self, exc: Exception | None) -> None:
        self._transport = None  # it is the link's to close
        super().connection_lost(None)
        if self._early is None:
            self._terminal.listener.lost()

    def _on_size(self, rows: int, columns: int) -> None:
        self._sized = True
        self._terminal.measure(columns, rows)
        if self._early is None:
            self._terminal.listener.resized()

    def _on_type(self, name: str) -> None:
        self._type = name

    def _mccp3_start(self) -> None:
        """The library would inflate compressed input that nobody agreed to, a thousandfold."""
        self._link.transport.abort()

    def _mccp3_drain(self) -> None:
        self._mccp3_pending = b""


def service(hall: Hall) -> Service:
    return Service("telnet", lambda link: Telnet(hall, link), lambda text: f"{text}\r\n".encode())
