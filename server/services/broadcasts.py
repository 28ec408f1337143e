"""Solo games, sent to their watchers on any node. One is sent only while someone asks for it."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import Protocol

from msgspec import Struct

from mazehall.games.engine.game import Game
from mazehall.games.engine.moves import View
from mazehall.games.engine.snapshot import Snapshot
from mazehall.games.modes import table
from mazehall.games.perception.situation import Situation
from mazehall.games.playback import spectator_of
from mazehall.maps.model import Map
from mazehall.server.cluster.bus import Bus
from mazehall.server.cluster.rpc import Rpc
from mazehall.server.cluster.typed import Topic
from mazehall.server.runtime.errors import Refusal, StoreError
from mazehall.server.services.daily import Daily
from mazehall.server.services.descent.daily import DailyDescent
from mazehall.server.services.maps.catalogue import Catalogue
from mazehall.server.services.player import Player, Presence
from mazehall.server.store.maps import is_players

RENEWAL = 2.0  # seconds between a watcher's requests


class WatchPlayer(Struct, frozen=True):
    id: str


class GameUpdate(Struct, frozen=True):
    snapshot: Snapshot


class LiveGame(Struct, frozen=True):
    """The answer to `WatchPlayer`."""

    topic: str
    digest: str
    map_name: str
    mode: str
    view: View
    snapshot: Snapshot


class Played(Protocol):
    """A solo attempt, or a descent."""

    player: Player
    map_name: str

    @property
    def game(self) -> Game: ...

    @property
    def view(self) -> View: ...


class Broadcast:
    """One game, as its player's node sends it."""

    def __init__(self, bus: Bus, attempt: Played) -> None:
        self.attempt = attempt
        self.topic = Topic(bus, f"solo:{secrets.token_hex(8)}", GameUpdate)
        self.until = 0.0

    @property
    def watched(self) -> bool:
        return self.until > monotonic()

    def publish(self) -> None:
        if self.watched and self.attempt.player.watchable:
            self.topic.publish(GameUpdate(self.attempt.game.snapshot()))


class Watcher:
    """One game, as a watcher receives it."""

    def __init__(self, player: Presence, game: LiveGame, map: Map) -> None:
        self.player = player
        self.game = game
        self.changed: Callable[[], None] = lambda: None
        self.close: Callable[[], None] = lambda: None
        snapshot = table.decoded(game.mode, game.snapshot)
        self.situation = Situation(table.MODES[game.mode], map, snapshot, [player.name])
        self.spectator = spectator_of(self.situation, game.view)

    def see(self, snapshot: Snapshot) -> None:
        self.situation = self.situation.after(table.decoded(self.game.mode, snapshot))
        self.spectator.see(self.situation)
        self.changed()


class Broadcasts:
    def __init__(
        self, bus: Bus, rpc: Rpc, catalogue: Catalogue, daily: Daily, daily_descent: DailyDescent
    ) -> None:
        self._bus = bus
        self._rpc = rpc
        self._catalogue = catalogue
        self._daily = daily
        self._daily_descent = daily_descent
        self._live: dict[str, Broadcast] = {}  # by the player's id
        rpc.serve(WatchPlayer, self._describe)

    def open(self, attempt: Played) -> Broadcast:
        self._live[attempt.player.id] = broadcast = Broadcast(self._bus, attempt)
        return broadcast

    def close(self, player: Player) -> None:
        self._live.pop(player.id, None)

    async def watch(self, viewer: Player, player: Presence, given: str = "") -> Watcher:
        """A game on a secret map needs that map's name to be given."""
        game, published = await self._ask(player), self._catalogue.published
        secret = self._catalogue.is_secret(game.map_name, game.digest)
        if (
            secret
            and published.pass_in(given) != game.map_name
            and not await published.is_admin(viewer)
        ):
            raise Refusal(f"{player.name} is on an unlisted map. If you know it, add --map MAP.")
        await self._check_map_is_up(viewer, player, game)
        await self._daily.guard(game.map_name, viewer)
        await self._daily_descent.guard(game.map_name, viewer)
        watcher = Watcher(player, game, await self._catalogue.load(game.digest, player.node))
        topic = Topic(self._bus, game.topic, GameUpdate)
        watcher.close = await topic.subscribe(lambda update: watcher.see(update.snapshot))
        return watcher

    async def renew(self, viewer: Player, watcher: Watcher) -> bool:
        """Keeps a broadcast going. False if its player has gone on to another game."""
        game = await self._ask(watcher.player)
        if same := game.topic == watcher.game.topic:
            watcher.see(game.snapshot)
            with suppress(StoreError):  # watching outlasts a database outage
                await self._check_map_is_up(viewer, watcher.player, game)
        return same

    async def _check_map_is_up(self, viewer: Player, player: Presence, game: LiveGame) -> None:
        if self._catalogue.is_removed(game.map_name):
            raise Refusal(f"{player.name} is on a map that has been removed.")
        if is_players(game.map_name):
            try:
                await self._catalogue.find(game.map_name, viewer)
            except Refusal:
                raise Refusal(f"{player.name} is on a map that is not open to others.") from None

    async def _ask(self, player: Presence) -> LiveGame:
        return await self._rpc.ask(player.node, WatchPlayer(player.id), LiveGame)

    async def _describe(self, request: WatchPlayer) -> LiveGame:
        if not (broadcast := self._live.get(request.id)):
            raise Refusal("That player is not in a game just now.")
        attempt, game = broadcast.attempt, broadcast.attempt.game
        if not attempt.player.watchable:
            raise Refusal(f"{attempt.player.name} prefers not to be watched.")
        broadcast.until = monotonic() + 3 * RENEWAL
        digest, mode, view = self._catalogue.share(game.map).digest, game.setup.mode, attempt.view
        return LiveGame(broadcast.topic.name, digest, attempt.map_name, mode, view, game.snapshot())
