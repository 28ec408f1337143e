"""A lobby as this node hears it, decoded once for all of its members here."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Protocol

from mazehall.games.engine.snapshot import Snapshot
from mazehall.games.modes import table
from mazehall.games.perception.situation import Situation
from mazehall.maps.model import Map
from mazehall.server.lobby.messages import LobbyUpdate, MemberRequest, Request, StillHere
from mazehall.server.lobby.room import MAX_SILENCE
from mazehall.server.lobby.services import HEARTBEAT, OWNER_LOST, LobbyServices
from mazehall.server.lobby.state import LobbyState
from mazehall.server.runtime import logs
from mazehall.server.runtime.errors import BUS_DOWN, EXPECTED
from mazehall.server.runtime.tasks import Timers


class Subscriber(Protocol):
    """A member on this node."""

    def update(self, state: LobbyState) -> None: ...

    def end(self, reason: str) -> None: ...


class Feed:
    def __init__(
        self, services: LobbyServices, id: str, node: str, gone: Callable[[str], object]
    ) -> None:
        self.id = id
        self.state: LobbyState | None = None
        self.situation: Situation | None = None
        self.members: dict[str, Subscriber] = {}
        self.joining = 0
        self.ended = ""  # why it closed
        self._services = services
        self._node = node
        self._gone = gone
        self._map: Map | None = None
        self._fetching = False
        self._snapshot: Snapshot | None = None
        self._last_update: tuple[int, Snapshot | None] = (-1, None)
        self._names: tuple[str, ...] = ()
        self._silence = 0
        self._unsubscribe: Callable[[], None] | None = None
        self._timers = Timers(lambda error: logs.fault("feed", error))
        self._timers.after(HEARTBEAT, self._heartbeat)

    async def listen(self) -> None:
        if not self._unsubscribe:
            unsubscribe = await self._services.topic(self.id).subscribe(self.hear)
            if self._unsubscribe or self._timers.closed:
                unsubscribe()
            else:
                self._unsubscribe = unsubscribe

    def send(self, player: str, request: Request) -> None:
        self._services.rpc.send(self._node, MemberRequest(self.id, player, request))

    def hear(self, update: LobbyUpdate) -> None:
        self._silence = 0
        if update.closed is not None:
            self.close(update.closed)
            return
        if update.state and (not self.state or update.version > self.state.version):
            self._set_state(update.state)
        # Otherwise it is old, or belongs to a state that we missed and the next heartbeat brings.
        if self.state and update.version == self.state.version:
            self.show(update.snapshot and table.decoded(self.state.settings.mode, update.snapshot))

    def serves(self, version: int, players: Iterable[str]) -> bool:
        """Whether all these players are on this node, and it has that version of the state."""
        current = self.state is not None and self.state.version == version
        return current and all(player in self.members for player in players)

    def show(self, snapshot: Snapshot | None) -> None:
        """Take in a snapshot of the present state, unless a later one has overtaken it."""
        assert self.state
        self._silence = 0
        if snapshot and (not self._snapshot or snapshot.ms >= self._snapshot.ms):
            self._snapshot = snapshot
        lacks_map = self.state.digest and not self.situation
        if lacks_map or (self.state.version, self._snapshot) != self._last_update:
            self._last_update = self.state.version, self._snapshot
            self._update_members()

    def close(self, reason: str) -> None:
        if not self._timers.closed:
            self._timers.close()
            self.ended = reason
            self._gone(self.id)
            if self._unsubscribe:
                self._unsubscribe()
            for membership in list(self.members.values()):
                membership.end(reason)

    def close_if_unused(self) -> None:
        if not self.members and not self.joining:
            self.close("")

    def _set_state(self, state: LobbyState) -> None:
        if not self.state or (state.round, state.digest) != (self.state.round, self.state.digest):
            self._snapshot = self.situation = None
        self.state, self._names = state, tuple(entrant.name for entrant in state.entrants)
        if self.situation and self.situation.names != self._names:
            self.situation = None  # `_update_members` makes one with the new names

    def _update_members(self) -> None:
        assert self.state
        digest = self.state.digest
        if self._map and self._map.digest == digest and self._snapshot:
            mode = table.MODES[self.state.settings.mode]
            first = self.situation or Situation(mode, self._map, self._snapshot, self._names)
            self.situation = first.after(self._snapshot)
        elif digest and not self._fetching and (not self._map or self._map.digest != digest):
            self._fetching = True
            self._services.tasks.spawn(self._fetch(digest))
        for membership in list(self.members.values()):
            membership.update(self.state)

    async def _fetch(self, digest: str) -> None:
        with suppress(*EXPECTED):
            self._map = await self._services.catalogue.load(digest, self._node)
        self._fetching = False
        if self._map and self._map.digest == digest:
            self._update_members()

    def _heartbeat(self) -> None:
        self._silence += 1
        if not self._services.bus.up:
            self.close(BUS_DOWN)
        elif self._silence > MAX_SILENCE:
            self.close(OWNER_LOST)
        else:
            self._services.rpc.send(self._node, StillHere(self.id, list(self.members)))
            self._timers.after(HEARTBEAT, self._heartbeat)
