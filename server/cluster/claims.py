"""The way back to a seat or a game: a table of leases in which the newest claim wins."""

from collections.abc import Callable

from msgspec import Struct

from mazehall.server.cluster.bus import Bus
from mazehall.server.cluster.typed import LeaseTable


class Location(Struct, frozen=True):
    """Where a lobby or a game is."""

    id: str
    node: str


class Claims:
    def __init__(self, bus: Bus, table: str) -> None:
        self._node = bus.node
        self._table = LeaseTable(bus, table, Location)
        self._holders: dict[str, str] = {}  # maps each claim that this node leases to its local id

    async def take(self, claim: str, id: str) -> None:
        self._holders[claim] = id
        await self._table.claim(claim, Location(id, self._node), force=True, offline=True)

    async def release(self, claim: str, id: str) -> None:
        if self._holders.get(claim) == id:
            del self._holders[claim]
            await self._table.release(claim)

    async def find(self, claim: str) -> Location | None:
        return await self._table.get(claim)

    def on_lost(self, callback: Callable[[str], None]) -> None:
        self._table.on_lost(callback)
