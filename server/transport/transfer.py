"""What scp and sftp share: an admin's view of the maps as files.

Reports and refusals go to the channel's standard error, which interactive clients show.
"""

import posixpath
import re
from contextlib import suppress
from time import monotonic, time

import asyncssh

from mazehall.maps import campaign
from mazehall.server.runtime import logs
from mazehall.server.runtime.errors import Refusal, explain
from mazehall.server.runtime.text import clean
from mazehall.server.services import names
from mazehall.server.services.maps import published, uploading
from mazehall.server.services.maps.catalogue import MapEntry
from mazehall.server.terminal.terminal import Client
from mazehall.server.transport.backend import Backend

SUFFIX = ".txt"
NO_FOLDERS = "There are no folders here. Send the files themselves: FOLDER/*"
# `scp a/x.txt b/x.txt host:` looks just like putting one file twice, except that a program
# sends the second at once and a person doesn't.
PAUSE = 2.0  # seconds
# Libraries leave standard error unread, and would stall once it had filled their window.
MAX_UNREAD = 64 << 10  # bytes
_READS_REPORTS = re.compile("OpenSSH|PuTTY|dropbear")


def base_name(path: bytes) -> str:
    return posixpath.basename(path.decode(errors="replace").replace("\\", "/"))


class Transfer:
    """One scp or sftp session: stores and fetches its maps, and reports on each."""

    def __init__(self, channel: asyncssh.SSHServerChannel[bytes], backend: Backend, admin: Client):
        self.channel = channel
        self.admin = admin
        self.program: str = channel.get_extra_info("client_version")
        self.began = int(time())  # shown as every file's time, so that no client keeps a stale copy
        self.failed = False
        self._backend = backend
        self._reported = 0  # bytes
        self._stored: dict[str, str] = {}  # the file that gave each name, since the last pause
        self._last_answer = monotonic()

    def maps(self) -> list[MapEntry]:
        entries = self._backend.catalogue.entries.values()
        return [
            entry
            for entry in entries
            if entry.name not in campaign.BY_NAME and entry.source != published.SOURCE
        ]

    def find(self, file: str) -> MapEntry | None:
        """`crypt` and `crypt.txt` both find a map."""
        return self._backend.catalogue.entries.get(file.lower().removesuffix(SUFFIX))

    async def fetch(self, file: str) -> bytes | None:
        """A map's native text."""
        if not (entry := self.find(file)):
            return None
        map = await self._backend.catalogue.load(entry.digest)
        return await self._backend.catalogue.text_of(map)

    async def expect(self, file: str, size: int) -> None:
        """Refuse what can be refused before any of a file has been sent."""
        await self.expect_data(size)
        if (name := self._checked_name(file)) in self._stored:
            raise Refusal(
                f"A file of this name was just stored as {name}. "
                "Rename one of them, or wait a moment and send this again to replace it."
            )

    async def expect_data(self, size: int) -> None:
        """The same, for a file whose name is not yet known."""
        if monotonic() - self._last_answer >= PAUSE:
            self._stored.clear()
        await self.confirm_admin()
        uploading.check_size(size)

    async def confirm_admin(self) -> None:
        """Refuse a key that has been removed since it logged in."""
        await self._backend.admins.confirm(self.admin)

    async def store(self, file: str, data: bytes) -> None:
        """Store a file that is known to be whole, even if its sender has gone by now."""
        name = self._checked_name(file)  # again, as some clients open several files at once
        report = await self._backend.uploads.add(self.admin, name, data)
        self._stored[name] = file
        self.say(report)

    async def withdraw(self, file: str) -> None:
        """Remove the map that this file has just made."""
        await self._backend.uploads.remove(self.admin, name := map_name(file))
        self.forget(file)
        self.say(f"Removed {name}.")

    def forget(self, file: str) -> None:
        """Let another file have this one's stem."""
        self._stored.pop(map_name(file), None)

    def refusal(self, file: str, error: Exception) -> str:
        """Count a failure, and put it in words."""
        self.failed, self._last_answer = True, monotonic()
        file, reason = clean(file)[:100], explain(error)
        # Some clients, such as curl, show no refusal that comes after the data.
        logs.event("file-refused", file=file, reason=reason.partition("\n")[0])
        return f"{file}: {reason}".removeprefix(": ")

    def say(self, text: str) -> None:
        self._last_answer = monotonic()
        line = f"{text}\n".encode()
        self._reported += len(line)
        if self._reported <= MAX_UNREAD or _READS_REPORTS.search(self.program):
            with suppress(BrokenPipeError):
                self.channel.write_stderr(line)

    def end(self) -> None:
        self.channel.exit(int(self.failed))

    def _checked_name(self, file: str) -> str:
        self._backend.uploads.check_name(name := map_name(file))
        if (first := self._stored.get(name, file)) != file:
            raise Refusal(f"{first} was stored as {name} in this transfer. Rename one of them.")
        return name


def map_name(file: str) -> str:
    return names.for_map(posixpath.splitext(file)[0])
