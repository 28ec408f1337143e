"""Several loads side by side, each on a server of its own, played in turn in short spells."""

import asyncio
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from statistics import median, quantiles

from benchmarks.bench import Bench
from benchmarks.crowd import SETTLE, Crowd, Load, Spell
from benchmarks.report import duration

ENOUGH = 0.98  # of the keys that were due


@dataclass
class Result:
    load: Load
    joining: float = 0  # seconds of CPU to get one player into the game
    memory: float = 0  # bytes for one player
    spells: list[Spell] = field(default_factory=list)

    @property
    def cpu(self) -> float:
        return median(self.costs)

    @property
    def costs(self) -> list[float]:
        return [spell.cpu / spell.keys for spell in self.spells]

    @property
    def keys(self) -> int:
        return sum(spell.keys for spell in self.spells)

    @property
    def pressed(self) -> float:
        return self.keys / sum(spell.due for spell in self.spells)

    @property
    def frames(self) -> float:
        return sum(spell.tally.frames for spell in self.spells) / self.keys

    @property
    def bytes(self) -> float:
        return sum(spell.tally.bytes for spell in self.spells) / self.keys

    def latency(self, percentile: int) -> float:
        times = [time for spell in self.spells for time in spell.tally.latencies]
        return quantiles(times, n=100, method="inclusive")[percentile - 1]


def title(load: Load) -> str:
    side = load.maps[0].split("-")[1]
    return (
        f"{load.server}, {load.via}, {load.players:,} {load.game}, map {side}x{side}, {load.window}"
    )


async def trial(bench: Bench, *loads: Load) -> list[Result]:
    """A floor's frames are as large as those of the load before it, unless its load fixes them."""
    scale, results = bench.scale, [Result(load) for load in loads]
    seconds = scale.warm_up + scale.repeats * scale.spell
    async with AsyncExitStack() as stack:
        crowds, empty, size = [], [], 0.0
        for result in results:
            load = result.load
            server = await stack.enter_async_context(
                bench.server(load.server, load.maps, title(load))
            )
            server.answer_with(load.frame or size)
            crowds.append(crowd := Crowd(server, load, seconds))
            stack.callback(crowd.close)
            await crowd.scout()
            await asyncio.sleep(SETTLE)
            empty.append(server.memory())
            before = server.cpu()
            await crowd.gather()
            result.joining = (server.cpu() - before) / load.players
            await crowd.prepare()
            size = _size(await crowd.play(scale.warm_up, profiled=False))
        for _ in range(scale.repeats):
            for result, crowd in zip(results, crowds, strict=True):
                crowd.server.answer_with(crowd.load.frame or size)
                result.spells.append(spell := await crowd.play(scale.spell))
                size = _size(spell)
        for result, crowd, before in zip(results, crowds, empty, strict=True):
            result.memory = (crowd.server.memory() - before) / result.load.players
            await crowd.check()
    for result in results:
        _record(bench, result)
    return results


def _size(spell: Spell) -> float:
    return spell.tally.bytes / spell.keys


def _record(bench: Bench, result: Result) -> None:
    load, generator = result.load, max(spell.generator for spell in result.spells)
    timed = load.game != "race"  # there, a frame may answer someone else's key
    bench.report.row(
        "Each load",
        {
            "Load": title(load),
            "CPU a key": duration(result.cpu),
            "Least and most": f"{duration(min(result.costs))}, {duration(max(result.costs))}",
            "p50": duration(result.latency(50)) if timed else "",
            "p99": duration(result.latency(99)) if timed else "",
            "Frames a key": f"{result.frames:.2f}",
            "Bytes a key": f"{result.bytes:,.0f}",
            "Keys pressed": f"{result.pressed:.1%}",
            "Clients' CPU": f"{generator:.0%}",
        },
    )
    if result.pressed < ENOUGH:
        bench.report.warn(
            f"{title(load)}: FELL SHORT, with {result.pressed:.0%} of the keys pressed, so the "
            f"load was not equal. The clients took {generator:.0%} of a core."
        )
