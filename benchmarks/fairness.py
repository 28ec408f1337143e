"""What a player gets while one other address takes all that it can. Part of `benchmarks.abuse`."""

import asyncio
import random
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from statistics import median

import asyncssh
import psutil

from benchmarks import hogs
from tests.programs import Server
from tests.wire import Wire, shell

CONNECTIONS = 64
RAMP = 6.0  # seconds for the hog to get going
TRIES = 5
CHAIN_SECONDS = 4.0


async def _seconds(work):
    start = time.monotonic()
    await work
    return time.monotonic() - start


async def visit(ports):
    """Median seconds to start a round and to open a replay, and a new chain's pictures a second."""
    rounds, replays = [], []
    async with Wire(ports=ports) as wire:
        connection = await wire.connect("guest")
        for _ in range(TRIES):
            player = await (await shell(connection, "lobby")).hear(b"Invite")
            player.press("r")
            rounds.append(await _seconds(player.hear("…".encode() + b" Find")))
            player.press("q")
            await player.ended()
            viewer = await shell(connection, f"replay {hogs.SHORT_REPLAY}")
            replays.append(await _seconds(viewer.hear(hogs.FRAME_END)))
            viewer.press("q")
            await viewer.ended()
        # An offset of its own, so that no picture is in the cache.
        chain = f"steiner 5 --offset {random.random() / 2:.6f}"
        viewer = await (await shell(connection, chain)).hear("▀".encode())
        await asyncio.sleep(1)  # it appears level by level before it turns
        before = viewer.raw.count(hogs.FRAME_END)
        await asyncio.sleep(CHAIN_SECONDS)
        pictures = viewer.raw.count(hogs.FRAME_END) - before
    return median(rounds), median(replays), pictures / CHAIN_SECONDS


def probe(ports):
    return asyncio.run(visit(ports))


async def hogging(hog, ports):
    async with Wire(ports=ports) as wire:
        wire.source = hogs.ADDRESS
        with suppress(OSError, asyncssh.Error):
            await hog(wire)
        await asyncio.Event().wait()


def _megabytes(process):
    family = [process, *process.children()]
    return [sum(one.memory_info().rss for one in part) / 2**20 for part in ([process], family)]


async def _trial(server, hog, prober):
    def ask():
        return asyncio.wrap_future(prober.submit(probe, server.ports))

    process = psutil.Process(server.process.pid)
    await ask()  # so that the workers have started
    idle = await ask()
    before = peak = _megabytes(process)
    crowd = [asyncio.create_task(hogging(hog, server.ports)) for _ in range(CONNECTIONS)]
    await asyncio.sleep(RAMP)
    start, busy, hogs.Sink.total, asked = time.monotonic(), sum(process.cpu_times()[:2]), 0, ask()
    while not (await asyncio.wait([asked], timeout=0.2))[0]:
        peak = list(map(max, peak, _megabytes(process)))
    seconds = time.monotonic() - start
    busy = (sum(process.cpu_times()[:2]) - busy) / seconds
    for task in crowd:
        task.cancel()
    for ending in await asyncio.gather(*crowd, return_exceptions=True):
        if isinstance(ending, Exception):
            raise ending
    round, replay, pictures = asked.result()
    return [
        hog.__name__.replace("_", " "),
        f"{1000 * idle[0]:.0f}, {1000 * round:.0f}",
        f"{1000 * idle[1]:.0f}, {1000 * replay:.0f}",
        f"{idle[2]:.1f}, {pictures:.1f}",
        f"{busy:.0%}",
        f"{hogs.Sink.total / seconds / 1e6:.1f}",
        ", ".join(f"{after - was:.0f}" for after, was in zip(peak, before, strict=True)),
    ]


async def table(names, prober):
    print(
        "| From one address | Round starts, ms | Replay opens, ms | Chain, pictures a second "
        "| CPU | MB/s to it | RSS growth, MiB | Database, MiB |\n" + "|---" * 8 + "|"
    )
    for hog in [hog for hog in hogs.HOGS if hog.__name__ in names or not names]:
        with tempfile.TemporaryDirectory() as folder:
            with Server(Path(folder), *hogs.prepare(Path(folder))) as server:
                row = await _trial(server, hog, prober)
            row.append(f"{(server.data / 'mazehall.db').stat().st_size / 2**20:.1f}")
        print(f"| {' | '.join(row)} |", flush=True)
