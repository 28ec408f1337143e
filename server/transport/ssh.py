"""SSH connections: the algorithms on offer, and the bounds on what a client may ask for."""

import asyncio
from collections.abc import Awaitable, Sequence
from functools import partial
from typing import cast

import asyncssh
from asyncssh.connection import SSHServerConnection, SSHServerConnectionOptions
from asyncssh.constants import MSG_IGNORE, MSG_KEXINIT, MSG_USERAUTH_REQUEST
from asyncssh.kex import get_kex_algs
from asyncssh.packet import Boolean, SSHPacket, SSHPacketLogger, String

from mazehall.server.runtime import logs
from mazehall.server.terminal.terminal import Client
from mazehall.server.transport import folder, uploads
from mazehall.server.transport.backend import Backend
from mazehall.server.transport.channel import Channel
from mazehall.server.transport.link import Link, Service
from mazehall.server.transport.login import Authenticator

MAX_CHANNELS = 4
MAX_KEYS = 100  # refused ones; an admin's key may come late in a full agent
MAX_REQUESTS = 2 * MAX_KEYS  # to log in, refused or not
MAX_DEFERRED = 256  # packets waiting for a key exchange to end
WINDOW, ADMIN_WINDOW = 8 << 10, 256 << 10  # bytes of input that a client may send ahead
STEP = 0.002  # seconds charged for a step whose work is done later, where no meter sees it
OFFER_WAIT = 1.0  # seconds for a client to list its algorithms before we list ours
VERSION = "Mazehall"
ED25519 = b"ssh-ed25519"
# ChaCha20 and larger Diffie-Hellman groups cost several times as much as these.
CIPHERS = ["aes128-gcm@openssh.com", "aes256-gcm@openssh.com", "aes128-ctr", "aes256-ctr"]
EXCHANGES = [
    "mlkem768x25519-sha256",  # only where `cryptography` was built with it
    "curve25519-sha256",
    "curve25519-sha256@libssh.org",
    "ecdh-sha2-nistp256",
    "diffie-hellman-group14-sha256",  # for clients with no elliptic curves
]
UNUSED = "This connection runs no command, so it is closed. Mazehall forwards nothing."


class Connection(SSHServerConnection):
    """The library's connection with the bounds that it lacks. These rest on its inner workings."""

    def __init__(self, options: SSHServerConnectionOptions, backend: Backend, link: Link) -> None:
        super().__init__(asyncio.get_running_loop(), options)
        self._authenticator = server = Server(backend, link)
        self._protocol_factory = lambda: server
        self._link = link
        self._offer_timer: asyncio.TimerHandle | None = None
        self._offer_made = False

    def _send(self, data: bytes) -> None:
        if self._transport:
            self._link.write(data)

    async def reload_config(self) -> None:
        """There is none, and the library would use a thread to find that out for each login."""

    def start_userauth_request(self, method: bytes) -> None:
        super().start_userauth_request(method)
        self._link.charge(STEP)
        if self._auth_attempts > MAX_REQUESTS:
            raise asyncssh.PermissionDenied("Too many attempts to log in")
        self._next_service = b"ssh-userauth"  # paramiko asks for it again before each attempt

    async def send_userauth_success(self) -> None:
        if self._authenticator.admits():
            await super().send_userauth_success()
        else:
            self.send_userauth_failure(True)

    def send_userauth_failure(self, partial_success: bool) -> None:
        super().send_userauth_failure(self._authenticator.take_partial_success() or partial_success)

    def send_packet(
        self, pkttype: int, *args: bytes, handler: SSHPacketLogger | None = None
    ) -> None:
        # The library sends an empty packet before each real one, to protect ciphers that we lack.
        if pkttype != MSG_IGNORE:
            super().send_packet(pkttype, *args, handler=handler)

    def process_packet(self, pkttype: int, pktid: int, packet: SSHPacket) -> bool | Awaitable[None]:
        if pkttype == MSG_KEXINIT and not self._offer_made:
            self._make_first_offer(_host_key_algorithms(packet))
        elif pkttype == MSG_USERAUTH_REQUEST:
            packet = _without_password(packet)
        return super().process_packet(pkttype, pktid, packet)

    def _send_kexinit(self) -> None:
        if not self._offer_made:
            # Most clients list their algorithms at once. cryptlib waits to see ours.
            loop = asyncio.get_running_loop()
            self._offer_timer = loop.call_later(OFFER_WAIT, self._make_first_offer, ())
            return
        # Until there are new keys, whatever is written piles up inside the library.
        self._link.congest("keys", True)
        super()._send_kexinit()

    def _make_first_offer(self, accepted: Sequence[bytes]) -> None:
        """Hide the RSA key from a client that can do without it.

        The client picks the key, and some would pick RSA though they have pinned the other.
        """
        if self._offer_timer:
            self._offer_timer.cancel()
        if ED25519 in accepted and ED25519 in (self._server_host_key_algs or ()):
            self._server_host_key_algs = [ED25519]
        self._offer_made = True
        self._send_kexinit()

    def choose_server_host_key(self, peer_host_key_algs: Sequence[bytes]) -> bool:
        offered = self._server_host_key_algs or ()
        return super().choose_server_host_key([a for a in peer_host_key_algs if a in offered])

    def send_newkeys(self, k: bytes, h: bytes) -> None:
        super().send_newkeys(k, h)
        self._client_kexinit = self._server_kexinit = b""  # each exchange begins with new ones
        self._link.charge(STEP)
        self._link.congest("keys", False)

    def _recv_data(self) -> None:
        super()._recv_data()
        if len(self._deferred_packets) > MAX_DEFERRED:
            self.abort()


class _Channel(Channel):
    def session_started(self) -> None:
        super().session_started()
        # A download may wait on a pager. Only a terminal holds a name or a seat.
        self._link.allow_stalls(not any(channel.interactive for channel in self._siblings))


class Server(Authenticator):
    """The library refuses every kind of forwarding, since we say nothing of it."""

    def __init__(self, backend: Backend, link: Link) -> None:
        super().__init__(backend)
        self._link = link
        self._channels: set[Channel] = set()

    def connection_made(self, conn: SSHServerConnection) -> None:
        super().connection_made(conn)
        self._link.expired = partial(self._dismiss, "It took too long to log in.")

    def auth_completed(self) -> None:
        link, user, key = self._link, self._connection.get_extra_info("username"), self.fingerprint
        admin = user.lower() == "admin" and key is not None
        self._client = Client("ssh", link.address, link.reached, user[:64], key, admin)
        link.expired = partial(self._dismiss, UNUSED)
        if admin:
            link.metered = False
            logs.event("admin-login", address=link.address, key=key)

    def session_requested(self) -> tuple[asyncssh.SSHServerChannel[bytes], Channel] | bool:
        self._link.charge(STEP)
        # The library stops counting a channel that the client has closed, even if it is still busy.
        if len(self._channels) >= 2 * MAX_CHANNELS:
            return False
        window = ADMIN_WINDOW if self._client.admin else WINDOW
        session = _Channel(self._backend, self._link, self._client, self._channels)
        return self._connection.create_server_channel(window=window), session

    def _dismiss(self, message: str) -> None:
        self._connection.disconnect(asyncssh.DISC_CONNECTION_LOST, message)


def service(backend: Backend, host_keys: list[asyncssh.SSHKey]) -> Service:
    options = SSHServerConnectionOptions(
        server_host_keys=host_keys,
        server_version=VERSION,
        config=None,
        encoding=None,
        line_editor=False,
        agent_forwarding=False,
        x11_forwarding=False,
        gss_host=None,
        accept_env=["LANG", "LC_ALL", "LC_CTYPE", "COLORTERM", "NO_COLOR"],
        login_timeout=0,  # the link's own deadline also covers a client that opens no channel
        max_sessions=MAX_CHANNELS,
        max_auth_tries=MAX_KEYS,
        compression_algs=None,
        encryption_algs=CIPHERS,
        kex_algs=[name for name in EXCHANGES if name.encode() in get_kex_algs()],
    )
    shared = folder.Shared(backend)

    def connection(link: Link) -> asyncio.Protocol:
        made = Connection(options, backend, link)
        made.set_extra_info(**{uploads.SHARED: shared})
        return cast(asyncio.Protocol, made)

    return Service("ssh", connection, _disconnect, half_closes=False)


def _host_key_algorithms(kexinit: SSHPacket) -> Sequence[bytes]:
    fields = SSHPacket(kexinit.get_remaining_payload())
    fields.get_bytes(16)  # the cookie
    fields.get_namelist()  # key exchanges
    return fields.get_namelist()


def _without_password(request: SSHPacket) -> SSHPacket:
    """Any password will do, but the library hangs up on an emoji or on Latin-1."""
    fields = SSHPacket(request.get_remaining_payload())
    user, service, method = (fields.get_string() for _ in range(3))
    if method != b"password":
        return request
    return SSHPacket(String(user) + String(service) + String(method) + Boolean(False) + String(""))


def _disconnect(message: str) -> bytes:
    """A greeting and a disconnect packet, which clients show and which needs no key exchange."""
    text = message.encode()
    reason = asyncssh.DISC_TOO_MANY_CONNECTIONS.to_bytes(4)
    payload = b"\x01" + reason + len(text).to_bytes(4) + text + bytes(4)
    padding = 4 + -(len(payload) + 9) % 8
    packet = bytes([padding]) + payload + bytes(padding)
    return f"SSH-2.0-{VERSION}\r\n".encode() + len(packet).to_bytes(4) + packet
