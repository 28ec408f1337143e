"""Finding, opening and joining lobbies, on this node or any other."""

from collections.abc import Collection
from contextlib import suppress

from mazehall.games.engine.recording import MAX_SEATS
from mazehall.server.cluster.claims import Location
from mazehall.server.lobby.feed import Feed
from mazehall.server.lobby.membership import Membership
from mazehall.server.lobby.messages import (
    CloseLobby,
    Join,
    LobbyListing,
    LobbyUpdate,
    Newcomer,
    Welcome,
)
from mazehall.server.lobby.owner import Owner
from mazehall.server.lobby.room import Room
from mazehall.server.lobby.router import Router
from mazehall.server.lobby.seats import code_claim, key_claims
from mazehall.server.lobby.services import OWNER_LOST, RESTARTING, LobbyServices
from mazehall.server.lobby.state import IN_ROUND, LobbySettings
from mazehall.server.runtime import random_names
from mazehall.server.runtime.errors import EXPECTED, BusDown, Refusal
from mazehall.server.runtime.settings import Settings
from mazehall.server.services import names
from mazehall.server.services.player import Player
from mazehall.server.services.roster import Roster

MAX_LISTED = 200  # past this many, a listing is a sample
# With this many lobbies there is company on every node, so a quick match stays on its own.
PLENTY = 50
MAX_TRIES = 3  # lobbies that a quick match knocks at, before it opens one


class Lobbies:
    def __init__(self, services: LobbyServices, roster: Roster, settings: Settings) -> None:
        self._services = services
        self.owned: dict[str, Owner] = {}
        self._opening: list[Owner] = []  # waiting for their names
        self._feeds: dict[str, Feed] = {}
        self._roster = roster
        self._settings = settings
        self._last_rounds: dict[str, int] | None = None  # by lobby, once this node is stopping
        Router(services, self.owned)

    async def public(self) -> list[LobbyListing]:
        """The listed lobbies, the best to join first."""
        return self._ranked(await self._services.listings.sample(MAX_LISTED))

    async def listed_for(self, player: Player) -> list[LobbyListing]:
        """An admin is shown the private and unlisted ones too, after the others."""
        if not await self._services.admins.is_admin(player.client):
            return await self.public()
        listings = sorted(await self._services.listings.all(), key=lambda one: one.name)
        listed = self._ranked(listings)
        return [*listed, *(one for one in listings if not (one.closing or one in listed))]

    async def count(self) -> int:
        return len(await self._services.listings.all())

    async def find(self, name: str) -> LobbyListing | None:
        return await self._services.listings.get(name.lower())

    async def quick_join(
        self, player: Player, settings: LobbySettings, wanted: Collection[str] = ()
    ) -> Membership:
        """Joins the best lobby that has the `wanted` ones of these settings, or opens one."""
        listings = await self._services.listings.sample(PLENTY)
        if len(listings) == PLENTY:
            listings = [owner.listing() for owner in self.owned.values()]
        fitting = [
            listing
            for listing in self._ranked(listings, settings.unlisted)
            if all(getattr(listing.settings, name) == getattr(settings, name) for name in wanted)
            and listing.inviting
            and listing.players < MAX_SEATS
        ]
        for listing in fitting[:MAX_TRIES]:
            with suppress(Refusal):
                return await self.join(player, listing, settings.unlisted)
        opened = await self.open(player, None, "", settings, quick=True)
        return await self.join(player, opened, settings.unlisted)

    async def open(
        self,
        player: Player,
        name: str | None,
        code: str,
        settings: LobbySettings,
        *,
        quick: bool = False,
    ) -> LobbyListing:
        """Open a lobby here or, if someone else just did, give theirs. None makes up a name."""
        choices = (
            [names.checked(name).lower()] if name else random_names.several(random_names.for_lobby)
        )
        await self._services.map_for(settings)
        for choice in choices:
            self._check_room(player.address)
            room = Room(choice, code, settings, quick=quick)
            owner = Owner(self._services, room, player.address, self._feeds, self.owned.pop)
            self._opening.append(owner)
            try:
                claimed = await self._services.listings.claim(choice, owner.listing())
            finally:
                self._opening.remove(owner)
            if claimed:
                room.closing = self._last_rounds is not None
                self.owned[owner.id] = owner
                owner.open()
                self._services.lane.warm()
                return owner.listing()
        if name and (listing := await self.find(name)) and (listing.private or not code):
            return listing
        raise Refusal("That name has just been taken or given up. Try again.")

    async def join(
        self,
        player: Player,
        lobby: LobbyListing | Location,
        code: str = "",
        *,
        spectator: bool = False,
        host_only: bool = False,
        claim: str | None = None,
    ) -> Membership:
        admin = await self._services.admins.is_admin(player.client)
        id, node = lobby.id, lobby.node
        if id not in self._feeds:
            self._feeds[id] = Feed(self._services, id, node, self._feeds.pop)
        feed = self._feeds[id]
        if player.id in feed.members:
            raise Refusal("You are in that lobby already.")
        feed.joining += 1
        try:
            await feed.listen()
            key = player.key
            facts = player.address, player.incognito, admin, host_only
            who = Newcomer(player.id, player.name, key, spectator, *facts)
            welcome = await self._services.rpc.ask(node, Join(id, who, code, claim), Welcome)
            if self._feeds.get(id) is not feed:
                raise Refusal(feed.ended or OWNER_LOST)
            feed.hear(LobbyUpdate(welcome.state.version, welcome.state, welcome.snapshot))
            membership = Membership(self._services, feed, player, welcome)
        finally:
            feed.joining -= 1
            feed.close_if_unused()
        if player.guest and membership.me.name != player.name:
            with suppress(*EXPECTED):  # whoever takes a seat back goes by its name, if they can
                await self._roster.rename(player, membership.me.name)
        return membership

    async def rejoin(self, player: Player, code: str | None) -> Membership | None:
        """Take back the seat that a code stands for or, with none, the seat of the player's key."""
        with suppress(BusDown):
            if seat := await self.seat_of(player, code):
                claim, lobby = seat
                return await self.join(player, lobby, claim=claim)
        return None

    async def seat_of(self, player: Player, code: str | None) -> tuple[str, Location] | None:
        """The claim by which `rejoin` would get a seat, and where that is."""
        by_key = key_claims(player.key, player.name, guest=player.guest)
        with suppress(BusDown):
            for claim in [code_claim(code)] if code else by_key:
                if lobby := await self._services.seats.find(claim):
                    return claim, lobby
        return None

    async def shut(self, name: str, reason: str) -> LobbyListing:
        """Closes a lobby on any node, and tells its members why."""
        if listing := await self.find(names.checked(name)):
            message = CloseLobby(listing.id, reason)
            if await self._services.rpc.ask(listing.node, message, bool):
                return listing
        raise Refusal("No lobby of that name is open.")

    @property
    def in_play(self) -> bool:
        """Whether stopping now would cut short a round that began before this node wound down."""
        rooms = [one.room for one in self.owned.values()]
        if any(room.phase in IN_ROUND and room.seats.starters for room in rooms):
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
            id: feed.state.round
            for id, feed in self._feeds.items()
            if feed.state and feed.state.phase in IN_ROUND
            for member in feed.state.members
            if member.runner is not None and member.player in feed.members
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

    def _ranked(self, listings: list[LobbyListing], unlisted: str = "") -> list[LobbyListing]:
        """Those that are open to all or, given a secret map, to those who know it."""
        is_secret = self._services.catalogue.is_secret
        return sorted(
            (
                one
                for one in listings
                if not (one.private or one.closing)
                and one.settings.unlisted == unlisted
                and (unlisted or not is_secret(one.settings.map_name))
            ),
            key=lambda one: (one.phase in IN_ROUND, -one.present, one.name),
        )
