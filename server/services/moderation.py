"""Each node's copy of the stored bans and mutes, which it keeps through a database outage."""

import asyncio
import time
from datetime import UTC, datetime
from ipaddress import ip_address, ip_network

from mazehall.server.runtime.errors import StoreError
from mazehall.server.runtime.settings import Network
from mazehall.server.store import Store, moderation
from mazehall.server.store.moderation import Ban
from mazehall.server.terminal.terminal import Client


def moment(seconds: float) -> str:
    return f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%d %H:%M}"


def expiry(until: float | None) -> str:
    return f"until {moment(until)} UTC" if until else "for good"


class Moderation:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._keys: dict[str, Ban] = {}
        self._networks: list[tuple[Network, Ban]] = []
        self._mutes: dict[str, float] = {}
        self._refreshing = asyncio.Lock()  # or an older list could land after a newer one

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

    def mute(self, target: str, until: float) -> None:
        self._mutes[target] = until

    def muted(self, target: str) -> bool:
        return self._mutes.get(target, 0) > time.time()
