"""One node's services, wired together."""

from __future__ import annotations

import asyncio
from contextlib import suppress
from typing import TYPE_CHECKING

from mazehall.server.bus import Bus, BusDown
from mazehall.server.bus.local import LocalBus
from mazehall.server.bus.redis import RedisBus
from mazehall.server.errors import Refusal
from mazehall.server.hall import uptime
from mazehall.server.hall.catalogue import Catalogue
from mazehall.server.hall.claims import Claims
from mazehall.server.hall.daily import Daily
from mazehall.server.hall.post import Post
from mazehall.server.hall.replays import Replays
from mazehall.server.hall.results import Results
from mazehall.server.hall.roster import Roster
from mazehall.server.hall.sanctions import Sanctions
from mazehall.server.hall.saved_games import SavedGames
from mazehall.server.hall.shares import Shares
from mazehall.server.hall.studio import Studio
from mazehall.server.hall.workers import Workers
from mazehall.server.hall.write_queue import WriteQueue
from mazehall.server.lobby.directory import Lobbies
from mazehall.server.lobby.services import SEATS, Services
from mazehall.server.settings import Settings
from mazehall.server.store import Store
from mazehall.server.tasks import Tasks
from mazehall.server.terminal.terminal import Client

if TYPE_CHECKING:
    from mazehall.server.session.session import Session

REFRESH = 30  # seconds; what another node's lost letter would have told us is read again anyway
LAST_WRITES_SECONDS = 15  # for what is still queued when the server stops
MAX_SESSIONS_PER_CONNECTION = 4


class Hall:
    def __init__(self, settings: Settings, store: Store) -> None:
        self.settings = settings
        self.store = store
        self.ssh_port = settings.ssh_port
        self.sessions: dict[str, Session] = {}
        self.recent_admins: set[str] = set()
        self.tasks = tasks = Tasks()
        self.chores = Tasks()  # those that never end
        self.workers = workers = Workers(MAX_SESSIONS_PER_CONNECTION * settings.max_per_address)
        self.shares = Shares(settings)
        self.bus = bus = _bus(settings.redis_url)
        self.post = post = Post(bus, tasks)
        self.writes = writes = WriteQueue(store, Tasks())
        self.catalogue = catalogue = Catalogue(store, post, settings.maps)
        self.roster = Roster(store, writes, bus, tasks)
        self.sanctions = Sanctions(store)
        ceiling = settings.max_storage << 20
        self.saved_games = SavedGames(store, writes, bus, post, catalogue, tasks, ceiling)
        self.results = results = Results(writes, self.saved_games, ceiling)
        self.replays = Replays(store)
        self.daily = Daily(store, catalogue, self.saved_games, workers.maps)
        self.chains = Studio(workers.chains, tasks, cache_bytes=16 << 20)
        self.views = Studio(workers.views, tasks, cache_bytes=32 << 20)
        services = Services(bus, post, results, catalogue, workers.maps, tasks, Claims(bus, SEATS))
        self.lobbies = Lobbies(services, self.roster, settings)

    async def open(self) -> None:
        await uptime.start(self.store, clustered=bool(self.settings.redis_url))
        await self.bus.start()
        await self.refresh()
        self.chores.spawn(self._keep_fresh())
        self.chores.spawn(uptime.keep_beating(self.store))

    async def refresh(self) -> None:
        await self.catalogue.refresh()
        await self.sanctions.refresh()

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
