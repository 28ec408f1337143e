"""Telnet. We ask only for the options that we use, refuse all others, and never wait long.

The library's server would agree to much more, compression included, so we use only its parser.
"""

import asyncio
from collections import deque

from telnetlib3.stream_writer import TelnetWriter
from telnetlib3.telopt import BINARY, DO, DONT, ECHO, EOF, IAC, IP, NAWS, SGA, TTYPE, WILL, WONT

from mazehall.server.hall.hall import Hall
from mazehall.server.terminal.profile import guess
from mazehall.server.transport.link import Link, Service
from mazehall.server.transport.socket_terminal import SocketTerminal

NEGOTIATION = 0.6  # seconds to wait for each of two answers
MOST_EARLY = 1024  # bytes typed ahead, past which we wait no longer
MOST_SUBNEGOTIATION = 128  # bytes

OPENING = ((DO, TTYPE), (DO, NAWS), (WILL, ECHO), (WILL, SGA), (WILL, BINARY), (DO, BINARY))
OURS = (ECHO, SGA, BINARY)  # none in line mode: in binary, telnet echoes Enter as a bare line feed
THEIRS = (TTYPE, NAWS, SGA, BINARY)
KEYS = {IP: b"\x03", EOF: b"\x04"}  # what a client that edits lines sends for Ctrl-C and Ctrl-D
_IAC = IAC[0]  # far quicker to search for as a number


class Options(TelnetWriter):
    def __init__(self, terminal: "TelnetTerminal", link: Link) -> None:
        super().__init__(link.transport, None, server=True)
        self.slc_simulated = False  # Ctrl-C and the like are keys, not telnet's business
        self._sb_buffer = deque(maxlen=MOST_SUBNEGOTIATION)
        self._terminal = terminal
        # The tables for options that we refuse are most of what a connection would weigh.
        self.slctab, self._slc_callback = {}, {}
        del self._slc_buffer
        self._ext_callback, self._ext_send_callback, self._ext_offer_callback = {}, {}, {}

    def send_iac(self, buf: bytes) -> None:
        SocketTerminal.write(self._terminal, buf)

    def handle_do(self, opt: bytes) -> bool:
        if opt in OURS and not self._terminal.editing:
            return super().handle_do(opt)
        self.iac(WONT, opt)
        return False

    def handle_will(self, opt: bytes) -> None:
        if opt not in THEIRS:
            self.iac(DONT, opt)
        elif not self.remote_option.enabled(opt):
            super().handle_will(opt)

    def handle_wont(self, opt: bytes) -> None:
        self.remote_option[opt] = False

    def handle_subnegotiation(self, buf: deque[bytes]) -> None:
        option, said = buf.popleft(), b"".join(buf)
        if option == NAWS and len(said) == 4:
            self._terminal.sized(int.from_bytes(said[:2]), int.from_bytes(said[2:]))
        elif option == TTYPE and said[:1] == b"\0" and self._terminal.kind is None:
            # Only the first: a MUD client goes on from its own name to those it imitates.
            self._terminal.kind = said[1:].decode("ascii", "ignore")


class TelnetTerminal(SocketTerminal, asyncio.Protocol):
    def __init__(self, hall: Hall, link: Link) -> None:
        super().__init__(link)
        self.kind: str | None = None
        self._hall = hall
        self._options = options = Options(self, link)
        self._typed = bytearray()
        self._sized = self._begun = self._answering = self.editing = False
        self._plain = False  # whether play has begun, and no command is half read
        for command, key in KEYS.items():
            options.set_iac_callback(command, lambda _, key=key: self._typed.extend(key))
        for verb, option in OPENING:
            options.iac(verb, option)
        self._timer = asyncio.get_running_loop().call_later(NEGOTIATION, self._begin)

    def data_received(self, data: bytes) -> None:
        if self._plain and _IAC not in data:
            self.listener.received(data)
            return
        options = self._options
        for index, byte in enumerate(data):
            if options.feed_byte(data[index : index + 1]):
                self._typed.append(byte)
        if self._begun:
            self._hand_on()
        else:
            self._negotiate()

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        if self._begun:
            self.listener.lost()

    def write(self, data: bytes) -> None:
        if self._open:  # as the parent does, but super() is too slow for every key
            self._link.write(data.replace(IAC, IAC + IAC) if _IAC in data else data)

    def edit_lines(self, wanted: bool) -> bool:
        if wanted != self.editing:
            self.editing = wanted
            for option in OURS:
                self._options.iac(WONT if wanted else WILL, option)
        return wanted

    def sized(self, columns: int, rows: int) -> None:
        self._sized = True
        self.measure(columns, rows)
        if self._begun:
            self.listener.resized()

    def _negotiate(self) -> None:
        agreed = self._options.remote_option
        named = self.kind is not None or agreed.get(TTYPE) is False
        if (named and (self._sized or agreed.get(NAWS) is False)) or len(self._typed) > MOST_EARLY:
            self._begin()
        elif agreed.enabled(TTYPE) and not named and not self._answering:
            # Its name takes a second round trip, which a distant client must have time for.
            self._answering = True
            self._timer.cancel()
            self._timer = asyncio.get_running_loop().call_later(NEGOTIATION, self._begin)

    def _begin(self) -> None:
        self._timer.cancel()
        self._begun = True
        self.profile = guess(self.kind or "", {})
        self.begin(self._hall)
        self._hand_on()

    def _hand_on(self) -> None:
        self._plain = not self._options.is_oob
        if typed := bytes(self._typed):
            self._typed.clear()
            self.listener.received(typed)


def service(hall: Hall) -> Service:
    return Service(
        "telnet", lambda link: TelnetTerminal(hall, link), lambda text: f"{text}\r\n".encode()
    )
