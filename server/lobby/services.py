"""What lobbies need from the rest of the node, and the names that they use on the bus."""

import asyncio
from dataclasses import dataclass, field

from cachetools import LRUCache

from mazehall.games.contests.contest import unfit
from mazehall.maps.model import Map
from mazehall.server.bus import Bus
from mazehall.server.errors import Refusal
from mazehall.server.hall.catalogue import Catalogue
from mazehall.server.hall.claims import Claims
from mazehall.server.hall.post import Post
from mazehall.server.hall.results import Results
from mazehall.server.hall.workers import Lane
from mazehall.server.lobby.board import Terms
from mazehall.server.tasks import Tasks

LOBBIES, SEATS = "lobbies", "seats"  # tables of leases
HEARTBEAT = 2.0  # seconds

OWNER_LOST = "The lobby's server has stopped. Open the lobby again to play on."
RESTARTING = "The lobby's server is restarting. Open the lobby again to play on."


def topic(lobby_id: str) -> str:
    return f"lobby:{lobby_id}"


@dataclass(frozen=True)
class Services:
    bus: Bus
    post: Post
    results: Results
    catalogue: Catalogue
    lane: Lane
    tasks: Tasks
    seats: Claims
    _unfit: LRUCache[tuple[str, str], str | None] = field(default_factory=lambda: LRUCache(1024))

    async def map_for(self, terms: Terms) -> Map | None:
        """The map that these terms name, if it suits them. None means a new one each round."""
        if terms.map_name == "random":
            return None
        map = await self.catalogue.load((await self.catalogue.find(terms.map_name)).digest)
        if (map.digest, terms.mode) not in self._unfit:
            self._unfit[map.digest, terms.mode] = await asyncio.to_thread(unfit, map, terms.mode)
        if reason := self._unfit[map.digest, terms.mode]:
            raise Refusal(reason)
        return map
