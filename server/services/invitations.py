"""How someone else would run a command on this server: over SSH, or by a link."""

from dataclasses import dataclass
from typing import NamedTuple

from mazehall.server.runtime.branding import Branding
from mazehall.server.services.links import link_to
from mazehall.server.terminal.terminal import Client


class Invitation(NamedTuple):
    heading: str
    ways: tuple[str, ...]  # a link, if there is one, and then a command


@dataclass(frozen=True)
class Invitations:
    public_address: tuple[str, int | None] | None
    ssh_port: int | None  # the one that was bound
    hall: Branding
    public_url: str = ""

    def to(self, client: Client, command: str) -> Invitation:
        heading = f"Invite to {self.hall.name}" if self.hall.is_named else "Invite"
        return Invitation(heading, self._ways(client, command))

    def to_share(self, client: Client, command: str) -> str:
        return " or ".join(self._ways(client, command))

    def line(self, client: Client, command: str) -> str:
        host, port = self.public_address or (client.reached, None)
        if not (port := port or self.ssh_port):
            return f"/{command}"
        host = "localhost" if host in ("127.0.0.1", "::1") else host
        option = "" if port == 22 else f"-p {port} "
        return f"ssh -t {option}play@{host} {command}"

    def _ways(self, client: Client, command: str) -> tuple[str, ...]:
        line, page = self.line(client, command), self.public_url or client.page
        if not (page and (link := link_to(command))):
            return (line,)
        return (f"{page}#{link}",) if line.startswith("/") else (f"{page}#{link}", line)
