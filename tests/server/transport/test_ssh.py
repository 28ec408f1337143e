"""Who is who over SSH, and all that a connection may not do."""

import asyncio
from unittest.mock import Mock

import asyncssh
import pytest
from asyncssh.constants import MSG_GLOBAL_REQUEST, MSG_IGNORE, MSG_USERAUTH_REQUEST
from asyncssh.packet import Boolean, String

from mazehall.server.services.admins import Admins
from mazehall.server.store import admins
from mazehall.server.transport import ssh
from mazehall.server.transport.asyncssh_private import (
    MAX_DEFERRED,
    MAX_LOGIN_REQUESTS,
    SshConnection,
)
from tests.visitors import until
from tests.wire import HOME, shell

ADMIN, OTHER = (asyncssh.generate_private_key("ssh-ed25519") for _ in range(2))
ANSWERS = (asyncssh.constants.MSG_USERAUTH_FAILURE, asyncssh.constants.MSG_USERAUTH_SUCCESS)
OFFER, SIGNED, FORGED = (ADMIN, None), (ADMIN, ADMIN), (ADMIN, OTHER)  # a key, and what signs


@pytest.fixture
async def node(wire):
    await wire.open()
    wire.hall.store.call(admins.add, ADMIN.get_fingerprint(), "", "", 0)
    return wire


@pytest.fixture
async def ada(node):
    await node.name("ada", OTHER)


async def who(node, connection):
    await (await shell(connection)).see(HOME)
    return node.session.player.client


def request(connection, user, method, key=None, signer=None):
    """Send one request to log in, and wait for no answer."""
    fields = {"none": b"", "keyboard-interactive": String("") * 2, "publickey": b""}.get(method)
    if method == "password":
        fields = Boolean(False) + String(b"\xe9\x07")
    if key:
        fields = Boolean(bool(signer)) + String(key.algorithm) + String(key.public_data)
    body = String(user) + String("ssh-connection") + String(method) + fields
    if signer:
        signed = String(connection._session_id) + bytes([MSG_USERAUTH_REQUEST]) + body
        body += String(signer.sign(signed, signer.algorithm))
    connection.send_packet(MSG_USERAUTH_REQUEST, body)


async def follow(connection, script, monkeypatch, paced):
    settled = []
    for name in ("send_userauth_failure", "send_userauth_packet"):
        answer = getattr(SshConnection, name)
        monkeypatch.setattr(
            SshConnection, name, lambda *a, answer=answer, **k: settled.append(answer(*a, **k))
        )
    for number, (name, way) in enumerate(script):
        if paced:
            await until(lambda number=number: len(settled) == number)
        request(connection, name, *([way] if isinstance(way, str) else ["publickey", *way]))


@pytest.fixture
def scripted(node, monkeypatch):
    """A client that logs in by a script of ours, and ignores the answers."""
    client = asyncssh.SSHClientConnection
    ready = asyncio.Queue()
    handlers = client._packet_handlers | dict.fromkeys(ANSWERS, lambda *_: None)
    monkeypatch.setattr(client, "_packet_handlers", handlers)

    def listen(connection, **_):
        connection._auth = Mock()
        ready.put_nowait(connection)

    monkeypatch.setattr(client, "try_next_auth", listen)
    admitted = []
    completed = ssh.Server.auth_completed
    monkeypatch.setattr(
        ssh.Server,
        "auth_completed",
        lambda server: (completed(server), admitted.append(server._client)),
    )

    async def begin(**options):
        attempt = asyncio.create_task(node.connect(**options))
        node.callback(attempt.cancel)
        return await ready.get(), admitted, attempt

    return begin


@pytest.mark.parametrize("paced", [False, True])
@pytest.mark.parametrize(
    ("script", "user", "key"),
    [
        ([("ada", OFFER), ("ada", "keyboard-interactive")], "ada", None),
        ([("ada", FORGED), ("ada", "keyboard-interactive")], "ada", None),
        ([("ada", OFFER), ("guest", "none")], "guest", None),
        ([("ada", OFFER), ("ada", "password")], "ada", None),
        ([("admin", OFFER), ("admin", "password"), ("", "password")], "", None),
        ([("ada", OFFER), ("ada", (OTHER, OTHER))], "ada", OTHER),
        ([("", OFFER), ("", "none"), ("", "keyboard-interactive")], "", None),
        ([("admin", OFFER), ("", "keyboard-interactive")], "", None),
        ([("admin", OFFER), ("GUEST", "none")], "GUEST", None),
        ([("admin", OFFER), ("ada", (OTHER, OTHER))], "ada", OTHER),
        (
            [
                *[("admin", way) for way in (OFFER, "none", FORGED, "keyboard-interactive")],
                *[("Admin", way) for way in (OFFER, (OTHER, OTHER), "keyboard-interactive")],
                ("ａdmin", "keyboard-interactive"),
                ("ada", "keyboard-interactive"),
            ],
            "ada",
            None,
        ),
        ([("ada", (OTHER, None)), ("admin", SIGNED)], "admin", ADMIN),
    ],
)
async def test_only_the_key_that_signed_counts(scripted, monkeypatch, script, user, key, paced):
    connection, admitted, _ = await scripted()
    await follow(connection, script, monkeypatch, paced)
    (client,) = await until(lambda: admitted)
    assert (client.user, client.fingerprint) == (user, key and key.get_fingerprint())
    assert client.admin == (user == "admin")


@pytest.mark.parametrize(
    ("script", "key"),
    [
        ([("ada", SIGNED), ("ada", "keyboard-interactive")], ADMIN),
        ([("ada", SIGNED), ("ada", "password")], ADMIN),
        ([("ada", SIGNED), ("ada", (OTHER, None)), ("ada", "keyboard-interactive")], ADMIN),
        ([("ada", SIGNED), ("ada", (OTHER, ADMIN)), ("ada", "keyboard-interactive")], ADMIN),
        ([("ada", SIGNED), ("ada", (OTHER, OTHER))], OTHER),
        ([("ada", OFFER), ("ada", "keyboard-interactive")], None),
        ([("ada", FORGED), ("ada", "keyboard-interactive")], None),
        ([("ada", SIGNED), ("admin", "password"), ("bob", "keyboard-interactive")], None),
    ],
)
async def test_a_key_that_was_put_off_counts_only_if_it_signed(
    ada, scripted, monkeypatch, script, key
):
    connection, admitted, _ = await scripted(client_version="PuTTY")
    await follow(connection, script, monkeypatch, paced=True)
    (client,) = await until(lambda: admitted)
    assert (client.fingerprint, client.admin) == (key and key.get_fingerprint(), False)


@pytest.mark.parametrize("then", [("guest", "none"), ("ada", "keyboard-interactive")])
async def test_a_slow_look_up_cannot_land_on_a_later_login(scripted, monkeypatch, then):
    asked, answer = asyncio.Event(), asyncio.Event()

    async def slow(*_):
        asked.set()
        return await answer.wait()

    monkeypatch.setattr(Admins, "has", slow)
    begin_auth = ssh.Server.begin_auth

    def answer_as_the_name_changes(server, name):
        if name != "admin":
            answer.set()
        return begin_auth(server, name)

    monkeypatch.setattr(ssh.Server, "begin_auth", answer_as_the_name_changes)
    connection, admitted, _ = await scripted()
    request(connection, "admin", "publickey", ADMIN)
    await asked.wait()
    request(connection, *then)
    (client,) = await until(lambda: admitted)
    assert (client.user, client.fingerprint, client.admin) == (then[0], None, False)


async def test_offers_without_end_are_cut_off(scripted):
    connection, admitted, attempt = await scripted()
    for _ in range(MAX_LOGIN_REQUESTS + 1):
        request(connection, "ada", "publickey", OTHER)
    with pytest.raises(asyncssh.Error):
        await attempt
    assert not admitted


async def test_an_admin_key_may_come_late_in_a_full_agent(node):
    keys = [asyncssh.generate_private_key("ssh-ed25519") for _ in range(30)]
    with pytest.raises(asyncssh.PermissionDenied):
        await node.connect("admin", keys)
    assert (await who(node, await node.connect("admin", [*keys, ADMIN]))).admin


@pytest.mark.parametrize("user", ["", "x" * 1000, "../../etc", "Ünï ☃"])
async def test_any_user_name_plays(node, user):
    client = await who(node, await node.connect(user, [ADMIN]))
    assert (client.user, client.admin) == (user[:64], False)


async def test_nothing_is_forwarded(node, tmp_path):
    connection, own = await node.connect("admin", [ADMIN]), ("127.0.0.1", node.ports["telnet"])
    for opening in (
        connection.open_connection(*own),
        connection.open_unix_connection(str(tmp_path / "socket")),
        connection.open_tun(),
    ):
        with pytest.raises(asyncssh.ChannelOpenError):
            await opening
    for listening in (
        connection.forward_remote_port("127.0.0.1", 0, *own),
        connection.forward_remote_path(str(tmp_path / "listener"), str(tmp_path / "socket")),
    ):
        with pytest.raises(asyncssh.ChannelListenError):
            await listening
    channel = (await shell(connection)).channel
    assert not await channel._make_request(b"auth-agent-req@openssh.com")
    x11 = Boolean(False) + String("MIT-MAGIC-COOKIE-1") + String("00") + bytes(4)
    assert not await channel._make_request(b"x11-req", x11)
    assert node.admission.inside == 1
    assert not (tmp_path / "listener").exists()


@pytest.mark.parametrize("command", ["sh -c id", "cat /etc/passwd", "maps; id", "$(id)", "\0"])
async def test_there_is_no_shell(node, command):
    done = await (await shell(await node.connect(), command, pty=False)).ended()
    assert (done.status, done.raw) == (2, b"")
    assert b"There is no command" in done.errors


async def test_there_are_no_files(node):
    connection = await node.connect()
    for way in ({"subsystem": "sftp"}, {"command": "scp -f /etc/passwd"}):
        done = await (await shell(connection, pty=False, **way)).ended()
        assert (done.status, done.raw) == (1, b"")
        assert b"There are no files here" in done.errors
    with pytest.raises(asyncssh.ChannelOpenError):
        await shell(connection, pty=False, subsystem="netconf")


async def test_what_a_client_says_of_its_terminal_is_never_repeated(node, caplog):
    caplog.set_level("INFO", "mazehall")
    nasty = "\x1b]0;owned\x07" + "x" * 100_000
    env = {"LANG": nasty.encode() + b"\xff", "NO_COLOR": b"\xff", b"\xff": "1", "PATH": "/"}
    player = await shell(await node.connect(), "settings", term_type=nasty, env=env)
    await player.see("Glyphs")
    assert b"owned" not in player.raw and "owned" not in caplog.text


@pytest.mark.parametrize("pty", [True, False])
async def test_a_session_is_set_up_once(node, pty):
    player = await shell(await node.connect(), "maze sample --ascii", pty=pty)
    await player.hear(b"(1,1)")
    assert not await player.channel._make_request(b"pty-req", String("xterm") + bytes(20))
    assert not await player.channel._make_request(b"shell")
    player.press("r")
    await player.hear(b"east")
    assert (b"\r\n" in player.raw or b"\x1b" in player.raw) == pty


async def test_channels_are_counted(node):
    connection = await node.connect()
    players = [await shell(connection) for _ in range(ssh.MAX_CHANNELS)]
    with pytest.raises(asyncssh.ChannelOpenError, match="Too many open sessions"):
        await shell(connection)
    players[0].press("ctrl-c")
    await players[0].ended()
    await (await shell(connection)).see(HOME)


async def test_closing_a_busy_channel_does_not_get_round_the_count(node):
    connection = await node.connect()
    with pytest.raises(asyncssh.ChannelOpenError, match="refused"):
        for _ in range(2 * ssh.MAX_CHANNELS + 1):
            player = await shell(connection)
            await player.see(HOME)
            next(reversed(list(node.hall.sessions))).terminal.hold_input(True)
            player.press("x")
            player.channel.close()


async def test_a_key_flood_waits_in_the_client(node):
    player = await (await node.player("ssh")).see(HOME)
    terminal = node.session.terminal
    taken = []
    node.session.received = lambda data: (taken.append(data), terminal.hold_input(True))
    for _ in range(2000):
        player.send(b"x" * 64)
    for turn in range(5):
        await until(lambda turn=turn: len(taken) > turn and terminal._channel._recv_buf)
        await player.connection._make_global_request(b"keepalive@openssh.com")
        assert sum(len(data) for data, _ in terminal._channel._recv_buf) <= ssh.WINDOW
        terminal.hold_input(False)


async def test_a_connection_that_runs_nothing_is_told_so(wire):
    await wire.open()
    told = asyncio.Queue()
    listener = type("Listener", (asyncssh.SSHClient,), {"connection_lost": told.put_nowait})
    connection = await wire.connect(client_factory=listener)
    await connection.create_tcp_channel()._open(b"session")  # and asks for nothing
    (transport,) = wire.admission.sockets
    assert transport.get_protocol()._deadline
    transport.get_protocol().expire_in(0)
    assert (await told.get()).reason == ssh.UNUSED
    await wire.emptied()


async def test_a_frame_is_one_packet_under_a_cipher_that_needs_no_more(node):
    player = await (await shell(await node.connect(), "maze sample")).see("north")
    before, frames = player.connection._recv_seq, player.raw.count(b"\x1b[?2026h")
    player.press("r")
    await player.see("east")
    assert player.connection._recv_seq - before == player.raw.count(b"\x1b[?2026h") - frames
    with pytest.raises(asyncssh.KeyExchangeFailed):
        await node.connect(encryption_algs="*-cbc")


async def test_new_keys_in_the_middle_of_a_game(node):
    player = await shell(await node.connect(rekey_bytes=300), "maze sample")
    for facing in ("north", "east", "south", "west", "north"):
        await player.see(facing)
        player.connection.send_packet(MSG_IGNORE, String(bytes(300)))
        player.press("r")


async def test_a_key_exchange_that_never_ends_piles_nothing_up(node):
    player = await shell(await node.connect(), "steiner", window=1 << 31)
    await player.see("circles")
    player.freeze()
    server = node.session.terminal._channel.get_connection()
    server._send_kexinit()
    await until(lambda: node.session._pacer.owed)
    assert len(server._deferred_packets) == 0
    for _ in range(MAX_DEFERRED + 1):
        player.connection.send_packet(MSG_GLOBAL_REQUEST, String("ping"), Boolean(True))
    await node.emptied()
