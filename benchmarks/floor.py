"""The floor: bare asyncssh and bare telnetlib3, answering each key with a fixed frame.

A line on standard input sets the frame's size in bytes.
"""

import asyncssh
import telnetlib3

from benchmarks import serving
from mazehall.server.cli.common import run
from mazehall.server.terminal.ansi import END

frame = END


def resize(line: bytes) -> None:
    global frame
    frame = END.rjust(int(line), b"#")


class FloorSession(asyncssh.SSHServerSession[bytes]):
    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def shell_requested(self) -> bool:
        return True

    def session_started(self) -> None:
        self._channel.write(frame)

    def data_received(self, data: bytes, datatype: int | None) -> None:
        self._channel.write(frame)


class FloorServer(asyncssh.SSHServer):
    def begin_auth(self, username: str) -> bool:
        return username != "guest"

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        return True

    def session_requested(self) -> FloorSession:
        return FloorSession()


async def shell(reader: telnetlib3.TelnetReader, writer: telnetlib3.TelnetWriter) -> None:
    try:
        writer.write(frame)
        while await reader.read(1024):
            writer.write(frame)
            await writer.drain()
    except ConnectionError:
        pass
    finally:
        writer.close()


async def main() -> None:
    ssh_port = await serving.listen_for_ssh(FloorServer, encoding=None, line_editor=False)
    telnet = await telnetlib3.create_server(
        serving.HOST,
        0,
        shell=shell,
        encoding=False,
        force_binary=True,
        timeout=0,
        compression=False,
        connect_maxwait=0.5,
    )
    assert telnet.sockets
    await serving.serve({"ssh": ssh_port, "telnet": telnet.sockets[0].getsockname()[1]}, resize)


if __name__ == "__main__":
    run(main())
