"""SFTP, which today's scp speaks too. It never touches the real filesystem.

Any method of the library's server that is left alone acts on the disk, so all that we don't
mean to offer are replaced by a refusal, including any that a later version adds.
"""

import posixpath
import stat
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NoReturn

import asyncssh
from asyncssh import SFTPAttrs, SFTPName
from asyncssh.constants import FILEXFER_TYPE_DIRECTORY, FILEXFER_TYPE_REGULAR, FXF_APPEND, FXF_WRITE

from mazehall.server.errors import EXPECTED, Refusal
from mazehall.server.hall import uploading
from mazehall.server.hall.catalogue import Entry
from mazehall.server.transport.transfer import NO_FOLDERS, SUFFIX, Transfer, base_name

MOST_OPEN = 4
HARMLESS = {"channel", "connection", "env", "logger", "convert_attrs"}
OPENSSH_BLOCK = 261_120  # bytes in each of its writes, unless it is old or told otherwise

_FOLDER = SFTPAttrs(type=FILEXFER_TYPE_DIRECTORY, permissions=stat.S_IFDIR | 0o755, size=0)


@dataclass(eq=False)
class File:
    name: str
    writing: bool = False
    data: bytearray = field(default_factory=bytearray)
    size: int | None = None  # as the client gave it, which few do
    block: int = 0  # the longest write
    failed: bool = False


class MapFolder(asyncssh.SFTPServer):
    def __init__(self, transfer: Transfer) -> None:
        super().__init__(transfer.channel)
        self._transfer = transfer
        self._client: str = self.connection.get_extra_info("client_version")
        self._open: set[File] = set()

    def abandon(self) -> None:
        """The client has gone. The library closes its files as if it had asked for that."""
        for file in self._open:
            file.failed = True

    def realpath(self, path: bytes) -> bytes:
        return posixpath.normpath(b"/" + path.removeprefix(b"~").lstrip(b"/"))

    async def stat(self, path: bytes) -> SFTPAttrs:
        if self.realpath(path) == b"/":
            return _FOLDER
        return _attributes(len(await self._text(path)))

    async def lstat(self, path: bytes) -> SFTPAttrs:
        return await self.stat(path)

    def fstat(self, file_obj: Any) -> SFTPAttrs:
        return _attributes(len(file_obj.data))

    async def scandir(self, path: bytes) -> AsyncIterator[SFTPName[bytes]]:
        if self.realpath(path) != b"/":
            raise asyncssh.SFTPNoSuchFile("No such folder")
        for entry in self._transfer.maps():
            yield SFTPName((entry.name + SUFFIX).encode(), _long_name(entry), _attributes(None))

    async def open(self, path: bytes, pflags: int, attrs: SFTPAttrs) -> File:
        file = File(base_name(path), bool(pflags & FXF_WRITE), size=attrs.size or None)
        with self._reporting(file):
            if len(self._open) >= MOST_OPEN:
                raise Refusal("Too many files are open at once.")
            if not file.writing:
                file.data += await self._text(path)
            elif not file.name:
                raise Refusal(NO_FOLDERS)
            elif pflags & FXF_APPEND:
                raise Refusal("A map is sent whole; it can't be added to.")
            else:
                await self._transfer.expect(file.name, file.size or 0)
        self._open.add(file)
        return file

    def read(self, file_obj: Any, offset: int, size: int) -> bytes:
        return bytes(file_obj.data[offset : offset + size])

    def write(self, file_obj: Any, offset: int, data: bytes) -> int:
        file: File = file_obj
        with self._reporting(file):
            if file.failed or not file.writing:
                raise Refusal("It is not open for writing.")
            uploading.check_size(offset + len(data))
        file.block = max(file.block, len(data))
        file.data += bytes(max(0, offset - len(file.data)))
        file.data[offset : offset + len(data)] = data
        return len(data)

    async def close(self, file_obj: Any) -> None:
        file: File = file_obj
        self._open.discard(file)
        if file.writing and not file.failed:
            with self._reporting(file):
                _check_whole(file, self._client)
                await self._transfer.store(file.name, bytes(file.data))

    def fsetstat(self, file_obj: Any, attrs: SFTPAttrs) -> None:
        file_obj.size = attrs.size or file_obj.size

    def setstat(self, path: bytes, attrs: SFTPAttrs) -> None:
        """Times and modes mean nothing here, but clients set them."""

    def fsync(self, file_obj: object) -> None:
        """Closing a file stores it durably."""

    def mkdir(self, path: bytes, attrs: SFTPAttrs) -> None:
        with self._reporting(File(base_name(path))):
            raise Refusal(NO_FOLDERS)

    def remove(self, path: bytes) -> None:
        with self._reporting(File(base_name(path))):
            raise Refusal("To remove a map, run: ssh admin@host remove MAP")

    def exit(self) -> None:
        # pscp heeds neither a refused close nor our exit status, but does fail on a disconnect.
        if self._transfer.failed and "PuTTY" in self._client:
            raise asyncssh.DisconnectError(asyncssh.DISC_BY_APPLICATION, "A file was refused")
        self._transfer.end()

    async def _text(self, path: bytes) -> bytes:
        with self._reporting(file := File(base_name(path))):
            at_top = posixpath.dirname(self.realpath(path)) == b"/"
            if not at_top or (text := await self._transfer.fetch(file.name)) is None:
                raise asyncssh.SFTPNoSuchFile("No such map")
            return text

    @contextmanager
    def _reporting(self, file: File) -> Iterator[None]:
        """Clients show only "Failure" for an error, so the reason goes ahead of it."""
        try:
            yield
        except EXPECTED as error:
            if not file.failed:
                self._transfer.say(self._transfer.refusal(file.name, error))
            file.failed = True
            raise asyncssh.SFTPFailure("Refused") from None


def _refuse(*_: object) -> NoReturn:
    raise asyncssh.SFTPPermissionDenied("Only maps can be put, listed and fetched here")


for _method in dir(asyncssh.SFTPServer):
    if not _method.startswith("_") and _method not in {*vars(MapFolder), *HARMLESS}:
        setattr(MapFolder, _method, _refuse)


def _check_whole(file: File, client: str) -> None:
    """After Ctrl-C, OpenSSH's sftp finishes a block and closes the file as if it were whole.

    A whole file very rarely ends on a block too, and then its sender is told of another route.
    """
    length = len(file.data)
    if file.size not in (None, length):
        raise Refusal("The transfer was cut short, so nothing was stored.")
    in_blocks = length == OPENSSH_BLOCK or (length > file.block > 0 and length % file.block == 0)
    if in_blocks and file.size is None and "OpenSSH" in client:
        raise Refusal(
            "It seems to have been cut short, so nothing was stored. "
            f"If it really is {length:,} bytes long, send it with scp -O."
        )


def _attributes(size: int | None) -> SFTPAttrs:
    return SFTPAttrs(type=FILEXFER_TYPE_REGULAR, permissions=stat.S_IFREG | 0o644, size=size)


def _long_name(entry: Entry) -> bytes:
    """A line of `ls -l`. A size in bytes would mean writing every map out."""
    size, aim = f"{entry.width}x{entry.height}", f"par {entry.par}" if entry.par else "free walk"
    version = f"v{entry.version}" * (entry.source == "uploaded")
    return (
        f"-rw-r--r-- {entry.source:8} {version:4} {size:>9}  {aim:10} {entry.name}{SUFFIX}".encode()
    )
