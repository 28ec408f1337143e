"""What a lobby keeps on the bus: its listing, and the way back to each of its seats."""

import asyncio
from contextlib import suppress

from mazehall.server.lobby.messages import LobbyListing
from mazehall.server.lobby.services import LobbyServices
from mazehall.server.runtime.errors import BusDown


class Leases:
    """Brings the bus up to date, one call at a time, with whatever was wanted last."""

    def __init__(self, services: LobbyServices, id: str, name: str) -> None:
        self._services = services
        self._id = id
        self._name = name
        self._listing: LobbyListing | None = None  # None again once the lobby has closed
        self._listed: LobbyListing | None = None
        self._claims: set[str] = set()
        self._claimed: set[str] = set()
        self._syncing: asyncio.Task[None] | None = None

    def keep(self, listing: LobbyListing, claims: set[str]) -> None:
        self._listing, self._claims = listing, claims
        if (listing, claims) != (self._listed, self._claimed):
            self._sync_soon()

    def release(self) -> None:
        self._listing, self._claims = None, set()
        self._sync_soon()

    async def synced(self) -> None:
        if self._syncing:
            await asyncio.wait([self._syncing])

    def _sync_soon(self) -> None:
        if not self._syncing or self._syncing.done():
            self._syncing = self._services.tasks.spawn(self._sync())

    async def _sync(self) -> None:
        listings = self._services.listings
        with suppress(BusDown):  # the lobby's next heartbeat tries again, or closes it
            while (listing := self._listing) is not None:
                if listing != self._listed:
                    await listings.update(self._name, listing)
                    self._listed = listing
                elif claim := next(iter(self._claims - self._claimed), None):
                    self._claimed.add(claim)
                    await self._services.seats.take(claim, self._id)
                elif claim := next(iter(self._claimed - self._claims), None):
                    await self._unclaim(claim)
                else:
                    return
        if self._listing is None:
            await listings.release(self._name)
            for claim in list(self._claimed):
                await self._unclaim(claim)

    async def _unclaim(self, claim: str) -> None:
        self._claimed.remove(claim)
        await self._services.seats.release(claim, self._id)
