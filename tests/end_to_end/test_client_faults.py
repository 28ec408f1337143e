"""Faults that users met in similar servers, each tried over the real transports."""

import asyncio
import gc
import re
import stat
import weakref

import asyncssh
import pytest

from mazehall.games.frame import Size
from mazehall.server import upkeep
from mazehall.server.runtime.settings import HOST_KEY_FILE
from mazehall.server.session.visit import GOODBYE
from mazehall.server.store import admins
from mazehall.server.terminal.profile import DisplayMode
from mazehall.server.terminal.terminal import MAX_WINDOW, USUAL_SIZE
from mazehall.server.transport import telnet
from tests.visitors import until
from tests.wire import BINARY, ECHO, HOME, NAWS, SGA, TM, TTYPE, Wire, hello, shell

HUGE = (1 << 32) - 1
KEY = asyncssh.generate_private_key("ssh-ed25519")
both = pytest.mark.parametrize("via", ["ssh", "telnet"])


@pytest.fixture
async def wire(open_hall, tmp_path):
    async with Wire(folder=tmp_path / "data") as wire:
        yield await wire.open()


async def in_pieces(wire, player, *pieces):
    """Each piece reaches the server in a packet of its own."""
    session, arrived = wire.session, []
    received = session.received
    session.received = lambda data: (received(data), arrived.append(data))
    for count, piece in enumerate(pieces, 1):
        player.send(piece)
        await until(lambda count=count: len(arrived) == count)
    del session.received


async def as_admin(wire, command):
    key = asyncssh.generate_private_key("ssh-ed25519")
    wire.hall.store.call(admins.add, key.get_fingerprint(), "", "", 0)
    return await (await shell(await wire.connect("admin", [key]), command, pty=False)).ended()


@both
@pytest.mark.parametrize(("said", "taken"), [(0, USUAL_SIZE), (1, Size(1, 1)), (HUGE, MAX_WINDOW)])
async def test_an_absurd_window_is_survived_and_a_resize_mends_it(wire, via, said, taken):
    player = await wire.player(via, (said, said))
    await player.hear(b"\x1b[?2026l")
    assert wire.session.terminal.size == taken
    player.resize(30, 5)
    await player.see("Window too small")
    player.resize(80, 24)
    await player.see(HOME)


@both
async def test_a_resize_is_followed(wire, via):
    player = await (await wire.player(via)).see(HOME)
    for columns, rows in ((255, 40), (60, 20)):
        player.screen.resize(rows, columns)
        player.resize(columns, rows)
        await until(lambda: "q quit" in player.lines[-1] and HOME in player.text)
        assert wire.session.terminal.size == (columns, rows)


async def test_only_options_in_use_are_asked_for(wire):
    player = await (await wire.player("telnet")).see(HOME)
    asked = set(re.findall(rb"\xff[\xfa-\xfe](.)", player.raw, re.DOTALL))
    assert asked == {TTYPE, NAWS, ECHO, SGA, BINARY, TM}


async def test_a_silent_socket_gets_its_screen(wire):
    assert telnet.NEGOTIATION < 1
    await (await wire.socket()).see(HOME)


@both
async def test_every_enter_counts_once(wire, via):
    player = await (await wire.player(via)).see(HOME)
    keys = []
    wire.session.focus.screen.key = keys.append
    whole, split = (b"\ra", b"\nb", b"\r\nc", b"\r\0d"), (b"\r", b"\ne", b"\r", b"\0f")
    await in_pieces(wire, player, *whole, *split)
    assert keys == [key for letter in "abcdef" for key in ("enter", letter)]


@both
async def test_an_arrow_is_one_key_and_an_unknown_sequence_is_none(wire, via, monkeypatch):
    monkeypatch.setattr("mazehall.server.session.keyboard.ESCAPE_WAIT", 600)
    player = await (await wire.player(via)).see(HOME)
    keys = []
    wire.session.focus.screen.key = keys.append
    split = (b"\x1b", b"[", b"A", b"\x1bO", b"A")
    await in_pieces(wire, player, b"\x1b[A", b"\x1bOA", *split, b"\x1b[99;", b"9q", b"z")
    assert keys == ["up"] * 4 + ["z"]


async def test_a_mud_client_gets_line_mode(wire):
    player = await wire.socket(first=hello(b"Mudlet"))
    await player.hear(b"Type a number")
    assert wire.session.profile.mode is DisplayMode.LINE and b"\x1b" not in player.raw


@both
async def test_the_terminal_is_asked_nothing(wire, via):
    player = await (await wire.player(via)).see(HOME)
    player.command("maze sample")
    await player.see("north")
    assert not re.search(rb"\x1b(\[[0-9?>=;]*(\$p|[cnqt])|[]PZ])|\x05", player.raw[24:])


async def test_escape_codes_reach_no_other_screen_listing_or_log(wire, caplog):
    caplog.set_level("INFO", "mazehall")
    ada = await shell(await wire.connect("ada"), "lobby crypt --bots off")
    await ada.see("crypt")
    eve = await (await wire.player("telnet")).see(HOME)
    eve.command("lobby crypt")
    eve.command("say \x1b]0;owned\x07\x9b31m\u202esecret\x1b[5m words")
    await ada.see("secret words")
    await as_admin(wire, "announce \x1b]0;owned\x07\x9b\u202enews")
    await ada.see("news")
    listing = await (await shell(await wire.connect(), "who", pty=False)).ended()
    for text in (ada.raw.decode(), listing.raw.decode(), caplog.text):
        assert not re.search("\x1b]|\x1b\\[5m|[\x07\x9b\u202e]", text)
    assert "secret" not in caplog.text and "connect via=telnet" in caplog.text


async def test_a_frozen_client_loses_its_name_to_its_owner_and_can_be_kicked(wire):
    asleep = await shell(await wire.connect("ada", [KEY]))
    (await asleep.see("You are ada")).freeze()
    ghost = wire.session
    await (await shell(await wire.connect("ada", [KEY]))).see("You are ada")
    await until(lambda: ghost.player.name != "ada")
    assert (await as_admin(wire, f"kick {ghost.player.name}")).status == 0
    await until(lambda: ghost.closed)
    asleep.thaw()
    assert (await asleep.ended()).restored


@both
async def test_a_stalled_viewer_costs_a_frame_of_memory(wire, via):
    player = await wire.player(via, (200, 80), window=HUGE)
    await player.hear(HOME.encode())
    session, (transport,) = wire.session, wire.admission.sockets
    player.command("steiner 5 4")
    player.freeze()
    terminal = session.terminal  # only the SSH client answers marks
    await until(lambda: (terminal.congested or terminal.gauge.wait()) and session._pacer.owed)
    other = await shell(await wire.connect(), "steiner 5 4")
    await until(lambda: other.raw.count(b"\x1b[?2026l") > 6)
    assert transport.get_write_buffer_size() < 400_000
    player.thaw()
    await until(lambda: not session._pacer.owed)


async def test_departed_players_leave_nothing_behind(wire, monkeypatch):
    monkeypatch.setattr(upkeep, "SWEEP", 0.01)
    before, left = asyncio.all_tasks(), weakref.WeakSet()
    for via in ("ssh", "telnet") * 3:
        async with Wire(ports=wire.ports) as clients:
            player = await clients.player(via)
            player.command("maze sample")
            await player.see("north")
            left.update((wire.session, wire.session.terminal, wire.session.terminal._link))
        await wire.emptied()
    await until(lambda: asyncio.all_tasks() <= before)
    gc.disable()
    try:
        wire.hall.chores.spawn(upkeep.sweep(wire.admission))
        await until(lambda: not left, lambda: list(left))
    finally:
        gc.enable()


@both
async def test_colour_follows_the_client_not_the_server(wire, via, monkeypatch):
    monkeypatch.setenv("TERM", "dumb")
    monkeypatch.setenv("NO_COLOR", "1")
    assert b"38;5;" in (await (await wire.player(via)).see(HOME)).raw


async def test_the_host_key_is_private_and_lives_with_the_data(open_hall, tmp_path):
    seen = []
    for _ in range(2):
        async with Wire(folder=tmp_path / "kept") as wire:
            seen.append((await (await wire.open()).connect()).get_server_host_key())
    assert seen[0] == seen[1] and seen[0].get_fingerprint() == wire.node.fingerprints[0]
    assert stat.S_IMODE((tmp_path / "kept" / HOST_KEY_FILE).stat().st_mode) == 0o600


@both
@pytest.mark.parametrize("ending", ["quit", "kick", "idle", "stop"])
async def test_every_ending_restores_the_terminal(open_hall, tmp_path, via, ending):
    async with Wire(folder=tmp_path) as node, Wire() as clients:
        clients.ports = (await node.open(idle_timeout=0.2 if ending == "idle" else 600)).ports
        player = await clients.player(via)
        await player.hear(HOME.encode())
        if ending == "quit":
            player.press("q")
        elif ending == "kick":
            await as_admin(node, f"kick {node.session.player.name}")
        elif ending == "stop":
            await node.aclose()
        assert (await player.ended()).restored
    words = {"quit": "Thanks", "kick": "An admin", "idle": "idle", "stop": GOODBYE}[ending]
    assert words.encode() in player.raw.rpartition(b"?1049l")[2]
