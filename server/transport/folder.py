"""The one flat folder that an SFTP session sees, which is on no disk. It shows, first to last:

- Held files. Many clients upload under a temporary name and then rename, so such a file is not
  yet a map. The rename may come over another connection.
- Sent files: what this session has stored, under the client's name for it and byte for byte, as
  clients check what they have sent.
- Every map, as NAME.txt in its native format.
"""

import re
from collections.abc import AsyncIterator
from typing import NamedTuple

from cachetools import LRUCache, TTLCache

from mazehall.server.runtime.errors import EXPECTED, Refusal
from mazehall.server.services.maps.catalogue import MapEntry
from mazehall.server.services.maps.map_sizes import MapSizes
from mazehall.server.transport.transfer import SUFFIX, Transfer, map_name

HOLD_MINUTES = 10
MAX_HELD_BYTES = 64 << 20  # on a node
MAX_SENT_BYTES = 32 << 20  # in a session
OVERHEAD = 1024  # bytes counted for each file, so that tiny ones are bounded too
NO_REMOVING = "To remove a map, run: ssh admin@host remove MAP"

# A cancelled upload is closed like a whole one. With these names, only the rename tells them apart.
_UNFINISHED = re.compile(r"\.(filepart|part|partial|crdownload|\w+\.te?mp)$", re.IGNORECASE)
# These may also be what a file is really called, so it is stored anyway when the session ends.
_MAYBE_TEMPORARY = re.compile(r"^[.~]|~$|\.te?mp$|\.txt\.", re.IGNORECASE)


HeldFiles = TTLCache[tuple[str, str], bytes]  # by the admin's fingerprint and the file's name


def held_files() -> HeldFiles:
    """An empty table of held files, for all of a node's sessions to share."""
    return TTLCache(MAX_HELD_BYTES, HOLD_MINUTES * 60, getsizeof=lambda data: len(data) + OVERHEAD)


class SentFile(NamedTuple):
    """A file that this session has stored as a map."""

    data: bytes
    entry: MapEntry | None  # the version that it became
    is_new: bool  # whether there was no map of this name before


class ListedFile(NamedTuple):
    file: str
    size: int
    entry: MapEntry | None = None


class UploadFolder:
    """The files that one SFTP session sees."""

    def __init__(self, transfer: Transfer, sizes: MapSizes, held: HeldFiles) -> None:
        self._transfer = transfer
        self._sizes, self._held = sizes, held
        self._fingerprint = transfer.admin.fingerprint or ""
        self._holding: dict[str, None] = {}  # the files held by this session, oldest first
        self._sent: LRUCache[str, SentFile] = LRUCache(
            MAX_SENT_BYTES, lambda sent: len(sent.data) + OVERHEAD
        )

    def held(self, file: str) -> bytes | None:
        return self._held.get((self._fingerprint, file))

    def own(self, file: str) -> bytes | None:
        """A held or a sent file."""
        if (data := self.held(file)) is not None:
            return data
        sent = self._still_sent(file)
        return sent.data if sent else None

    async def map_size(self, file: str) -> int | None:
        if entry := self._transfer.find(file):
            async for _, size in self._sizes.of([entry]):
                return size
        return None

    async def listing(self) -> AsyncIterator[ListedFile]:
        files = [*self._sent, *(file for owner, file in self._held if owner == self._fingerprint)]
        own = {file: len(data) for file in files if (data := self.own(file)) is not None}
        async for entry, size in self._sizes.of(self._transfer.maps()):
            file = entry.name + SUFFIX
            yield ListedFile(file, own.pop(file, size), entry)
        for file, size in own.items():
            yield ListedFile(file, size)

    async def expect(self, file: str, size: int) -> None:
        if _is_temporary(file):
            await self._transfer.expect_data(size)
        else:
            await self._transfer.expect(file, size)

    async def put(self, file: str, data: bytes) -> None:
        if _is_temporary(file):
            self._hold(file, data)
        else:
            await self._store(file, data)

    async def rename(self, old: str, new: str) -> None:
        await self._transfer.confirm_admin()
        if (data := self.held(old)) is not None:
            self._holding.pop(old, None)  # if this fails, it is not to be stored under that name
            if old != new:
                await self.put(new, data)
                self._held.pop((self._fingerprint, old), None)
        elif (sent := self._still_sent(old)) and map_name(old) == map_name(new):
            self._transfer.forget(old)
            self._sent[new] = self._sent.pop(old)
        elif sent and sent.is_new and not _is_temporary(new):
            # A temporary name that we did not know for one.
            await self._store(new, sent.data)
            await self._transfer.withdraw(old)
        else:
            raise Refusal("Only a file that was just sent can be renamed, and only if it is new.")

    def remove(self, file: str) -> None:
        if self._held.pop((self._fingerprint, file), None) is not None:
            self._holding.pop(file, None)
        elif self._holding:
            # WinSCP clears the way for its rename, which will make a new version instead.
            self._transfer.say(f"{map_name(file)} stays until a new version replaces it.")
        else:
            raise Refusal(NO_REMOVING)

    async def finish(self) -> None:
        """Store or refuse each held file that was never renamed."""
        for file in self._holding:
            if (data := self.held(file)) is None:
                continue
            try:
                if _UNFINISHED.search(file):
                    raise Refusal(
                        "That name marks an unfinished upload, so nothing was stored. "
                        f"Rename it here within {HOLD_MINUTES} minutes, or send it under another."
                    )
                del self._held[self._fingerprint, file]
                await self._transfer.store(file, data)
            except EXPECTED as error:
                self._transfer.say(self._transfer.refusal(file, error))

    def _hold(self, file: str, data: bytes) -> None:
        self._held.expire()
        self._held.pop((self._fingerprint, file), None)
        if self._held.currsize + len(data) + OVERHEAD > MAX_HELD_BYTES:
            raise Refusal("Too many files with temporary names are waiting to be renamed.")
        self._held[self._fingerprint, file] = data
        self._holding[file] = None

    async def _store(self, file: str, data: bytes) -> None:
        is_new = self._transfer.find(map_name(file)) is None
        await self._transfer.store(file, data)
        self._sent[file] = SentFile(data, self._transfer.find(map_name(file)), is_new)

    def _still_sent(self, file: str) -> SentFile | None:
        """A sent file, unless its map has been replaced or removed since."""
        sent = self._sent.get(file)
        return sent if sent and sent.entry == self._transfer.find(map_name(file)) else None


def _is_temporary(file: str) -> bool:
    return bool(_UNFINISHED.search(file) or _MAYBE_TEMPORARY.search(file))
