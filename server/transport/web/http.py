"""One HTTP request: for a file of the page, or to become a player's WebSocket."""

import asyncio
from functools import partial
from http import HTTPStatus

from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory
from websockets.http11 import Request, Response
from websockets.server import ServerProtocol

from mazehall.server.runtime import logs, metrics
from mazehall.server.runtime.settings import Settings
from mazehall.server.session.visit import Visits
from mazehall.server.transport.compression import LEVEL, MEMORY_LEVEL, WINDOW_BITS
from mazehall.server.transport.link import Link, Service
from mazehall.server.transport.web import trust, websocket
from mazehall.server.transport.web.requests import Requests
from mazehall.server.transport.web.site import Site, plain
from mazehall.server.transport.web.terminal import WebTerminal

MAX_REQUEST = 32 << 10  # bytes. Other programs on the same host name may have set many cookies
DEFLATE = ServerPerMessageDeflateFactory(
    server_max_window_bits=WINDOW_BITS,
    client_max_window_bits=10,
    compress_settings={"level": LEVEL, "memLevel": MEMORY_LEVEL},
)
FOREIGN = "Only this server's own page may connect. A host with a name sets --public-url."


class HttpRequest(asyncio.Protocol):
    def __init__(self, site: Site, requests: Requests, visits: Visits, link: Link) -> None:
        self._site = site
        self._requests = requests
        self._visits = visits
        self._link = link
        self._parser = ServerProtocol(extensions=[DEFLATE], max_size=websocket.MAX_MESSAGE)
        self._length = 0
        requests.add(link.transport, link.address)

    def data_received(self, data: bytes) -> None:
        self._length += len(data)
        self._parser.receive_data(data)
        if events := self._parser.events_received():
            assert isinstance(events[0], Request)
            self._route(events[0])
        elif self._parser.handshake_exc or self._length > MAX_REQUEST:
            self._finish(plain(HTTPStatus.BAD_REQUEST, "That is no HTTP request, or is too long."))

    def connection_lost(self, exc: Exception | None) -> None:
        self._requests.remove(self._link.transport)

    def _route(self, request: Request) -> None:
        link, path = self._link, request.path.partition("?")[0]
        try:
            address = trust.client_address(link.address, request.headers, link.admission.settings)
        except ValueError:
            message = "The proxy's X-Forwarded-For is not an address."
            self._refuse(link.address, "proxy", HTTPStatus.BAD_REQUEST, message)
            return
        if not self._requests.may_answer(address):
            message = "Too many requests are arriving from your address. Try again shortly."
            self._refuse(address, "rate", HTTPStatus.TOO_MANY_REQUESTS, message)
        elif path == "/ws":
            self._upgrade(request, address)
        else:
            self._finish(self._site.answer(request, path), head=request.method == "HEAD")

    def _upgrade(self, request: Request, address: str) -> None:
        link = self._link
        page = trust.page_url(request.headers, link.reached, link.admission.settings)
        if page is None:
            self._refuse(address, "origin", HTTPStatus.FORBIDDEN, FOREIGN)
            return
        response = self._parser.accept(request)
        if response.status_code != HTTPStatus.SWITCHING_PROTOCOLS:
            self._finish(plain(HTTPStatus.BAD_REQUEST, "This is the page's WebSocket."))
            return
        # A page can read why a socket was closed, but not why it was never opened.
        self._send(response)
        self._requests.remove(link.transport)
        link.admit(address, partial(WebTerminal, self._visits, self._parser.extensions, page))

    def _refuse(self, address: str, reason: str, status: HTTPStatus, message: str) -> None:
        metrics.REFUSED.labels(reason).inc()
        logs.event("refused", address=address, reason=reason)
        self._finish(plain(status, message))

    def _finish(self, response: Response, *, head: bool = False) -> None:
        if head:
            response.body = b""
        self._send(response)
        self._link.close_gently()

    def _send(self, response: Response) -> None:
        metrics.WEB_REQUESTS.labels(response.status_code).inc()
        self._link.write(response.serialize())


def service(settings: Settings, visits: Visits) -> Service:
    return Service(
        "web",
        partial(HttpRequest, Site(settings.name), Requests(settings), visits),
        websocket.refusal,
        half_closes=False,
        admits_itself=True,
        http_proxies=settings.web_proxies,
        nudge=websocket.NUDGE,
    )
