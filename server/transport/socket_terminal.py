"""A terminal on a plain TCP connection, and the PETSCII service, which needs nothing more."""

import asyncio

from mazehall.games.frame import Size
from mazehall.server.session.visit import Request, Visits
from mazehall.server.terminal.petscii import PetsciiPainter
from mazehall.server.terminal.profile import COMMODORE
from mazehall.server.terminal.terminal import Client, Terminal
from mazehall.server.transport.link import Link, Service


class SocketTerminal(Terminal):
    """A terminal that has a whole link to itself."""

    def __init__(self, link: Link) -> None:
        self._link = link
        self._open = True

    def begin(self, visits: Visits, client: Client | None = None, request: Request = "") -> None:
        link = self._link
        link.expire_in(None)
        link.on_deadline = self._hang_up
        link.flow_callbacks.add(self._flow_changed)
        client = client or Client(link.service.name, link.address, link.reached)
        visits.begin(self, client, request, refusal=link.admission.closed_reason)

    def write(self, data: bytes) -> None:
        if self._open:
            self._link.write(data)

    def hold_input(self, held: bool) -> None:
        self._link.hold("terminal", held)

    def close(self, status: int) -> None:
        if self._open:
            self._open = False
            self._link.flow_callbacks.clear()
            self._link.close_gently()

    def _hang_up(self) -> None:
        self.listener.lost()
        self.close(0)

    def _flow_changed(self) -> None:
        self.congested = self._link.congested
        if not self.congested:
            self.listener.drained()


class PetsciiProtocol(asyncio.Protocol):
    """No ANSI and no telnet negotiation: every byte is PETSCII."""

    def __init__(self, visits: Visits, link: Link) -> None:
        self._terminal = SocketTerminal(link)
        self._terminal.profile, self._terminal.size = COMMODORE, Size(40, 25)
        self._terminal.begin(visits)

    def data_received(self, data: bytes) -> None:
        self._terminal.listener.received(data)

    def connection_lost(self, error: Exception | None) -> None:
        self._terminal.listener.lost()


def petscii_service(visits: Visits) -> Service:
    return Service("petscii", lambda link: PetsciiProtocol(visits, link), PetsciiPainter().line)
