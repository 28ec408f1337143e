"""What scp and sftp share: an admin's view of the maps as one flat folder, which is on no disk.

Reports and refusals go to the channel's standard error, which every client shows.
"""

import posixpath
from contextlib import suppress
from time import monotonic

import asyncssh

from mazehall.maps import formats
from mazehall.server.errors import Refusal, explain
from mazehall.server.hall import names, uploading
from mazehall.server.hall.catalogue import Entry
from mazehall.server.hall.hall import Hall
from mazehall.server.terminal.terminal import Client
from mazehall.server.text import clean
from mazehall.server.transport import admin_keys

SUFFIX = ".txt"
NO_FOLDERS = "There are no folders here. Send the files themselves: FOLDER/*"
# `scp a/x.txt b/x.txt host:` looks just like putting one file twice, except that a program
# sends the second at once and a person doesn't.
PAUSE = 2.0  # seconds


def base_name(path: bytes) -> str:
    return posixpath.basename(path.decode(errors="replace").replace("\\", "/"))


class Transfer:
    def __init__(self, channel: asyncssh.SSHServerChannel[bytes], hall: Hall, admin: Client):
        self.channel = channel
        self.failed = False
        self._hall = hall
        self._admin = admin
        self._stored: dict[str, str] = {}  # the file that gave each name
        self._last_answer = monotonic()
        self._written = ("", b"")  # a digest and its text, as clients ask for a size before a file

    def maps(self) -> list[Entry]:
        return list(self._hall.catalogue.entries.values())

    async def fetch(self, file: str) -> bytes | None:
        """A map's native text. `crypt` and `crypt.txt` both find it."""
        if not (entry := self._hall.catalogue.entries.get(file.lower().removesuffix(SUFFIX))):
            return None
        if self._written[0] != entry.digest:
            map = await self._hall.catalogue.load(entry.digest)
            text = await self._hall.workers.uploads.run(formats.write, map)
            self._written = (entry.digest, text.encode())
        return self._written[1]

    async def expect(self, file: str, size: int) -> None:
        """Refuse what can be refused before any of a file has been sent."""
        at_once = monotonic() - self._last_answer < PAUSE
        await admin_keys.confirm(self._hall, self._admin)
        uploading.check_name(self._hall, name := _name(file))
        self._check_stem(file)
        if name in self._stored and at_once:
            raise Refusal(
                f"A file of this name was just stored as {name}. "
                "Rename one of them, or wait a moment and send this again to replace it."
            )
        uploading.check_size(size)

    async def store(self, file: str, data: bytes) -> None:
        name = _name(file)
        self._check_stem(file)  # again, as some clients open several files at once
        report = await uploading.upload(
            self._hall, self._admin, name, data, replace=True, check=self._check
        )
        self._stored[name] = file
        self.say(report)

    def refusal(self, file: str, error: Exception) -> str:
        """Count a failure, and put it in words."""
        self.failed, self._last_answer = True, monotonic()
        return f"{clean(file)[:100]}: {explain(error)}".removeprefix(": ")

    def say(self, text: str) -> None:
        self._last_answer = monotonic()
        with suppress(BrokenPipeError):
            self.channel.write_stderr(f"{text}\n".encode())

    def end(self) -> None:
        self.channel.exit(int(self.failed))

    def _check_stem(self, file: str) -> None:
        if (first := self._stored.get(name := _name(file), file)) != file:
            raise Refusal(f"{first} was stored as {name} in this transfer. Rename one of them.")

    def _check(self) -> None:
        if self.channel.is_closing():
            raise Refusal("The transfer was cut short.")


def _name(file: str) -> str:
    return names.for_map(posixpath.splitext(file)[0])
