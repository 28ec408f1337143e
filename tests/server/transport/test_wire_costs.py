"""Compression, and the marks that show how far a link is behind."""

import zlib

import pytest
from asyncssh.constants import MSG_IGNORE
from asyncssh.packet import String

from mazehall.server.screens.screen import LinkSpeed
from mazehall.server.terminal import gauge
from mazehall.server.terminal.ansi import CLEAR, END
from mazehall.server.transport import meter
from mazehall.server.transport.compression import Deflater, Inflater
from tests.visitors import until
from tests.wire import HOME, IAC, MARK, TM, WILL, WONT, shell

ZLIB = "zlib@openssh.com"


@pytest.fixture
async def node(wire):
    return await wire.open()


@pytest.mark.parametrize(
    ("offered", "output", "input"),
    [
        (["none", ZLIB], ZLIB, "none"),
        ([ZLIB, "none"], ZLIB, ZLIB),
        ([ZLIB], ZLIB, ZLIB),
        (["none"], "none", "none"),
        (["zlib", "none"], "none", "none"),  # it would inflate before the login
    ],
)
async def test_output_is_compressed_for_whoever_can_take_it(node, offered, output, input):
    connection = await node.connect(compression_algs=offered)
    player = await (await shell(connection, "maze sample")).see("north")
    for facing in ("east", "south"):
        connection._send_kexinit()
        connection._kexinit_sent = True
        player.press("r")
        await player.see(facing)
    ways = [connection.get_extra_info(f"{way}_compression") for way in ("recv", "send")]
    assert ways == [output, input]
    compressor = node.session.terminal._channel.get_connection()._compressor
    assert isinstance(compressor, Deflater) == (output == ZLIB)


def test_inflated_input_is_charged_and_bounded():
    charges, packet = [], Deflater().compress(bytes(5000))
    assert Inflater(charges.append).decompress(packet, 5000) == bytes(5000)
    assert Inflater(charges.append).decompress(zlib.compress(bytes(1 << 20)), 4000) is None
    assert Inflater(charges.append).decompress(b"not zlib", 4000) is None
    assert charges == [5000 * meter.BYTE, 4001 * meter.BYTE]


async def test_a_packet_that_inflates_past_the_limit_ends_its_connection(node):
    connection = await node.connect(compression_algs=[ZLIB])
    player = await (await shell(connection)).see(HOME)
    connection.send_packet(MSG_IGNORE, String(bytes(1 << 20)))
    await player.ended()


async def test_small_packets_that_inflate_use_up_the_budget(node):
    connection = await node.connect(compression_algs=[ZLIB])
    await (await shell(connection)).see(HOME)
    link = node.session.terminal._link
    for _ in range(20):
        connection.send_packet(MSG_IGNORE, String(bytes(30_000)))
    await until(lambda: "budget" in link._holds)


async def test_an_ssh_client_answers_marks(node):
    await (await node.player("ssh")).see(HOME)
    await until(lambda: node.session.terminal.gauge.trusted)


async def test_a_client_that_speaks_no_telnet_gets_no_marks(node):
    client = await node.socket(first=b"/maze sample\n" + b" " * 1100)
    await client.see("north")
    assert MARK not in client.raw


@pytest.mark.parametrize("verb", [WILL, WONT])
async def test_frames_wait_for_an_overdue_mark_and_then_only_the_newest_comes(
    node, verb, monkeypatch
):
    monkeypatch.setattr(gauge, "OVERDUE", -60)
    monkeypatch.setattr(gauge, "PATIENCE", 600)
    monkeypatch.setattr(gauge, "MAX_STRIDE", 0)
    player = await (await node.player("telnet")).see(HOME)
    player.command("maze sample")
    await player.see("north")
    player.send((IAC + verb + TM) * gauge.TRUSTED)
    await until(lambda: node.session.terminal.gauge.trusted)
    frames = player.raw.count(END)
    player.press("rfff")
    await until(lambda: node.session.game.play.attempt.walk.actor.steps == 3)
    assert node.session._pacer.owed
    player.send((IAC + verb + TM) * (player.raw.count(MARK) - gauge.TRUSTED))
    await player.see("steps 3")
    assert player.raw.count(END) == frames + 1


async def test_the_maze_stops_clearing_the_screen_only_on_a_link_that_cannot_keep_up(node):
    player = await (await shell(await node.connect(), "maze sample")).see("north")
    link = node.session.terminal.gauge
    await until(lambda: link.trusted)
    for level, facing, clears in ((0, "east", 1), (1, "south", 0), (2, "west", 0)):
        link.strain.level, link.strain._last_late = level, float("inf")
        before = player.raw.count(CLEAR)
        player.press("r")
        await player.see(facing)
        assert player.raw.count(CLEAR) - before == clears
    assert node.session.link_speed is LinkSpeed.CRAWLING
