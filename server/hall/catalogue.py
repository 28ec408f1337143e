"""Every map on offer: bundled, from the `--maps` folder, and uploaded.

The list is held in memory, so it answers at once and outlasts a database outage. Maps are
loaded when asked for, and all who play one share one copy.
"""

import asyncio
import base64
import difflib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from weakref import WeakValueDictionary

from cachetools import LRUCache
from sqlalchemy import Connection

from mazehall.maps import bundled, formats, packing
from mazehall.maps.model import Map, MapError
from mazehall.server import logs
from mazehall.server.bus import Message
from mazehall.server.errors import Refusal
from mazehall.server.hall import names
from mazehall.server.hall.map_files import files_in, read_file
from mazehall.server.hall.post import Post
from mazehall.server.store import Store, StoreError
from mazehall.server.store import maps as stored_maps

MOST_CELLS = 16 << 20  # kept in memory for maps that nobody is playing


class Entry(NamedTuple):
    name: str
    source: str  # "bundled", "folder" or "uploaded"
    digest: str
    title: str
    width: int
    height: int
    par: int | None
    version: int = 1


class Catalogue:
    def __init__(self, store: Store, post: Post, folder: Path | None) -> None:
        self._store = store
        self._post = post
        self._alive: WeakValueDictionary[str, Map] = WeakValueDictionary()
        self._recent: LRUCache[str, Map] = LRUCache(MOST_CELLS, lambda m: len(m.edges) + 4096)
        self._packed: dict[str, bytes] = {}
        self.files: dict[str, Entry] = {}
        for name, source, map in _files(folder):
            self._packed[map.digest] = packing.pack(map)
            facts = (map.digest, map.title, map.width, map.height, map.par)
            self.files[name] = Entry(name, source, *facts)
        self.entries = dict(self.files)
        self._refreshing = asyncio.Lock()
        self._readings = self._fresh = 0  # of the list: how many have begun, and the last to end
        self._loading: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        post.serve("map", self._send)

    async def refresh(self) -> None:
        """Read the list of uploads again. An upload outranks a file that came to share its name."""
        asked = self._readings
        async with self._refreshing:
            # One reading serves all who asked before it began.
            if self._fresh <= asked:
                self._readings += 1
                with suppress(StoreError):
                    self.entries = self.files | await self._store.run(_uploads)
                self._fresh = self._readings

    async def find(self, name: str) -> Entry:
        wanted = names.for_map(name)
        if wanted not in self.entries:
            await self.refresh()
        if entry := self.entries.get(wanted):
            return entry
        alike = [known for known in self.entries if known[:1] == wanted[:1]][:100]
        guesses = difflib.get_close_matches(wanted, alike, 1)
        advice = f"Did you mean {guesses[0]}?" if guesses else "The command 'maps' lists them."
        raise Refusal(f"There is no map called {name[:40]}. {advice}")

    async def load(self, digest: str, node: str | None = None) -> Map:
        """A map by its hash: from memory, a file, the node that is using it, or the store."""
        if (map := self._alive.get(digest)) is not None:
            return self.share(map)
        if node and digest not in self._packed:
            answer = await self._post.ask(node, "map", digest=digest)
            packed = base64.b64decode(answer["packed"])
            return self.share(await asyncio.to_thread(_unpacked, packed))
        # A crowd that wants a large map waits for one copy, and doesn't unpack one each.
        async with self._loading.setdefault(digest, asyncio.Lock()):
            return self.share(self._alive.get(digest) or await self._from_here(digest))

    def share(self, map: Map) -> Map:
        """The one copy of this map, which other nodes can now ask for."""
        map = self._recent[map.digest] = self._alive.setdefault(map.digest, map)
        return map

    async def _from_here(self, digest: str) -> Map:
        if digest in self._packed:
            return await asyncio.to_thread(_unpacked, self._packed[digest])
        if (map := await self._store.run(stored_maps.load, digest)) is None:
            raise Refusal("That map is no longer here.")
        return map

    async def _send(self, digest: str) -> Message:
        packed = await asyncio.to_thread(packing.pack, await self.load(digest))
        return {"packed": base64.b64encode(packed).decode()}


def _uploads(connection: Connection) -> dict[str, Entry]:
    return {
        u.name: Entry(u.name, "uploaded", u.digest, u.title, u.width, u.height, u.par, u.version)
        for u in stored_maps.listing(connection)
    }


def _unpacked(packed: bytes) -> Map:
    map = packing.unpack(packed)
    hash(map)  # work out its digest here, off the event loop
    return map


def _files(folder: Path | None) -> Iterator[tuple[str, str, Map]]:
    for name in bundled.NAMES:
        yield name, "bundled", formats.read(bundled.source(name)).map
    taken: dict[str, str] = {}
    for path in files_in(folder) if folder else ():
        name = names.for_map(path.stem)
        try:
            if not name:
                raise MapError("its name has no ASCII letter or digit")
            if name in taken or names.is_generated(name):
                raise MapError(f"the name {name} is taken by {taken.get(name, 'generated maps')}")
            yield name, "folder", read_file(path).map
            taken[name] = path.name
        except MapError as error:
            logs.event("map-skipped", file=path.name, reason=error)
