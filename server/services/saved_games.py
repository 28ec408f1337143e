"""Solo games that outlast their connection, and the server.

A dropped game is saved. A ranked daily attempt is saved however it is left, and as it is played.
A game that is being played has a lease on the bus, by which a newer connection can take it over.
"""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from types import NoneType
from typing import Any, TypeVar

from msgspec import Struct
from sqlalchemy import Connection

from mazehall.games.engine.moves import RULES_VERSION
from mazehall.games.engine.recording import RecordingError
from mazehall.games.walk import Walk
from mazehall.server.cluster.bus import Bus
from mazehall.server.cluster.claims import Claims
from mazehall.server.cluster.rpc import Rpc
from mazehall.server.runtime.errors import BusDown, Refusal
from mazehall.server.runtime.tasks import Tasks
from mazehall.server.services import days
from mazehall.server.services.attempt import Attempt
from mazehall.server.services.maps.catalogue import Catalogue
from mazehall.server.services.names import is_generated
from mazehall.server.services.player import Player
from mazehall.server.services.preferences import chosen
from mazehall.server.services.write_queue import WriteQueue
from mazehall.server.store import Store, daily
from mazehall.server.store import saved_games as stored
from mazehall.server.store.maps import is_players
from mazehall.server.store.quota import Account
from mazehall.server.store.saved_games import SavedGame, Slot

T = TypeVar("T")

HELD_SECONDS = 15 * 60
RANKED_HELD_SECONDS = 2 * 86_400
CHECKPOINT_SECONDS = 2.0
LONG_RUN = 5000  # moves; each such stretch makes checkpoints rarer, since they cost more


class HandOver(Struct, frozen=True):
    """Asks a node to save a game and stop playing it."""

    lease: str


def is_ranked(slot: Slot, game: SavedGame) -> bool:
    """An attempt keeps its rank past midnight only if it was being played then."""
    if not slot.day:
        return False
    return slot.day == days.today() or days.day_at(game.time) > slot.day


class SavedGames:
    def __init__(
        self,
        store: Store,
        writes: WriteQueue,
        bus: Bus,
        rpc: Rpc,
        catalogue: Catalogue,
        tasks: Tasks,
        ceiling: int,
    ) -> None:
        self._store = store
        self._writes = writes
        self._leases = Claims(bus, "games")
        self._rpc = rpc
        self._catalogue = catalogue
        self._tasks = tasks
        self._ceiling = ceiling
        self._playing: dict[str, Attempt] = {}  # by lease
        self._checkpoints: dict[Attempt, asyncio.TimerHandle] = {}
        # What each slot will hold once its write is done, by lease.
        self._unwritten: dict[str, tuple[SavedGame | None, asyncio.Future[Any]]] = {}
        rpc.serve(HandOver, self._hand_over)
        self._leases.on_lost(self._lease_lost)

    # While a game is played.

    async def begin(self, attempt: Attempt) -> bool:
        """Spends the day's ranked attempt. False if the player has begun one already."""
        game, account = _saved(attempt), self._account(attempt)
        return await self._store.write(daily.begin, attempt.slot, game, attempt.walk.map, account)

    def play(self, attempt: Attempt) -> None:
        lease = _lease(attempt.slot)
        if attempt.day and (older := self._playing.get(lease)):
            older.evict()
        self._playing[lease] = attempt
        self._tasks.spawn(self._leases.take(lease, attempt.player.id))

    def moved(self, attempt: Attempt) -> None:
        if attempt.day and attempt not in self._checkpoints:
            delay = CHECKPOINT_SECONDS * (1 + len(attempt.walk.game.recording) // LONG_RUN)
            loop = asyncio.get_running_loop()
            self._checkpoints[attempt] = loop.call_later(delay, self._save, attempt)

    def leave(self, attempt: Attempt, *, dropped: bool) -> None:
        if not attempt.ended and (dropped or attempt.day):
            self._save(attempt)
        self._release(attempt)

    def finish(self, attempt: Attempt, save: Callable[[Connection], T]) -> asyncio.Future[T]:
        """Queues a run's result. That of a ranked attempt takes the place of its saved game."""
        attempt.ended = True
        self._release(attempt)
        if not attempt.day:
            return self._writes.add(attempt.player.address, save, attempt.own_bytes)

        def spend_if_refused(done: asyncio.Future[T]) -> None:
            if not done.cancelled() and done.exception():
                self._empty(attempt.player, attempt.slot)

        done = self._write(attempt.player, attempt.slot, None, save, attempt.own_bytes)
        done.add_done_callback(spend_if_refused)
        return done

    async def give_up(self, attempt: Attempt) -> None:
        """Ends a ranked attempt durably, since its player may then see the maze."""
        await self._store.write(stored.remove, attempt.slot)
        attempt.ended = True
        self._release(attempt)
        self._empty(attempt.player, attempt.slot)  # in place of any checkpoint that still waits

    # Coming back to a game.

    async def waiting(self, player: Player) -> dict[Slot, SavedGame]:
        """The games that a player's key has left."""
        return await self.load(_slots_of(player))

    def is_saving(self, player: Player) -> bool:
        """Whether a game that their key has left is still on its way to the store."""
        return any(self._pending_save(_lease(slot)) for slot in _slots_of(player))

    async def resume(self, player: Player, code: str | None) -> Attempt | None:
        """The game that a code stands for or, with none, the one that the key left last."""
        slot = Slot(None, code) if code else Slot(player.fingerprint)
        # A connection can be dead for a minute or two before we know, and still have the game.
        if not await self.load([slot]):
            await self._take_over(player, slot)
        games = await self.load([slot]) if code else await self.waiting(player)
        latest = max(games, key=lambda slot: games[slot].time, default=None)
        return await self.take(player, latest) if latest else None

    async def reclaim(self, player: Player) -> None:
        """Has a key's other connection save its game, which is then the one that it left last."""
        if player.fingerprint:
            await self._take_over(player, Slot(player.fingerprint))

    async def take(self, player: Player, slot: Slot) -> Attempt | None:
        if slot.day:
            if (playing := self._playing.get(_lease(slot))) and playing.player is player:
                raise Refusal("You are in your ranked attempt now.")
            await self._take_over(player, slot)
        if not (game := (await self.load([slot])).get(slot)):
            return None
        if is_players(game.map_name):
            await self._catalogue.find(game.map_name, player)  # it may have been taken down
        map = await self._catalogue.load(game.digest)
        try:
            wide = not game.original or chosen(player.settings, "view") == "wide"
            walk = await asyncio.to_thread(Walk.resumed, map, game.recording, wide=wide)
        except RecordingError as error:
            self._empty(player, slot)
            raise Refusal(f"That game can't be resumed. {error}") from None
        if not await self.load([slot]):
            return None  # another connection has taken or ended it meanwhile
        day = slot.day if is_ranked(slot, game) else None
        if not day:
            self._empty(player, slot)
        began = game.began and time.monotonic() - (time.time() - game.began)
        return Attempt(player, walk, game.map_name, day, began, original=game.original)

    async def load(self, slots: Sequence[Slot]) -> dict[Slot, SavedGame]:
        def unwritten() -> dict[Slot, SavedGame | None]:
            writes = {slot: self._unwritten.get(_lease(slot)) for slot in slots}
            return {slot: write[0] for slot, write in writes.items() if write}

        # Asked before and after, since a write may end or begin during the read.
        games = unwritten()
        if len(games) < len(slots):
            games = await self._store.read(stored.load, slots, time.time()) | games | unwritten()
        return {slot: game for slot, game in games.items() if game}

    async def is_at_stake(self, slot: Slot) -> bool:
        """Whether a day's attempt is still ranked: being played, or waiting for its player."""
        if await self._node_playing(slot):
            return True
        game = (await self.load([slot])).get(slot)
        return game is not None and is_ranked(slot, game)

    async def suspend_ranked(self, key: str) -> None:
        """Has whichever connection is playing this player's ranked attempt save it and stop."""
        for slot in (Slot(key, day=day) for day in (days.today(), days.yesterday())):
            if node := await self._node_playing(slot):
                await self._rpc.ask(node, HandOver(_lease(slot)), NoneType)

    async def _node_playing(self, slot: Slot) -> str | None:
        if _lease(slot) in self._playing:
            return self._rpc.node
        with suppress(BusDown):
            if (where := await self._leases.find(_lease(slot))) and where.node != self._rpc.node:
                return where.node
        return None

    async def _take_over(self, player: Player, slot: Slot) -> None:
        """Has any other connection that is playing this game save it and stop."""
        if (node := await self._node_playing(slot)) and node != self._rpc.node:
            await self._rpc.ask(node, HandOver(_lease(slot)), NoneType)
        elif (attempt := self._playing.get(_lease(slot))) and attempt.player is not player:
            attempt.evict()

    async def _hand_over(self, request: HandOver) -> None:
        if attempt := self._playing.get(request.lease):
            attempt.evict()
        if saving := self._pending_save(request.lease):
            await asyncio.wait([saving])

    def _lease_lost(self, lease: str) -> None:
        if (attempt := self._playing.get(lease)) and attempt.day:
            attempt.evict()

    def _release(self, attempt: Attempt) -> None:
        self._cancel_checkpoint(attempt)
        if self._playing.get(lease := _lease(attempt.slot)) is attempt:
            del self._playing[lease]
            self._release_once_stored(lease, attempt.player.id)

    def _release_once_stored(self, lease: str, holder: str) -> None:
        """The lease lasts until the game is stored, or another node would find it nowhere."""
        if lease in self._playing:
            return
        if saving := self._pending_save(lease):
            saving.add_done_callback(lambda _: self._release_once_stored(lease, holder))
        else:
            self._tasks.spawn(self._leases.release(lease, holder))

    def _pending_save(self, lease: str) -> asyncio.Future[Any] | None:
        game, done = self._unwritten.get(lease, (None, None))
        return done if game else None

    def _cancel_checkpoint(self, attempt: Attempt) -> None:
        if timer := self._checkpoints.pop(attempt, None):
            timer.cancel()

    # Writing.

    def _save(self, attempt: Attempt) -> None:
        self._cancel_checkpoint(attempt)
        if not attempt.walk.game.recording.complete:
            return
        slot, game = attempt.slot, _saved(attempt)
        generated = is_generated(attempt.map_name)
        query = stored.checkpoint if slot.day else partial(stored.save, generated=generated)
        save = partial(
            query, slot=slot, game=game, map=attempt.walk.map, account=self._account(attempt)
        )
        self._write(attempt.player, slot, game, save, attempt.own_bytes)

    def _empty(self, player: Player, slot: Slot) -> None:
        self._write(player, slot, None, partial(stored.remove, slot=slot))

    def _write(
        self,
        player: Player,
        slot: Slot,
        game: SavedGame | None,
        query: Callable[[Connection], T],
        size: int = 0,
    ) -> asyncio.Future[T]:
        lease = _lease(slot)

        def written(done: asyncio.Future[T]) -> None:
            if self._unwritten.get(lease) == (game, done):
                del self._unwritten[lease]

        done = self._writes.add(player.address, query, size, key=slot, ranked=bool(slot.day))
        self._unwritten[lease] = game, done
        done.add_done_callback(written)
        return done

    def _account(self, attempt: Attempt) -> Account:
        return Account(attempt.player.address, self._ceiling)


def _slots_of(player: Player) -> list[Slot]:
    key = player.fingerprint
    return [Slot(key, day=day) for day in (None, days.today(), days.yesterday())] if key else []


def _lease(slot: Slot) -> str:
    return f"{slot.fingerprint or slot.code} {slot.day or 'latest'}"


def _saved(attempt: Attempt) -> SavedGame:
    walk, now = attempt.walk, time.time()
    # The clock runs on meanwhile, or dropping the line would be a way to pause it.
    began = None if attempt.began is None else now - attempt.elapsed_ms / 1000
    expires = now + (RANKED_HELD_SECONDS if attempt.day else HELD_SECONDS)
    facts = walk.map.digest, attempt.map_name, walk.view.value, RULES_VERSION
    return SavedGame(*facts, walk.game.packed(), began, now, expires, attempt.original)
