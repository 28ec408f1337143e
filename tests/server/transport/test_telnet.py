import re
import zlib

import pytest

from mazehall.games.frame import Size
from mazehall.server.terminal.profile import Colours, Mode
from mazehall.server.transport import link, telnet
from tests.visitors import until
from tests.wire import (
    BINARY,
    DO,
    DONT,
    ECHO,
    HOME,
    IAC,
    NAWS,
    SB,
    SGA,
    TTYPE,
    WILL,
    WONT,
    hello,
    sub,
    window,
)

LINEMODE, NEW_ENVIRON, CHARSET, MCCP3, GMCP = (bytes([n]) for n in (34, 39, 42, 87, 201))


@pytest.fixture
async def node(wire):
    return await wire.open()


def said(client):
    return re.findall(rb"\xff([\xfa-\xfe])(.)", client.raw, re.DOTALL)


async def test_every_other_option_is_refused_and_changes_nothing(node):
    player = await (await node.player("telnet")).see(HOME)
    player.raw.clear()
    options = [bytes([n]) for n in range(255)]
    for option in options:
        player.send(IAC + WILL + option + IAC + DO + option)
        if option not in (TTYPE, NAWS):
            player.send(sub(option, b"\x01q\x03") + IAC + WONT + option)
    player.command("maze sample")
    await player.hear(b"(1,1)")
    ours, theirs = {ECHO, SGA, BINARY}, {TTYPE, NAWS, SGA, BINARY}
    assert {option for verb, option in said(player) if verb == WONT} == set(options) - ours
    assert {option for verb, option in said(player) if verb == DONT} == set(options) - theirs
    assert {pair for pair in said(player) if pair[0] not in (WONT, DONT)} <= {(DO, SGA)}


async def test_compressed_input_is_never_inflated(node):
    player = await (await node.player("telnet")).see(HOME)
    received = []
    node.session.received = received.append
    bomb = zlib.compress(b"l" * 1_000_000).replace(IAC, b"")
    player.send(IAC + DO + MCCP3 + IAC + WILL + MCCP3 + sub(MCCP3, b"") + bomb + b"end")
    await until(lambda: b"".join(received).endswith(b"end"))
    assert b"".join(received) == bomb + b"end"


async def test_a_long_subnegotiation_is_not_kept(node):
    player = await (await node.player("telnet")).see(HOME)
    player.send(IAC + SB + GMCP + b"q" * 5000)
    options = node.session.terminal._options
    await until(lambda: options.byte_count > 5000)
    assert len(options._sb_buffer) == telnet.MOST_SUBNEGOTIATION
    player.send(IAC + b"\xf0/maze sample\r")
    await player.see("(1,1)")


async def test_negotiation_may_come_a_byte_at_a_time(node, monkeypatch):
    monkeypatch.setattr(telnet, "NEGOTIATION", 60)
    monkeypatch.setattr("mazehall.server.transport.meter.SLICE", 1)
    noise = sub(NAWS, b"\x01") + sub(TTYPE, b"") + sub(b"", b"") + IAC + b"\xf1"
    first = b"/maze " + noise + hello(b"xterm-kitty\xff", (255, 30)) + b"sample\r\0"
    await (await node.socket(first=first)).hear(b"(1,1)")
    assert node.session.terminal.size == Size(255, 30)
    assert node.session.profile.colours is Colours.TRUE


async def test_a_client_that_refuses_everything_waits_for_nothing(node, monkeypatch):
    monkeypatch.setattr(telnet, "NEGOTIATION", 60)
    client = await node.socket(first=IAC + WONT + TTYPE + IAC + WONT + NAWS)
    await client.see(HOME)
    assert client.raw[18:].isascii()


async def test_only_the_first_terminal_type_counts(node):
    cycle = b"".join(sub(TTYPE, b"\0" + kind) for kind in (b"XTERM-256COLOR", b"MTTS 2825"))
    client = await node.socket(first=hello(b"TINTIN++")[: -len(window(80, 24))] + cycle)
    client.send(window(80, 24) + IAC + WILL + TTYPE + cycle)
    await client.hear(b"Type a number")
    assert node.session.profile.mode is Mode.LINE
    assert said(client).count((SB, TTYPE)) == 1


async def test_a_late_agreement_does_not_undo_line_mode(node):
    client = await node.socket(first=hello(b"dumb"))
    await client.hear(b"Type a number")
    client.send(IAC + DO + ECHO + b"/who\r\n")
    await client.hear(b"Who is here")
    assert [verb for verb, option in said(client) if option == ECHO][-1] == WONT


@pytest.mark.parametrize("command", [b"\xf4", b"\xec"])
async def test_interrupt_and_end_of_file_leave(node, command):
    player = await (await node.player("telnet")).see(HOME)
    player.send(IAC + command + IAC + DO + b"\x06")
    assert (await player.ended()).restored


async def test_much_typing_ahead_is_not_lost(node, monkeypatch):
    monkeypatch.setattr(telnet, "NEGOTIATION", 60)
    client = await node.socket(first=b"\0" * 1500 + b"/maze sample\r")
    await client.hear(b"(1,1)")


async def test_a_client_that_has_closed_is_not_waited_for(node, monkeypatch):
    monkeypatch.setattr(link, "LAST_ANSWER", 600)
    player = await (await node.player("telnet")).see(HOME)
    player.transport.close()
    await node.emptied()
