"""The bounds on connections to the web port that are not yet players.

A page takes a dozen of them for a moment, so they don't count as `Admission` counts players. A
real request is over at once, and so it is the oldest that makes room for a new one.
"""

import asyncio

from mazehall.server.runtime import metrics
from mazehall.server.runtime.addresses import address_group, is_within
from mazehall.server.runtime.rates import Buckets
from mazehall.server.runtime.settings import Settings

MAX_OPEN, MAX_OPEN_AN_ADDRESS = 1024, 128
A_SECOND, BURST = 100, 1000  # requests from one address


class Requests:
    def __init__(self, settings: Settings) -> None:
        self._proxies, scale = settings.web_proxies, settings.share_scale
        self._share = MAX_OPEN_AN_ADDRESS * scale
        self._rates = Buckets(A_SECOND * scale, BURST * scale)
        self._open: dict[asyncio.Transport, str] = {}  # oldest first, each with its address
        self._by_address: dict[str, list[asyncio.Transport]] = {}

    def add(self, transport: asyncio.Transport, address: str) -> None:
        self._open[transport] = group = address_group(address)
        neighbours = self._by_address.setdefault(group, [])
        neighbours.append(transport)
        if len(neighbours) > self._share and not is_within(address, self._proxies):
            self._cut(neighbours[0])
        elif len(self._open) > MAX_OPEN:
            self._cut(next(iter(self._open)))

    def remove(self, transport: asyncio.Transport) -> None:
        if group := self._open.pop(transport, None):
            self._by_address[group].remove(transport)
            if not self._by_address[group]:
                del self._by_address[group]

    def may_answer(self, address: str) -> bool:
        return self._rates[address_group(address)].allows()

    def _cut(self, transport: asyncio.Transport) -> None:
        metrics.REFUSED.labels("requests").inc()
        self.remove(transport)
        transport.abort()
