"""The short way for SSH data must be taken, and must let nothing by that the library would not."""

from collections import Counter
from unittest.mock import patch

import pytest
from asyncssh.constants import MSG_CHANNEL_DATA, MSG_CHANNEL_EOF, MSG_IGNORE
from asyncssh.packet import String, UInt32

from mazehall.server.terminal.ansi import END
from mazehall.server.transport import express, ssh
from tests.wire import shell


@pytest.fixture
def taken(monkeypatch):
    """How many packets went the short way, in each direction."""
    counts = Counter()

    def count(name):
        method = getattr(express.Express, name)

        def counted(*arguments):
            counts[name] += (went := method(*arguments))
            return went

        monkeypatch.setattr(express.Express, name, counted)

    count("send_data")
    count("_receive_data")
    return counts


@pytest.fixture
def begin(wire):
    async def begin(cipher=ssh.CIPHERS[0], **options):
        await wire.open()
        connection = await wire.connect(encryption_algs=[cipher])
        # As OpenSSH does, send each packet with no empty one before it.
        send = connection.send_packet
        connection.send_packet = lambda kind, *a, **k: kind == MSG_IGNORE or send(kind, *a, **k)
        player = await (await shell(connection, "maze sample", **options)).hear(END)
        player.server = wire.session.terminal._express
        player.run = wire.session.game.attempt.run
        return player

    return begin


async def turn(player, times):
    for _ in range(times):
        player.raw.clear()
        player.press("r")
        await player.hear(END)
    assert len(player.run.moves) == times and b"[F]orward" in player.raw


def sealed(player, kind, body):
    """A packet's bytes, which the client believes that it has sent."""
    packets = []
    player.connection._send = packets.append
    player.connection.send_packet(kind, body)
    del player.connection._send
    return packets[0]


def a_key(player):
    return sealed(player, MSG_CHANNEL_DATA, UInt32(0) + String("r"))


@pytest.mark.parametrize("cipher", ssh.CIPHERS)
async def test_under_gcm_most_packets_go_the_short_way(begin, taken, cipher):
    await turn(await begin(cipher), 70)
    counts = taken["send_data"], taken["_receive_data"]
    assert min(counts) > 60 if "gcm" in cipher else counts == (0, 0)


@pytest.mark.parametrize("limits", [{"window": 10_000}, {"max_pktsize": 4096}])
async def test_a_clients_limits_are_kept(begin, limits):
    player, sizes = await begin(**limits), []
    received = player.data_received
    player.data_received = lambda data, kind: (sizes.append(len(data)), received(data, kind))
    await turn(player, 10)  # the client hangs up if its window is overrun
    assert max(sizes) <= min(limits.values())


async def test_what_is_sent_uses_up_the_clients_window(begin):
    player = await begin()
    channel = player.server._channels[0]
    channel._send_window = 10
    assert [player.server.send_data(channel, bytes(n)) for n in (6, 5, 4)] == [True, False, True]


@pytest.mark.parametrize(
    ("of_channel", "name", "value"),
    [(False, "_kex_complete", False), (True, "_send_state", "eof"), (True, "_send_buf_len", 1)],
)
async def test_nothing_is_sent_ahead_of_what_must_come_first(begin, of_channel, name, value):
    server = (await begin()).server
    channel = server._channels[0]
    with patch.object(channel if of_channel else server, name, value):
        assert not server.send_data(channel, b"x")
    assert server.send_data(channel, b"x")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("_kex_complete", False),
        ("_kexinit_received", True),
        ("_inpbuf", b"x"),
        ("_recv_handler", None),
        ("_recv_encryption", None),
        ("_transport", None),
    ],
)
async def test_a_packet_is_left_whole_for_a_library_that_is_busy(begin, name, value):
    player = await begin()
    packet = a_key(player)
    with patch.object(player.server, name, value):
        assert not player.server._receive_data(packet)
    assert player.server._receive_data(packet) and len(player.run.moves) == 1


async def test_only_channel_data_is_taken_for_keys(begin):
    player = await begin()
    assert not player.server._receive_data(sealed(player, MSG_CHANNEL_EOF, UInt32(0) + String("r")))


async def test_the_count_of_packets_wraps(begin):
    player = await begin()
    client, server = player.connection, player.server
    client._send_seq = client._recv_seq = server._send_seq = server._recv_seq = (1 << 32) - 3
    await turn(player, 6)
    assert (server._send_seq, server._recv_seq) == (client._recv_seq, client._send_seq) == (3, 3)


async def test_keys_are_changed_when_enough_has_been_sent(begin):
    player = await begin()
    first = player.server._send_encryption
    player.server._rekey_bytes = player.server._rekey_bytes_sent + 50_000
    await turn(player, 2 * express.EVERY)
    assert player.server._send_encryption is not first
    assert player.server._sealer.encryption is player.server._send_encryption


async def test_packets_may_come_together_or_in_pieces(begin):
    player = await begin()
    first, second, third, fourth = (a_key(player) for _ in range(4))
    for piece in (first + second, third[:20], third[20:], fourth):
        player.server.data_received(piece)
    assert len(player.run.moves) == 4


def altered(player):
    packet = a_key(player)
    return [packet[:14] + bytes([packet[14] ^ 1]) + packet[15:]]


def past_the_window(player):
    player.server._channels[0]._recv_window = 0
    return [a_key(player)]


@pytest.mark.parametrize(
    ("packets", "moves"),
    [
        (altered, 0),
        (past_the_window, 0),
        (lambda player: [a_key(player)] * 2, 1),
        (lambda player: [a_key(player), a_key(player)][::-1], 0),
        (lambda player: [sealed(player, MSG_CHANNEL_EOF, UInt32(0)), a_key(player)], 0),
        (lambda player: [sealed(player, MSG_CHANNEL_DATA, b"")], 0),
        (lambda player: [sealed(player, MSG_CHANNEL_DATA, UInt32(7) + String("r"))], 0),
        (lambda player: [sealed(player, MSG_CHANNEL_DATA, UInt32(0) + UInt32(2) + b"r")], 0),
        (lambda player: [sealed(player, MSG_CHANNEL_DATA, UInt32(0) + String("r") + b"r")], 0),
    ],
    ids=["altered", "no room", "repeated", "swapped", "ended", "bare", "unknown", "short", "long"],
)
async def test_a_bad_packet_is_no_key_and_ends_the_connection(begin, packets, moves):
    player = await begin()
    for packet in packets(player):
        player.server.data_received(packet)
    await player.ended()
    assert len(player.run.moves) == moves
