"""Every use of asyncssh that its documentation does not promise. `API` lists the names.

To take a new release, run tests/server/transport. test_private_api.py names whatever has changed.
"""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, cast

import asyncssh
from asyncssh import SSHReader, SSHServerChannel, SSHServerConnection, SSHWriter
from asyncssh.compression import Compressor, Decompressor
from asyncssh.packet import Boolean, NameList, SSHPacket, String
from asyncssh.stream import SSHServerStreamSession

from mazehall.server.transport.compression import Deflater, Inflater
from mazehall.server.transport.link import Link
from mazehall.server.transport.login import Authenticator
from mazehall.server.transport.private_api import PrivateApi
from mazehall.server.transport.sftp import SftpServer

API = PrivateApi(
    "asyncssh",
    tested_version="2.25.0",
    methods={
        SSHServerConnection: (
            "__init__(loop, options, acceptor, error_handler, wait, limit_startups)",
            "connection_made(transport)",
            "async reload_config()",
            "process_packet(pkttype, pktid, packet)",
            "send_packet(pkttype, *args, handler)",
            "_send_kexinit()",
            "send_newkeys(k, h)",
            "_send_deferred_packets()",
            "choose_server_host_key(peer_host_key_algs)",
            "start_userauth_request(method)",
            "async send_userauth_success()",
            "send_userauth_failure(partial_success)",
        ),
        SSHServerStreamSession: (
            "__init__(session_factory, sftp_factory, sftp_version, allow_scp)",
            "async read(datatype, n, exact)",
        ),
        SSHPacket: (
            "__init__(packet)",
            "get_bytes(size)",
            "get_namelist()",
            "get_remaining_payload()",
            "get_string()",
        ),
    },
    attributes={
        SSHServerConnection: (
            "_cmp_alg_sc",
            "_compressor",
            "_next_decompressor",
            "_next_service",
            "_server_host_key_algs",
            "_server_kexinit",
        ),
        SSHServerChannel: ("_session",),
    },
)

MAX_LOGIN_REQUESTS = 200  # refused or not
MAX_DEFERRED = 256  # packets waiting for a key exchange to end
DEFERRED_COST = 0.002  # seconds charged for work that the library does later, outside the meter
SFTP_VERSION = 3
ED25519 = b"ssh-ed25519"
MSG_IGNORE, MSG_KEXINIT, MSG_NEWKEYS, MSG_USERAUTH_REQUEST = 2, 20, 21, 50  # RFC 4250
MSG_GLOBAL_REQUEST, GLOBAL_ANSWERS = 80, (81, 82)
MARK = String("keepalive@openssh.com") + Boolean(True)  # any answer will do, and one is required
NONE, ZLIB = b"none", b"zlib@openssh.com"  # which starts only after the login
KEXINIT_LISTS = 8  # before the languages: exchanges, host keys, and then each of three both ways
HOST_KEYS, OUTPUT_COMPRESSION = 1, 7


class SshConnection(SSHServerConnection):
    """The library's connection, with the bounds and the login rules that it has no option for."""

    def __init__(
        self, options: asyncssh.SSHServerConnectionOptions, link: Link, offer_wait: float
    ) -> None:
        """The options' server must be an `Authenticator`."""
        super().__init__(asyncio.get_running_loop(), options)
        self._link = link
        self._offer_wait = offer_wait
        self._offer_timer: asyncio.TimerHandle | None = None
        self._offer_made = self._insist_on_zlib = False
        self._login_requests = 0
        self._sent_in_exchange: int | None = None  # packets; None between key exchanges

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(cast(asyncio.Transport, _LinkTransport(self._link)))
        self._link.write_mark = lambda: self.send_packet(MSG_GLOBAL_REQUEST, MARK)

    async def reload_config(self) -> None:
        """There is no config file, and the library would use a thread to look at each login."""

    def process_packet(self, pkttype: int, pktid: int, packet: SSHPacket) -> bool | Awaitable[None]:
        if pkttype in GLOBAL_ANSWERS:  # marks are our only requests
            self._link.mark_answered()
            return True
        if pkttype == MSG_KEXINIT and not self._offer_made:
            _, lists, _ = _kexinit_parts(packet.get_remaining_payload())
            self._insist_on_zlib = ZLIB in lists[OUTPUT_COMPRESSION]
            self._make_first_offer(lists[HOST_KEYS])
        elif pkttype == MSG_USERAUTH_REQUEST:
            packet = _without_password(packet)
        return super().process_packet(pkttype, pktid, packet)

    def send_packet(self, pkttype: int, *args: bytes, handler: Any = None) -> None:
        # The library sends an empty packet before each real one, to protect ciphers that we lack.
        if pkttype == MSG_IGNORE:
            return
        if pkttype == MSG_KEXINIT and self._insist_on_zlib:
            args = (_with_compressed_output(*args),)
            self._server_kexinit = bytes([MSG_KEXINIT]) + args[0]  # the exchange signs it
        super().send_packet(pkttype, *args, handler=handler)
        # During a key exchange, whatever else is sent piles up inside the library.
        if pkttype == MSG_KEXINIT:
            self._sent_in_exchange = 0
            self._link.congest("key exchange", True)
        elif pkttype == MSG_NEWKEYS:
            self._sent_in_exchange = None
            self._link.charge(DEFERRED_COST)
            asyncio.get_running_loop().call_soon(self._exchange_ended)
        elif self._sent_in_exchange is not None:
            self._sent_in_exchange += 1
            if self._sent_in_exchange > MAX_DEFERRED:
                self.abort()

    def send_newkeys(self, k: bytes, h: bytes) -> None:
        if self._insist_on_zlib:
            self._cmp_alg_sc = ZLIB  # the library knows nothing of the narrower offer
        super().send_newkeys(k, h)
        if self._next_decompressor:
            self._next_decompressor = cast(Decompressor, Inflater(self._link.charge))

    def _send_deferred_packets(self) -> None:
        """Each exchange makes a new compressor, and this is the first that would use it."""
        if self._compressor and not isinstance(self._compressor, Deflater):
            self._compressor = cast(Compressor, Deflater())
        super()._send_deferred_packets()

    def _exchange_ended(self) -> None:
        """Runs after the library has sent what piled up, which may have begun another exchange."""
        self._link.congest("key exchange", self._sent_in_exchange is not None)

    def _send_kexinit(self) -> None:
        if self._offer_made:
            super()._send_kexinit()
        else:
            # Most clients list their algorithms at once. cryptlib waits to see ours.
            loop = asyncio.get_running_loop()
            self._offer_timer = loop.call_later(self._offer_wait, self._make_first_offer, ())

    def _make_first_offer(self, accepted: Sequence[bytes]) -> None:
        """Hide the RSA host key from a client that accepts Ed25519.

        The client picks the host key, and some would pick RSA though they have pinned the other.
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

    def start_userauth_request(self, method: bytes) -> None:
        super().start_userauth_request(method)
        self._link.charge(DEFERRED_COST)
        self._login_requests += 1
        if self._login_requests > MAX_LOGIN_REQUESTS:
            raise asyncssh.PermissionDenied("Too many attempts to log in")
        self._next_service = b"ssh-userauth"  # paramiko asks for it again before each attempt

    async def send_userauth_success(self) -> None:
        if self._authenticator.admits():
            await super().send_userauth_success()
        else:
            self.send_userauth_failure(True)

    def send_userauth_failure(self, partial_success: bool) -> None:
        super().send_userauth_failure(self._authenticator.take_partial_success() or partial_success)

    @property
    def _authenticator(self) -> Authenticator:
        return cast(Authenticator, self.get_owner())


class _LinkTransport:
    """A link's transport, except that writes go through the link."""

    def __init__(self, link: Link) -> None:
        self.write = link.write
        self._wrapped = link.transport

    def __getattr__(self, name: str) -> Any:
        return getattr(self._wrapped, name)


class FileSession(SSHServerStreamSession[bytes]):
    """Serves scp or sftp. The library starts its SFTP server only from this kind of session."""

    def __init__(
        self,
        scp: Callable[[SSHReader[bytes], SSHWriter[bytes]], Awaitable[None]],
        sftp: SftpServer,
        ended: Callable[[], None],
    ) -> None:
        super().__init__(lambda stdin, stdout, _: scp(stdin, stdout), lambda _: sftp, SFTP_VERSION)
        self._sftp = sftp
        self._ended = ended

    def take_over(self, channel: SSHServerChannel[bytes]) -> None:
        """Replace a channel's session, which had to be chosen before its command was known."""
        channel._session = self
        self.connection_made(channel)
        self.session_started()

    async def read(self, datatype: int | None, n: int, exact: bool) -> bytes:
        # Not in eof_received: sshfs ends its input right behind its last request to close a file.
        try:
            return await super().read(datatype, n, exact)
        except Exception:
            self._sftp.abandon()
            raise

    def connection_lost(self, exc: Exception | None) -> None:
        self._sftp.abandon()
        super().connection_lost(exc)
        self._ended()


def _kexinit_parts(kexinit: bytes) -> tuple[bytes, list[Sequence[bytes]], bytes]:
    """The cookie, the lists of algorithms, and the rest."""
    fields = SSHPacket(kexinit)
    cookie = fields.get_bytes(16)
    lists = [fields.get_namelist() for _ in range(KEXINIT_LISTS)]
    return cookie, lists, fields.get_remaining_payload()


def _with_compressed_output(kexinit: bytes) -> bytes:
    """Stock clients list zlib after `none`, so they take it only if it is all that we offer.

    Their input is left to them: keys gain nothing by it, and an inflater takes 40 KB.
    """
    cookie, lists, rest = _kexinit_parts(kexinit)
    lists[OUTPUT_COMPRESSION] = [ZLIB]
    return cookie + b"".join(map(NameList, lists)) + rest


def _without_password(request: SSHPacket) -> SSHPacket:
    """Any password will do, but the library hangs up on an emoji or on Latin-1."""
    fields = SSHPacket(request.get_remaining_payload())
    user, service, method = (fields.get_string() for _ in range(3))
    if method != b"password":
        return request
    return SSHPacket(String(user) + String(service) + String(method) + Boolean(False) + String(""))
