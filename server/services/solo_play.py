"""One player on one map, for as many attempts as they like, with any ghost and any watchers."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

from mazehall.games.engine.events import Event
from mazehall.games.engine.recording import RecordingError
from mazehall.maps.search.trapped import TrapTable
from mazehall.server.runtime.errors import Refusal
from mazehall.server.services.attempt import Attempt
from mazehall.server.services.broadcasts import Broadcasts
from mazehall.server.services.ghosts import RIVALS, Ghost
from mazehall.server.services.names import is_generated
from mazehall.server.services.replays import Replays
from mazehall.server.services.results import Results
from mazehall.server.services.saved_games import SavedGames
from mazehall.server.services.traps import Traps, may_have_traps
from mazehall.server.store.maps import is_players
from mazehall.server.store.runs import Saved


class SoloServices(NamedTuple):
    saved_games: SavedGames
    results: Results
    replays: Replays
    broadcasts: Broadcasts
    traps: Traps


class SoloPlay:
    def __init__(self, services: SoloServices, attempt: Attempt) -> None:
        self.attempt = attempt
        self.ghost: Ghost | None = None
        self.saving: asyncio.Future[Saved] | None = None  # the result, if it is to be stored
        self.saving_stars: asyncio.Future[None] | None = None
        self.evicted = False  # by a newer connection
        self._services = services
        self._open = False
        self._traps: TrapTable | None = services.traps.ready(attempt.walk.map)

    def begin(self, evicted: Callable[[], None]) -> None:
        def evict() -> None:
            self.evicted = True
            evicted()

        self._evict, self._open = evict, True
        self._broadcast = self._services.broadcasts.open(self.attempt)
        self._play(self.attempt)

    def leave(self, *, dropped: bool) -> None:
        if self._open:
            self._open = False
            self._services.broadcasts.close(self.attempt.player)
        self._services.saved_games.leave(self.attempt, dropped=dropped or self.evicted)

    @property
    def watched(self) -> bool:
        return self._broadcast.watched

    @property
    def clock_ms(self) -> int | None:
        """What the clock shows. A map with no goal has none."""
        walk = self.attempt.walk
        if walk.map.par is None:
            return None
        return walk.ms if walk.finished else self.attempt.elapsed_ms

    @property
    def clock_runs(self) -> bool:
        attempt = self.attempt
        return self.clock_ms is not None and attempt.began is not None and not attempt.walk.finished

    @property
    def trapped(self) -> bool:
        if not (self._traps and self._traps.bits):
            return False
        actor = self.attempt.walk.actor
        return self._traps.is_trapped(actor.position, actor.held)

    @property
    def needs_traps(self) -> bool:
        """A generated map has none, so a ranked daily is told nothing by them."""
        map, name = self.attempt.walk.map, self.attempt.map_name
        return not self._traps and may_have_traps(map) and not is_generated(name)

    async def find_traps(self) -> None:
        attempt = self.attempt
        self._traps = await self._services.traps.table(attempt.walk.map, attempt.player.address)

    @property
    def gap_ms(self) -> int | None:
        return self.ghost.gap_ms if self.ghost else None

    def move(self, action: int) -> list[Event]:
        """At the goal, the result is queued at once, so that no drop can lose it."""
        attempt = self.attempt
        if not (events := attempt.act(action)):
            return events
        self._broadcast.publish()
        if self.ghost:
            self.ghost.compare(attempt.walk)
        if not attempt.walk.finished:
            self._services.saved_games.moved(attempt)
            return events
        self.saving_stars = self._services.results.save_stars(attempt)
        if not attempt.player.client.local:
            self.saving = self._services.results.save_solo(attempt)
        return events

    async def wait_for_saving(self) -> None:
        if self.saving:
            await self._services.results.wait_briefly(self.saving)

    def restart(self) -> None:
        if self._open:
            self._services.saved_games.leave(self.attempt, dropped=False)
            if self.ghost:
                self.ghost.rewind()
            self._play(self.attempt.again())

    async def give_up(self) -> None:
        """Ends the day's ranked attempt, and begins an unranked one."""
        await self._services.saved_games.give_up(self.attempt)
        self.restart()

    async def summon(self, rival: str) -> None:
        attempt, walk = self.attempt, self.attempt.walk
        run = await self._services.replays.ghost(
            attempt.player, attempt.map_name, walk.map, walk.view, rival
        )
        try:
            self.ghost = await asyncio.to_thread(Ghost, walk.map, rival, run)
        except RecordingError as error:
            raise Refusal(f"There is no ghost. {error}") from None

    async def next_ghost(self) -> None:
        """Starts again with the next ghost that there is, or with none."""
        if self.attempt.at_stake:
            raise Refusal("Today's ranked attempt is run alone.")
        rivals = [one for one in RIVALS if one != "author" or is_players(self.attempt.map_name)]
        rivals = rivals[rivals.index(self.ghost.rival) + 1 :] if self.ghost else rivals
        before, self.ghost = self.ghost, None
        try:
            if rivals:
                await self.summon(rivals[0])
        except Refusal:
            if not before:
                raise
        self.restart()

    def move_ghost(self) -> float | None:
        """Brings the ghost up to the player's clock. Gives the seconds until it next moves."""
        attempt, ghost = self.attempt, self.ghost
        if not ghost:
            return None
        if attempt.began is not None:
            ghost.replay.until(max(attempt.elapsed_ms, attempt.walk.ms))
        attempt.walk.sight.show([ghost.figure])
        due = ghost.replay.next_ms
        if due is None or attempt.began is None or attempt.walk.finished:
            return None
        return (due - attempt.elapsed_ms + 1) / 1000

    def _play(self, attempt: Attempt) -> None:
        self.attempt = self._broadcast.attempt = attempt
        self.saving, attempt.evict = None, self._evict
        self._services.saved_games.play(attempt)
        self.move_ghost()
        self._broadcast.publish()
