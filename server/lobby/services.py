"""What lobbies need from the rest of the node."""

import asyncio
from dataclasses import dataclass, field

from cachetools import LRUCache

from mazehall.games.match import unfit
from mazehall.games.modes.contest import NO_THINGS
from mazehall.games.modes.table import MODES
from mazehall.maps.model import Map
from mazehall.server.cluster.bus import Bus
from mazehall.server.cluster.claims import Claims
from mazehall.server.cluster.rpc import Rpc
from mazehall.server.cluster.typed import LeaseTable, Topic
from mazehall.server.lobby.messages import LobbyListing, LobbyUpdate
from mazehall.server.lobby.state import LobbySettings
from mazehall.server.runtime.errors import Refusal
from mazehall.server.runtime.tasks import Tasks
from mazehall.server.runtime.workers import Lane
from mazehall.server.services.admins import Admins
from mazehall.server.services.maps.catalogue import Catalogue
from mazehall.server.services.moderation import Moderation
from mazehall.server.services.results import Results

HEARTBEAT = 2.0  # seconds

OWNER_LOST = "The lobby's server has stopped. Open the lobby again to play on."
RESTARTING = "The lobby's server is restarting. Open the lobby again to play on."


@dataclass
class LobbyServices:
    bus: Bus
    rpc: Rpc
    results: Results
    catalogue: Catalogue
    moderation: Moderation
    admins: Admins
    lane: Lane
    tasks: Tasks
    _unfit: LRUCache[tuple[str, str], str | None] = field(default_factory=lambda: LRUCache(1024))

    def __post_init__(self) -> None:
        self.listings = LeaseTable(self.bus, "lobbies", LobbyListing)
        self.seats = Claims(self.bus, "seats")

    def topic(self, lobby_id: str) -> Topic[LobbyUpdate]:
        return Topic(self.bus, f"lobby:{lobby_id}", LobbyUpdate)

    async def map_for(self, settings: LobbySettings) -> Map | None:
        """The map that these settings name, if it suits them. None means a new one each round."""
        if settings.things and not MODES[settings.mode].takes_things:
            raise Refusal(NO_THINGS)
        if settings.map_name == "random":
            return None
        entry = await self.catalogue.find(settings.map_name)
        if self.catalogue.is_secret(entry.name, entry.digest) and entry.name != settings.unlisted:
            raise Refusal("That map is no longer featured. It needs a new lobby, with --map.")
        map = await self.catalogue.load(entry.digest)
        if (map.digest, settings.mode) not in self._unfit:
            self._unfit[map.digest, settings.mode] = await asyncio.to_thread(
                unfit, map, settings.mode
            )
        if reason := self._unfit[map.digest, settings.mode]:
            raise Refusal(reason)
        return map
