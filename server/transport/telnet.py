"""Telnet. We ask only for the options that we use, refuse all others, and never wait long.

The library's server would agree to much more, compression included, so we use only its parser.
"""

import asyncio
import re
from collections import deque

from telnetlib3.telopt import (
    ACCEPTED,
    BINARY,
    CHARSET,
    DO,
    DONT,
    ECHO,
    EOF,
    IAC,
    IP,
    IS,
    NAWS,
    NEW_ENVIRON,
    REJECTED,
    REQUEST,
    SB,
    SE,
    SEND,
    SGA,
    TM,
    TSPEED,
    TTYPE,
    WILL,
    WONT,
)

from mazehall.server.session.visit import Visits
from mazehall.server.terminal.profile import Glyphs, guess
from mazehall.server.transport import telnetlib3_private
from mazehall.server.transport.link import Link, Service
from mazehall.server.transport.socket_terminal import SocketTerminal
from mazehall.server.transport.telnetlib3_private import TelnetParser

NEGOTIATION = 0.6  # seconds to wait for each of two answers
MAX_EARLY = 1024  # bytes typed ahead, past which we wait no longer

OPENING = ((DO, TTYPE), (DO, NAWS), (WILL, ECHO), (WILL, SGA), (WILL, BINARY), (DO, BINARY))
# All off in line mode: in binary, telnet echoes Enter as a bare line feed.
LOCAL_OPTIONS = (ECHO, SGA, BINARY)
REMOTE_OPTIONS = (TTYPE, NAWS, SGA, BINARY)
# What a client that edits lines sends for Ctrl-C and Ctrl-D.
KEYSTROKES = {IP: b"\x03", EOF: b"\x04"}
PUTTY_OFFERS = NAWS + TSPEED + TTYPE + NEW_ENVIRON  # how it opens; its type is plain "xterm"
MAX_TYPES = 3  # a MUD client gives its name, a terminal type, and then its MTTS bits
MTTS_UTF8 = 4
UTF8_NAMES = (b"UTF-8", b"UTF8")
_MTTS = re.compile(r"MTTS ([0-9]{1,9})", re.IGNORECASE)


class TelnetOptions(TelnetParser):
    """Negotiates options, and tells the terminal what the client says of itself."""

    def __init__(self, terminal: "TelnetTerminal", link: Link) -> None:
        super().__init__(link.transport)
        self._terminal = terminal
        self._mark_answered = link.mark_answered
        self.offers = b""  # the first few options that the client said it will do
        self._types = 0  # how many it has given
        self._charset_agreed = False

    def send_iac(self, buf: bytes) -> None:
        self._terminal.write_command(buf)

    def write_mark(self) -> None:
        """A timing mark (RFC 860). To refuse it is as good an answer as to agree."""
        self.send_iac(IAC + DO + TM)

    def ask_about_utf8(self, kind: str) -> None:
        """Ask in both of the ways that MUD clients know."""
        self.iac(WILL, CHARSET)
        self.iac(DO, CHARSET)
        # Windows telnet, which says "ansi" or "vt100", would change to the next type it gave.
        if not kind.lower().startswith(("ansi", "vt")):
            self._send(TTYPE, SEND)

    def handle_do(self, opt: bytes) -> bool:
        agreed = (opt in LOCAL_OPTIONS and not self._terminal.editing) or self._is_useful_charset(
            opt
        )
        if not agreed:
            self.iac(WONT, opt)
        elif not self.local_option.enabled(opt):
            self.iac(WILL, opt)
            if opt == CHARSET:
                self._agree_charset()
        return agreed

    def handle_dont(self, opt: bytes) -> None:
        if self.local_option.enabled(opt):
            self.iac(WONT, opt)

    def handle_will(self, opt: bytes) -> None:
        if opt == TM:
            self._mark_answered()
            return
        self.offers = (self.offers + opt)[: len(PUTTY_OFFERS)]
        if self.remote_option.enabled(opt):
            return
        if opt not in REMOTE_OPTIONS and not self._is_useful_charset(opt):
            self.iac(DONT, opt)
            return
        self.iac(DO, opt)
        self.remote_option[opt] = True
        if opt == TTYPE and not self._types:
            self._send(TTYPE, SEND)
        elif opt == CHARSET:
            self._agree_charset()

    def handle_wont(self, opt: bytes) -> None:
        if opt == TM:
            self._mark_answered()
        elif self.remote_option.enabled(opt):
            self.iac(DONT, opt)
        self.remote_option[opt] = False

    def handle_subnegotiation(self, buf: deque[bytes]) -> None:
        option, data = buf.popleft(), b"".join(buf)
        if option == NAWS and len(data) == 4:
            self._terminal.set_size(int.from_bytes(data[:2]), int.from_bytes(data[2:]))
        elif option == TTYPE and data[:1] == IS:
            self._take_type(data[1:].decode("ascii", "ignore"))
        elif option == CHARSET and self._charset_agreed:
            if data[:1] == REQUEST:
                self._answer_charset(data[1:].removeprefix(b"[TTABLE]\x01"))
            elif data[:1] == ACCEPTED and data[1:].upper() in UTF8_NAMES:
                self._terminal.enable_utf8()

    def _take_type(self, kind: str) -> None:
        self._types += 1
        if self._types == 1:
            self._terminal.kind = kind
        elif mtts := _MTTS.fullmatch(kind):
            if int(mtts[1]) & MTTS_UTF8:
                self._terminal.enable_utf8()
        elif self._types < MAX_TYPES and kind != self._terminal.kind:
            self._send(TTYPE, SEND)

    def _is_useful_charset(self, opt: bytes) -> bool:
        """CHARSET is agreed to unless the terminal's type has settled the matter."""
        return opt == CHARSET and guess(self._terminal.kind or "", {}).glyphs is Glyphs.ASCII

    def _agree_charset(self) -> None:
        if not self._charset_agreed:
            self._charset_agreed = True
            self._send(CHARSET, REQUEST + b";UTF-8")

    def _answer_charset(self, offered: bytes) -> None:
        """Its first byte is the separator."""
        names = offered[1:].split(offered[:1]) if offered else []
        if utf8 := [name for name in names if name.upper() in UTF8_NAMES]:
            self._send(CHARSET, ACCEPTED + utf8[0])
            self._terminal.enable_utf8()
        else:
            self._send(CHARSET, REJECTED)

    def _send(self, option: bytes, data: bytes) -> None:
        self.send_iac(IAC + SB + option + data + IAC + SE)


class TelnetTerminal(SocketTerminal, asyncio.Protocol):
    """Waits briefly for the client's type and size, then runs a visit."""

    def __init__(self, visits: Visits, link: Link) -> None:
        super().__init__(link)
        self.kind: str | None = None
        self._visits = visits
        self._options = options = TelnetOptions(self, link)
        self._typed = bytearray()
        self._sized = self._begun = self._wait_extended = self._utf8 = self.editing = False
        self._passthrough = False  # whether the visit has begun, and no command is half read
        for command, typed in KEYSTROKES.items():
            options.set_iac_callback(command, lambda _, typed=typed: self._typed.extend(typed))
        for verb, option in OPENING:
            options.iac(verb, option)
        self._timer = asyncio.get_running_loop().call_later(NEGOTIATION, self._begin)

    def data_received(self, data: bytes) -> None:
        if self._passthrough and IAC not in data:
            self.listener.received(data)
            return
        options = self._options
        for index, byte in enumerate(data):
            if options.feed_byte(data[index : index + 1]):
                self._typed.append(byte)
        if self._begun:
            self._deliver_typed()
        else:
            self._negotiate()

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        if self._begun:
            self.listener.lost()

    def write(self, data: bytes) -> None:
        super().write(data.replace(IAC, IAC + IAC))

    def write_command(self, command: bytes) -> None:
        """Write a telnet command, whose IAC bytes must not be doubled."""
        super().write(command)

    def edit_lines(self, wanted: bool) -> bool:
        if wanted != self.editing:
            self.editing = wanted
            for option in LOCAL_OPTIONS:
                self._options.iac(WONT if wanted else WILL, option)
        return wanted

    def set_size(self, columns: int, rows: int) -> None:
        self._sized = True
        self.measure(columns, rows)
        if self._begun:
            self.listener.resized()

    def enable_utf8(self) -> None:
        self._utf8 = True
        if self._begun:
            self.profile = self.profile.with_utf8()
            self.listener.resized()

    def _negotiate(self) -> None:
        agreed = self._options.remote_option
        named = self.kind is not None or agreed.get(TTYPE) is False
        if (named and (self._sized or agreed.get(NAWS) is False)) or len(self._typed) > MAX_EARLY:
            self._begin()
        elif agreed.enabled(TTYPE) and not named and not self._wait_extended:
            # Its name takes a second round trip, which a distant client must have time for.
            self._wait_extended = True
            self._timer.cancel()
            self._timer = asyncio.get_running_loop().call_later(NEGOTIATION, self._begin)

    def _begin(self) -> None:
        self._timer.cancel()
        self._begun = True
        program = "PuTTY" if self._options.offers == PUTTY_OFFERS else ""
        self.profile = guess(self.kind or "", {}, program)
        if self._utf8:
            self.profile = self.profile.with_utf8()
        elif self.kind and self.profile.glyphs is Glyphs.ASCII:
            self._options.ask_about_utf8(self.kind)  # play doesn't wait for the answer
        if any(self._options.remote_option.values()):  # nc would show marks as rubbish
            self.gauge, self._link.write_mark = self._link.gauge, self._options.write_mark
        self.begin(self._visits)
        self._deliver_typed()

    def _deliver_typed(self) -> None:
        self._passthrough = not self._options.is_oob
        if typed := bytes(self._typed):
            self._typed.clear()
            self.listener.received(typed)


def service(visits: Visits) -> Service:
    telnetlib3_private.API.check()
    return Service(
        "telnet", lambda link: TelnetTerminal(visits, link), lambda text: f"{text}\r\n".encode()
    )
