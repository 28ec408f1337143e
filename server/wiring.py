"""One node's services, wired together. Only the program's top layers see this."""

import asyncio
import time
from collections.abc import Callable, Collection
from contextlib import suppress

from mazehall.server.cluster.bus import Bus
from mazehall.server.cluster.local_bus import LocalBus
from mazehall.server.cluster.redis_bus import RedisBus
from mazehall.server.cluster.rpc import Rpc
from mazehall.server.commands.services import Services
from mazehall.server.lobby.directory import Lobbies
from mazehall.server.lobby.services import LobbyServices
from mazehall.server.runtime.branding import Branding
from mazehall.server.runtime.errors import BusDown, Refusal, StoreError
from mazehall.server.runtime.settings import Settings
from mazehall.server.runtime.shares import Shares
from mazehall.server.runtime.tasks import Tasks
from mazehall.server.runtime.workers import Workers
from mazehall.server.services import uptime
from mazehall.server.services.accounts import Accounts
from mazehall.server.services.admins import Admins
from mazehall.server.services.broadcasts import Broadcasts
from mazehall.server.services.building.curating import Curating
from mazehall.server.services.building.drafts import Drafts
from mazehall.server.services.building.publishing import Publishing
from mazehall.server.services.cleanup import Cleanup
from mazehall.server.services.daily import Daily
from mazehall.server.services.descent.daily import DailyDescent
from mazehall.server.services.descent.descents import Descents
from mazehall.server.services.descent.keeper import Keeper
from mazehall.server.services.invitations import Invitations
from mazehall.server.services.maps.catalogue import Catalogue
from mazehall.server.services.maps.published import Published
from mazehall.server.services.maps.uploading import Uploads
from mazehall.server.services.moderation import Moderation
from mazehall.server.services.news import HallNews, OpenLobby
from mazehall.server.services.people import People
from mazehall.server.services.picture_cache import PictureCache
from mazehall.server.services.progress import Progress
from mazehall.server.services.replays import Replays
from mazehall.server.services.results import Results
from mazehall.server.services.roster import Roster
from mazehall.server.services.saved_games import SavedGames
from mazehall.server.services.traps import Traps
from mazehall.server.services.visitors import RecentVisitors
from mazehall.server.services.write_queue import WriteQueue
from mazehall.server.session.sessions import Sessions
from mazehall.server.session.visit import Visits
from mazehall.server.store import Store, expiring, saved_descents

REFRESH = 30  # seconds between readings of the store, in case another node's message was lost
ADMIN_CHECK = 2  # seconds; the host removes a key without telling any node
LAST_WRITES_SECONDS = 15  # for what is still queued when the server stops
MAX_SESSIONS_PER_CONNECTION = 4


class Hall(Services):
    """Makes the services and the sessions of one node, and starts and stops them."""

    def __init__(
        self,
        settings: Settings,
        store: Store,
        admin_keys: Callable[[], Collection[str]] = set,
        ssh_port: int | None = None,
    ) -> None:
        self.settings = settings
        self.tasks = tasks = Tasks()
        self.chores = Tasks()  # those that never end
        self.writes = writes = WriteQueue(store, Tasks())
        bus, ceiling = _bus(settings.redis_url), settings.max_storage << 20
        rpc = Rpc(bus, tasks)
        workers = Workers(MAX_SESSIONS_PER_CONNECTION * settings.max_per_address)
        admins, branding = Admins(store, admin_keys), Branding(settings.name, settings.welcome)
        published = Published(store, admins, settings.player_maps)
        catalogue = Catalogue(store, rpc, settings.maps, published)
        recent = RecentVisitors(store, self.chores)
        roster = Roster(store, writes, bus, rpc, tasks, recent)
        people = People(store, roster, recent)
        moderation = Moderation(store, rpc, roster, people)
        saved_games = SavedGames(store, writes, bus, rpc, catalogue, tasks, ceiling)
        invitations = Invitations(settings.public_address, ssh_port, branding, settings.public_url)
        progress = Progress(store, catalogue, invitations, tasks)
        results = Results(writes, saved_games, progress, ceiling)
        daily = Daily(store, catalogue, saved_games, workers.maps)
        daily_descent = DailyDescent(store)
        keeper = Keeper(writes, bus, rpc, tasks, ceiling)
        for_lobbies = LobbyServices(
            bus, rpc, results, catalogue, moderation, admins, workers.maps, tasks
        )
        news = HallNews(store, rpc, catalogue, roster, self._open_lobbies, self.chores)
        drafts = Drafts(store, workers.drafts, ceiling)
        super().__init__(
            accounts=Accounts(store, bus, rpc, roster, saved_games, moderation, news),
            admins=admins,
            branding=branding,
            broadcasts=Broadcasts(bus, rpc, catalogue, daily, daily_descent),
            bus=bus,
            catalogue=catalogue,
            chains=PictureCache(workers.chains, tasks, cache_bytes=16 << 20),
            cleanup=Cleanup(store, rpc, roster, people, moderation, news, ceiling),
            curating=Curating(store, catalogue, moderation, news),
            daily=daily,
            drafts=drafts,
            daily_descent=daily_descent,
            descents=Descents(store, keeper, daily_descent, workers, ceiling),
            invitations=invitations,
            lobbies=Lobbies(for_lobbies, roster, settings),
            moderation=moderation,
            news=news,
            progress=progress,
            publishing=Publishing(store, drafts, writes, catalogue, news, invitations),
            replays=Replays(store, published),
            results=results,
            roster=roster,
            saved_games=saved_games,
            shares=Shares(settings),
            store=store,
            traps=Traps(workers.replays),
            uploads=Uploads(store, catalogue, workers.uploads),
            workers=workers,
        )
        self.sessions = Sessions(settings, self, tasks, rpc)
        self.visits = Visits(settings, self, tasks, self.sessions)

    async def open(self) -> None:
        await uptime.start(self.store, clustered=bool(self.settings.redis_url))
        await self.bus.start()
        await self.refresh()
        self.chores.spawn(self._keep_fresh())
        self.chores.spawn(self._keep_checking_admins())
        self.chores.spawn(uptime.keep_beating(self.store))

    async def refresh(self) -> None:
        await self.catalogue.refresh()
        await self.moderation.refresh()

    async def close(self, farewell: str) -> None:
        self.sessions.close(farewell)
        self.lobbies.close()
        self.chores.cancel()
        await self.tasks.finish(timeout=2)
        await self.writes.close(LAST_WRITES_SECONDS)
        with suppress(TimeoutError):
            await asyncio.wait_for(uptime.beat(self.store), 1)
        await self.bus.close()
        self.workers.close()

    async def _open_lobbies(self) -> list[OpenLobby]:
        listings = await self.lobbies.public()
        return [OpenLobby(one.name, one.settings.mode, one.players) for one in listings]

    async def _keep_checking_admins(self) -> None:
        while True:
            await asyncio.sleep(ADMIN_CHECK)
            await self.sessions.check_admins()

    async def _keep_fresh(self) -> None:
        while True:
            await asyncio.sleep(REFRESH)
            await self.refresh()
            with suppress(StoreError):
                await self.store.write(expiring.sweep, time.time())
                await self.store.write(saved_descents.sweep, time.time())


def _bus(url: str | None) -> Bus:
    if not url:
        return LocalBus()
    try:
        return RedisBus(url)
    except BusDown as error:  # a bad URL, or no driver: it will never come up
        raise Refusal(str(error)) from None
