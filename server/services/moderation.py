"""Bans, mutes, kicks and announcements. Each is written to the admin log.

Every node keeps a copy of the bans and mutes, which lasts through a database outage.
"""

import asyncio
import re
import time
from contextlib import suppress
from datetime import UTC, datetime
from ipaddress import ip_address, ip_network

from msgspec import Struct

from mazehall.server.cluster.rpc import EVERYONE, Rpc
from mazehall.server.runtime import logs
from mazehall.server.runtime.addresses import network_of
from mazehall.server.runtime.errors import USAGE, Refusal, StoreError
from mazehall.server.runtime.settings import Network
from mazehall.server.services.player import Player, Presence
from mazehall.server.services.roster import Roster
from mazehall.server.store import Store, moderation
from mazehall.server.store.moderation import Ban
from mazehall.server.terminal.terminal import Client


class Announcement(Struct, frozen=True):
    text: str


class Disconnect(Struct, frozen=True):
    player: str
    reason: str


class Mute(Struct, frozen=True):
    target: str
    until: float


class BansChanged(Struct, frozen=True):
    pass


def moment(seconds: float) -> str:
    return f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%d %H:%M}"


def expiry(until: float | None) -> str:
    return f"until {moment(until)} UTC" if until else "for good"


class Moderation:
    def __init__(self, store: Store, rpc: Rpc, roster: Roster) -> None:
        self._store = store
        self._rpc = rpc
        self._roster = roster
        self._keys: dict[str, Ban] = {}
        self._networks: list[tuple[Network, Ban]] = []
        self._mutes: dict[str, float] = {}
        self._refreshing = asyncio.Lock()  # or an older list could land after a newer one
        rpc.on(Mute, lambda mute: self._mutes.update({mute.target: mute.until}))

    async def refresh(self) -> None:
        async with self._refreshing:
            try:
                bans = await self._store.read(moderation.bans, time.time())
                self._mutes = await self._store.read(moderation.mutes, time.time())
            except StoreError:
                return
            self._keys = {ban.target: ban for ban in bans if ban.target.startswith("SHA256:")}
            self._networks = [(ip_network(b.target), b) for b in bans if b.target not in self._keys]

    def barred(self, client: Client) -> str | None:
        """What to tell a client who is banned. An admin never is, or nobody could lift the ban."""
        if client.admin:
            return None
        bans = [self._keys[client.fingerprint]] if client.fingerprint in self._keys else []
        if self._networks and client.address:
            address = ip_address(client.address)
            bans += [ban for network, ban in self._networks if address in network]
        for ban in bans:
            if ban.until is None or ban.until > time.time():
                return f"You are banned from this server {expiry(ban.until)}. {ban.reason}".strip()
        return None

    def is_muted(self, player: Player) -> bool:
        return self._mutes.get(player.client.fingerprint or player.id, 0) > time.time()

    # What admins do.

    async def announce(self, admin: Player, text: str) -> None:
        self._rpc.send(EVERYONE, Announcement(text))
        await self._audit(admin, "announce", text)

    async def kick(self, admin: Player, name: str, reason: str) -> str:
        """Gives the name as its player writes it."""
        found = await self._online(name)
        self._rpc.send(found.node, Disconnect(found.id, reason))
        await self._audit(admin, "kick", f"{found.name} {reason}")
        return found.name

    async def mute(self, admin: Player, name: str, seconds: int) -> float:
        """Gives the time at which it ends. No seconds lift a mute."""
        if not (target := await self._key_of(name)):
            found = await self._online(name)
            target = found.fingerprint or found.id
        until = (now := time.time()) + seconds
        await self._store.write(moderation.mute, target, until, now)
        await self.refresh()
        self._rpc.send(EVERYONE, Mute(target, until))
        if seconds:
            await self._audit(admin, "mute", f"{name} {expiry(until)}")
        else:
            await self._audit(admin, "unmute", name)
        return until

    async def ban(
        self, admin: Player, who: str, reason: str, seconds: int | None, *, by_address: bool
    ) -> str:
        """Says who is banned, and until when."""
        target, now = await self._target(who, by_address), time.time()
        until, by = None if seconds is None else now + seconds, admin.fingerprint or ""
        await self._store.write(moderation.ban, target, reason, until, by, now, who)
        named = who if target in (who, f"{who}/32") else f"{who} ({target})"
        await self._audit(admin, "ban", f"{named} {expiry(until)} {reason}")
        await self._spread_bans()
        return f"{named} {expiry(until)}"

    async def unban(self, admin: Player, who: str) -> int:
        """Gives the number of bans lifted."""
        lifted = await self._store.write(moderation.unban, who)
        if not lifted and (network := network_of(who)):
            lifted = await self._store.write(moderation.unban, network)
        if not lifted:
            raise Refusal(f"No ban matches {who[:60]}. The command 'bans' lists them.")
        await self._audit(admin, "unban", who)
        await self._spread_bans()
        return lifted

    async def _audit(self, admin: Player, action: str, detail: str) -> None:
        by, detail = admin.fingerprint or "", detail.strip()
        logs.event("admin", key=by, action=action, detail=detail)
        with suppress(StoreError):  # the action is done, and the line above records it
            await self._store.write(moderation.log, by, action, detail, time.time())

    async def _spread_bans(self) -> None:
        await self.refresh()
        self._rpc.send(EVERYONE, BansChanged())

    async def _key_of(self, name: str) -> str | None:
        return next(iter(await self._roster.keys_of(name)), None)

    async def _online(self, name: str) -> Presence:
        if found := await self._roster.find(name):
            return found
        raise Refusal(f"Nobody called {name[:16]} is here.")

    async def _target(self, who: str, by_address: bool) -> str:
        if who.startswith("SHA256:"):
            if not re.fullmatch(r"SHA256:[A-Za-z0-9+/]{43}", who):
                raise Refusal("A key's fingerprint is SHA256: and 43 characters.", USAGE)
            return who
        if not re.search(r"[.:/]", who):  # no name has these
            if not by_address and (key := await self._key_of(who)):
                return key
            found = await self._online(who)
            if found.fingerprint and not by_address:
                return found.fingerprint
            who = found.address
        if not (network := network_of(who)):
            raise Refusal(
                f"{who[:60]} is not an address, or a network such as 192.0.2.0/24.", USAGE
            )
        return network
