"""Hands an admin's channel over to scp or sftp, which want a session of the library's own kind."""

from collections.abc import Callable

import asyncssh
from asyncssh.stream import SSHServerStreamSession

from mazehall.server.terminal.terminal import Client
from mazehall.server.transport.backend import Backend
from mazehall.server.transport.scp import Scp
from mazehall.server.transport.sftp import SftpServer
from mazehall.server.transport.transfer import Transfer

SFTP_VERSION = 3
SHARED = "shared_folder"  # the name under which a connection carries its node's `folder.Shared`


class _Session(SSHServerStreamSession[bytes]):
    def __init__(self, transfer: Transfer, ended: Callable[[], None]) -> None:
        self._sftp = sftp = SftpServer(transfer, transfer.channel.get_extra_info(SHARED))
        self._ended = ended
        command = transfer.channel.get_command() or ""
        super().__init__(
            lambda reader, writer, _: Scp(transfer, reader, writer).run(command),
            lambda _: sftp,
            SFTP_VERSION,
        )

    async def read(self, datatype: int | None, n: int, exact: bool) -> bytes:
        # Not when the end of input arrives: sshfs sends it right behind its last request to close.
        try:
            return await super().read(datatype, n, exact)
        except Exception:
            self._sftp.abandon()
            raise

    def connection_lost(self, exc: Exception | None) -> None:
        self._sftp.abandon()
        super().connection_lost(exc)
        self._ended()


def take_over(
    channel: asyncssh.SSHServerChannel[bytes],
    backend: Backend,
    admin: Client,
    ended: Callable[[], None],
) -> None:
    channel._session = session = _Session(Transfer(channel, backend, admin), ended)
    session.connection_made(channel)
    session.session_started()
