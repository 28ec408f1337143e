"""Finding, opening and joining lobbies, on this node or any other."""

import json
from time import monotonic
from typing import Any

from mazehall.games.contests.state import MOST_SEATS
from mazehall.server.bus import BusDown, Message
from mazehall.server.errors import Refusal
from mazehall.server.hall import names
from mazehall.server.hall.roster import Player
from mazehall.server.hall.sanctions import household
from mazehall.server.lobby.board import IN_ROUND, Phase, Terms
from mazehall.server.lobby.feed import OWNER_LOST, Feed, Membership
from mazehall.server.lobby.owner import Owner
from mazehall.server.lobby.room import Room
from mazehall.server.lobby.seats import Seat, key_claim
from mazehall.server.lobby.services import LOBBIES, SEATS, Services
from mazehall.server.settings import Settings

RESTARTING = "The lobby's server is restarting. Open the lobby again to play on."


class Lobbies:
    def __init__(self, services: Services, settings: Settings) -> None:
        self.services = services
        self.owned: dict[str, Owner] = {}
        self._feeds: dict[str, Feed] = {}
        self._settings = settings
        self._closing = False
        services.post.serve("join", self._seat)
        services.post.on("lobby", self._pass_on)
        services.post.on("vouch", self._vouch)
        services.bus.on_lost(self._lease_lost)

    async def public(self) -> list[Message]:
        """The listed lobbies, the best to join first."""
        listings = (await self.services.bus.scan(LOBBIES)).values()
        return sorted(
            (one for one in listings if not one["private"]),
            key=lambda one: (one["phase"] in IN_ROUND, -one["present"], one["name"]),
        )

    async def find(self, name: str) -> Message | None:
        return await self.services.bus.get(LOBBIES, name.lower())

    async def best(self, **wanted: object) -> Message | None:
        for listing in await self.public():
            fits = all(listing[key] == value for key, value in wanted.items() if value)
            if fits and listing["present"] and listing["players"] < MOST_SEATS:
                return listing
        return None

    async def open(self, player: Player, name: str, code: str, terms: Terms) -> Message:
        """Open a lobby here or, if someone else just did, give theirs."""
        name, founder = names.checked(name).lower(), household(player.client.address)
        await self.services.map_for(terms)
        founded = sum(owner.founder == founder for owner in self.owned.values())
        if self._closing:
            raise Refusal("This server is restarting. Connect again to open a lobby.")
        if len(self.owned) >= self._settings.max_lobbies:
            raise Refusal("There are too many lobbies just now. Join one that is open.")
        if founded > self._settings.max_per_address // 2:
            raise Refusal("Your address has opened too many lobbies. Join one that is open.")
        owner = Owner(self.services, Room(name, code, terms), founder, self.owned.pop)
        if await self.services.bus.claim(LOBBIES, name, owner.listing()):
            self.owned[owner.id] = owner
            owner.open()
            self.services.lane.warm()
            return owner.listing()
        if listing := await self.find(name):
            return listing
        raise Refusal("That lobby is just closing. Try again.")

    async def join(
        self,
        player: Player,
        lobby: Message,
        code: str = "",
        *,
        spectator: bool = False,
        claim: str | None = None,
    ) -> Membership:
        id, node = lobby["id"], lobby["node"]
        if id not in self._feeds:
            self._feeds[id] = Feed(self.services, id, node, self._feeds.pop)
        feed = self._feeds[id]
        if player.id in feed.members:
            raise Refusal("You are in that lobby already.")
        feed.joining += 1
        try:
            await feed.listen()
            seat = [player.id, player.name, player.fingerprint, spectator]
            welcome = await self.services.post.ask(
                node, "join", id=id, seat=seat, code=code, claim=claim
            )
            if self._feeds.get(id) is not feed:
                raise Refusal(OWNER_LOST)
            feed.hear(welcome)
            return Membership(feed, player.id, welcome)
        finally:
            feed.joining -= 1
            feed.close_if_unused()

    async def rejoin(self, player: Player, code: str | None) -> Membership | None:
        """Take back the seat that a code stands for or, with none, the seat of the player's key."""
        claim = code or key_claim(player.fingerprint or "", player.name)
        try:
            lobby = await self.services.bus.get(SEATS, claim)
        except BusDown:
            return None
        return await self.join(player, lobby, claim=claim) if lobby else None

    @property
    def in_play(self) -> bool:
        """Whether stopping now would cut anyone's round short."""
        rooms = [one.room.phase for one in self.owned.values() if one.room.seats.present]
        heard = [feed.board.phase for feed in self._feeds.values() if feed.board]
        return Phase.PLAYING in heard or any(phase in IN_ROUND for phase in rooms)

    def wind_down(self) -> None:
        self._closing = True
        for owner in self.owned.values():
            owner.room.closing = True

    def close(self) -> None:
        for owner in list(self.owned.values()):
            owner.close(RESTARTING)

    async def _seat(self, id: str, seat: list[Any], code: str, claim: str | None) -> Message:
        if not (owner := self.owned.get(id)):
            raise Refusal("That lobby has closed.")
        room = owner.room
        taken = room.join(Seat(*seat), code, claim, monotonic())
        owner.wake()
        trail = room.round.trails[taken.runner] if room.round and taken.runner is not None else []
        welcome = owner.state() | {"code": taken.code, "trail": trail}
        return dict(json.loads(json.dumps(welcome)))  # as it would come from another node

    def _pass_on(self, id: str, player: str, request: str, value: Any) -> None:
        if owner := self.owned.get(id):
            owner.handle(player, request, value)

    def _vouch(self, id: str, players: list[str]) -> None:
        if owner := self.owned.get(id):
            owner.room.vouch(players)

    def _lease_lost(self, table: str, key: str) -> None:
        for owner in list(self.owned.values()):
            if (table, key) == (LOBBIES, owner.room.name):
                owner.close(OWNER_LOST)
