import re
import zlib

import pytest

from mazehall.games.frame import Size
from mazehall.server.terminal.profile import Colours, DisplayMode, Glyphs
from mazehall.server.transport import link, telnet, telnetlib3_private
from tests.visitors import until
from tests.wire import (
    BINARY,
    DO,
    DONT,
    ECHO,
    HOME,
    IAC,
    MARK,
    NAWS,
    SB,
    SGA,
    TM,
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
    """The commands that it got, but for timing marks."""
    return re.findall(rb"\xff([\xfa-\xfe])(.)", client.raw.replace(MARK, b""), re.DOTALL)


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
    ours = {ECHO, SGA, BINARY}
    assert {option for verb, option in said(player) if verb == WONT} == set(options) - ours
    refused = {option for verb, option in said(player) if verb == DONT}
    assert refused == set(options) - {TTYPE, NAWS, TM}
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
    assert len(options._sb_buffer) == telnetlib3_private.MAX_SUBNEGOTIATION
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
    assert node.session.profile.mode is DisplayMode.LINE
    assert said(client).count((SB, TTYPE)) <= telnet.MAX_TYPES


async def settled(client):
    """All that the server has said about options, once it has read all that was sent."""
    client.send(IAC + DO + GMCP)
    await client.hear(IAC + WONT + GMCP)
    heard = said(client)[:-1]
    client.raw.clear()
    return heard


@pytest.mark.parametrize(
    ("on", "off", "yes", "no", "options"),
    [
        (DO, DONT, WILL, WONT, (ECHO, SGA, BINARY)),
        (WILL, WONT, DO, DONT, (TTYPE, NAWS, SGA, BINARY)),
    ],
)
async def test_each_change_to_an_option_is_acknowledged_once(node, on, off, yes, no, options):
    player = await (await node.player("telnet")).see(HOME)
    for option in options:
        player.send(IAC + on + option)
        await settled(player)
        player.send(b"".join(IAC + verb + option for verb in (off, off, on, on, off)))
        assert await settled(player) == [(no, option), (yes, option), (no, option)]


async def test_a_refusal_of_our_offer_is_not_answered(node):
    client = await node.socket(first=IAC + DONT + ECHO + IAC + WONT + TTYPE + IAC + WONT + NAWS)
    assert await settled(client) == list(telnet.OPENING)


@pytest.mark.parametrize(
    ("answer", "utf8"),
    [
        (sub(TTYPE, b"\0ANSI") + sub(TTYPE, b"\0MTTS 13"), True),
        (sub(TTYPE, b"\0ANSI") + sub(TTYPE, b"\0MTTS 9"), False),
        (IAC + DO + CHARSET + sub(CHARSET, b"\x02utf-8"), True),
        (IAC + DO + CHARSET + sub(CHARSET, b"\x03"), False),
        (IAC + WILL + CHARSET + sub(CHARSET, b"\x01 ISO-8859-1 UTF-8"), True),
        (IAC + WILL + CHARSET + sub(CHARSET, b"\x01;KOI8-R") + sub(CHARSET, b"\x01"), False),
        ("żó\r\n".encode(), True),
        ("żó\r\n".encode("iso-8859-2"), False),
    ],
)
@pytest.mark.parametrize("early", [True, False])
async def test_a_mud_client_that_says_or_shows_utf8_gets_text_as_typed(node, answer, utf8, early):
    client = await node.socket(first=hello(b"Mudlet") + (answer if early else b""))
    await client.hear(b"Type a number")
    client.send(b"" if early else answer)
    client.command("maze sample")
    await client.hear(b"XXXXXXXX")
    node.session.notify("Zażółć → мир")
    await client.hear("Zażółć → мир".encode() if utf8 else b"Zazo?c > ???")


@pytest.mark.parametrize(("kind", "asked"), [(b"ANSI", 1), (b"vt100", 1), (b"NewMud", 2)])
async def test_a_client_that_would_change_its_emulation_is_asked_its_type_once(node, kind, asked):
    client = await node.socket(first=hello(kind))
    await client.hear(IAC + WILL + CHARSET)
    client.send(IAC + DO + CHARSET + sub(CHARSET, b"\x02UTF-8"))
    heard = await settled(client)
    assert (heard.count((SB, TTYPE)), heard.count((SB, CHARSET))) == (asked, 1)
    await until(lambda: node.hall.sessions and node.session.profile.glyphs is Glyphs.UNICODE)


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
    monkeypatch.setattr(link, "HALF_CLOSED_WAIT", 600)
    player = await (await node.player("telnet")).see(HOME)
    player.transport.close()
    await node.emptied()
