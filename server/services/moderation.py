"""Bans, mutes, kicks and announcements. Each is written to the admin log.

Every node keeps a copy of the bans and mutes, which lasts through a database outage.
"""

import asyncio
import re
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from ipaddress import ip_address, ip_network
from typing import NamedTuple

from msgspec import Struct

from mazehall.server.cluster.rpc import EVERYONE, Rpc
from mazehall.server.runtime import logs
from mazehall.server.runtime.addresses import Network, looks_like_address, network_of
from mazehall.server.runtime.errors import USAGE, Refusal, StoreError
from mazehall.server.services.names import NamesHidden
from mazehall.server.services.people import Neighbour, People, Person
from mazehall.server.services.player import Player
from mazehall.server.services.roster import Roster
from mazehall.server.store import Store, moderation, players
from mazehall.server.store.moderation import Ban
from mazehall.server.store.players import StoredPlayer


class Announcement(Struct, frozen=True):
    text: str


class Disconnect(Struct, frozen=True):
    player: str
    reason: str


class BansChanged(Struct, frozen=True):
    """Or mutes have."""


class Banned(NamedTuple):
    """What a ban has done."""

    words: str  # who, and until when
    spares: bool
    neighbours: list[Neighbour] | None  # the others at its address; None for a ban of keys


def moment(seconds: float) -> str:
    return f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%d %H:%M}"


def expiry(until: float | None) -> str:
    return f"until {moment(until)} UTC" if until else "for good"


class Moderation:
    def __init__(self, store: Store, rpc: Rpc, roster: Roster, people: People) -> None:
        self._store = store
        self._rpc = rpc
        self._roster = roster
        self._people = people
        self._keys: dict[str, Ban] = {}
        self._networks: list[tuple[Network, Ban]] = []
        self._mutes: dict[str, moderation.Mute] = {}
        self._refreshing = asyncio.Lock()  # or an older list could land after a newer one

    async def refresh(self) -> None:
        async with self._refreshing:
            try:
                bans = await self._store.read(moderation.bans, time.time())
                self._mutes = await self._store.read(moderation.mutes, time.time())
            except StoreError:
                return
            self._keys = {ban.target: ban for ban in bans if ban.is_of_key}
            self._networks = [(ip_network(ban.target), ban) for ban in bans if not ban.is_of_key]

    async def barred(self, player: Player) -> str | None:
        """What to tell a client who is banned. An admin never is, or nobody could lift the ban."""
        client = player.client
        if player.admin:
            return None
        bans = [self._keys[key] for key in (client.fingerprint, player.key) if key in self._keys]
        if self._networks and client.address:
            address = ip_address(client.address)
            bans += [ban for network, ban in self._networks if address in network]
        bans = [ban for ban in bans if ban.until is None or ban.until > time.time()]
        stored = player.stored
        if bans and client.fingerprint and not (stored and stored.first_result):
            with suppress(StoreError):  # their first result may have come during this visit
                stored = await self._store.read(players.get, client.fingerprint)
        for ban in bans:
            if not (ban.spares and client.fingerprint and _had_result(stored, ban.time)):
                who = " Guests and new keys from your address are kept out." if ban.spares else ""
                banned = f"You are banned from this server {expiry(ban.until)}."
                return f"{banned}{who} {ban.reason}".strip()
        return None

    def is_muted(self, player: Player) -> bool:
        """A guest's mute also covers guests and new keys that come from their address later."""
        if self._any_muted([player.id, player.client.fingerprint, player.key]):
            return True
        mute = self._mutes.get(_guests_at(player.address))
        if not mute or player.admin or player.arrived < mute.since:
            return False
        spared = player.client.fingerprint and _had_result(player.stored, mute.since)
        return not spared and mute.until > time.time()

    async def spread_if_muted(self, keys: list[str]) -> None:
        """For keys that have become one player's, and so share any mute."""
        if self._any_muted(keys):
            await self._spread()

    def remove_from_lobbies(self, banned: Iterable[tuple[str, bool]]) -> None:
        """Takes each name, and whether it is a guest's."""
        self._rpc.send(EVERYONE, NamesHidden.of(banned, banned=True))

    def _any_muted(self, targets: Sequence[str | None]) -> bool:
        mutes = (self._mutes.get(target) for target in targets if target)
        return any(mute and mute.until > time.time() for mute in mutes)

    # What admins do.

    async def announce(self, admin: Player, text: str) -> None:
        self._rpc.send(EVERYONE, Announcement(text))
        await self.audit(admin, "announce", text)

    async def kick(self, admin: Player, name: str, reason: str) -> str:
        """Gives the name as its player writes it."""
        if not (found := await self._roster.find(name)):
            raise Refusal(f"Nobody called {name[:16]} is here.")
        self._rpc.send(found.node, Disconnect(found.id, reason))
        await self.audit(admin, "kick", f"{found.name} {reason}")
        return found.name

    async def mute(self, admin: Player, name: str, seconds: int) -> tuple[float, str | None]:
        """Gives the time at which it ends, and a guest's address. No seconds lift a mute."""
        person = await self._people.called(name)
        address = None if person.keys else person.address
        targets = [*person.keys, *filter(None, [person.connection])]
        targets += [_guests_at(address)] if address else []
        until = (now := time.time()) + seconds
        await self._store.write(moderation.mute, targets, until, now)
        await self._spread()
        if seconds:
            await self.audit(admin, "mute", f"{name} {expiry(until)}")
        else:
            await self.audit(admin, "unmute", name)
        return until, address

    async def ban(
        self, admin: Player, who: str, reason: str, seconds: int | None, *, by_address: bool
    ) -> Banned:
        person, network = await self._target(who, by_address)
        spares = bool(network and person.entrants and not by_address)
        neighbours = None
        if network:
            own = [*person.keys, admin.client.fingerprint or ""]
            there = await self._people.at(network, except_keys=own)
            neighbours = [one for one in there if one.name.lower() != who.lower()]
        targets, now = [network] if network else person.keys, time.time()
        until, by = None if seconds is None else now + seconds, admin.client.fingerprint or ""
        bans = [
            Ban(target, who, reason, until, by, now, owner, spares)
            for target in targets
            for owner in [one.owner for one in person.entrants] or [""]
        ]
        await self._store.write(moderation.ban, bans)
        self.remove_from_lobbies((one.name, one.player_id is None) for one in person.entrants)
        named = who if targets in ([who], [f"{who}/32"]) else f"{who} ({', '.join(targets)})"
        await self.audit(admin, "ban", f"{named} {expiry(until)} {reason}")
        await self._spread()
        return Banned(f"{named} {expiry(until)}", spares, neighbours)

    async def unban(self, admin: Player, who: str) -> int:
        """Gives the number of bans lifted."""
        lifted = await self._store.write(moderation.unban, who)
        if not lifted and (network := network_of(who)):
            lifted = await self._store.write(moderation.unban, network)
        if not lifted:
            raise Refusal(f"No ban matches {who[:60]}. The command 'bans' lists them.")
        await self.audit(admin, "unban", who)
        await self._spread()
        return lifted

    async def audit(self, admin: Player, action: str, detail: str) -> None:
        by, detail = admin.client.fingerprint or "", detail.strip()
        logs.event("admin", key=by, action=action, detail=detail)
        with suppress(StoreError):  # the action is done, and the line above records it
            await self._store.write(moderation.log, by, action, detail, time.time())

    async def _spread(self) -> None:
        await self.refresh()
        self._rpc.send(EVERYONE, BansChanged())

    async def _target(self, who: str, by_address: bool) -> tuple[Person, str | None]:
        """Who is meant and, unless it is their keys that are to be banned, which network."""
        if who.startswith("SHA256:"):
            if not re.fullmatch(r"SHA256:[A-Za-z0-9+/]{43}", who):
                raise Refusal("A key's fingerprint is SHA256: and 43 characters.", USAGE)
            return await self._people.with_key(who), None
        person = Person([], [])
        if not looks_like_address(who):
            person = await self._people.called(who)
            if person.keys and not by_address:
                return person, None
            who = await self._people.address_of(who)
        if not (network := network_of(who)):
            raise Refusal(
                f"{who[:60]} is not an address, or a network such as 192.0.2.0/24.", USAGE
            )
        return person, network


def _guests_at(address: str) -> str:
    return f"guests {address}"


def _had_result(player: StoredPlayer | None, before: float) -> bool:
    return player is not None and player.first_result is not None and player.first_result < before
