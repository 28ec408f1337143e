"""The wide view's CPU and memory, beside a floor that sends a 16x15 frame's bytes for each key."""

from benchmarks import walks
from benchmarks.bench import Bench
from benchmarks.clients import LARGE, WINDOW, Window
from benchmarks.crowd import Load
from benchmarks.playing import compare
from benchmarks.report import Target, kilobytes
from benchmarks.servers import FLOOR
from benchmarks.trial import trial

FLOOR_FRAME = 6500  # bytes
ROOM = walks.map_name(3)  # so small that players keep meeting


async def cpu(bench: Bench, players: int, window: Window, target: Target, via: str = "ssh") -> None:
    load = _own_maps(min(players, *bench.scale.crowds), window)._replace(via=via)
    key = "a wide key over the web" if via == "web" else "a wide key"
    measure = f"CPU for {key}, {load.players} players, {window}, against the floor"
    compare(bench, measure, await trial(bench, load, _floor(load)), target)


async def assorted(bench: Bench) -> None:
    """Pieces are cached by size, so these players share few of them."""
    load = _own_maps(min(40, *bench.scale.crowds), WINDOW)._replace(assorted=True)
    measure = f"CPU for a wide key, {load.players} players, no two windows alike, against the floor"
    compare(bench, measure, await trial(bench, load, _floor(load)), Target())


async def descent(bench: Bench) -> None:
    """Each run is saved as it is played, and that is counted too."""
    load = _own_maps(min(40, *bench.scale.crowds), WINDOW)
    measure = f"CPU for a key in a descent, {load.players} players, {WINDOW}, against a wide key"
    compare(bench, measure, await trial(bench, load._replace(game="descent"), load), Target(2, 2))


async def figures(bench: Bench) -> None:
    """A race in one small room, where each move changes the others' pictures too."""
    for window in (WINDOW, LARGE):
        load = Load("ssh", 8, game="race", maps=(ROOM,), window=window, head_start=0)
        measure = f"CPU for a wide key with figures in view, 8 racers, {window}, against the floor"
        results = await trial(bench.briefly(), load, _floor(load))
        compare(bench, measure, results, Target())


async def memory(bench: Bench) -> None:
    load = _own_maps(max(bench.scale.crowds), WINDOW)._replace(head_start=30, pace=0.5)
    ours, floor = await trial(bench.briefly(spell=2), load, _floor(load))
    measure = f"Memory for a wide player over SSH, {load.players:,} players, against the floor"
    bench.report.compare(measure, ours.memory, floor.memory, Target(6, 3), kilobytes)


def _own_maps(players: int, window: Window) -> Load:
    maps = tuple(walks.map_name(32, seed) for seed in range(players))
    return Load("ssh", players, game="wide", maps=maps, window=window)


def _floor(load: Load) -> Load:
    return load._replace(via="ssh", server=FLOOR, game="solo", frame=FLOOR_FRAME)
