"""Who gets in, for how long, and how much they may send or leave unread."""

import asyncio
import math
from ipaddress import ip_network
from unittest.mock import Mock

import asyncssh
import pytest

from mazehall.server import app
from mazehall.server.runtime.errors import Refusal
from mazehall.server.runtime.settings import Settings
from mazehall.server.session import idle_timeout, keyboard
from mazehall.server.terminal.petscii import PetsciiPainter
from mazehall.server.terminal.pipe import CHUNK, IDLE
from mazehall.server.transport import admission, link, meter, ssh
from tests.visitors import until
from tests.wire import HOME, hello, shell

HUGE = (1 << 32) - 1


def only_link(wire):
    (transport,) = wire.admission.sockets
    return transport.get_protocol()


@pytest.mark.parametrize(
    ("options", "line"),
    [
        ({"max_connections": 1}, "Mazehall is full just now. Try again later."),
        (
            {"max_per_address": 1},
            "There are too many connections from your address. Close one and try again.",
        ),
    ],
)
async def test_past_a_cap_every_port_says_one_line(wire, options, line):
    await wire.open(**options)
    first = await (await wire.player("telnet")).see(HOME)
    assert (await (await wire.socket(first=hello())).ended()).raw == f"{line}\r\n".encode()
    assert (await (await wire.socket("petscii")).ended()).raw == PetsciiPainter().line(line)
    with pytest.raises(asyncssh.DisconnectError, match=line):
        await wire.connect()
    first.drop()
    await wire.emptied()
    await (await wire.player("ssh")).see(HOME)


async def test_a_classroom_arrives_at_once_and_its_neighbour_too(wire):
    await wire.open(connection_rate=1)
    allowance = Settings().max_per_address
    players = await asyncio.gather(
        *(wire.player("telnet" if n % 4 else "ssh") for n in range(allowance))
    )
    for player in players:
        await player.hear(b"Get lost")
    await (await wire.socket()).hear(b"too many connections from your address")
    await (await wire.socket(first=hello(), source="127.0.0.2")).hear(b"Get lost")


async def test_ipv6_is_counted_by_its_network():
    limits = admission.Admission(Settings(max_per_address=2))
    for address in ("2001:db8::1", "2001:db8::ffff:2", "2001:db8:0:1::1"):
        assert limits.admit(address) == 0
    with pytest.raises(Refusal, match="your address"):
        limits.admit("2001:db8::3")
    limits.leave("2001:db8::1")
    limits.admit("2001:db8::3")


async def test_arrivals_are_slowed_and_then_refused(monkeypatch):
    monkeypatch.setattr("mazehall.server.runtime.rates.monotonic", lambda: 0)
    limits, waits = admission.Admission(Settings()), []
    with pytest.raises(Refusal, match="arriving at once"):
        while True:
            waits.append(limits.admit("192.0.2.1"))
            limits.leave("192.0.2.1")
    assert waits == [0] * 64 + [n / 20 for n in range(1, 101)]
    assert limits.admit("192.0.2.2") == 0


async def test_refused_clients_who_stay_take_nobodys_place(wire, monkeypatch):
    monkeypatch.setattr(admission, "MAX_REFUSED", 2)
    monkeypatch.setattr(admission, "SPARE", 4)
    monkeypatch.setattr(link, "LINGER", 600)
    await wire.open(max_connections=2, max_per_address=1)
    for _ in range(12):
        (await wire.socket(source="127.0.0.2")).freeze()
    await (await wire.player("telnet")).see(HOME)
    assert len(wire.admission.sockets) == 4


@pytest.mark.parametrize("first", [b"", b"SSH-2.0-", b"SSH-2.0-slow\r\n\0\0\1\0"])
async def test_a_login_has_a_deadline(wire, first):
    await wire.open(login_timeout=0.05)
    assert b"too long to log in" in (await (await wire.socket("ssh", first)).ended()).raw
    await wire.emptied()


async def test_idling_is_warned_of_and_watching_is_not_idling(wire):
    await wire.open(idle_timeout=1.5)
    watcher = await shell(await wire.connect(), "steiner 3 --size 10")
    await watcher.hear(b"circles")
    idler = await (await wire.player("telnet")).ended()
    assert b"Still there?" in idler.raw and b"idle for too long" in idler.raw
    assert idler.restored and not watcher.closed


@pytest.mark.parametrize("via", ["ssh", "telnet"])
async def test_a_reader_that_stalls_is_dropped(wire, monkeypatch, via):
    monkeypatch.setattr(idle_timeout, "MAX_STALL", 0.2)
    monkeypatch.setattr(link, "LINGER", 0.05)
    await wire.open()
    player = await wire.player(via, (200, 80), **({"window": HUGE} if via == "ssh" else {}))
    await player.hear(b"Get lost")
    object.__setattr__(wire.hall.settings, "login_timeout", 0.05)
    player.command("steiner 5 4")
    player.freeze()
    await wire.emptied()


async def test_a_flood_is_not_read_faster_than_it_is_paid_for(wire):
    await wire.open()
    client = await wire.socket(first=hello() + b"\xff\xfa" + bytes(4 << 20))
    flooded = await until(lambda: wire.admission.sockets and only_link(wire))
    await until(lambda: "budget" in flooded._holds and flooded._paused)
    assert len(flooded._backlog) < 128 << 10
    client.drop()
    flooded.transport.abort()


@pytest.mark.parametrize("via", ["ssh", "telnet", "web"])
async def test_a_client_that_leaves_behind_its_flood_is_noticed(wire, monkeypatch, via):
    monkeypatch.setattr(link, "NUDGE_WAIT", 0.02)
    monkeypatch.setattr(keyboard, "BURST", 100)
    await wire.open()
    client = await (await (wire.web(compress=False) if via == "web" else wire.player(via))).see(
        HOME
    )
    for _ in range(50):
        client.send(b"~" * 2000)
    if via != "ssh":
        flooded = only_link(wire)
        await until(lambda: flooded._paused)
        sent = flooded.sent
        await until(lambda: flooded.sent > sent + 4)
        assert not client.closed  # nudges do no harm to one that stays
    client.drop()
    await wire.emptied()


async def test_nothing_is_written_once_our_output_has_ended(wire):
    await wire.open()
    client = await (await wire.player("telnet")).see(HOME)
    closing = only_link(wire)
    closing.close_gently()
    closing.data_received(b"~" * 2 * meter.MAX_BACKLOG)
    sent = closing.sent
    closing._poll_unread()
    assert closing._paused and closing.sent == sent
    client.drop()


@pytest.mark.parametrize("via", ["ssh", "telnet"])
async def test_keys_that_come_in_one_turn_are_all_answered_in_order(wire, monkeypatch, via):
    monkeypatch.setattr(meter, "BATCH", 2)
    await wire.open()
    players = [await (await wire.player(via)).see(HOME) for _ in range(5)]
    for player in players:
        player.command("maze sample")
        await player.see("facing north")
    for player in players:
        player.press("r\x03")
    for player in players:
        await player.ended()
        assert player.raw.index(b"facing east") < player.raw.index(b"Thanks for playing")


async def test_a_lone_key_is_fed_at_once_and_a_rush_on_the_next_turn(monkeypatch):
    monkeypatch.setattr(meter, "RUSH", 60)
    scheduler, fed = meter.InputScheduler(1), []
    for key in b"a", b"b", b"c":
        one = meter.Meter(scheduler)
        one._protocol = Mock(data_received=fed.append)
        one.data_received(key)
    assert fed == [b"a"]
    await until(lambda: fed == [b"a", b"b", b"c"])


@pytest.mark.parametrize("rush", [0, math.inf])
async def test_a_write_that_fails_ends_that_connection_alone(monkeypatch, rush):
    monkeypatch.setattr(meter, "RUSH", rush)
    monkeypatch.setattr(meter.logs, "fault", fault := Mock())
    scheduler = meter.InputScheduler(1)
    meter.Meter(scheduler).data_received(b"f")
    broken, sound = meters = [meter.Meter(scheduler) for _ in range(2)]
    for one in meters:
        one.transport = Mock(**{"is_closing.return_value": False})
        one._protocol = Mock(data_received=one.write)
    broken.transport.write.side_effect = RuntimeError
    for one in meters:
        one.data_received(b"f")
    await until(lambda: sound.transport.write.called)
    assert fault.called and broken.transport.abort.called and not sound.transport.abort.called


async def test_lone_keys_count_against_the_allowance(wire, monkeypatch):
    monkeypatch.setattr(keyboard, "BURST", 50)
    monkeypatch.setattr(keyboard, "KEYS_A_SECOND", 0.001)
    await wire.open()
    await (await wire.player("ssh", command="maze sample")).see("facing north")
    for _ in range(200):
        wire.session.received(b"r")
    assert 50 <= len(wire.session.game.play.attempt.walk.game.recording) <= 51 + keyboard.CREDIT


async def test_replies_that_are_not_read_stop_the_questions(wire, monkeypatch):
    monkeypatch.setattr(meter, "CLOGGED", 20_000)
    monkeypatch.setattr(meter, "BURST", 60)
    await wire.open()
    client = await wire.socket(first=hello())
    await client.hear(b"Get lost")
    client.freeze()
    clogged = only_link(wire)
    while not clogged.congested:
        clogged.transport.write(bytes(4096))
    client.send(b"\xff\xfd\x63" * 10_000 + b"/maze sample\r")
    await until(lambda: "clogged" in clogged._holds)
    assert clogged.transport.get_write_buffer_size() < 21_000
    client.thaw()
    await client.hear(b"(1,1)")


async def test_a_download_outlasts_the_deadline_for_a_new_command(wire):
    await wire.open()
    connection = await wire.connect()
    whole = await (await shell(connection, "steiner 5 4 --size 300 --png", pty=False)).ended()
    slow = await shell(
        connection, "steiner 5 4 --size 300 --png", pty=False, window=len(whole.raw) - 9
    )
    slow.channel.pause_reading()
    (channel,) = await until(lambda: only_link(wire)._protocol._owner._channels)
    await until(lambda: channel._linger)
    assert only_link(wire)._deadline is None
    slow.channel.resume_reading()
    assert ((await slow.ended()).raw, slow.status) == (whole.raw, 0)
    await until(lambda: only_link(wire)._deadline)


@pytest.mark.parametrize("keys", [b"", b"y\n" * 10])
async def test_a_piped_game_that_never_moves_is_ended(wire, keys):
    await wire.open(idle_timeout=0.2)
    script = await shell(await wire.connect(), "maze sample", pty=False)
    await until(lambda: script.closed or script.channel.is_closing() or script.send(keys))
    assert ((await script.ended()).status, script.errors) == (1, f"{IDLE}\n".encode())


async def test_a_piped_game_that_is_never_read_is_ended(wire):
    await wire.open(idle_timeout=0.3)
    script = await shell(await wire.connect(), "maze sample", pty=False, window=2048)
    script.channel.pause_reading()
    (channel,) = only_link(wire)._protocol._owner._channels
    script.send(b"l" * 200_000)
    await until(lambda: only_link(wire)._deadline)
    assert len(channel.listener.unread) <= CHUNK + ssh.WINDOW
    assert channel._channel.get_write_buffer_size() < 2 * link.CONGESTED


async def test_a_script_that_leaves_takes_its_job_along(wire):
    await wire.open()
    lane = wire.hall.workers.exports
    await lane._turns.take("127.0.0.1")
    script = await shell(await wire.connect(), "steiner --png", pty=False)
    await until(lambda: lane.jobs == 2)
    script.drop()
    await until(lambda: lane.jobs == 1)


async def test_a_stopping_server_takes_nobody_new(wire):
    await wire.open()
    connection = await wire.connect()
    assert "200 OK" in await wire.get("/health")
    await app.drain(wire.node, asyncio.Event())
    assert "503" in await wire.get("/health")
    assert admission.STOPPING.encode() in (await (await shell(connection)).ended()).raw
    await (await wire.socket()).hear(admission.STOPPING.encode())


async def test_only_trusted_networks_may_name_a_client(wire):
    await wire.open(proxy_protocol=(ip_network("127.0.0.2/32"),))
    client = await wire.socket(first=b"PROXY TCP4 192.0.2.9 192.0.2.1 1 2\r\n" + hello())
    await until(lambda: wire.hall.sessions)
    assert wire.session.player.client.address == "127.0.0.1"
    assert not client.closed
