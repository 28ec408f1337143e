"""SFTP, which today's scp speaks too. It never touches the real filesystem.

Any method of the library's server that is left alone acts on the disk, so all that we don't
mean to offer are replaced by a refusal, including any that a later version adds.
"""

import posixpath
import stat
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NoReturn

import asyncssh
from asyncssh import (
    FILEXFER_TYPE_DIRECTORY,
    FILEXFER_TYPE_REGULAR,
    FXF_APPEND,
    FXF_TRUNC,
    FXF_WRITE,
    SFTPAttrs,
    SFTPName,
)

from mazehall.server.runtime.errors import EXPECTED, Refusal, explain
from mazehall.server.runtime.text import clean
from mazehall.server.services.maps import uploading
from mazehall.server.transport.folder import ListedFile, UploadFolder
from mazehall.server.transport.transfer import NO_FOLDERS, Transfer, base_name

MAX_OPEN = 4
SAFE_INHERITED = {"channel", "connection", "env", "logger", "convert_attrs"}
OPENSSH_BLOCK = 261_120  # bytes in each of its writes, unless it is old or told otherwise
MIN_BLOCK = 32_768  # what an old OpenSSH writes. Equal writes below this may well be a map's rows

_FOLDER = SFTPAttrs(type=FILEXFER_TYPE_DIRECTORY, permissions=stat.S_IFDIR | 0o755, size=0)


@dataclass(eq=False)
class OpenFile:
    name: str
    writing: bool = False
    data: bytearray = field(default_factory=bytearray)
    size: int | None = None  # as the client gave it, which few do
    earlier: bytes = b""  # a held file, which the client may be resuming
    block: int = 0  # the longest write
    mounted: bool = False  # sshfs asks about a file that it has open, and OpenSSH's sftp doesn't
    failed: bool = False


class SftpServer(asyncssh.SFTPServer):
    """Answers SFTP requests from an `UploadFolder`."""

    def __init__(self, transfer: Transfer, folder: UploadFolder) -> None:
        super().__init__(transfer.channel)
        self._transfer = transfer
        self._folder = folder
        self._open: set[OpenFile] = set()
        self._failed_close: dict[str, asyncssh.SFTPError] = {}  # the latest refused close, by name

    def abandon(self) -> None:
        """The client has gone. The library closes its files as if it had asked for that."""
        for file in self._open:
            file.failed = True

    def realpath(self, path: bytes) -> bytes:
        return posixpath.normpath(b"/" + path.removeprefix(b"~").lstrip(b"/"))

    async def stat(self, path: bytes) -> SFTPAttrs:
        if self.realpath(path) == b"/":
            return _FOLDER
        if error := self._failed_close.pop(name := base_name(path), None):
            raise error
        for file in self._open:
            if file.writing and file.name == name:
                file.mounted = True
                return self.fstat(file)
        if (data := self._folder.own(name)) is not None:
            return self._attributes(len(data))
        with self._reporting(OpenFile(name)):
            if not self._at_top(path) or (size := await self._folder.map_size(name)) is None:
                raise asyncssh.SFTPNoSuchFile("No such map")
        return self._attributes(size)

    async def lstat(self, path: bytes) -> SFTPAttrs:
        return await self.stat(path)

    def fstat(self, file_obj: Any) -> SFTPAttrs:
        return self._attributes(len(file_obj.data))

    async def scandir(self, path: bytes) -> AsyncIterator[SFTPName[bytes]]:
        if self.realpath(path) != b"/":
            raise asyncssh.SFTPNoSuchFile("No such folder")
        with self._reporting(OpenFile("")):
            async for listed in self._folder.listing():
                line = _long_name(listed, self._transfer.began)
                yield SFTPName(listed.file.encode(), line, self._attributes(listed.size))

    async def open(self, path: bytes, pflags: int, attrs: SFTPAttrs) -> OpenFile:
        file = OpenFile(base_name(path), bool(pflags & FXF_WRITE), size=attrs.size or None)
        self._failed_close.clear()
        with self._reporting(file):
            if len(self._open) >= MAX_OPEN:
                raise Refusal("Too many files are open at once.")
            if not file.writing:
                file.data += await self._contents(path)
            elif not file.name:
                raise Refusal(NO_FOLDERS)
            elif pflags & FXF_APPEND:
                raise Refusal("A map is sent whole; it can't be added to.")
            else:
                await self._folder.expect(file.name, file.size or 0)
                if not pflags & FXF_TRUNC:
                    file.earlier = self._folder.held(file.name) or b""
        self._open.add(file)
        return file

    def read(self, file_obj: Any, offset: int, size: int) -> bytes:
        return bytes(file_obj.data[offset : offset + size])

    def write(self, file_obj: Any, offset: int, data: bytes) -> int:
        file: OpenFile = file_obj
        with self._reporting(file):
            if file.failed or not file.writing:
                raise Refusal("It is not open for writing.")
            uploading.check_size(offset + len(data))
        file.block = max(file.block, len(data))
        file.data += file.earlier[len(file.data) : offset]
        file.data += bytes(max(0, offset - len(file.data)))
        file.data[offset : offset + len(data)] = data
        return len(data)

    async def close(self, file_obj: Any) -> None:
        file: OpenFile = file_obj
        self._open.discard(file)
        if not file.writing or file.failed:
            return
        try:
            with self._reporting(file):
                _check_whole(file, self._transfer.program)
                await self._folder.put(file.name, bytes(file.data) or file.earlier)
        except asyncssh.SFTPError as error:
            # paramiko ignores a refused close, but then asks for the file's size.
            if "paramiko" in self._transfer.program:
                self._failed_close = {file.name: error}
            raise

    def fsetstat(self, file_obj: Any, attrs: SFTPAttrs) -> None:
        file_obj.size = attrs.size or file_obj.size

    def setstat(self, path: bytes, attrs: SFTPAttrs) -> None:
        """Times and modes mean nothing here, but clients set them."""

    def fsync(self, file_obj: object) -> None:
        """Closing a file stores it durably."""

    def mkdir(self, path: bytes, attrs: SFTPAttrs) -> None:
        with self._reporting(OpenFile(base_name(path))):
            raise Refusal(NO_FOLDERS)

    async def rename(self, oldpath: bytes, newpath: bytes) -> None:
        await self.stat(oldpath)
        with self._reporting(file := OpenFile(base_name(newpath))):
            await self._folder.rename(base_name(oldpath), file.name)

    async def posix_rename(self, oldpath: bytes, newpath: bytes) -> None:
        await self.rename(oldpath, newpath)

    async def remove(self, path: bytes) -> None:
        await self.stat(path)
        with self._reporting(file := OpenFile(base_name(path))):
            self._folder.remove(file.name)

    async def exit(self) -> None:
        await self._folder.finish()
        # pscp ignores a refused close and our exit status, but does fail on a disconnect.
        if self._transfer.failed and "PuTTY" in self._transfer.program:
            raise asyncssh.DisconnectError(asyncssh.DISC_BY_APPLICATION, "A file was refused")
        self._transfer.end()

    async def _contents(self, path: bytes) -> bytes:
        if (data := self._folder.own(name := base_name(path))) is not None:
            return data
        if not self._at_top(path) or (data := await self._transfer.fetch(name)) is None:
            raise asyncssh.SFTPNoSuchFile("No such map")
        return data

    def _at_top(self, path: bytes) -> bool:
        return posixpath.dirname(self.realpath(path)) == b"/"

    def _attributes(self, size: int) -> SFTPAttrs:
        mode, now = stat.S_IFREG | 0o644, self._transfer.began
        return SFTPAttrs(FILEXFER_TYPE_REGULAR, size, permissions=mode, atime=now, mtime=now)

    @contextmanager
    def _reporting(self, file: OpenFile) -> Iterator[None]:
        """OpenSSH and PuTTY show only "Failure" for an error, so the reason goes to stderr too."""
        try:
            yield
        except EXPECTED as error:
            if not file.failed:
                self._transfer.say(self._transfer.refusal(file.name, error))
            file.failed = True
            raise asyncssh.SFTPFailure(explain(error)) from None


def _refuse(*_: object) -> NoReturn:
    raise asyncssh.SFTPPermissionDenied("Only maps can be put, listed and fetched here")


for _method in dir(asyncssh.SFTPServer):
    if not _method.startswith("_") and _method not in {*vars(SftpServer), *SAFE_INHERITED}:
        setattr(SftpServer, _method, _refuse)


def _check_whole(file: OpenFile, client: str) -> None:
    """After Ctrl-C, OpenSSH's sftp finishes a block and closes the file as if it were whole.

    A whole file very rarely ends on a block too, and then its sender is told of another route.
    sshfs goes by OpenSSH's name as well, but is exempt, since it would show no refusal.
    """
    length = len(file.data)
    if file.size not in (None, length):
        raise Refusal("The transfer was cut short, so nothing was stored.")
    if file.size is not None or file.mounted or "OpenSSH" not in client:
        return
    if length == OPENSSH_BLOCK or (length > file.block >= MIN_BLOCK and length % file.block == 0):
        raise Refusal(
            "It seems to have been cut short, so nothing was stored. "
            f"If it really is {length:,} bytes long, send it with scp -O."
        )


def _long_name(listed: ListedFile, when: int) -> bytes:
    """A line of `ls -l`, which some clients parse. Owner and group are source and version."""
    entry = listed.entry
    source = entry.source if entry else "sent"
    version = f"v{entry.version}" if entry and source == "uploaded" else "-"
    date = time.strftime("%b %d %H:%M", time.gmtime(when))
    line = f"-rw-r--r-- 1 {source:8} {version:4} {listed.size:8} {date} {clean(listed.file)}"
    return line.encode()
