"""Every map on offer: bundled, from the `--maps` folder, uploaded, featured, and the levels.

The list is held in memory, so it answers at once and outlasts a database outage. Maps are
loaded when asked for, and all who play one share one copy. A player's map that is not featured
is in no list, and is looked up by its name.
"""

import asyncio
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from weakref import WeakValueDictionary

from cachetools import LRUCache
from msgspec import Struct

from mazehall.games.engine.moves import View, view_of
from mazehall.maps import bundled, campaign, formats, packing
from mazehall.maps.model import Map, MapError
from mazehall.server.cluster.rpc import EVERYONE, Rpc
from mazehall.server.runtime import logs
from mazehall.server.runtime.errors import Refusal, StoreError
from mazehall.server.services import names
from mazehall.server.services.maps.map_files import files_in, read_file
from mazehall.server.services.maps.map_index import MapEntry as MapEntry
from mazehall.server.services.maps.map_index import MapIndex
from mazehall.server.services.maps.published import Published, entry_of
from mazehall.server.services.player import Player
from mazehall.server.store import Store, released_boards
from mazehall.server.store import maps as stored_maps

MAX_CACHED_BYTES = 48 << 20  # of named and stored maps that nobody is playing
MAX_TEXT_BYTES = 2 * formats.MAX_BYTES


class SendMap(Struct, frozen=True):
    digest: str


class MapsChanged(Struct, frozen=True):
    pass


class MapRemoved(Struct, frozen=True):
    name: str


class RecheckMaps(Struct, frozen=True):
    """Some player's map may have gone down, as by a purge, a ban or a new name."""


class Catalogue:
    def __init__(self, store: Store, rpc: Rpc, folder: Path | None, published: Published) -> None:
        self.published = published
        self._store = store
        self._rpc = rpc
        self._alive: WeakValueDictionary[str, Map] = WeakValueDictionary()
        self._recent: LRUCache[str, Map] = LRUCache(
            MAX_CACHED_BYTES, lambda map: map.memory_size + 4096
        )
        self._texts: LRUCache[str, bytes] = LRUCache(MAX_TEXT_BYTES, lambda text: len(text) + 256)
        self._writing = asyncio.Lock()
        self._packed: dict[str, bytes] = {}
        self.files: dict[str, MapEntry] = {}
        released = []
        for name, source, map in _files(folder):
            self._packed[map.digest] = packing.pack(map)
            self.files[name] = _entry(name, source, map)
            # Those boards are older than themes and views, which don't change a board.
            released.append((name, replace(map, theme="", view="").digest))
        store.call(released_boards.inherit, released)
        self._uploads: dict[str, MapEntry] = {}
        self._ever_removed: set[str] = set()
        self._featured: dict[str, MapEntry] = {}
        self._last_change = 0
        self.entries = dict(self.files)  # by name, in no order; it changes in place
        for level in campaign.LEVELS:  # each keeps its map alive, so `load` finds it
            self.entries[level.name] = _entry(level.name, "bundled", self.share(level.map))
        self._refreshing = asyncio.Lock()
        self._readings = self._fresh = 0  # of the list: how many have begun, and the last to end
        self._loading: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        rpc.serve(SendMap, self._send)
        rpc.serve(MapsChanged, lambda _: self.refresh())

    @cached_property
    def index(self) -> MapIndex:
        """The maps as they are now, in order, but for the levels, which have their own list.

        It is made when asked for, so no upload pays.
        """
        return MapIndex(self.files, self._uploads | self._featured)

    async def refresh(self) -> None:
        """Take in the uploads that have changed, and the players' maps that are featured."""
        asked = self._readings
        async with self._refreshing:
            # One reading serves all who asked before it began.
            if self._fresh <= asked:
                self._readings += 1
                with suppress(StoreError):
                    self._last_change, changes = await self._store.read(
                        stored_maps.changes, self._last_change
                    )
                    self._apply(changes)
                    self._feature(await self.published.featured())
                self._fresh = self._readings

    async def refresh_everywhere(self) -> None:
        self._rpc.send(EVERYONE, MapsChanged())
        await self.refresh()

    def recall(self, name: str) -> None:
        """Takes a removed map out of the lobbies of every node."""
        self._rpc.send(EVERYONE, MapRemoved(name))

    def recheck(self) -> None:
        """Takes any player's map that is down out of the lobbies of every node."""
        self._rpc.send(EVERYONE, RecheckMaps())

    def is_removed(self, name: str) -> bool:
        return name in self._ever_removed and name not in self.entries

    def is_secret(self, name: str, digest: str | None = None) -> bool:
        """Whether this is a player's map, or a version of one, that only its name may lead to."""
        entry = self._featured.get(name)
        return stored_maps.is_players(name) and not (entry and digest in (None, entry.digest))

    async def find(self, name: str, viewer: Player | None = None) -> MapEntry:
        """With a viewer, also what only its author and admins may play."""
        wanted = names.typed_map(name)
        if stored_maps.is_players(wanted):
            return await self._find_players(wanted, viewer)
        if entry := self.entries.get(wanted):
            return entry
        await self.refresh()
        if entry := self.entries.get(wanted):
            return entry
        if name.lower().startswith(campaign.PREFIX):
            raise Refusal(f"There is no level called {name[:40]}. 'campaign --list' names them.")
        guess = self.index.closest(wanted)
        advice = f"Did you mean {guess}?" if guess else "The command 'maps' lists them."
        raise Refusal(f"There is no map called {name[:40]}. {advice}")

    async def load(self, digest: str, node: str | None = None) -> Map:
        """A map by its hash: from memory, a file, the node that is using it, or the store."""
        map = self._alive.get(digest)
        if map is None and node and digest not in self._packed:
            packed = await self._rpc.ask(node, SendMap(digest), bytes)
            map = await asyncio.to_thread(_unpacked, packed)
        elif map is None:
            # A crowd that wants a large map waits for one copy, and doesn't unpack one each.
            async with self._loading.setdefault(digest, asyncio.Lock()):
                map = self.share(self._alive.get(digest) or await self._from_here(digest))
        map = self._recent[digest] = self.share(map)
        return map

    def share(self, map: Map) -> Map:
        """The one copy of this map, which other nodes can ask for while it is in use."""
        return self._alive.setdefault(map.digest, map)

    async def text_of(self, map: Map) -> bytes:
        """A map in its native format. A crowd that wants a large one shares one copy."""
        async with self._writing:
            if (text := self._texts.get(map.digest)) is None:
                text = await asyncio.to_thread(lambda: formats.write(map).encode())
                self._texts[map.digest] = text
        return text

    async def _find_players(self, name: str, viewer: Player | None) -> MapEntry:
        try:
            found = await self.published.find(name, viewer)
        except StoreError:
            if name not in self._featured:
                raise
            return self._featured[name]
        if found.featured == self.is_secret(found.map_name, found.digest):
            await self.refresh()  # word of a change has yet to come
        return entry_of(found)

    def _feature(self, featured: dict[str, MapEntry]) -> None:
        if featured != self._featured:
            for name in self._featured:
                del self.entries[name]
            self.entries.update(featured)
            self._featured = featured
            vars(self).pop("index", None)

    def _apply(self, changes: dict[str, stored_maps.Upload | None]) -> None:
        """An upload outranks a file of its name, which comes back if the upload is removed."""
        for name, new in changes.items():
            if new:
                view = View.ABOVE if new.is_dungeon else View.FIRST_PERSON
                facts = new.digest, new.title, new.width, new.height, new.par, view, new.version
                self.entries[name] = self._uploads[name] = MapEntry(name, "uploaded", *facts)
            elif self._uploads.pop(name, None):
                if name in self.files:
                    self.entries[name] = self.files[name]
                else:
                    del self.entries[name]
        self._ever_removed.update(name for name, new in changes.items() if not new)
        if changes:
            vars(self).pop("index", None)  # whoever holds the old one may go on using it

    async def _from_here(self, digest: str) -> Map:
        if digest in self._packed:
            return await asyncio.to_thread(_unpacked, self._packed[digest])
        if (map := await self._store.read(stored_maps.load, digest)) is None:
            raise Refusal("That map is no longer here.")
        return map

    async def _send(self, question: SendMap) -> bytes:
        return await asyncio.to_thread(packing.pack, await self.load(question.digest))


def _entry(name: str, source: str, map: Map) -> MapEntry:
    facts = map.digest, map.title, map.width, map.height, map.par, view_of(map)
    return MapEntry(name, source, *facts)


def _unpacked(packed: bytes) -> Map:
    map = packing.unpack(packed)
    hash(map)  # work out its digest here, off the event loop
    return map


def _files(folder: Path | None) -> Iterator[tuple[str, str, Map]]:
    for name in bundled.NAMES:
        yield name, "bundled", bundled.load(name)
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
