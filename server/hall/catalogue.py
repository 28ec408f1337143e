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

from mazehall.maps import bundled, formats, packing
from mazehall.maps.model import Map, MapError
from mazehall.server import logs
from mazehall.server.bus import Message
from mazehall.server.errors import Refusal
from mazehall.server.hall import names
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


def read_file(path: Path) -> formats.Reading:
    """Read a map file, and no more of it than a map may be."""
    try:
        with path.open("rb") as file:
            return formats.read(file.read(formats.MAX_BYTES + 1))
    except OSError as error:
        raise MapError(f"can't be read: {error.strerror}") from None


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
        post.serve("map", self._send)

    async def refresh(self) -> None:
        """Read the list of uploads again. An upload outranks a file that came to share its name."""
        async with self._refreshing:
            with suppress(StoreError):
                self.entries = self.files | {
                    u.name: Entry(
                        u.name, "uploaded", u.digest, u.title, u.width, u.height, u.par, u.version
                    )
                    for u in await self._store.run(stored_maps.listing)
                }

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
        if (map := self._alive.get(digest)) is None:
            if digest in self._packed:
                map = await asyncio.to_thread(_unpacked, self._packed[digest])
            elif node:
                answer = await self._post.ask(node, "map", digest=digest)
                map = await asyncio.to_thread(_unpacked, base64.b64decode(answer["packed"]))
            elif (map := await self._store.run(stored_maps.load, digest)) is None:
                raise Refusal("That map is no longer here.")
        return self.share(map)

    def share(self, map: Map) -> Map:
        """The one copy of this map, which other nodes can now ask for."""
        map = self._recent[map.digest] = self._alive.setdefault(map.digest, map)
        return map

    async def _send(self, digest: str) -> Message:
        packed = await asyncio.to_thread(packing.pack, await self.load(digest))
        return {"packed": base64.b64encode(packed).decode()}


def _unpacked(packed: bytes) -> Map:
    map = packing.unpack(packed)
    hash(map)  # work out its digest here, off the event loop
    return map


def _files(folder: Path | None) -> Iterator[tuple[str, str, Map]]:
    for name in bundled.NAMES:
        yield name, "bundled", formats.read(bundled.source(name)).map
    taken = set()
    for path in sorted(folder.iterdir() if folder else ()):
        if path.name.startswith(".") or not path.is_file():
            continue
        name = names.for_map(path.stem)
        try:
            if not name or name in taken or names.is_generated(name):
                raise MapError("its name is taken, or has no ASCII letters or digits")
            yield name, "folder", read_file(path).map
            taken.add(name)
        except MapError as error:
            logs.event("map-skipped", file=path.name, reason=error)
