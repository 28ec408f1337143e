"""What real clients get: the bytes on the wire, and how far a slow link falls behind."""

import asyncio
from contextlib import closing
from itertools import count
from time import perf_counter

import pyte

from benchmarks.bench import Bench
from benchmarks.clients import LARGE, PATIENCE, WEB_WINDOW, WINDOW, BenchmarkError, Window
from benchmarks.crowd import KEYS_A_SECOND, MAZES, Player, Visitors, begin_round, entered
from benchmarks.relay import Line
from benchmarks.report import Target
from benchmarks.servers import MAZEHALL, Server
from benchmarks.stock import Stock, stock
from mazehall.server.terminal.ansi import END

QUICK, MODEM, DISTANT = Line(), Line(56_000, 0.2), Line(None, 0.4)
CHAIN_WINDOW = Window(120, 40, LARGE.term)
UNFOLDING = 4.0  # seconds for which the chain appears level by level, and then some
CALM, TICKS = 2.0, 400  # seconds with no more bytes than a clock takes, after which all has come
GAMES = {"maze": "the 16x15 view", "play": "the wide view", "lobby": "a lobby"}
SETTLING = Target(1.5, 0.7)

_lobbies = count()


async def key_bytes(bench: Bench, via: str = "ssh") -> None:
    small, to = (WEB_WINDOW, "over the web") if via == "web" else (WINDOW, "to stock OpenSSH")
    loads = (
        ("maze", small, Target(700, 400)),
        ("play", small, Target(3000, 1500)),
        ("play", LARGE, Target(15_000, 8000)),
    )
    maps = MAZES[:4]
    async with bench.server(MAZEHALL, maps, "bytes") as server:
        for game, window, target in loads:
            walked = await asyncio.gather(
                *(_key_bytes(server, via, game, name, window, bench.scale.typing) for name in maps)
            )
            wire, shown = (sum(figures) / len(maps) for figures in zip(*walked, strict=True))
            measure = f"Bytes on the wire for a key, {to}: {GAMES[game]}, {window}"
            bench.report.limit(measure, wire, target, "{:,.0f}", f"{shown:,.0f} uncompressed")


async def _key_bytes(
    server: Server, via: str, game: str, map_name: str, window: Window, seconds: float
) -> tuple[float, float]:
    async with stock(server, via, f"{game} {map_name}", window, QUICK) as client:
        await entered(client, game)
        player = await _playing(client, map_name, pasted=150)
        wire, shown = client.relay.bytes, client.tally.bytes
        keys = await _type(player, seconds)
        await asyncio.sleep(1 / KEYS_A_SECOND)
        figures = (client.relay.bytes - wire) / keys, (client.tally.bytes - shown) / keys
        await player.check()
    return figures


async def chain_bytes(bench: Bench) -> None:
    seconds = bench.scale.typing
    async with (
        bench.server(MAZEHALL, (), "chain") as server,
        stock(server, "ssh", "steiner", CHAIN_WINDOW, QUICK) as client,
    ):
        await client.see("▀".encode())
        await asyncio.sleep(UNFOLDING)
        wire, shown, frames = client.relay.bytes, client.tally.bytes, client.tally.frames
        await asyncio.sleep(seconds)
        wire, shown = client.relay.bytes - wire, client.tally.bytes - shown
        frames = client.tally.frames - frames
    bench.report.limit(
        f"Bytes on the wire for a second, to stock OpenSSH: the Steiner chain, {CHAIN_WINDOW}",
        wire / seconds,
        Target(100_000, 50_000),
        "{:,.0f}",
        f"{shown / seconds:,.0f} uncompressed, in {frames / seconds:.1f} frames",
    )


async def settling(bench: Bench, line: Line) -> None:
    loads = [(via, game, WINDOW) for via in ("ssh", "telnet") for game in GAMES]
    loads += [(via, "play", LARGE) for via in ("ssh", "telnet")]
    async with bench.server(MAZEHALL, MAZES[:1], "slow link") as server:
        seconds = bench.scale.typing
        with closing(Visitors(server)) as others:
            runs = await asyncio.gather(*(_typed(others, *load, line, seconds) for load in loads))
        for (via, game, window), (output, first, last, keys) in zip(loads, runs, strict=True):
            settled = _settled(output, window, last) - last
            frames = sum(data.count(END) for time, data in output if first <= time <= last)
            load = f"{via}, {GAMES[game]}, {window}"
            if line is MODEM and window is WINDOW:
                measure = f"From the last key to a settled picture, at 56 kbit/s: {load}"
                bench.report.limit(measure, settled, SETTLING, "{:.2f} s", "0.20 s round trip")
            speed = f"{line.bits_a_second / 1000:g} kbit/s" if line.bits_a_second else "quick"
            cells = {"Link": f"{speed}, {line.round_trip * 1000:g} ms", "Load": load}
            cells |= {"Settled": f"{settled:.2f} s", "Frames a key": f"{frames / keys:.2f}"}
            bench.report.row("Slow and distant links", cells)


async def _typed(
    others: Visitors, via: str, game: str, window: Window, line: Line, seconds: float
) -> tuple[list[tuple[float, bytes]], float, float, int]:
    """All the output, the times of the first and last keys, and their number."""
    server, name = others.server, MAZES[0]
    command = f"{game} {name}"
    if game == "lobby":
        command = f"lobby slow-{next(_lobbies)} --bots off --map {name}"
    async with stock(server, via, command, window, line) as client:
        await entered(client, game)
        if game == "lobby":  # alone, it would get bots, whose moves never settle
            await entered(rival := await others.arrive("ssh", command), game)
            await begin_round([client, rival])
        player = await _playing(client, name)
        first, keys = perf_counter(), await _type(player, seconds)
        client.press(b"r")  # the walk's last key may have changed nothing
        last = perf_counter()
        await _calm(client)
        output = list(client.output)
        if game != "lobby":
            await player.check()
    return output, first, last, keys + 1


async def _playing(client: Stock, map_name: str, pasted: int = 0) -> Player:
    player = Player(client, map_name, seed=0, most_keys=1000)
    if pasted:
        await player.check(pasted)
    await _calm(client)
    return player


async def _type(player: Player, seconds: float) -> int:
    """Presses keys at an even pace, whether or not frames come."""
    start, keys = perf_counter(), round(seconds * KEYS_A_SECOND)
    for key in range(keys):
        player.client.press(player.take(1))
        await asyncio.sleep(start + (key + 1) / KEYS_A_SECOND - perf_counter())
    return keys


async def _calm(client: Stock) -> None:
    async with asyncio.timeout(2 * PATIENCE):
        while True:
            before = client.tally.bytes
            await asyncio.sleep(CALM)
            if client.tally.bytes - before <= TICKS:
                return


def _settled(output: list[tuple[float, bytes]], window: Window, since: float) -> float:
    """When a terminal would last have changed, but for the digits of its clocks."""
    screen = pyte.Screen(window.columns, window.rows)
    stream, shown, changed = pyte.ByteStream(screen), None, since
    stream.feed(b"".join(data for time, data in output if time < since))
    for time, data in [(since, b""), *(piece for piece in output if piece[0] >= since)]:
        stream.feed(data)
        cells = [screen.buffer[y][x] for y in range(window.rows) for x in range(window.columns)]
        now = [None if cell.data.isdigit() else cell for cell in cells]
        if now != shown:
            shown, changed = now, time
    if changed == since:
        raise BenchmarkError("The last key changed nothing on the screen.")
    return changed
