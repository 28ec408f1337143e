"""What a player has finished: their bests, stars and daily streak, and their line to share."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from typing import Any, NamedTuple

from cachetools import LRUCache, TTLCache

from mazehall.games.engine.moves import View
from mazehall.server.runtime.errors import EXPECTED
from mazehall.server.runtime.tasks import Tasks
from mazehall.server.services import days
from mazehall.server.services.attempt import Attempt
from mazehall.server.services.invitations import Invitations
from mazehall.server.services.maps.catalogue import Catalogue, MapEntry
from mazehall.server.services.player import Player
from mazehall.server.services.share_line import ShareLine
from mazehall.server.services.stars import CampaignRecord
from mazehall.server.store import Store, scores, stars

KEPT_SECONDS = 30  # so that going in and out of menus costs one reading
MAX_KEPT = 500  # players
PATIENCE = 0.5  # seconds for which a result waits to learn what comes next
STARS_PATIENCE = 3  # longer, as a wrong count of stars would alarm


class Achieved(NamedTuple):
    bests: dict[tuple[str, View], int]  # milliseconds by map and view, for maps as they are now
    stars: dict[str, int]  # those that are stored, by level
    streak: int = 0
    today: ShareLine | None = None  # once they have finished today's ranked attempt
    steps: Mapping[tuple[str, View], int] = {}  # of the same runs as `bests`

    def campaign(self, player: Player) -> CampaignRecord:
        return CampaignRecord(self.stars, player.stars, self.bests, self.steps)


class Progress:
    def __init__(
        self, store: Store, catalogue: Catalogue, invitations: Invitations, tasks: Tasks
    ) -> None:
        self._store = store
        self._catalogue = catalogue
        self._invitations = invitations
        self._tasks = tasks
        self._readings: TTLCache[object, asyncio.Task[Achieved]] = TTLCache(MAX_KEPT, KEPT_SECONDS)
        self._layouts: LRUCache[str, str] = LRUCache(1024)  # by digest

    async def of(self, player: Player) -> Achieved:
        """A guest's goes by their name, as their scores do."""
        if not (reading := self._readings.get(who := _who(player))):
            reading = self._readings[who] = self._tasks.spawn(self._read(player))
        try:
            return await asyncio.shield(reading)
        except EXPECTED:
            self._readings.pop(who, None)
            raise

    async def recall(self, player: Player) -> Achieved:
        """Like `of`, and gives a player back the line to share that they earned earlier today."""
        achieved = await self.of(player)
        player.share_line = achieved.today or player.share_line
        return achieved

    async def campaign(self, player: Player) -> CampaignRecord:
        return (await self.of(player)).campaign(player)

    async def campaign_soon(self, player: Player) -> CampaignRecord:
        """With the database in trouble, this visit's stars alone, so that play goes on."""
        with suppress(*EXPECTED, TimeoutError):
            return await asyncio.wait_for(self.campaign(player), STARS_PATIENCE)
        return Achieved({}, {}).campaign(player)

    def finished(self, attempt: Attempt, saving: asyncio.Future[Any]) -> None:
        """Takes in a run at its last move, so that its line to share outlasts any way out."""
        player, walk = attempt.player, attempt.walk
        saving.add_done_callback(lambda _: self._readings.pop(_who(player), None))
        day = days.day_of(attempt.map_name)
        if day and (attempt.day or (player.guest and not player.share_line)):
            facts = walk.ms, walk.actor.steps, walk.map.par or 1, self._command(player)
            hall = self._invitations.hall.name
            player.share_line = line = ShareLine(day, *facts, ranked=bool(attempt.day), hall=hall)
            if line.ranked:
                self._tasks.spawn(self._add_streak(player, line))

    async def next_after(self, attempt: Attempt) -> MapEntry | None:
        """The map to offer once this one is finished. None stands for a random one."""
        if attempt.map_name == "random":
            return None
        finished = {(attempt.map_name, attempt.walk.view)}
        with suppress(*EXPECTED, TimeoutError):
            achieved = await asyncio.wait_for(self.of(attempt.player), PATIENCE)
            finished.update(achieved.bests)
        index, view = self._catalogue.index, attempt.walk.view
        following = index.unfinished(finished, view, attempt.map_name)
        if not attempt.original:
            following = following or index.unfinished(finished)
        return following or index.harder(view, attempt.map_name)

    async def _add_streak(self, player: Player, line: ShareLine) -> None:
        """It counts the days before, and so needn't wait for this one to be stored."""
        before = await self._store.read(scores.daily_results, player.fingerprint, player.name)
        earlier = [result.day for result in before if result.day < line.day]
        streak, _ = scores.streaks([*earlier, line.day], line.day)
        player.share_line = line._replace(streak=streak)

    async def _read(self, player: Player) -> Achieved:
        owner, today = (player.fingerprint, player.name), days.today()
        dailies, stored, earned = await self._store.read(
            lambda db: (
                scores.daily_results(db, *owner),
                scores.map_bests(db, *owner),
                stars.of_key(db, player.fingerprint),
            )
        )
        current = {
            (best.map_name, View(best.view)): best
            for best in stored
            if await self._is_current(best)
        }
        bests = {board: best.ms for board, best in current.items()}
        steps = {board: best.steps for board, best in current.items()}
        streak, _ = scores.streaks([result.day for result in dailies], today)
        if not dailies or dailies[-1].day != today:
            return Achieved(bests, earned, streak, None, steps)
        line = ShareLine(
            *dailies[-1], self._command(player), True, streak, self._invitations.hall.name
        )
        return Achieved(bests, earned, streak, line, steps)

    async def _is_current(self, best: scores.MapBest) -> bool:
        """Whether it is on the board that the map has now. A new title keeps the board."""
        if not (entry := self._catalogue.entries.get(best.map_name)):
            return False
        if entry.digest == best.digest:
            return True
        if not (layout := self._layouts.get(entry.digest)):
            map = await self._catalogue.load(entry.digest)
            layout = self._layouts[entry.digest] = await asyncio.to_thread(lambda: map.layout)
        return layout == best.layout

    def _command(self, player: Player) -> str:
        return self._invitations.to_share(player.client, "daily")


def _who(player: Player) -> tuple[str, str, date]:
    return player.id, player.name, days.today()
