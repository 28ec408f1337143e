"""How someone else would run a command on this server."""

from dataclasses import dataclass
from typing import NamedTuple

from mazehall.server.runtime.branding import Branding
from mazehall.server.terminal.terminal import Client


class Invitation(NamedTuple):
    heading: str
    line: str


@dataclass(frozen=True)
class Invitations:
    public_address: tuple[str, int | None] | None
    ssh_port: int | None  # the one that was bound
    hall: Branding

    def to(self, client: Client, command: str) -> Invitation:
        heading = f"Invite to {self.hall.name}" if self.hall.is_named else "Invite"
        return Invitation(heading, self.line(client, command))

    def line(self, client: Client, command: str) -> str:
        host, port = self.public_address or (client.reached, None)
        if not (port := port or self.ssh_port):
            return f"/{command}"
        host = "localhost" if host in ("127.0.0.1", "::1") else host
        option = "" if port == 22 else f"-p {port} "
        return f"ssh -t {option}play@{host} {command}"
