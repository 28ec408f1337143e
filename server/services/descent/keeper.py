"""Keeps the descents that this node is playing saved, and gives each up to a newer connection.

A run has a lease on the bus until its last write is stored, so that whoever wants it next can wait
for that. If the bus is down, the store still refuses every write but the latest holder's.
"""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from types import NoneType
from typing import Any, TypeVar

from msgspec import Struct
from sqlalchemy import Connection

from mazehall.games.engine.moves import RULES_VERSION
from mazehall.server.cluster.bus import Bus
from mazehall.server.cluster.claims import Claims
from mazehall.server.cluster.rpc import Rpc
from mazehall.server.runtime.errors import BusDown, Refusal, explain
from mazehall.server.runtime.tasks import Tasks
from mazehall.server.services.descent.crawl import Crawl
from mazehall.server.services.write_queue import PATIENCE, WriteQueue
from mazehall.server.store import descents, runs, saved_descents
from mazehall.server.store.quota import Account

T = TypeVar("T")

CHECKPOINT_SECONDS = 2.0
MOVED = "Your descent went to your newer connection."
GONE = "That descent went to another connection, or is no longer kept."
UNSAVED = "That descent's last moves are not saved yet. Try again shortly."


class HandOverDescent(Struct, frozen=True):
    token: str


class Keeper:
    def __init__(self, writes: WriteQueue, bus: Bus, rpc: Rpc, tasks: Tasks, ceiling: int) -> None:
        self._writes = writes
        self._leases = Claims(bus, "descents")
        self._rpc = rpc
        self._tasks = tasks
        self._ceiling = ceiling
        self._playing: dict[str, Crawl] = {}  # by token, like the next
        self._unwritten: dict[str, tuple[asyncio.Future[Any], float]] = {}  # and since when
        self._checkpoints: dict[Crawl, asyncio.TimerHandle] = {}
        rpc.serve(HandOverDescent, lambda request: self._hand_over(request.token))
        self._leases.on_lost(self._evict)

    def playing(self, token: str) -> Crawl | None:
        return self._playing.get(token)

    def is_behind(self, crawl: Crawl) -> bool:
        """Whether the database has kept a write waiting."""
        unwritten = self._unwritten.get(crawl.saved.token)
        return unwritten is not None and time.monotonic() > unwritten[1] + PATIENCE

    def hold(self, crawl: Crawl) -> None:
        token = crawl.saved.token
        self._evict(token)
        self._playing[token] = crawl
        self._tasks.spawn(self._leases.take(token, crawl.saved.holder))

    def moved(self, crawl: Crawl, *, urgent: bool) -> None:
        """A death is queued at once, so that nothing that its player does next can lose it."""
        if crawl.run.over:
            self._finish(crawl)
        elif urgent:
            self._save(crawl)
        elif crawl not in self._checkpoints:
            loop = asyncio.get_running_loop()
            self._checkpoints[crawl] = loop.call_later(CHECKPOINT_SECONDS, self._save, crawl)

    def leave(self, crawl: Crawl) -> None:
        if self._playing.get(crawl.saved.token) is crawl:
            self._save(crawl)
            self._release(crawl)

    async def reclaim(self, token: str) -> None:
        """Has whichever connection had a run stop, and waits until all that it did is stored."""
        await self._hand_over(token)
        with suppress(BusDown):
            if (where := await self._leases.find(token)) and where.node != self._rpc.node:
                await self._rpc.ask(where.node, HandOverDescent(token), NoneType)

    async def settle(self, tokens: list[str]) -> bool:
        """Waits briefly for this node's writes of some runs. False if there were none."""
        writes = [self._unwritten[token][0] for token in tokens if token in self._unwritten]
        for writing in writes:
            await self.wait_briefly(writing)
        return bool(writes)

    async def wait_briefly(self, writing: asyncio.Future[Any]) -> None:
        await self._writes.wait_briefly(writing)

    async def _hand_over(self, token: str) -> None:
        self._evict(token)
        if unwritten := self._unwritten.get(token):
            await asyncio.wait([unwritten[0]], timeout=PATIENCE)
            if token in self._unwritten:
                raise Refusal(UNSAVED)

    def _evict(self, token: str) -> None:
        if crawl := self._playing.get(token):
            crawl.evict(MOVED)

    def _save(self, crawl: Crawl) -> None:
        def written(done: asyncio.Future[bool]) -> None:
            if done.cancelled() or self._playing.get(crawl.saved.token) is not crawl:
                return
            if isinstance(error := done.exception(), Exception):
                crawl.evict(f"Your descent can't be saved, so it has stopped. {explain(error)}")
            elif not done.result():
                crawl.evict(GONE)

        save = partial(saved_descents.checkpoint, run=crawl.progress(), ceiling=self._ceiling)
        self._write(crawl, save).add_done_callback(written)

    def _finish(self, crawl: Crawl) -> None:
        player, game, saved, ending = crawl.player, crawl.game, crawl.progress(), crawl.ending
        new = runs.NewRun(
            token=saved.token,
            map=game.map,
            map_name=crawl.map_name,
            generated=True,
            view=saved.view,
            participants=[runs.Participant(player.name, None, won=ending.won)],
            rules=RULES_VERSION,
            recording=saved.recording,
            checksum=game.checksum(),
            time=saved.time,
            ms=ending.score,  # what a solo run's replay must end with
            steps=crawl.run.sight.actor.steps,
            code=player.replay_code if crawl.code and not player.watchable else "",
        )

        def end_if_refused(done: asyncio.Future[descents.Kept]) -> None:
            if not done.cancelled() and done.exception():
                self._write(crawl, partial(saved_descents.remove, run=saved))

        account = Account(player.address, self._ceiling)
        save = partial(descents.save, saved=saved, run=new, ending=ending, account=account)
        crawl.result = self._write(crawl, save, end_if_refused)
        self._release(crawl)

    def _write(
        self,
        crawl: Crawl,
        query: Callable[[Connection], T],
        then: Callable[[asyncio.Future[T]], None] = lambda _: None,
    ) -> asyncio.Future[T]:
        """It takes the place of any earlier write of this holder's that still waits."""
        saved = crawl.saved

        def written(done: asyncio.Future[T]) -> None:
            then(done)
            if self._unwritten.get(saved.token, (None,))[0] is done:
                del self._unwritten[saved.token]
                self._release_once_stored(crawl)

        if timer := self._checkpoints.pop(crawl, None):
            timer.cancel()
        size = len(saved.recording) + (crawl.game.map.memory_size if crawl.run.over else 0)
        done = self._writes.add(crawl.player.address, query, size, key=saved.holder, ranked=True)
        _, since = self._unwritten.get(saved.token, (None, time.monotonic()))
        self._unwritten[saved.token] = done, since
        done.add_done_callback(written)
        return done

    def _release(self, crawl: Crawl) -> None:
        if self._playing.get(crawl.saved.token) is crawl:
            del self._playing[crawl.saved.token]

    def _release_once_stored(self, crawl: Crawl) -> None:
        if crawl.saved.token not in self._playing:
            self._tasks.spawn(self._leases.release(crawl.saved.token, crawl.saved.holder))
