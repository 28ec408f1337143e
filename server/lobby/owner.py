"""Runs one room on this node: ticks it while anything changes, and publishes what did.

Each opening of a lobby has its own id, which names its topic and is in every message to it, so
an owner that lost its lease can't act for its successor. One that has stalled for as long as a
lease lasts closes before it does anything else.
"""

import asyncio
import secrets
import time
from collections.abc import Callable, Mapping
from time import monotonic

from mazehall.games.engine.snapshot import Snapshot
from mazehall.games.match import prepare
from mazehall.server.lobby.feed import Feed
from mazehall.server.lobby.leases import Leases
from mazehall.server.lobby.messages import LobbyListing, LobbyUpdate, Request, Welcome
from mazehall.server.lobby.room import COUNTDOWN, Room
from mazehall.server.lobby.round import TICK, Round, with_bots
from mazehall.server.lobby.seats import Seat
from mazehall.server.lobby.services import HEARTBEAT, OWNER_LOST, RESTARTING, LobbyServices
from mazehall.server.lobby.state import Phase
from mazehall.server.runtime import logs
from mazehall.server.runtime.errors import BUG, BUS_DOWN, EXPECTED, Refusal, explain
from mazehall.server.runtime.tasks import Timers
from mazehall.server.services.names import NameChange, NamesHidden
from mazehall.server.services.replays import opener
from mazehall.server.services.results import trouble
from mazehall.server.store import runs


class Owner:
    def __init__(
        self,
        services: LobbyServices,
        room: Room,
        founder: str,
        feeds: Mapping[str, Feed],
        gone: Callable[[str], object],
    ) -> None:
        self.id = secrets.token_hex(8)
        self.room = room
        self.founder = founder  # the address that opened it
        self._services = services
        self._feeds = feeds  # this node's
        self._gone = gone
        self._leases = Leases(services, self.id, room.name)
        self._topic = services.topic(self.id)
        self._timers = Timers(self._fail)
        self._last_heartbeat = monotonic()
        self._due: float | None = None
        self._published: tuple[int, object] = (-1, None)
        self._work: asyncio.Task[None] | None = None

    def open(self) -> None:
        logs.event("lobby-open", lobby=self.room.name)
        self._timers.after(HEARTBEAT, self._heartbeat)

    def listing(self) -> LobbyListing:
        room = self.room
        return LobbyListing(
            name=room.name,
            id=self.id,
            node=self._services.bus.node,
            private=bool(room.code),
            closing=room.closing,
            settings=room.settings,
            phase=room.phase,
            players=len(room.seats.seated),
            present=len(room.seats.starters),
            inviting=room.inviting,
        )

    def welcome(self, seat: Seat, code: str, claim: str | None) -> Welcome:
        seat, round = self.room.join(seat, code, claim), self.room.round
        self._update_leases()
        self.wake()
        trail = round.trails[seat.runner] if round and seat.runner is not None else ()
        return Welcome(self.room.state(), self._snapshot, seat.code, tuple(trail))

    def handle(self, player: str, request: Request) -> None:
        try:
            self.room.handle(player, request, monotonic())
        except Exception as error:
            self._fail(error)
        self.wake()

    def vouch(self, players: list[str]) -> None:
        self.room.vouch(players)
        self._wake_if_changed()

    def rename(self, change: NameChange) -> None:
        self.room.rename(change)
        self._wake_if_changed()

    def hide(self, hidden: NamesHidden) -> None:
        self.room.hide(hidden)
        self._wake_if_changed()

    def drop_map(self, name: str) -> None:
        self.room.drop_map(name)
        self._wake_if_changed()

    def wake(self) -> None:
        """Tick at the next beat, so that all that arrives meanwhile goes out as one message."""
        now, round = monotonic(), self.room.round
        self._tick_at(now + TICK - (now - (round.start if round else 0)) % TICK)

    def close(self, reason: str) -> None:
        if not self._timers.closed:
            self._timers.close()
            self._leases.release()
            self._topic.publish(LobbyUpdate(closed=reason))
            self._gone(self.id)
            if feed := self._feeds.get(self.id):
                feed.close(reason)  # the bus may be in no state to tell it
            logs.event("lobby-close", lobby=self.room.name)

    async def unlisted(self) -> None:
        """Waits until a lobby that has closed has given up its name."""
        await self._leases.synced()

    @property
    def _snapshot(self) -> Snapshot | None:
        """None while a result is being stored, since it must not be shown until then."""
        room = self.room
        return room.round.snapshot if room.round and not room.wants_saving else None

    @property
    def _stale(self) -> bool:
        return monotonic() - self._last_heartbeat > self._services.bus.lease

    def _update_leases(self) -> None:
        claims = {claim for seat in self.room.seats for claim in seat.claims}
        self._leases.keep(self.listing(), claims)

    def _wake_if_changed(self) -> None:
        if self.room.version != self._published[0]:
            self.wake()

    def _tick_at(self, due: float) -> None:
        if self._due is None or due < self._due:
            self._due = due
            self._timers.after(due - monotonic(), self._tick)

    def _tick(self) -> None:
        room = self.room
        now, self._due = max(monotonic(), self._due or 0) + 1e-6, None
        room.advance(now)
        if self._stale:
            self.close(OWNER_LOST)
        elif room.deserted:
            self.close("Everyone has left, so the lobby has closed.")
        elif room.closing and room.phase is Phase.WAITING:
            self.close(RESTARTING)
        else:
            if not self._work and (room.wants_round or room.wants_saving):
                self._work = self._services.tasks.spawn(self._do_work())
            self._publish()
            if due := room.due(now):
                self._tick_at(due)

    def _publish(self, *, afresh: bool = False) -> None:
        room, snapshot = self.room, self._snapshot
        version, published = self._published
        self._published = (room.version, snapshot)
        if afresh or room.version != version:
            self._update_leases()
        feed = self._feeds.get(self.id)
        audience = (seat.player for seat in room.seats if seat.held_until is None)
        if room.version == version and feed and feed.serves(version, audience):
            feed.show(snapshot)  # a round with nobody on another node costs the bus nothing
        elif afresh or room.version != version:
            self._topic.publish(LobbyUpdate(room.version, room.state(), snapshot))
        elif snapshot and snapshot is not published:
            self._topic.publish(LobbyUpdate(version, None, snapshot))

    def _heartbeat(self) -> None:
        if self._stale:
            self.close(OWNER_LOST)
        elif not self._services.bus.up:
            self.close(BUS_DOWN)
        else:
            self._last_heartbeat = monotonic()
            self.room.heartbeat(self._last_heartbeat)
            self._wake_if_changed()
            self._publish(afresh=True)
            self._timers.after(HEARTBEAT, self._heartbeat)

    async def _do_work(self) -> None:
        room = self.room
        try:
            if room.wants_round:
                await self._begin_round()
            elif room.round and room.wants_saving:
                await self._save(room.round)
        except Exception as error:
            self._fail(error)
        self._work = None
        self.wake()

    async def _begin_round(self) -> None:
        """If anything changes meanwhile, this does nothing, and the next tick starts again."""
        room, services = self.room, self._services
        settings, seated, seed = room.settings, room.seats.starters, secrets.randbits(48)
        humans = [
            runs.Participant(s.name, None if s.guest else s.fingerprint, address=s.address)
            for s in seated
        ]
        entrants = with_bots(humans, settings)
        fallback = settings.on_plain_map()
        try:
            map = await services.map_for(settings)
            fallback = settings  # what fails from here on is no fault of the map
            # Rounds don't wait behind the solo games of their own address.
            line = f"{self.founder} rounds"
            terms = settings.mode, settings.view, seed, len(entrants)
            game = await services.lane.run(
                line, prepare, map, *terms, settings.things, settings.last_call
            )
        except EXPECTED as error:
            if room.wants_round and settings == room.settings:
                room.call_off(explain(error), fallback if isinstance(error, Refusal) else settings)
            return
        if (
            room.wants_round
            and seated
            and (settings, seated) == (room.settings, room.seats.starters)
        ):
            game.map = game.world.map = services.catalogue.share(game.map)
            admins = [runner for runner, seat in enumerate(seated) if seat.admin]
            room.begin(Round(game, entrants, settings, monotonic() + COUNTDOWN, admins))

    async def _save(self, round: Round) -> None:
        room, results = self.room, self._services.results
        # The address with the most players in it pays for the round.
        addresses = [seat.address for seat in room.seats if seat.runner is not None]
        payer = max(addresses, key=addresses.count, default=self.founder)
        saving = results.save_round(round.result(room.code, time.time()), payer)

        def outcome() -> str:
            code = opener(room.code, round.settings.map_name)
            if excuse := trouble(saving):
                return excuse
            id = f"{saving.result()}{code}"
            return f"Saved as replay {id}. In full: results {id} --json"

        def saved_late(_: object) -> None:
            if room.round is round and not self._timers.closed:
                room.report(outcome())
                self.wake()

        await results.wait_briefly(saving)
        if room.round is not round:
            return  # its map was removed meanwhile
        room.conclude(outcome(), monotonic())
        if not saving.done():
            saving.add_done_callback(saved_late)

    def _fail(self, error: Exception) -> None:
        logs.fault("lobby", error)
        self.close(BUG)
