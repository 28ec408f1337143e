"""One player's place in a lobby, and what they may ask of it."""

from collections.abc import Callable
from time import monotonic

from mazehall.server.lobby.feed import Feed
from mazehall.server.lobby.messages import ChangeSettings, Leave, Request, Say, Welcome
from mazehall.server.lobby.services import LobbyServices
from mazehall.server.lobby.state import LobbySettings, LobbyState
from mazehall.server.runtime.errors import Refusal
from mazehall.server.runtime.rates import Bucket
from mazehall.server.runtime.text import clean
from mazehall.server.services.badge import unforged
from mazehall.server.services.player import Player

MAX_REMARK = 200  # characters
CONFIRMATION = 1.0  # seconds for new settings to come back; a second change builds on the first


class Membership:
    def __init__(
        self, services: LobbyServices, feed: Feed, player: Player, welcome: Welcome
    ) -> None:
        assert feed.state
        self.feed = feed
        self.player = player
        self.code = welcome.code
        self.trail = welcome.trail
        self.ended: str | None = None
        self.changed: Callable[[], None] = lambda: None
        self.state = welcome.state
        self.me = next(one for one in self.state.members if one.player == player.id)
        self._services = services
        self._talk = Bucket(rate=0.5, burst=4)
        self._proposed: tuple[float, LobbySettings] | None = None
        feed.members[player.id] = self
        self.update(feed.state)

    @property
    def hosting(self) -> bool:
        return self.state.host == self.player.id

    @property
    def settings(self) -> LobbySettings:
        """The lobby's settings, or those that we have asked for and it has yet to confirm."""
        if self._proposed and monotonic() < self._proposed[0]:
            return self._proposed[1]
        return self.state.settings

    def send(self, request: Request) -> None:
        self.feed.send(self.player.id, request)

    def say(self, text: str) -> None:
        if not (text := clean(text).strip()[:MAX_REMARK]):
            return
        if self._services.moderation.is_muted(self.player):
            raise Refusal("An admin has muted you for now.")
        if not self._talk.allows():
            raise Refusal("You are talking too fast. That was not sent.")
        self.send(Say(unforged(text)))

    async def propose(self, settings: LobbySettings) -> str | None:
        """Changes the settings. A map that doesn't suit them gives way, and this says why."""
        excuse = None
        try:
            await self._services.map_for(settings)
        except Refusal as refusal:
            settings, excuse = settings.on_plain_map(), str(refusal)
        self._proposed = monotonic() + CONFIRMATION, settings
        self.send(ChangeSettings(settings))
        return excuse

    def leave(self, *, dropped: bool = False) -> None:
        self.changed = lambda: None
        if self.ended is None:
            self.send(Leave(dropped))
            self.end("")

    # What the feed tells us.

    def update(self, state: LobbyState) -> None:
        if state.version > self.state.version:
            id = self.player.id
            if not (me := next((one for one in state.members if one.player == id), None)):
                self.end(state.departed.get(id, "You are no longer in the lobby."))
                return
            self.state, self.me = state, me
        self.changed()

    def end(self, reason: str) -> None:
        self.ended = reason
        if self.feed.members.get(self.player.id) is self:
            del self.feed.members[self.player.id]
        self.feed.close_if_unused()
        self.changed()
