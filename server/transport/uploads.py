"""scp and sftp for admins: one flat folder of maps, which is never the real filesystem.

Any method of the library's server that is left alone acts on the disk, so all that we don't
mean to offer are replaced by a refusal, including any that a later version adds.
"""

import posixpath
import stat
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NoReturn

import asyncssh
from asyncssh import SFTPAttrs, SFTPName
from asyncssh.constants import FILEXFER_TYPE_DIRECTORY, FILEXFER_TYPE_REGULAR, FXF_APPEND, FXF_WRITE
from asyncssh.stream import SSHServerStreamSession

from mazehall.maps import formats
from mazehall.server.errors import EXPECTED, Refusal, explain
from mazehall.server.hall import names, uploading
from mazehall.server.hall.hall import Hall
from mazehall.server.terminal.terminal import Client
from mazehall.server.text import clean

MOST_OPEN = 4
SUFFIX = ".txt"
HARMLESS = {"channel", "connection", "env", "logger", "convert_attrs", "format_longname"}

_FOLDER = SFTPAttrs(type=FILEXFER_TYPE_DIRECTORY, permissions=stat.S_IFDIR | 0o755, size=0)


@dataclass(eq=False)
class File:
    path: bytes
    name: str
    writing: bool
    data: bytearray = field(default_factory=bytearray)
    failed: bool = False


class MapFolder(asyncssh.SFTPServer):
    def __init__(self, chan: asyncssh.SSHServerChannel[Any], hall: Hall, admin: Client) -> None:
        super().__init__(chan)
        self._hall = hall
        self._admin = admin
        self._open: set[File] = set()
        self._sent: dict[str, bytes] = {}  # the path that gave each name, in this transfer
        self._status = 0

    def realpath(self, path: bytes) -> bytes:
        return posixpath.normpath(b"/" + path.lstrip(b"/"))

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
        for name in list(self._hall.catalogue.entries):
            yield SFTPName(f"{name}{SUFFIX}".encode(), attrs=_attributes(None))

    async def open(self, path: bytes, pflags: int, attrs: SFTPAttrs) -> File:
        file = File(path, _name(path), bool(pflags & FXF_WRITE))
        if not file.writing:
            file.data += await self._text(path)
        with self._reporting(file):
            if len(self._open) >= MOST_OPEN:
                raise Refusal("Too many files are open at once.")
            if file.writing:
                self._check_upload(file, pflags, attrs)
        self._open.add(file)
        return file

    def read(self, file_obj: Any, offset: int, size: int) -> bytes:
        return bytes(file_obj.data[offset : offset + size])

    def write(self, file_obj: Any, offset: int, data: bytes) -> int:
        file: File = file_obj
        with self._reporting(file):
            if file.failed or not file.writing or offset + len(data) > formats.MAX_BYTES:
                raise Refusal(uploading.TOO_LARGE)
        file.data += bytes(max(0, offset - len(file.data)))
        file.data[offset : offset + len(data)] = data
        return len(data)

    async def close(self, file_obj: Any) -> None:
        file: File = file_obj
        self._open.discard(file)
        # This also runs after a failed write, and when the client has gone.
        if file.writing and not file.failed and not self.channel.is_closing():
            with self._reporting(file):
                self._say(
                    await uploading.upload(
                        self._hall,
                        self._admin,
                        file.name,
                        bytes(file.data),
                        replace=True,
                        check=self._check,
                    )
                )
            self._sent[file.name] = self.realpath(file.path)

    def setstat(self, path: bytes, attrs: SFTPAttrs) -> None:
        """Times and modes mean nothing here, but clients set them."""

    def fsetstat(self, file_obj: object, attrs: SFTPAttrs) -> None:
        pass

    def fsync(self, file_obj: object) -> None:
        pass

    def exit(self) -> None:
        self.channel.exit(self._status)

    def format_user(self, uid: int | None) -> str:
        return "mazehall"

    def format_group(self, gid: int | None) -> str:
        return "mazehall"

    def _check(self) -> None:
        if self.channel.is_closing():
            raise Refusal("The transfer was cut short.")

    def _check_upload(self, file: File, pflags: int, attrs: SFTPAttrs) -> None:
        uploading.check_name(self._hall, file.name)
        if file.name in self._sent:
            first = self._sent[file.name].decode(errors="replace").lstrip("/")
            raise Refusal(
                f"{first} was stored as {file.name} in this transfer. Rename one of them."
            )
        if pflags & FXF_APPEND:
            raise Refusal("A map is sent whole; it can't be added to.")
        if (attrs.size or 0) > formats.MAX_BYTES:
            raise Refusal(uploading.TOO_LARGE)

    async def _text(self, path: bytes) -> bytes:
        """A map's native text. `get crypt` and `get crypt.txt` both find it."""
        wanted = self.realpath(path)[1:].decode(errors="replace").removesuffix(SUFFIX)
        if not (entry := self._hall.catalogue.entries.get(wanted)):
            raise asyncssh.SFTPNoSuchFile("No such map")
        with self._reporting(File(path, wanted, False)):
            map = await self._hall.catalogue.load(entry.digest)
            return (await self._hall.workers.uploads.run(formats.write, map)).encode()

    @contextmanager
    def _reporting(self, file: File) -> Iterator[None]:
        """Clients show only "Failure" for an error, but they all show standard error."""
        try:
            yield
        except EXPECTED as error:
            if not file.failed:
                shown = clean(posixpath.basename(file.path).decode(errors="replace"))
                self._say(f"{shown}: {explain(error)}")
            file.failed, self._status = True, 1
            raise asyncssh.SFTPFailure("Refused") from None

    def _say(self, text: str) -> None:
        if not self.channel.is_closing():
            self.channel.write_stderr(f"{text}\n".encode())


def _refuse(*_: object) -> NoReturn:
    raise asyncssh.SFTPPermissionDenied("Only maps can be put, listed and fetched here")


for _method in vars(asyncssh.SFTPServer).keys() - vars(MapFolder).keys() - HARMLESS:
    if not _method.startswith("_"):
        setattr(MapFolder, _method, _refuse)


def _name(path: bytes) -> str:
    base = posixpath.basename(path.decode(errors="replace").replace("\\", "/"))
    return names.for_map(posixpath.splitext(base)[0])


def _attributes(size: int | None) -> SFTPAttrs:
    return SFTPAttrs(type=FILEXFER_TYPE_REGULAR, permissions=stat.S_IFREG | 0o644, size=size)


class _Transfer(SSHServerStreamSession[bytes]):
    ended: Callable[[], None]

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self.ended()


def take_over(
    channel: asyncssh.SSHServerChannel[bytes], hall: Hall, admin: Client, ended: Callable[[], None]
) -> None:
    """Hand a channel to the library's own scp and sftp, which want a session of their own kind."""
    transfer = _Transfer(None, lambda _: MapFolder(channel, hall, admin), 3, allow_scp=True)
    transfer.ended = ended
    channel._session = transfer
    transfer.connection_made(channel)
    transfer.session_started()
