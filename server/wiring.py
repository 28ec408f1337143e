"""One node's services, wired together."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import TYPE_CHECKING

from mazehall.server.cluster.bus import Bus
from mazehall.server.cluster.claims import Claims
from mazehall.server.cluster.local_bus import LocalBus
from mazehall.server.cluster.redis_bus import RedisBus
from mazehall.server.cluster.rpc import Rpc
from mazehall.server.lobby.directory import Lobbies
from mazehall.server.lobby.services import SEATS, Services
from mazehall.server.runtime.errors import BusDown, Refusal
from mazehall.server.runtime.settings import Settings
from mazehall.server.runtime.shares import Shares
from mazehall.server.runtime.tasks import Tasks
from mazehall.server.runtime.workers import Workers
from mazehall.server.services import uptime
from mazehall.server.services.admins import Admins
from mazehall.server.services.daily import Daily
from mazehall.server.services.maps.catalogue import Catalogue
from mazehall.server.services.maps.uploading import Uploads
from mazehall.server.services.moderation import Moderation
from mazehall.server.services.picture_cache import PictureCache
from mazehall.server.services.replays import Replays
from mazehall.server.services.results import Results
from mazehall.server.services.roster import Roster
from mazehall.server.services.saved_games import SavedGames
from mazehall.server.services.write_queue import WriteQueue
from mazehall.server.store import Store
from mazehall.server.terminal.terminal import Client

if TYPE_CHECKING:
    from mazehall.server.session.session import Session

REFRESH = 30  # seconds; what another node's lost letter would have told us is read again anyway
LAST_WRITES_SECONDS = 15  # for what is still queued when the server stops
MAX_SESSIONS_PER_CONNECTION = 4


class Hall:
    def __init__(
        self, settings: Settings, store: Store, admin_keys: Callable[[], Collection[str]] = set
    ) -> None:
        self.settings = settings
        self.store = store
        self.ssh_port = settings.ssh_port
        self.sessions: dict[str, Session] = {}
        self.tasks = tasks = Tasks()
        self.chores = Tasks()  # those that never end
        self.workers = workers = Workers(MAX_SESSIONS_PER_CONNECTION * settings.max_per_address)
        self.shares = Shares(settings)
        self.bus = bus = _bus(settings.redis_url)
        self.rpc = rpc = Rpc(bus, tasks)
        self.writes = writes = WriteQueue(store, Tasks())
        self.catalogue = catalogue = Catalogue(store, rpc, settings.maps)
        self.uploads = Uploads(store, catalogue, workers.uploads)
        self.admins = Admins(store, admin_keys)
        self.roster = Roster(store, writes, bus, tasks)
        self.moderation = Moderation(store)
        ceiling = settings.max_storage << 20
        self.saved_games = SavedGames(store, writes, bus, rpc, catalogue, tasks, ceiling)
        self.results = results = Results(writes, self.saved_games, ceiling)
        self.replays = Replays(store)
        self.daily = Daily(store, catalogue, self.saved_games, workers.maps)
        self.chains = PictureCache(workers.chains, tasks, cache_bytes=16 << 20)
        self.views = PictureCache(workers.views, tasks, cache_bytes=32 << 20)
        services = Services(bus, rpc, results, catalogue, workers.maps, tasks, Claims(bus, SEATS))
        self.lobbies = Lobbies(services, self.roster, settings)

    async def open(self) -> None:
        await uptime.start(self.store, clustered=bool(self.settings.redis_url))
        await self.bus.start()
        await self.refresh()
        self.chores.spawn(self._keep_fresh())
        self.chores.spawn(uptime.keep_beating(self.store))

    async def refresh(self) -> None:
        await self.catalogue.refresh()
        await self.moderation.refresh()

    async def close(self, farewell: str) -> None:
        for session in list(self.sessions.values()):
            session.close(farewell, dropped=True)
        self.lobbies.close()
        self.chores.cancel()
        await self.tasks.finish(timeout=2)
        await self.writes.close(LAST_WRITES_SECONDS)
        with suppress(TimeoutError):
            await asyncio.wait_for(uptime.beat(self.store), 1)
        await self.bus.close()
        self.workers.close()

    def ssh_line(self, client: Client, words: str) -> str:
        """How someone else would run a command here."""
        host, port = self.settings.public_address or (client.reached, None)
        if not (port := port or self.ssh_port):
            return f"/{words}"
        host = "localhost" if host in ("127.0.0.1", "::1") else host
        return f"ssh -t {f'-p {port} ' * (port != 22)}play@{host} {words}"

    async def _keep_fresh(self) -> None:
        while True:
            await asyncio.sleep(REFRESH)
            await self.refresh()


def _bus(url: str | None) -> Bus:
    if not url:
        return LocalBus()
    try:
        return RedisBus(url)
    except BusDown as error:  # a bad URL, or no driver: it will never come up
        raise Refusal(str(error)) from None
