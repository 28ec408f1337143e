"""The way back to a seat or a game: a table of leases, in which the newest claim wins."""

from mazehall.server.cluster.bus import Bus, Message


class Claims:
    def __init__(self, bus: Bus, table: str) -> None:
        self._bus = bus
        self._table = table
        # A lease belongs to a node, so this says who on this node has it.
        self._holders: dict[str, str] = {}

    async def take(self, claim: str, id: str) -> None:
        self._holders[claim] = id
        where = {"id": id, "node": self._bus.node}
        await self._bus.claim(self._table, claim, where, force=True, offline=True)

    async def release(self, claim: str, id: str) -> None:
        if self._holders.get(claim) == id:
            del self._holders[claim]
            await self._bus.release(self._table, claim)

    async def find(self, claim: str) -> Message | None:
        """The id and node of whoever has it."""
        return await self._bus.get(self._table, claim)
