"""Runs one room on this node: ticks it while anything changes, and publishes what did.

Each opening of a lobby has its own id, which names its topic and is in every letter to it, so
an owner that lost its lease can't act for its successor.
"""

import asyncio
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import Any

from mazehall.games.moves import RULES_VERSION
from mazehall.server import logs, metrics
from mazehall.server.bus import BusDown, Message
from mazehall.server.errors import BUG, BUS_DOWN, EXPECTED, explain
from mazehall.server.lobby.room import COUNTDOWN, Room
from mazehall.server.lobby.round import TICK, Round, prepare, with_bots
from mazehall.server.lobby.services import HEARTBEAT, LOBBIES, SEATS, Services, topic
from mazehall.server.store import StoreError, runs
from mazehall.server.tasks import Timers


class Owner:
    def __init__(
        self, services: Services, room: Room, founder: str, gone: Callable[[str], object]
    ) -> None:
        self.id = secrets.token_hex(8)
        self.room = room
        self.founder = founder  # the address that opened it
        self._services = services
        self._gone = gone
        self._timers = Timers(self._fail)
        self._due: float | None = None
        self._published: tuple[int, object] = (-1, None)
        self._work: asyncio.Task[None] | None = None
        self._paperwork: asyncio.Task[None] | None = None
        self._listed: Message = {}
        self._claims: set[str] = set()

    def open(self) -> None:
        logs.event("lobby-open", lobby=self.room.name)
        self._timers.after(HEARTBEAT, self._heartbeat)

    def listing(self) -> Message:
        room = self.room
        return {
            "name": room.name,
            "id": self.id,
            "node": self._services.bus.node,
            "private": bool(room.code),
            "mode": room.terms.mode,
            "view": room.terms.view,
            "map": room.terms.map_name,
            "phase": room.phase,
            "players": len(room.seats.players),
            "present": len(room.seats.present),
        }

    def handle(self, player: str, request: str, value: Any) -> None:
        self.room.handle(player, request, value, monotonic())
        self.wake()

    def wake(self) -> None:
        """Tick at the next beat, so that all that arrives meanwhile goes out as one message."""
        now, round = monotonic(), self.room.round
        self._tick_at(now + TICK - (now - (round.start if round else 0)) % TICK)

    def state(self) -> Message:
        room = self.room
        # A result is not shown until it is stored.
        snapshot = room.round.snapshot if room.round and not room.wants_saving else None
        return {"board": room.board(), "snapshot": snapshot}

    def close(self, reason: str) -> None:
        if not self._timers.closed:
            self._timers.close()
            self._gone(self.id)
            self._services.bus.publish(topic(self.id), {"closed": reason})
            self._file_soon()
            logs.event("lobby-close", lobby=self.room.name)

    def _tick_at(self, due: float) -> None:
        if self._due is None or due < self._due:
            self._due = due
            self._timers.after(due - monotonic(), self._tick)

    def _tick(self) -> None:
        room = self.room
        now, self._due = max(monotonic(), self._due or 0) + 1e-6, None
        room.advance(now)
        if not self._work and (room.wants_round or room.wants_saving):
            self._work = self._services.tasks.spawn(self._do_work())
        if not room.seats.players:
            self.close("Everyone has left, so the lobby has closed.")
            return
        self._publish()
        if due := room.due(now):
            self._tick_at(due)

    def _publish(self, *, afresh: bool = False) -> None:
        room = self.room
        snapshot = room.round.snapshot if room.round and not room.wants_saving else None
        version, published = self._published
        if afresh or room.version != version:
            self._services.bus.publish(topic(self.id), self.state())
            self._file_soon()
        elif snapshot and snapshot is not published:
            self._services.bus.publish(topic(self.id), {"version": version, "snapshot": snapshot})
        self._published = (room.version, snapshot)

    def _heartbeat(self) -> None:
        if not self._services.bus.up:
            self.close(BUS_DOWN)
            return
        self.room.heartbeat(monotonic())
        self._publish(afresh=True)
        self.wake()
        self._timers.after(HEARTBEAT, self._heartbeat)

    async def _do_work(self) -> None:
        try:
            if self.room.wants_round:
                await self._begin_round()
            elif self.room.round:
                self.room.conclude(await self._save(self.room.round), monotonic())
        except EXPECTED as error:
            self.room.call_off(explain(error))
        except Exception as error:
            self._fail(error)
        self._work = None
        self.wake()

    async def _begin_round(self) -> None:
        room, catalogue = self.room, self._services.catalogue
        terms, seated, seed = room.terms, room.seats.present, secrets.randbits(48)
        entrants = with_bots([runs.Entrant(seat.name, seat.fingerprint) for seat in seated], terms)
        map = await self._services.map_for(terms)
        contest = await self._services.lane.run(prepare, map, terms, seed, len(entrants))
        if room.wants_round and (terms, seated) == (room.terms, room.seats.present):
            contest.map = catalogue.share(contest.map)
            room.begin(Round(contest, entrants, terms, seed, monotonic() + COUNTDOWN), seated)

    async def _save(self, round: Round) -> str:
        contest, winners = round.contest, round.snapshot.winners
        entrants = [one._replace(won=n in winners) for n, one in enumerate(round.entrants)]
        token, terms = secrets.token_hex(16), round.terms
        try:
            number = await self._services.store.run(
                lambda connection: runs.save_round(
                    connection,
                    token,
                    contest.map,
                    terms.map_name,
                    terms.view.value,
                    terms.mode.value,
                    entrants,
                    RULES_VERSION,
                    contest.recording(),
                    contest.checksum(),
                    time.time(),
                )
            )
        except StoreError as error:
            logs.event("round-unsaved", lobby=self.room.name, reason=error)
            metrics.RESULTS.labels("unsaved").inc()
            return "This round was not saved: the server can't write to its store."
        metrics.RESULTS.labels("saved").inc()
        return f"Saved as replay {number}."

    def _file_soon(self) -> None:
        if not self._paperwork or self._paperwork.done():
            self._paperwork = self._services.tasks.spawn(self._file())

    async def _file(self) -> None:
        """Bring the leases up to date: the lobby's listing, and the way back to each seat."""
        bus, name = self._services.bus, self.room.name
        with suppress(BusDown):
            while not self._timers.closed:
                wanted = {claim for seat in self.room.seats for claim in seat.claims}
                if (listing := self.listing()) != self._listed:
                    await bus.update(LOBBIES, name, listing)
                    self._listed = listing
                elif claim := next(iter(wanted - self._claims), None):
                    await bus.claim(SEATS, claim, {"id": self.id, "node": bus.node}, force=True)
                    self._claims.add(claim)
                elif claim := next(iter(self._claims - wanted), None):
                    await self._release(claim)
                else:
                    return
        if self._timers.closed:
            await bus.release(LOBBIES, name)
            for claim in list(self._claims):
                await self._release(claim)

    async def _release(self, claim: str) -> None:
        self._claims.remove(claim)
        with suppress(BusDown):
            lease = await self._services.bus.get(SEATS, claim)
            if lease and lease["id"] != self.id:
                return  # its player has since sat down in another lobby
        await self._services.bus.release(SEATS, claim)

    def _fail(self, error: Exception) -> None:
        logs.fault("lobby", error)
        self.close(BUG)
