"""Which descent a player gets: one that waits for them, or a new one."""

import secrets
import time
from collections import Counter
from datetime import date
from typing import NamedTuple

from sqlalchemy import Connection

from mazehall.games.engine.moves import View
from mazehall.games.engine.recording import Recording, RecordingError
from mazehall.games.modes.descent import looks
from mazehall.games.modes.descent.floors.dungeon import dungeon
from mazehall.games.modes.descent.run import Run
from mazehall.games.walk import Walk
from mazehall.maps.geometry import Position
from mazehall.server.runtime import random_names
from mazehall.server.runtime.errors import Refusal
from mazehall.server.runtime.workers import Workers
from mazehall.server.services import days
from mazehall.server.services.descent.crawl import Crawl
from mazehall.server.services.descent.daily import MAX_SEED, DailyDescent, name_of
from mazehall.server.services.descent.keeper import Keeper
from mazehall.server.services.player import Player, allows_watchers
from mazehall.server.store import Store, boards, descents, saved_descents
from mazehall.server.store.descent_tries import TryState
from mazehall.server.store.descents import DescentScore, Kept, Public
from mazehall.server.store.quota import Account
from mazehall.server.store.saved_descents import DescentOwner, SavedDescent

MAX_GRAVES = 3  # on a floor
CHANGED = "That descent has just ended, or gone to another connection. Try again."


class DescentRank(NamedTuple):
    best: DescentScore | None  # the player's
    players: int


class Descents:
    def __init__(
        self, store: Store, keeper: Keeper, daily: DailyDescent, workers: Workers, ceiling: int
    ) -> None:
        self.keeper = keeper
        self._store = store
        self._daily = daily
        self._workers = workers
        self._ceiling = ceiling

    async def waiting(self, player: Player) -> list[SavedDescent]:
        if player.guest and not player.descent_code:
            return []
        return await self._saved(DescentOwner(player.fingerprint, player.descent_code))

    async def ordinary(self, player: Player, *, ranked: bool = False) -> Crawl:
        """The run that was left last, if it isn't a daily one, or else a new ranked run."""
        for run in await self.waiting(player):
            if not run.day and (run.ranked or not ranked):
                return await self.take(player, run)
        seed = secrets.randbelow(MAX_SEED)
        return await self._begin(player, seed, ranked=not player.client.local)

    async def seeded(self, player: Player, seed: int, day: date | None = None) -> Crawl:
        """Unranked. It takes the place of an unranked run on any other seed."""
        for run in await self.waiting(player):
            if not run.ranked and _seed_of(run) == seed:
                return await self.take(player, run)
        return await self._begin(player, seed, ranked=False, day=day)

    async def daily(self, player: Player) -> Crawl:
        """The ranked try if there is one to have, and else an unranked run."""
        for run in await self.waiting(player):
            if run.is_daily_try:
                return await self.take(player, run)
        day, state = days.today(), await self._daily.try_of(player.fingerprint, days.today())
        if player.guest or state is TryState.OPEN_ELSEWHERE:
            day = days.yesterday()
        elif state is not TryState.OVER:
            return await self._begin(player, self._daily.seed(day), ranked=True, day=day)
        await self._daily.guard(name_of(day), player)
        return await self.seeded(player, self._daily.seed(day), day)

    async def resume(self, player: Player, code: str | None) -> Crawl | None:
        """The run that was left last: by this player, or under a guest's code."""
        found = await (self._saved(DescentOwner(None, code)) if code else self.waiting(player))
        if found and code and player.guest:
            player.descent_code = code
        return await self.take(player, found[0], code) if found else None

    async def take(self, player: Player, listed: SavedDescent, code: str | None = None) -> Crawl:
        if (own := self.keeper.playing(listed.token)) and own.player is player:
            raise Refusal("You are in that descent now.")
        await self.keeper.reclaim(listed.token)
        if not (saved := await self._store.read(saved_descents.load, listed.token)):
            raise Refusal(CHANGED)
        try:
            run = await self._workers.replays.run(player.address, _resumed, saved)
        except RecordingError as error:
            await self._store.write(saved_descents.remove, saved)
            raise Refusal(f"That descent can't be resumed. {error}") from None
        holder = secrets.token_hex(8)
        code = code or (player.descent_code if player.guest else "")
        crawl = await self._crawl(player, run, saved._replace(holder=holder), code)
        if not await self._store.write(saved_descents.take, saved, holder):
            raise Refusal(CHANGED)
        return crawl

    async def standing(self, kept: Kept) -> DescentRank | None:
        """None for a run that is unranked."""

        def read(connection: Connection, board: str) -> DescentRank:
            best = descents.score(connection, board, kept.owner)
            return DescentRank(best, descents.size(connection, board))

        return await self._store.read(read, kept.board) if kept.board else None

    async def route(self, crawl: Crawl) -> set[Position]:
        walk = Walk(crawl.game, lit=False)
        return await self._workers.replays.run(crawl.player.address, Walk.trodden, walk)

    async def _saved(self, owner: DescentOwner) -> list[SavedDescent]:
        """One that has just been left may not be stored yet, so that is waited for."""
        found = await self._store.read(saved_descents.waiting, owner, time.time())
        if not await self.keeper.settle([run.token for run in found]):
            return found
        return await self._store.read(saved_descents.waiting, owner, time.time())

    async def _begin(
        self, player: Player, seed: int, *, ranked: bool, day: date | None = None
    ) -> Crawl:
        map = await self._workers.maps.run(player.address, dungeon, seed)
        run = Run.begun(map, seed, player.descent_view)
        if player.guest:
            player.descent_code = player.descent_code or random_names.code()
        code = player.descent_code if player.guest else ""
        blank = SavedDescent(secrets.token_hex(16), secrets.token_hex(8), ranked, day)
        crawl = await self._crawl(player, run, blank, code)
        owner, account = (
            DescentOwner(player.fingerprint, code),
            Account(player.address, self._ceiling),
        )
        if not await self._store.write(saved_descents.begin, owner, crawl.progress(), account):
            raise Refusal(CHANGED)
        return crawl

    async def _crawl(self, player: Player, run: Run, saved: SavedDescent, code: str) -> Crawl:
        crawl = Crawl(player, run, saved, code)
        crawl.graves = await self._store.read(_graves, player, crawl)
        run.sight.graves = [
            looks.grave(one.name, (one.ending.x, one.ending.y), one.ending.floor)
            for one in crawl.graves
        ]
        return crawl


def _seed_of(saved: SavedDescent) -> int | None:
    try:
        return Recording.unpack(saved.recording)[0].setup.seed
    except RecordingError:
        return None


def _resumed(saved: SavedDescent) -> Run:
    recording, _ = Recording.unpack(saved.recording)
    return Run.resumed(dungeon(recording.setup.seed), saved.recording, View(saved.view))


def _graves(connection: Connection, player: Player, crawl: Crawl) -> list[Public]:
    """Other players', one each to a floor, and only in cells where they hide nothing."""
    map, own = crawl.game.map, boards.owner_of(connection, player.fingerprint, player.name)
    graves, floors, taken = [], Counter[int](), set[object]()
    for death in descents.deaths(connection, map.digest, len(map.floors)):
        at = Position((death.ending.x, death.ending.y), death.ending.floor)
        marks = {at, (death.owner, at.floor)}
        public = death.owner != own and allows_watchers(death.settings or {})
        if public and floors[at.floor] < MAX_GRAVES and not (marks & taken or map.thing_at(at)):
            graves.append(death)
            floors[at.floor] += 1
            taken |= marks
    return graves
