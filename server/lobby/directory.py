"""Finding, opening and joining lobbies, on this node or any other."""

import json
from contextlib import suppress
from typing import Any

from mazehall.games.contests.state import MAX_SEATS
from mazehall.server.cluster.bus import Message
from mazehall.server.lobby.feed import Feed, Membership
from mazehall.server.lobby.owner import Owner
from mazehall.server.lobby.room import Room
from mazehall.server.lobby.seats import Seat, code_claim, key_claims
from mazehall.server.lobby.services import LOBBIES, OWNER_LOST, RESTARTING, Services
from mazehall.server.lobby.state import IN_ROUND, LobbySettings
from mazehall.server.runtime import random_names
from mazehall.server.runtime.errors import EXPECTED, BusDown, Refusal
from mazehall.server.runtime.settings import Settings
from mazehall.server.services import names
from mazehall.server.services.roster import Player, Roster

MAX_LISTED = 200  # past this many, a listing is a sample
# With this many lobbies there is company on every node, so a quick match stays on its own.
PLENTY = 50
MAX_TRIES = 3  # lobbies that a quick match knocks at, before it opens one


class Lobbies:
    def __init__(self, services: Services, roster: Roster, settings: Settings) -> None:
        self.services = services
        self.owned: dict[str, Owner] = {}
        self._opening: list[Owner] = []  # waiting for their names
        self._feeds: dict[str, Feed] = {}
        self._roster = roster
        self._settings = settings
        self._last_rounds: dict[str, int] | None = None  # by lobby, once this node is stopping
        services.rpc.serve("join", self._seat)
        services.rpc.on("lobby", self._pass_on)
        services.rpc.on("vouch", self._vouch)
        services.bus.on_lost(self._lease_lost)

    async def public(self) -> list[Message]:
        """The listed lobbies, the best to join first."""
        return _ranked(await self.services.bus.sample(LOBBIES, MAX_LISTED))

    async def find(self, name: str) -> Message | None:
        return await self.services.bus.get(LOBBIES, name.lower())

    async def quick_join(
        self, player: Player, settings: LobbySettings, **wanted: object
    ) -> Membership:
        """Join the best lobby that fits and will have the player, or else open one."""
        listings = await self.services.bus.sample(LOBBIES, PLENTY)
        if len(listings) == PLENTY:
            listings = [owner.listing() for owner in self.owned.values()]
        fitting = [
            listing
            for listing in _ranked(listings)
            if all(listing[key] == value for key, value in wanted.items() if value)
            and listing["inviting"]
            and listing["players"] < MAX_SEATS
        ]
        for listing in fitting[:MAX_TRIES]:
            with suppress(Refusal):
                return await self.join(player, listing)
        return await self.join(player, await self.open(player, None, "", settings))

    async def open(
        self, player: Player, name: str | None, code: str, settings: LobbySettings
    ) -> Message:
        """Open a lobby here or, if someone else just did, give theirs. None makes up a name."""
        choices = (
            [names.checked(name).lower()] if name else random_names.several(random_names.for_lobby)
        )
        await self.services.map_for(settings)
        for choice in choices:
            self._check_room(player.address)
            room = Room(choice, code, settings)
            owner = Owner(self.services, room, player.address, self._feeds, self.owned.pop)
            self._opening.append(owner)
            try:
                claimed = await self.services.bus.claim(LOBBIES, choice, owner.listing())
            finally:
                self._opening.remove(owner)
            if claimed:
                room.closing = self._last_rounds is not None
                self.owned[owner.id] = owner
                owner.open()
                self.services.lane.warm()
                return owner.listing()
        if name and (listing := await self.find(name)) and (listing["private"] or not code):
            return listing
        raise Refusal("That name has just been taken or given up. Try again.")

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
            key = player.client.fingerprint
            seat = [player.id, player.name, key, spectator, player.address, player.incognito]
            welcome = await self.services.rpc.ask(
                node, "join", id=id, seat=seat, code=code, claim=claim
            )
            if self._feeds.get(id) is not feed:
                raise Refusal(feed.ended or OWNER_LOST)
            feed.hear(welcome)
            membership = Membership(feed, player.id, welcome)
        finally:
            feed.joining -= 1
            feed.close_if_unused()
        if player.guest and membership.me.name != player.name:
            with suppress(*EXPECTED):  # whoever takes a seat back goes by its name, if they can
                await self._roster.rename(player, membership.me.name)
        return membership

    async def rejoin(self, player: Player, code: str | None) -> Membership | None:
        """Take back the seat that a code stands for or, with none, the seat of the player's key."""
        claims = [code_claim(code)] if code else key_claims(player.client.fingerprint, player.name)
        with suppress(BusDown):
            for claim in claims[:1] if player.guest else claims:
                if lobby := await self.services.seats.find(claim):
                    return await self.join(player, lobby, claim=claim)
        return None

    @property
    def in_play(self) -> bool:
        """Whether stopping now would cut short a round that began before this node wound down."""
        rooms = [one.room for one in self.owned.values()]
        if any(room.phase in IN_ROUND and room.seats.present for room in rooms):
            return True
        rounds, last = self._rounds().items(), self._last_rounds
        return bool(rounds if last is None else rounds & last.items())

    def wind_down(self) -> None:
        """Open no more lobbies, and close each one here when its round is over."""
        self._last_rounds = self._rounds()
        for owner in self.owned.values():
            owner.room.closing = True
            owner.wake()

    def close(self) -> None:
        for owner in list(self.owned.values()):
            owner.close(RESTARTING)

    def _rounds(self) -> dict[str, int]:
        """The number of each round that a player on this node is running in, by lobby."""
        return {
            id: membership.state.round
            for id, feed in self._feeds.items()
            for membership in feed.members.values()
            if membership.state.phase in IN_ROUND and membership.me.runner is not None
        }

    def _check_room(self, founder: str) -> None:
        lobbies = [*self.owned.values(), *self._opening]
        free = self._settings.max_lobbies - len(lobbies)
        if self._last_rounds is not None:
            raise Refusal("This server is restarting. Connect again to open a lobby.")
        if free <= 0:
            raise Refusal("There are too many lobbies just now. Join one that is open.")
        # So an address never takes more than half of what the others have left.
        if sum(owner.founder == founder for owner in lobbies) >= free:
            raise Refusal("Your address has opened too many lobbies. Join one that is open.")

    async def _seat(self, id: str, seat: list[Any], code: str, claim: str | None) -> Message:
        if not (owner := self.owned.get(id)):
            raise Refusal("That lobby has just closed. Try again.")
        welcome = owner.welcome(Seat(*seat), code, claim)
        return dict(json.loads(json.dumps(welcome)))  # as it would come from another node

    def _pass_on(self, id: str, player: str, request: str, value: Any) -> None:
        if owner := self.owned.get(id):
            owner.handle(player, request, value)

    def _vouch(self, id: str, players: list[str]) -> None:
        if owner := self.owned.get(id):
            owner.vouch(players)

    def _lease_lost(self, table: str, key: str) -> None:
        for owner in list(self.owned.values()) if table == LOBBIES else ():
            if owner.room.name == key:
                owner.close(OWNER_LOST)


def _ranked(listings: list[Message]) -> list[Message]:
    return sorted(
        (one for one in listings if not (one["private"] or one["closing"])),
        key=lambda one: (one["phase"] in IN_ROUND, -one["present"], one["name"]),
    )
