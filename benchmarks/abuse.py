"""How long a player's key takes while others abuse the server, and what is left afterwards.

    python -m benchmarks.abuse [--seconds 6] [--clients 32] [NAME...]

A second table has the loads that come from a single address: see fairness.py. It starts a server
of its own on loopback, and needs Linux and the test and bench extras.
"""

import argparse
import asyncio
import re
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

import asyncssh
import psutil

from benchmarks import fairness
from benchmarks.abusers import ABUSES, Abuser
from benchmarks.hogs import HOGS
from tests.display import PATIENCE
from tests.programs import Server, mazehall, new_key
from tests.wire import Wire, shell

KEYS_A_SECOND = 50
BOUT = 2.0  # seconds for which an abuser stays, before it drops and comes again
FRAME_END = b"\x1b[?2026l"


class Held(NamedTuple):
    connections: int
    tasks: int
    descriptors: int  # but for the database's, and the two for each worker: both have small pools
    megabytes: float


def start(folder, *options):
    """A server, and its admin's key."""
    key = new_key(folder / "admin")
    mazehall("admin", "add", f"{key}.pub", "--data", folder / "data", check=True)
    return Server(folder, *options), asyncssh.read_private_key(key)


def _pooled_descriptors(server):
    process = psutil.Process(server.process.pid)
    database = sum(Path(file.path).is_relative_to(server.data) for file in process.open_files())
    return database + 2 * len(process.children())


async def held(server):
    # If a pool grew between the two counts, the total would be too low ever to be reached again.
    while True:
        pooled = _pooled_descriptors(server)
        async with Wire(ports=server.ports) as wire:
            text = await wire.get("/metrics")
        if pooled == _pooled_descriptors(server):
            break

    def figure(name):
        return sum(map(float, re.findall(rf"^{name}(?:{{.*}})? (.*)$", text, re.MULTILINE)))

    return Held(
        int(figure("mazehall_connections")),
        int(figure("mazehall_tasks")),
        int(figure("process_open_fds")) - pooled,
        figure("process_resident_memory_bytes") / 2**20,
    )


async def settled(server, before):
    """What the server holds once it is no more than before, or when our patience ends."""
    deadline = time.monotonic() + PATIENCE
    while True:
        now = await held(server)
        if (
            all(a <= b for a, b in zip(now[:3], before, strict=False))
            or time.monotonic() > deadline
        ):
            return now
        await asyncio.sleep(0.05)


async def _key_times(ports, seconds):
    async with Wire(ports=ports) as wire:
        player = await (await shell(await wire.connect(), "maze sample")).hear(FRAME_END)
        frames = asyncio.Queue()
        player.data_received = lambda data, _: FRAME_END in data and frames.put_nowait(None)
        times, end = [], time.monotonic() + seconds
        while (pressed := time.monotonic()) < end:
            player.press("r")
            await asyncio.wait_for(frames.get(), PATIENCE)
            times.append(time.monotonic() - pressed)
            await asyncio.sleep(1 / KEYS_A_SECOND)
            while not frames.empty():
                frames.get_nowait()
        return sorted(times)


def key_times(ports, seconds):
    return asyncio.run(_key_times(ports, seconds))


async def _keep_abusing(abuse, *who):
    while True:
        async with Abuser(*who) as client:
            with suppress(OSError, asyncssh.Error):
                await abuse(client)
            await asyncio.sleep(BOUT)


async def _trial(server, key, abuse, prober, options):
    before, process = await held(server), psutil.Process(server.process.pid)
    busy = sum(process.cpu_times()[:2])
    probe = asyncio.wrap_future(prober.submit(key_times, server.ports, options.seconds))
    crowd = [
        asyncio.create_task(_keep_abusing(abuse, server, key, n))
        for n in range(options.clients if abuse else 0)
    ]
    peak = 0
    while not (await asyncio.wait([probe], timeout=0.2))[0]:
        peak = max(peak, process.memory_info().rss / 2**20)
    busy = (sum(process.cpu_times()[:2]) - busy) / options.seconds
    for task in crowd:
        task.cancel()
    for ending in await asyncio.gather(*crowd, return_exceptions=True):
        if isinstance(ending, Exception):
            raise ending
    await settled(server, before)
    await asyncio.sleep(2.5)  # for the server's sweep
    after, times = await held(server), probe.result()
    return [
        abuse.__name__.replace("_", " ") if abuse else "none",
        *(f"{1000 * times[int(share * (len(times) - 1))]:.1f}" for share in (0.5, 0.99, 1)),
        f"{busy:.0%}",
        f"{before.megabytes:.0f}, {peak:.0f}, {after.megabytes:.0f}",
        f"{before.tasks}, {after.tasks}",
        f"{before.descriptors}, {after.descriptors}",
    ]


async def _table(options, prober):
    print(
        "| Abuse | p50 ms | p99 ms | Max ms | CPU | RSS MiB before, peak, after "
        "| Tasks before, after | Descriptors before, after |\n" + "|---" * 8 + "|"
    )
    chosen = [abuse for abuse in ABUSES if abuse.__name__ in options.names or not options.names]
    for abuse in (None, *chosen):
        with tempfile.TemporaryDirectory() as folder:
            server, key = start(Path(folder))
            with server:
                if not abuse:
                    await asyncio.wrap_future(prober.submit(key_times, server.ports, 0))
                row = await _trial(server, key, abuse, prober, options)
        print(f"| {' | '.join(row)} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", metavar="NAME", help="such as key_floods")
    parser.add_argument("--seconds", type=float, default=6)
    parser.add_argument("--clients", type=int, default=32, choices=range(1, 255), metavar="N")
    with ProcessPoolExecutor(1, get_context("spawn")) as prober:
        options = parser.parse_args()
        wanted = set(options.names)
        if not wanted or wanted & {abuse.__name__ for abuse in ABUSES}:
            asyncio.run(_table(options, prober))
        if not wanted or wanted & {hog.__name__ for hog in HOGS}:
            asyncio.run(fairness.table(wanted, prober))


if __name__ == "__main__":
    main()
