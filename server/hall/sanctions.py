"""Bans and mutes, as each node holds them in memory."""

import time
from contextlib import suppress
from datetime import UTC, datetime
from ipaddress import ip_address, ip_network

from cachetools import LRUCache

from mazehall.server.settings import Network
from mazehall.server.store import Store, StoreError, moderation
from mazehall.server.store.moderation import Ban
from mazehall.server.terminal.terminal import Client


def household(address: str) -> str:
    """What counts as one address: an IPv4 address, or an IPv6 /64."""
    return str(ip_network((address, 64), strict=False)) if ":" in address else address


def expiry(until: float | None) -> str:
    return f"until {datetime.fromtimestamp(until, UTC):%Y-%m-%d %H:%M} UTC" if until else "for good"


class Sanctions:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._keys: dict[str, Ban] = {}
        self._networks: list[tuple[Network, Ban]] = []
        self._mutes: LRUCache[str, float] = LRUCache(10_000)

    async def refresh(self) -> None:
        with suppress(StoreError):
            bans = await self._store.run(moderation.bans, time.time())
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

    def mute(self, target: str, until: float) -> None:
        self._mutes[target] = until

    def muted(self, target: str) -> bool:
        return self._mutes.get(target, 0) > time.time()
