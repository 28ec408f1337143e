"""Hands an admin's channel over to scp or sftp, which want a session of the library's own kind."""

from collections.abc import Callable

import asyncssh
from asyncssh.stream import SSHServerStreamSession

from mazehall.server.hall.hall import Hall
from mazehall.server.terminal.terminal import Client
from mazehall.server.transport.scp import Scp
from mazehall.server.transport.sftp import MapFolder
from mazehall.server.transport.transfer import Transfer

SFTP_VERSION = 3


class _Session(SSHServerStreamSession[bytes]):
    def __init__(self, transfer: Transfer, ended: Callable[[], None]) -> None:
        self._folder = folder = MapFolder(transfer)
        self._ended = ended
        command = transfer.channel.get_command() or ""
        super().__init__(
            lambda reader, writer, _: Scp(transfer, reader, writer).run(command),
            lambda _: folder,
            SFTP_VERSION,
        )

    def eof_received(self) -> bool:
        self._folder.abandon()
        return super().eof_received()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._ended()


def take_over(
    channel: asyncssh.SSHServerChannel[bytes], hall: Hall, admin: Client, ended: Callable[[], None]
) -> None:
    channel._session = session = _Session(Transfer(channel, hall, admin), ended)
    session.connection_made(channel)
    session.session_started()
