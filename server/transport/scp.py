"""The old scp protocol, as `scp -O` and curl speak it.

The library's own server hides the size that a file announces, and loses step with the client
after a file that is refused at its end. Here each request gets one answer: a zero byte, or a
one and a line that the client prints.
"""

import asyncio
import re
import shlex
from contextlib import suppress
from fnmatch import fnmatchcase

import asyncssh

from mazehall.server.runtime.errors import EXPECTED, Refusal
from mazehall.server.transport.transfer import NO_FOLDERS, SUFFIX, Transfer, base_name

STATUS_WAIT = 1.0  # seconds after a file, for its sender to say that it could not be read

_OK = b"\0"
_FILE = re.compile(rb"C[0-7]{4} ([0-9]{1,19}) (.+)\n")


class Scp:
    """The server's side of one scp command."""

    def __init__(
        self,
        transfer: Transfer,
        reader: asyncssh.SSHReader[bytes],
        writer: asyncssh.SSHWriter[bytes],
    ) -> None:
        self._transfer = transfer
        self._reader = reader
        self._writer = writer

    async def run(self, command: str) -> None:
        with suppress(EOFError, OSError, asyncssh.Error):  # the client has gone
            flags, path = _parsed(command)
            if "t" in flags:
                await self._receive_all("" if path in ("~", ".", "..") else path)
            elif "f" in flags:
                await self._send_all(path, with_times="p" in flags)
            else:
                self._transfer.say(self._transfer.refusal("scp", Refusal("Expected -t or -f.")))
        self._transfer.end()

    async def _receive_all(self, target: str) -> None:
        self._writer.write(_OK)
        # A late status byte for one file comes ahead of the request for the next.
        while request := (await self._reader.readline()).removeprefix(_OK):
            if file := _FILE.fullmatch(request):
                await self._receive(target or base_name(file[2]), int(file[1]))
            elif request.startswith(b"T"):  # the times of the next file
                self._writer.write(_OK)
            elif request.startswith(b"D"):
                self._refuse(base_name(request.split(b" ", 2)[-1].strip()), Refusal(NO_FOLDERS))
            elif not request.startswith(b"\1"):  # that is the client's own trouble with a file
                self._refuse("scp", Refusal("That is not the scp protocol."))
                return

    async def _receive(self, file: str, size: int) -> None:
        try:
            await self._transfer.expect(file, size)
            self._writer.write(_OK)
            data = await self._reader.readexactly(size)
            if await self._sender_failed():
                raise Refusal("It could not be read to its end.")
            await self._transfer.store(file, data)
        except EXPECTED as error:
            self._refuse(file, error)
        else:
            self._writer.write(_OK)

    async def _send_all(self, pattern: str, *, with_times: bool) -> None:
        await self._read_ok()
        files = (entry.name + SUFFIX for entry in self._transfer.maps())
        for file in [file for file in files if fnmatchcase(file, pattern)] or [pattern]:
            try:
                if (data := await self._transfer.fetch(file)) is None:
                    raise Refusal("There is no such map. '*' fetches them all.")
            except EXPECTED as error:
                self._refuse(file, error)
                continue
            if with_times:
                self._writer.write(f"T{self._transfer.began} 0 {self._transfer.began} 0\n".encode())
                if not await self._read_ok():
                    continue
            self._writer.write(f"C0644 {len(data)} {file}\n".encode())
            if await self._read_ok():
                self._writer.write(data + _OK)
                await self._read_ok()

    async def _sender_failed(self) -> bool:
        """Silence is no failure: libssh2 says nothing after a file, and may hang up at once."""
        with suppress(EOFError, OSError, asyncssh.Error):  # a timeout is an OSError
            async with asyncio.timeout(STATUS_WAIT):
                return not await self._read_ok()
        return False

    async def _read_ok(self) -> bool:
        if await self._reader.readexactly(1) == _OK:
            return True
        await self._reader.readline()
        return False

    def _refuse(self, file: str, error: Exception) -> None:
        line, _, preview = self._transfer.refusal(file, error).partition("\n")
        if preview:
            self._transfer.say(preview)
        self._writer.write(f"\1{line}\n".encode())


def _parsed(command: str) -> tuple[str, str]:
    """The letters of the options, and the last part of the path."""
    options = re.match(r"scp((?: +-[-a-z]+)*) *(.*)", command, re.DOTALL)
    flags, path = options.groups() if options else ("", "")
    with suppress(ValueError):  # clients quote for a shell, or leave that to their user
        path = " ".join(shlex.split(path))
    return flags, base_name(path.encode(errors="replace"))
