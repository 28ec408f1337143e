"""Where a map's traps are, worked out off the event loop, once for all who play it."""

import asyncio
from contextlib import suppress

from cachetools import LRUCache

from mazehall.maps.model import Map
from mazehall.maps.search.trapped import TrapTable, trap_table
from mazehall.server.runtime.errors import EXPECTED
from mazehall.server.runtime.workers import Lane

MAX_CACHED_BYTES = 8 << 20
MAX_CELLS = 512 * 512  # of a map that is searched; only a plain one can have more
MAX_QUICK_STATES = 8192  # that take a thread a few milliseconds, and need no worker
_BYTES_A_PHASE = 300


class Traps:
    def __init__(self, lane: Lane) -> None:
        self._lane = lane
        self._tables: LRUCache[str, TrapTable] = LRUCache(
            MAX_CACHED_BYTES, lambda it: len(it.bits) + _BYTES_A_PHASE * (len(it.states.phases) + 2)
        )

    def ready(self, map: Map) -> TrapTable | None:
        return self._tables.get(map.digest)

    async def table(self, map: Map, address: str) -> TrapTable | None:
        """None if the map can have no traps, or they can't be found just now."""
        if (table := self.ready(map)) or not may_have_traps(map):
            return table
        with suppress(*EXPECTED):
            if _is_quick(map):
                table = await asyncio.to_thread(trap_table, map)
            else:
                table = await self._lane.run(
                    address, trap_table, map, instead=lambda: self.ready(map)
                )
            self._tables[map.digest] = table
        return table


def may_have_traps(map: Map) -> bool:
    """In a plain dungeon, every step can be taken back."""
    return map.par is not None and len(map.edges) <= MAX_CELLS and not (map.plain and map.rows)


def _is_quick(map: Map) -> bool:
    """Each colour that is used may double the states twice: by its key, and by its lever."""
    colours = {
        thing.colour for floor in map.floors for thing in floor.things.values() if thing.colour
    }
    return len(map.edges) * len(map.floors) << 2 * len(colours) <= MAX_QUICK_STATES
