"""The measures of connections: what it costs to take one, and to keep thousands that do nothing."""

import asyncio
from contextlib import closing
from statistics import median

import asyncssh

from benchmarks.bench import Bench
from benchmarks.crowd import REDRAW, SETTLE, Visitors, each
from benchmarks.report import Target, duration, verdict
from benchmarks.servers import FLOOR, MAZEHALL, Server
from mazehall.server.terminal.ansi import END

MAX_IDLE = 0.02  # of a core
UNMEASURABLE = 0.001

Keys = list[asyncssh.SSHKey | None]


async def connect(bench: Bench) -> None:
    count = bench.scale.arrivals
    nobody: Keys = [None] * count
    async with (
        bench.server(MAZEHALL, (), "connecting") as ours,
        bench.server(FLOOR, (), "connecting") as floor,
    ):
        costs: dict[str, list[tuple[float, float]]] = {}
        for _ in range(1 + bench.scale.repeats):
            keys: Keys = [asyncssh.generate_private_key("ssh-ed25519") for _ in range(count)]
            for way, via, batch in (
                ("SSH as guest@", "ssh", nobody),
                ("SSH with a new key", "ssh", keys),
                ("SSH with a known key", "ssh", keys),
                ("telnet", "telnet", nobody),
            ):
                cost, size = await _arrivals(ours, via, batch)
                floor.answer_with(size)
                costs.setdefault(way, []).append((cost, (await _arrivals(floor, via, batch))[0]))
    for way, (_warm_up, *pairs) in costs.items():
        cost, least = map(median, zip(*pairs, strict=True))
        measure = f"CPU from connect to first frame, {way}, against the floor"
        bench.report.compare(measure, cost, least, Target(2, 1.5))


async def _arrivals(server: Server, via: str, keys: Keys) -> tuple[float, float]:
    """The CPU and the bytes for each connection. Hanging up is not counted."""
    with closing(Visitors(server)) as visitors:
        with server.timed() as spent:
            await each(lambda key: visitors.arrive(via, key=key), keys)
            await asyncio.sleep(SETTLE)
        size = sum(client.tally.bytes for client in visitors.clients)
    await asyncio.sleep(SETTLE)
    return spent.seconds / len(keys), size / len(keys)


async def idle(bench: Bench) -> None:
    count, seconds = bench.scale.idlers, bench.scale.idle
    async with bench.server(MAZEHALL, (), "idle") as server:
        with closing(Visitors(server)) as visitors:
            await each(lambda n: visitors.arrive("telnet" if n % 2 else "ssh"), range(count))
            await asyncio.sleep(1)
            with server.timed() as spent:
                await asyncio.sleep(seconds)
            await each(lambda client: client.see(END, after=REDRAW), visitors.clients)
    share = spent.seconds / seconds
    bench.report.target(
        f"{count:,} idle connections, half SSH and half telnet",
        f"{duration(spent.seconds)} of CPU in {seconds:g} s",
        "one core",
        f"{share:.2%}",
        f"under {MAX_IDLE:.0%}",
        f"under {UNMEASURABLE:.1%}",
        verdict(share < MAX_IDLE, share < UNMEASURABLE),
    )
