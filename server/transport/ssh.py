"""SSH connections: everyone gets in with no prompt, and a key counts only once it is proven."""

import asyncio
from typing import cast

import asyncssh
from asyncssh.connection import SSHServerConnection, SSHServerConnectionOptions

from mazehall.server import logs
from mazehall.server.hall.hall import Hall
from mazehall.server.terminal.terminal import Client
from mazehall.server.transport.admin_keys import is_admin
from mazehall.server.transport.channel import Channel
from mazehall.server.transport.link import Link, Service

MOST_CHANNELS = 4
VERSION = "Mazehall"
_TOO_MANY_CONNECTIONS = 12


class Doorman(asyncssh.SSHServer):
    def __init__(self, hall: Hall, link: Link) -> None:
        self._hall = hall
        self._link = link
        self._user = ""
        self._offered: str | None = None
        self._channels: set[Channel] = set()

    def connection_made(self, conn: SSHServerConnection) -> None:
        self._connection = conn

    def begin_auth(self, username: str) -> bool:
        self._user, self._offered = username.lower(), None
        return self._user != "guest"

    def public_key_auth_supported(self) -> bool:
        return True

    async def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        # This is called for a key that is only offered, too. Any other way in forgets it.
        if username.lower() == "admin" and not await is_admin(self._hall, key):
            return False
        self._offered = key.get_fingerprint()
        return True

    def kbdint_auth_supported(self) -> bool:
        return self._user != "admin"

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        self._offered = None
        return username.lower() != "admin"

    def auth_completed(self) -> None:
        link, user = self._link, self._connection.get_extra_info("username")
        admin = user.lower() == "admin" and self._offered is not None
        self._client = Client("ssh", link.address, link.reached, user[:64], self._offered, admin)
        if admin:
            link.metered = False
            logs.event("admin-login", address=link.address, key=self._offered)

    def session_requested(self) -> Channel:
        return Channel(self._hall, self._link, self._client, self._channels)


def service(hall: Hall, host_key: asyncssh.SSHKey) -> Service:
    arriving: list[Link] = []  # the library's factory takes no arguments
    options = SSHServerConnectionOptions(
        server_factory=lambda: Doorman(hall, arriving.pop()),
        server_host_keys=[host_key],
        server_version=VERSION,
        config=None,
        encoding=None,
        line_editor=False,
        agent_forwarding=False,
        x11_forwarding=False,
        gss_host=None,
        accept_env=["LANG", "LC_ALL", "LC_CTYPE", "COLORTERM", "NO_COLOR"],
        login_timeout=0,  # the link's own deadline also covers a client that opens no channel
        max_sessions=MOST_CHANNELS,
        max_auth_tries=64,  # an admin's key may come late in a full agent
        window=128 << 10,
        compression_algs=None,
        # ChaCha20 and large Diffie-Hellman groups cost several times as much as these.
        encryption_algs=[
            "aes128-gcm@openssh.com",
            "aes256-gcm@openssh.com",
            "aes128-ctr",
            "aes256-ctr",
        ],
        kex_algs=[
            "mlkem768x25519-sha256",
            "curve25519-sha256",
            "curve25519-sha256@libssh.org",
            "ecdh-sha2-nistp256",
        ],
    )

    def connection(link: Link) -> asyncio.Protocol:
        arriving.append(link)
        return cast(asyncio.Protocol, SSHServerConnection(asyncio.get_running_loop(), options))

    return Service("ssh", connection, _disconnect)


def _disconnect(message: str) -> bytes:
    """A greeting and a disconnect packet, which clients show and which needs no key exchange."""
    text = message.encode()
    payload = b"\x01" + _TOO_MANY_CONNECTIONS.to_bytes(4) + len(text).to_bytes(4) + text + bytes(4)
    padding = 4 + -(len(payload) + 9) % 8
    packet = bytes([padding]) + payload + bytes(padding)
    return f"SSH-2.0-{VERSION}\r\n".encode() + len(packet).to_bytes(4) + packet
