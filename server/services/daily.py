"""The daily maze: the same for everyone on a UTC day, with one ranked attempt for each player.

A player gets no other sight of it while they could still be ranked on it.
"""

import hmac
import secrets
import time
from datetime import date, timedelta

from cachetools import LRUCache

from mazehall.games.engine.moves import View
from mazehall.games.walk import Walk
from mazehall.maps import generate
from mazehall.maps.generate.daily import TWISTS, Twist
from mazehall.maps.model import Map
from mazehall.server.runtime.errors import Refusal
from mazehall.server.runtime.workers import Lane
from mazehall.server.services import days
from mazehall.server.services.attempt import Attempt
from mazehall.server.services.maps.catalogue import Catalogue
from mazehall.server.services.player import Player
from mazehall.server.services.saved_games import SavedGames
from mazehall.server.store import Store
from mazehall.server.store import daily as attempts
from mazehall.server.store.saved_games import Slot

SIZE = (13, 11)  # of a day with no twist
IN_ATTEMPT = "That maze is secret until your ranked attempt has ended."


class Daily:
    def __init__(self, store: Store, catalogue: Catalogue, games: SavedGames, lane: Lane) -> None:
        self._store = store
        self._catalogue = catalogue
        self._games = games
        self._lane = lane
        self._secret, self._twists_from = store.call(
            attempts.seeding, secrets.token_bytes(32), days.today() + timedelta(days=1)
        )
        self._mazes: LRUCache[date, Map] = LRUCache(16)

    def twist(self, day: date) -> Twist | None:
        """Days up to the one on which the hall first had twists keep their plain maze."""
        return TWISTS[day.weekday()] if day >= self._twists_from else None

    async def maze(self, day: date, address: str) -> Map:
        if (map := self._mazes.get(day)) is None:
            digest = hmac.digest(self._secret, day.isoformat().encode(), "sha256")
            seed = int.from_bytes(digest[:16])
            if self.twist(day):
                map = await self._lane.run(address, generate.daily_maze, day.weekday(), seed)
            else:
                map = await self._lane.run(address, generate.maze, *SIZE, seed)
            self._mazes[day] = map
        return self._catalogue.share(map)

    async def attempt(self, player: Player) -> Attempt:
        """Begins or resumes the ranked attempt, or else gives an unranked one."""
        key = player.fingerprint
        yesterday = days.yesterday()
        slot = Slot(key, day=yesterday)
        overnight = key and await self._games.is_at_stake(slot)
        if overnight and (resumed := await self._games.take(player, slot)):
            return resumed
        key = None if await self._is_open_elsewhere(days.today(), key) else key
        day = days.today() if key else yesterday
        walk = Walk.solo(await self.maze(day, player.address), View.FIRST_PERSON)
        unranked = Attempt(player, walk, days.name_of(day))
        if not key:
            return unranked
        if not await self._has_begun(day, key):
            ranked = Attempt(player, walk, days.name_of(day), day, time.monotonic())
            if await self._games.begin(ranked):
                ranked.began = time.monotonic()  # a slow database is not on the player's clock
                self._games.moved(ranked)
                return ranked
        return await self._games.take(player, Slot(key, day=day)) or unranked

    async def guard(self, map_name: str, player: Player) -> None:
        """Refuses any sight of a daily maze to someone who could still be ranked on it."""
        if (day := days.day_of(map_name)) is None:
            return
        if day > days.today():
            raise Refusal("That day has not come yet.")
        if day == days.today() and not await self._has_begun(day, player.fingerprint):
            raise Refusal("Today's maze is secret until you have played it, or the day is over.")
        key = player.key  # even as a guest, since a second name must not get round this
        if day == days.today() and await self._is_open_elsewhere(day, key):
            raise Refusal("That maze is secret while the player that your key left is still in it.")
        if key and await self._games.is_at_stake(Slot(key, day=day)):
            raise Refusal(f"{IN_ATTEMPT} 'daily' returns to it.")

    async def _has_begun(self, day: date, key: str | None) -> bool:
        return await self._store.read(attempts.has_begun, day, key) if key else False

    async def _is_open_elsewhere(self, day: date, key: str | None) -> bool:
        return await self._store.read(attempts.is_open_elsewhere, day, key) if key else False
