"""The measures of players at their keys."""

from typing import Any

from benchmarks import walks
from benchmarks.bench import Bench
from benchmarks.clients import Window
from benchmarks.crowd import MAZES, Load
from benchmarks.report import Target, duration, kilobytes
from benchmarks.servers import FLOOR, TOOLKIT
from benchmarks.trial import ENOUGH, Result, trial

NAMES = {"ssh": "SSH", "telnet": "telnet"}
KEY_TARGETS = {"ssh": Target(1.6, 1.25), "telnet": Target(2.5, 1.5)}
MEMORY_TARGETS = {"ssh": Target(4, 3), "telnet": Target(2, 1.5)}
ONE_MAZE = MAZES[:1]

_against_floor: dict[Load, list[Result]] = {}  # the keys and the memory come from the same trials


async def against_floor(bench: Bench, load: Load) -> list[Result]:
    if load not in _against_floor:
        _against_floor[load] = await trial(bench, load, load._replace(server=FLOOR))
    return _against_floor[load]


async def keys(bench: Bench, via: str) -> None:
    for players in bench.scale.crowds:
        results = await against_floor(bench, Load(via, players))
        measure = f"CPU for a key over {NAMES[via]}, {players:,} players, against the floor"
        compare(bench, measure, results, KEY_TARGETS[via])


async def memory(bench: Bench) -> None:
    players = max(bench.scale.crowds)
    for via, name in NAMES.items():
        ours, floor = await against_floor(bench, Load(via, players))
        measure = f"Memory for a player over {name}, {players:,} players, against the floor"
        bench.report.compare(measure, ours.memory, floor.memory, MEMORY_TARGETS[via], kilobytes)


async def toolkit(bench: Bench) -> None:
    load = Load("ssh", bench.scale.party)
    # The floor runs too, to show how much of so light a load is the cost of waking for each key.
    ours, _, theirs = await trial(
        bench, load, load._replace(server=FLOOR), load._replace(server=TOOLKIT)
    )
    measure = f"CPU for a key over SSH, {load.players} players, against prompt_toolkit"
    compare(bench, measure, [ours, theirs], Target(less="less"))


async def race(bench: Bench) -> None:
    solo = Load("ssh", bench.scale.party, game="wide", maps=ONE_MAZE, head_start=0)
    results = await trial(bench, solo._replace(game="race"), solo)
    measure = f"CPU for a key in a race of {solo.players}, against the same players solo"
    compare(bench, measure, results, Target(5, 3))


async def growth(bench: Bench) -> None:
    """One thing at a time made ten times as large. Telnet hides the least behind its transport."""
    larger: dict[str, dict[str, Any]] = {
        "10x the map (100x100)": {"maps": (walks.map_name(100),)},
        "10x the window (253x76)": {"window": Window(253, 76)},
    }
    many, party = max(bench.scale.crowds), bench.scale.party
    for base, most in (
        (Load("telnet", many // 10, maps=ONE_MAZE), many),
        (Load("telnet", 1, game="wide", maps=ONE_MAZE), 10),
        (Load("telnet", 3, game="race", maps=ONE_MAZE, head_start=0), min(30, party)),
    ):
        loads = {f"{base.players} playing, map 32x32, window 80x24": base}
        loads[f"{most:,} playing"] = base._replace(players=most)
        loads |= {name: base._replace(**change) for name, change in larger.items()}
        if base.game == "solo":
            loads["A 2001x2001 grid"] = base._replace(maps=(walks.map_name(2001),))
            own = tuple(walks.map_name(32, seed) for seed in range(base.players))
            loads["No two maps or windows alike"] = base._replace(maps=own, assorted=True)
        await _table(bench.briefly(), f"Growth: {base.game}, over telnet", loads)


def compare(bench: Bench, measure: str, results: list[Result], target: Target) -> None:
    ours, theirs = results
    equal = min(ours.pressed, theirs.pressed) >= ENOUGH
    bench.report.compare(measure, ours.cpu, theirs.cpu, target, equal_load=equal)


async def _table(bench: Bench, title: str, loads: dict[str, Load]) -> None:
    """Each load's costs, and how they compare with the first's."""
    results = await trial(bench, *loads.values())
    first = results[0]
    for name, result in zip(loads, results, strict=True):
        cells = {"Load": name, "CPU a key": _grown(duration(result.cpu), result.cpu, first.cpu)}
        cells["Bytes a key"] = _grown(f"{result.bytes:,.0f}", result.bytes, first.bytes)
        if first.load.players >= 100:  # with fewer, these show only the server's warming up
            cells["Memory a player"] = _grown(kilobytes(result.memory), result.memory, first.memory)
            cells["CPU to join"] = _grown(duration(result.joining), result.joining, first.joining)
        bench.report.row(title, cells)


def _grown(text: str, figure: float, base: float) -> str:
    return f"{text} ({figure / base:.2f}x)"
