"""The sizes of maps as files, which are not stored: a worker writes each map out once."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Iterator

from cachetools import LRUCache

from mazehall.maps import packing
from mazehall.server.runtime.workers import Lane
from mazehall.server.services.maps import native_sizes
from mazehall.server.services.maps.catalogue import Catalogue, MapEntry
from mazehall.server.store import Store, maps

MAX_REMEMBERED = 50_000
# For one job, so that it takes little memory, and an upload never waits long behind it.
MAX_BATCH_MAPS, MAX_BATCH_CELLS = 256, 2 << 20


class MapSizes:
    def __init__(self, store: Store, catalogue: Catalogue, lane: Lane) -> None:
        self._store = store
        self._catalogue = catalogue
        self._lane = lane
        self._known: LRUCache[str, int] = LRUCache(MAX_REMEMBERED)
        self._measuring = asyncio.Lock()  # so that two listings don't both do the work

    async def of(self, entries: Iterable[MapEntry]) -> AsyncIterator[tuple[MapEntry, int]]:
        for batch in _batches(entries):
            async with self._measuring:
                sizes = {e.digest: self._known[e.digest] for e in batch if e.digest in self._known}
                if unknown := [entry for entry in batch if entry.digest not in sizes]:
                    sizes |= await self._measure(unknown)
                    self._known.update(sizes)
            for entry in batch:
                if entry.digest in sizes:  # or it has been deleted meanwhile
                    yield entry, sizes[entry.digest]

    async def _measure(self, entries: list[MapEntry]) -> dict[str, int]:
        # Uploads bypass the catalogue, whose cache is for the maps that people are playing.
        uploads = [entry.digest for entry in entries if entry.source == "uploaded"]
        packed = await self._store.read(maps.load_packed, uploads) if uploads else {}
        for entry in entries:
            if entry.source != "uploaded":
                map = await self._catalogue.load(entry.digest)
                packed[entry.digest] = await asyncio.to_thread(packing.pack, map)
        return await self._lane.run("listings", native_sizes.measure, packed)


def _batches(entries: Iterable[MapEntry]) -> Iterator[list[MapEntry]]:
    batch: list[MapEntry] = []
    cells = 0
    for entry in entries:
        batch.append(entry)
        cells += entry.width * entry.height
        if len(batch) == MAX_BATCH_MAPS or cells >= MAX_BATCH_CELLS:
            yield batch
            batch, cells = [], 0
    if batch:
        yield batch
