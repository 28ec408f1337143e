"""A draft in a file on the host. It is replaced whole, and no text of another's making is lost."""

import asyncio
import fcntl
import hashlib
import os
import secrets
import shutil
import stat
import tempfile
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import TypeVar

from mazehall.games.walk import Walk
from mazehall.maps import bundled, campaign, formats
from mazehall.maps.model import Map, MapError
from mazehall.maps.sketch.reading import read, read_any
from mazehall.maps.sketch.writing import write
from mazehall.server.runtime.errors import Refusal
from mazehall.server.services.building.editing import DraftConflict, DraftText
from mazehall.server.services.maps.map_files import read_file

T = TypeVar("T")

# A file in any other format is left alone, since another program may need it as it is.
_EDITED_IN_PLACE = ("drawn-maze", "dungeon", "edge-maze", "post-and-wall")


class LocalDraft:
    publish = None

    def __init__(self, path: Path) -> None:
        """Reads the file, which need not exist. This may take seconds."""
        self.name = path.name
        self.notice = ""  # what saving will do, if that is not plain
        self.remarks: list[str] = []  # the files that were made beside it, or couldn't be
        self._path = Path(os.path.realpath(path))
        self._replaceable: deque[bytes] = deque(maxlen=2)  # ours, or kept in a copy
        if not self._path.parent.is_dir():
            raise Refusal(f"{path}: its folder doesn't exist.")
        data = self._on_disk()
        self._loaded = DraftText("", _revision(data))
        if not (data and data.strip()):
            self._replaceable.append(data or b"")
            return
        try:
            sketch, format = read_any(data)
        except MapError as error:
            raise Refusal(f"{path}: {error}") from None
        self._loaded = DraftText(write(sketch), _revision(data))
        if format not in _EDITED_IN_PLACE:
            self._path = _unused(self._path.with_suffix(".txt"))
            self.name, self._loaded = self._path.name, self._loaded._replace(revision=0)
            self.notice = f"{path.name} is left as it is. Your changes go to {self.name}."
        elif self._loaded.text.encode() != data:
            self.notice = (
                f"Saving lays this file out anew, so it is first kept as {self._backup().name}."
            )

    async def load(self) -> DraftText:
        return self._loaded

    async def save(self, text: str, revision: int) -> int:
        def save() -> int:
            with _locked(self._path.parent):
                return self._save(text.encode(), revision)

        return await self._in_thread(save)

    async def save_aside(self, text: str) -> str:
        return await self._in_thread(
            lambda: self._save_aside(text.encode(errors="surrogateescape"))
        )

    async def finished(self, text: str, walk: Walk) -> None:
        """Nothing: a file is not published."""

    async def originals(self) -> Sequence[str]:
        return [*bundled.NAMES, *campaign.BY_NAME]

    async def original(self, name: str) -> Map:
        return await self._in_thread(lambda: _original(name))

    async def _in_thread(self, work: Callable[[], T]) -> T:
        try:
            return await asyncio.to_thread(work)
        except OSError as error:
            raise Refusal(f"{self.name} can't be written: {error.strerror}.") from None

    def _on_disk(self) -> bytes | None:
        try:
            if not stat.S_ISREG(self._path.stat().st_mode):
                raise Refusal(f"{self._path} is not an ordinary file.")
            with self._path.open("rb") as file:
                return file.read(formats.MAX_BYTES + 1)
        except FileNotFoundError:
            return None

    def _save(self, data: bytes, revision: int) -> int:
        old = self._on_disk()
        if _revision(old) != revision:
            theirs = (old or b"").decode(errors="surrogateescape")
            raise DraftConflict(DraftText(theirs, _revision(old)))
        if old is not None and not os.access(self._path, os.W_OK):
            raise Refusal(f"{self.name} is read-only.")
        if old and old not in self._replaceable and not _is_as_written(old):
            self._put(backup := self._backup(), old)
            self.remarks.append(f"The file as it was is kept as {backup}.")
            self._replaceable.append(old)
        self._put(self._path, data)
        self._replaceable.append(data)
        return _revision(data)

    def _save_aside(self, data: bytes) -> str:
        name = f"{self._path.stem}-copy{self._path.suffix}"
        self.remarks.append(f"Your last changes to {self.name} could not be saved.")
        try:
            self._put(path := _unused(self._path.with_name(name)), data)
            name = path.name
        except OSError:
            self._put(path := Path(tempfile.mkdtemp(prefix="mazehall-")) / name, data)
            name = str(path)
        self._replaceable.append(data)
        self.remarks[-1] = f"A version that is not in {self.name} is kept as {path}."
        return name

    def _backup(self) -> Path:
        return _unused(self._path.with_name(f"{self._path.name}.orig"))

    def _put(self, path: Path, data: bytes) -> None:
        """Whole or not at all, with the permissions of the draft's file."""
        partial = path.with_name(f".mazehall-{secrets.token_hex(8)}")
        try:
            with partial.open("xb") as file:
                with suppress(FileNotFoundError):
                    shutil.copymode(self._path, partial)
                    owner = self._path.stat()
                    with suppress(PermissionError):
                        os.chown(partial, owner.st_uid, owner.st_gid)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """So that two editors can't both find a file unchanged, and then both replace it."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        with suppress(OSError):  # some network file systems have no locks
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


def _revision(data: bytes | None) -> int:
    return 0 if data is None else int.from_bytes(hashlib.sha256(data).digest())


def _is_as_written(data: bytes) -> bool:
    try:
        return write(read(data)).encode() == data
    except MapError:
        return False


def _unused(path: Path) -> Path:
    return next(one for one in _numbered(path) if not os.path.lexists(one))


def _numbered(path: Path) -> Iterator[Path]:
    yield path
    yield from (path.with_stem(f"{path.stem}-{number}") for number in count(2))


def _original(name: str) -> Map:
    if name in campaign.BY_NAME:
        return campaign.BY_NAME[name].map
    if name in bundled.NAMES:
        return formats.read(bundled.source(name)).map
    try:
        return read_file(Path(name).expanduser()).map
    except MapError as error:
        raise Refusal(f"{name}: {error}") from None
