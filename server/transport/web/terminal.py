"""The page, as a terminal.

Binary messages are a terminal's bytes, in both directions. An empty one is a mark, which the page
answers once it has drawn all that came before. Text messages are JSON: from the page those below,
`Hello` first, and to it an `Offer`.
"""

import asyncio
import base64
import hashlib
from contextlib import suppress
from functools import partial
from typing import Annotated
from urllib.parse import urlsplit

import msgspec
from msgspec import Meta, Struct
from websockets.extensions import Extension
from websockets.frames import CloseCode

from mazehall.server.commands.arrival import arrive
from mazehall.server.session.session import Session
from mazehall.server.session.visit import Visits
from mazehall.server.terminal.offer import Offer
from mazehall.server.terminal.profile import Colours, Profile
from mazehall.server.terminal.terminal import Client
from mazehall.server.transport.link import Link
from mazehall.server.transport.socket_terminal import SocketTerminal
from mazehall.server.transport.web.websocket import WebSocket

Length = Annotated[int, Meta(ge=0)]


class Hello(Struct, tag="hello"):
    secret: Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]
    columns: Length
    rows: Length
    link: str = ""  # what follows the # in the page's address
    way_back: str = ""  # from the last offer that this tab had


class Resize(Struct, tag="resize"):
    columns: Length
    rows: Length


class Describe(Struct, tag="describe"):
    on: bool


class Probe(Struct, tag="probe"):
    """From a page that has slept, and wants a sign of life."""


_decode = msgspec.json.Decoder(Hello | Resize | Describe | Probe).decode


def fingerprint(secret: str) -> str:
    """It has the form of an SSH key's, which hashes bytes that never begin as these do."""
    digest = hashlib.sha256(f"mazehall browser {secret}".encode()).digest()
    return "SHA256:" + base64.b64encode(digest).decode().rstrip("=")


class WebTerminal(SocketTerminal, asyncio.Protocol):
    profile = Profile(colours=Colours.TRUE)
    takes_offers = brackets_pastes = True

    def __init__(self, visits: Visits, extensions: list[Extension], page: str, link: Link) -> None:
        super().__init__(link)
        self._visits = visits
        self._page = page
        self._socket = WebSocket(link, extensions)
        self._offer = Offer()
        self._begun = False

    def data_received(self, data: bytes) -> None:
        for message, is_text in self._socket.messages(data):
            if not self._open:
                return
            if is_text:
                self._take(message)
            elif not self._begun:
                self._drop(CloseCode.POLICY_VIOLATION)
            elif message:
                self.listener.received(message)
            else:
                self._link.mark_answered()
        if not self._socket.open:
            self._drop(CloseCode.GOING_AWAY)

    def connection_lost(self, exc: Exception | None) -> None:
        self._drop(CloseCode.GOING_AWAY)

    def write(self, data: bytes) -> None:
        if data:
            self._socket.send(data)

    def offer(self, offer: Offer) -> None:
        if offer != self._offer:
            self._offer = offer
            self._send_offer()

    def edit_lines(self, wanted: bool) -> bool:
        """Always, since a screen reader would speak our echo."""
        return True

    def close(self, status: int) -> None:
        restarting = not self._link.admission.open
        self._socket.close(CloseCode.SERVICE_RESTART if restarting else CloseCode.NORMAL_CLOSURE)
        super().close(status)

    def _take(self, text: bytes) -> None:
        message = None
        with suppress(msgspec.DecodeError, UnicodeError, RecursionError):
            message = _decode(text)
        match message:
            case Hello() if not self._begun:
                self._greet(message)
            case Resize(columns, rows) if self._begun:
                self.measure(columns, rows)
                self.listener.resized()
            case Describe(on) if self._begun:
                if isinstance(self.listener, Session):
                    self.listener.prefer("mode", "described" if on else "auto")
            case Probe() if self._begun:
                self._send_offer()
            case _:
                self._drop(CloseCode.POLICY_VIOLATION)

    def _greet(self, hello: Hello) -> None:
        link, self._begun = self._link, True
        self.measure(hello.columns, hello.rows)
        self.gauge, link.write_mark = link.gauge, partial(self._socket.send, b"")
        host = urlsplit(self._page).hostname or link.reached
        client = Client(
            "web", link.address, host, fingerprint=fingerprint(hello.secret), page=self._page
        )
        self.begin(self._visits, client, partial(arrive, link=hello.link, way_back=hello.way_back))

    def _send_offer(self) -> None:
        self._socket.send(msgspec.json.encode(self._offer), text=True)

    def _drop(self, code: CloseCode) -> None:
        self._socket.close(code)
        if self._open and self._begun:
            self.listener.lost()
        self.close(0)
