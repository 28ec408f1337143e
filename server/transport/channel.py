"""One SSH session channel, as a terminal."""

import asyncio
from collections.abc import Mapping

import asyncssh

from mazehall.server.terminal.profile import guess
from mazehall.server.terminal.terminal import Client, Terminal
from mazehall.server.transport.asyncssh_private import FileSession
from mazehall.server.transport.backend import Backend
from mazehall.server.transport.folder import HeldFiles, UploadFolder
from mazehall.server.transport.link import CONGESTED, Link
from mazehall.server.transport.scp import Scp
from mazehall.server.transport.sftp import SftpServer
from mazehall.server.transport.transfer import Transfer

NO_FILES = "There are no files here. Admins upload maps as admin@, with their key."


class Channel(Terminal, asyncssh.SSHServerSession[bytes]):
    """Runs a visit on an SSH channel, or hands the channel to scp or sftp."""

    interactive = False

    def __init__(
        self,
        backend: Backend,
        link: Link,
        client: Client,
        siblings: set["Channel"],
        held_files: HeldFiles,
    ) -> None:
        self._backend = backend
        self._link = link
        self.gauge = link.gauge
        self._client = client
        self._siblings = siblings  # the channels of this connection that are in use
        self._held_files = held_files
        self._window_full = self._started = self._open = False
        self._held = self._resuming = False
        self._linger: asyncio.TimerHandle | None = None

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan
        chan.set_write_buffer_limits(CONGESTED)

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: Mapping[int, int]
    ) -> bool:
        if self._started:
            return False
        self.interactive = True
        self.measure(*term_size[:2])
        return True

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True

    def subsystem_requested(self, subsystem: str) -> bool:
        return subsystem == "sftp"

    def session_started(self) -> None:
        channel, command = self._channel, self._channel.get_command() or ""
        self._started = self._open = True
        self._siblings.add(self)
        self._link.expire_in(None)
        # A download may wait on a pager. Only a terminal holds a name or a seat.
        self._link.allow_stalls(not any(sibling.interactive for sibling in self._siblings))
        if channel.get_subsystem() or command.startswith("scp "):
            self._serve_files(command)
            return
        if self.interactive:
            variables = channel.get_environment_bytes().items()
            environment = {
                name.decode(): value.decode(errors="ignore") for name, value in variables
            }
            program = channel.get_extra_info("client_version", "")
            self.profile = guess(channel.get_terminal_type() or "", environment, program)
        self._link.flow_callbacks.add(self._flow_changed)
        self._backend.visits.begin(
            self, self._client, command, refusal=self._link.admission.closed_reason
        )

    def data_received(self, data: bytes, datatype: int | None) -> None:
        if self._open:
            self.listener.received(data)

    def eof_received(self) -> bool:
        if self._open:
            self.listener.input_ended()
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self.measure(width, height)
        if self._open:
            self.listener.resized()

    def pause_writing(self) -> None:
        self._window_full = True
        self._flow_changed()

    def resume_writing(self) -> None:
        self._window_full = False
        self._flow_changed()

    def connection_lost(self, exc: Exception | None) -> None:
        was_open = self._open
        self._release()
        if was_open:
            self.listener.lost()

    def write(self, data: bytes) -> None:
        if self._open and not self._channel.is_closing():
            self._channel.write(data)

    def write_error(self, data: bytes) -> None:
        if self.interactive:
            self.write(data)
        elif self._open and not self._channel.is_closing():
            self._channel.write_stderr(data)

    def hold_input(self, held: bool) -> None:
        was_held, self._held = self._held, held
        if held and not self._resuming:
            self._channel.pause_reading()
        elif was_held and not held:
            # Resuming delivers data at once, which must not happen inside the listener.
            asyncio.get_running_loop().call_soon(self._resume_reading)

    def close(self, status: int) -> None:
        if not self._open:
            return
        self._open = False
        self._channel.exit(status)
        if self.interactive or status:
            self._release()
            if self.congested:  # another channel could keep the connection, and so this output
                loop = asyncio.get_running_loop()
                loop.call_later(self._backend.settings.login_timeout, self._channel.abort)
        else:
            # Our output may yet be queued in the client, for a slow program such as a pager.
            seconds = self._backend.settings.idle_timeout
            self._linger = asyncio.get_running_loop().call_later(seconds, self._release)

    def _resume_reading(self) -> None:
        """Take all that the library holds: it grants a whole new window however little we take."""
        if not self._held:
            self._resuming = True
            self._channel.resume_reading()
            self._resuming = False
            self.hold_input(self._held)

    def _serve_files(self, command: str) -> None:
        if not self._client.admin:
            self._channel.write_stderr(f"{NO_FILES}\n".encode())
            self.close(1)
            return
        transfer = Transfer(self._channel, self._backend, self._client)
        FileSession(
            lambda reader, writer: Scp(transfer, reader, writer).run(command),
            SftpServer(transfer, UploadFolder(transfer, self._backend.sizes, self._held_files)),
            ended=self._release,
        ).take_over(self._channel)

    def _release(self) -> None:
        """Stop counting this channel as in use."""
        self._open = False
        if self._linger:
            self._linger.cancel()
        self._link.flow_callbacks.discard(self._flow_changed)
        if self in self._siblings:
            self._siblings.remove(self)
            if not self._siblings:
                # The client hangs up when it has read everything, or opens another channel.
                self._link.expire_in(self._backend.settings.login_timeout)

    def _flow_changed(self) -> None:
        self.congested = self._window_full or self._link.congested
        if self._open and not self.congested:
            self.listener.drained()
