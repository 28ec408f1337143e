"""A lobby as this node hears it, decoded once for all of its members here."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from mazehall.games.company import Company
from mazehall.games.contests.state import Snapshot
from mazehall.games.moves import Pose
from mazehall.maps.geometry import COMPASS
from mazehall.maps.model import Map
from mazehall.server.cluster.bus import Message
from mazehall.server.lobby.room import MAX_SILENCE
from mazehall.server.lobby.services import HEARTBEAT, OWNER_LOST, Services, topic
from mazehall.server.lobby.state import LobbyState, Member
from mazehall.server.runtime import logs
from mazehall.server.runtime.errors import BUS_DOWN, EXPECTED
from mazehall.server.runtime.tasks import Timers


class Feed:
    def __init__(
        self, services: Services, id: str, node: str, gone: Callable[[str], object]
    ) -> None:
        self.id = id
        self.state: LobbyState | None = None
        self.company: Company | None = None
        self.members: dict[str, Membership] = {}
        self.joining = 0
        self.ended = ""  # why it closed
        self._services = services
        self._node = node
        self._gone = gone
        self._map: Map | None = None
        self._fetching = False
        self._snapshot: Snapshot | None = None
        self._told: tuple[int, Snapshot | None] = (-1, None)
        self._names: tuple[str, ...] = ()
        self._silence = 0
        self._unsubscribe: Callable[[], None] | None = None
        self._timers = Timers(lambda error: logs.fault("feed", error))
        self._timers.after(HEARTBEAT, self._heartbeat)

    async def listen(self) -> None:
        if not self._unsubscribe:
            unsubscribe = await self._services.bus.subscribe(topic(self.id), self.hear)
            if self._unsubscribe or self._timers.closed:
                unsubscribe()
            else:
                self._unsubscribe = unsubscribe

    def send(self, player: str, request: str, value: Any = None) -> None:
        letter = {"id": self.id, "player": player, "request": request, "value": value}
        self._services.rpc.send(self._node, "lobby", **letter)

    def hear(self, message: Message) -> None:
        self._silence = 0
        if "closed" in message:
            self.close(message["closed"])
            return
        if "state" in message and (not self.state or message["version"] > self.state.version):
            self._pin(LobbyState.from_json(message["state"]))
        # Otherwise it is old, or belongs to a state that we missed and the next heartbeat brings.
        if self.state and message["version"] == self.state.version:
            self.show(message["snapshot"] and Snapshot.from_json(message["snapshot"]))

    def serves(self, version: int, players: Iterable[str]) -> bool:
        """Whether all these players are on this node, and it has that version of the state."""
        current = self.state is not None and self.state.version == version
        return current and all(player in self.members for player in players)

    def show(self, snapshot: Snapshot | None) -> None:
        """Take in a snapshot of the present state, unless a later one has overtaken it."""
        assert self.state
        self._silence = 0
        if snapshot and (not self._snapshot or snapshot.tick >= self._snapshot.tick):
            self._snapshot = snapshot
        lacks_map = self.state.digest and not self.company
        if lacks_map or (self.state.version, self._snapshot) != self._told:
            self._told = self.state.version, self._snapshot
            self._tell()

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

    def _pin(self, state: LobbyState) -> None:
        if not self.state or (state.round, state.digest) != (self.state.round, self.state.digest):
            self._snapshot = self.company = None
        self.state, self._names = state, tuple(entrant.name for entrant in state.entrants)

    def _tell(self) -> None:
        assert self.state
        digest = self.state.digest
        if self._map and self._map.digest == digest and self._snapshot:
            self.company = Company(self._map, self._snapshot, self._names)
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
            self._tell()

    def _heartbeat(self) -> None:
        self._silence += 1
        if not self._services.bus.up:
            self.close(BUS_DOWN)
        elif self._silence > MAX_SILENCE:
            self.close(OWNER_LOST)
        else:
            self._services.rpc.send(self._node, "vouch", id=self.id, players=list(self.members))
            self._timers.after(HEARTBEAT, self._heartbeat)


class Membership:
    """One player's place in a lobby."""

    def __init__(self, feed: Feed, player: str, welcome: Message) -> None:
        assert feed.state
        self.feed = feed
        self.player = player
        self.code: str = welcome["code"]
        self.trail = [
            (Pose((x, y), COMPASS[way]), steps) for ((x, y), way), steps in welcome["trail"]
        ]
        self.ended: str | None = None
        self.changed: Callable[[], None] = lambda: None
        self.state = LobbyState.from_json(welcome["state"])
        self.me: Member = next(one for one in self.state.members if one.player == player)
        feed.members[player] = self
        self.update(feed.state)

    @property
    def hosting(self) -> bool:
        return self.state.host == self.player

    def send(self, request: str, value: Any = None) -> None:
        self.feed.send(self.player, request, value)

    def update(self, state: LobbyState) -> None:
        if state.version > self.state.version:
            me = next((one for one in state.members if one.player == self.player), None)
            if me is None:
                self.end(state.departed.get(self.player, "You are no longer in the lobby."))
                return
            self.state, self.me = state, me
        self.changed()

    def leave(self, *, dropped: bool = False) -> None:
        self.changed = lambda: None
        if self.ended is None:
            self.send("drop" if dropped else "leave")
            self.end("")

    def end(self, reason: str) -> None:
        self.ended = reason
        if self.feed.members.get(self.player) is self:
            del self.feed.members[self.player]
        self.feed.close_if_unused()
        self.changed()
