"""Measure Mazehall beside its references, on loopback, and print the tables as Markdown.

With no names, all but `boards`, `modes` and `things` are run. docs/performance.md has the method.
"""

import asyncio
import gc
import resource
import sys
import time
import traceback
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from pathlib import Path

import click

from benchmarks import boards, connections, modes, page, playing, steiner, things, wide, wire
from benchmarks.bench import QUICK, Bench, Scale
from benchmarks.clients import LARGE, WEB_WINDOW, WINDOW
from benchmarks.report import Target
from mazehall.server.cli.common import run

MEASURES: dict[str, Callable[[Bench], Awaitable[None]]] = {
    "keys-ssh": partial(playing.keys, via="ssh"),
    "keys-telnet": partial(playing.keys, via="telnet"),
    "toolkit": playing.toolkit,
    "memory": playing.memory,
    "connect": connections.connect,
    "race": playing.race,
    "steiner": steiner.steiner,
    "idle": connections.idle,
    "wide": partial(wide.cpu, players=40, window=WINDOW, target=Target(6, 4)),
    "wide-large": partial(wide.cpu, players=10, window=LARGE, target=Target(10, 6)),
    "web": partial(wide.cpu, players=40, window=WEB_WINDOW, target=Target(6, 4), via="web"),
    "web-large": partial(wide.cpu, players=10, window=LARGE, target=Target(10, 6), via="web"),
    "wide-assorted": wide.assorted,
    "wide-figures": wide.figures,
    "descent": wide.descent,
    "wide-memory": wide.memory,
    "bytes": wire.key_bytes,
    "web-bytes": partial(wire.key_bytes, via="web"),
    "page": page.page,
    "chain-bytes": wire.chain_bytes,
    "slow-link": partial(wire.settling, line=wire.MODEM),
    "distant-link": partial(wire.settling, line=wire.DISTANT),
    "growth": playing.growth,
}
# These print their own tables.
EXTRAS: dict[str, Callable[[bool], object]] = {
    "boards": lambda quick: boards.main((1_000, 10_000) if quick else boards.SIZES),
    "modes": lambda quick: modes.main(["--seeds=2"] * quick, standalone_mode=False),
    "things": things.main,
}
LONGEST = 300  # seconds for one measure
OPEN_FILES = 8192


async def measure(bench: Bench, names: Sequence[str]) -> bool:
    """A measure that fails doesn't stop the others. Returns whether all gave their figures."""
    sound = True
    for name in names:
        start = time.monotonic()
        try:
            async with asyncio.timeout(LONGEST):
                await MEASURES[name](bench)
        except Exception:
            traceback.print_exc()
            bench.report.warn(f"The measure {name} FAILED.")
            sound = False
        gc.collect()
        print(f"{name}: {time.monotonic() - start:.0f} s", file=sys.stderr)
    return sound


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice([*MEASURES, *EXTRAS]))
@click.option("--quick", is_flag=True, help="A few clients for a moment, to see that it works.")
@click.option(
    "--players",
    type=click.IntRange(10, 5000),
    help="For keys, memory and growth, in place of 200 and 1,000.",
)
@click.option(
    "--profile",
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
    metavar="FOLDER",
    help="Run Mazehall under cProfile, and keep the profiles here.",
)
def main(names: Sequence[str], quick: bool, players: int | None, profile: Path | None) -> None:
    scale = QUICK if quick else Scale()
    bench = Bench(scale._replace(crowds=(players,)) if players else scale, profile)
    if quick:
        bench.report.warn("A quick run: too small for its figures to mean much.")
    if profile:
        profile.mkdir(parents=True, exist_ok=True)
        bench.report.warn("Mazehall ran under cProfile, which inflates its figures.")
    for name in names:
        if name in EXTRAS:
            EXTRAS[name](quick)
    if wanted := [name for name in names or MEASURES if name in MEASURES]:
        _allow_files()
        gc.disable()  # a pause in the clients would pass for a slow server
        sound = run(measure(bench, wanted))
        print(bench.report)
        sys.exit(not sound)


def _allow_files() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < OPEN_FILES:
        most = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))


if __name__ == "__main__":
    main()
