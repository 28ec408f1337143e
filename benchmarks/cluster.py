"""What a second node adds to a move, what a lobby costs Redis, and two ceilings of a cluster.

It starts its own Redis and PostgreSQL, as the tests do, and so needs the test and cluster extras.
Run it with `python -m benchmarks.cluster`. docs/scaling.md has the method.
"""

import asyncio
import random
import secrets
import statistics
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, closing
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

from mazehall.games.engine.moves import RULES_VERSION, Action
from mazehall.maps import generate
from mazehall.server import app
from mazehall.server.cli.common import run
from mazehall.server.lobby.membership import Membership
from mazehall.server.lobby.messages import Act, ToggleReady
from mazehall.server.lobby.state import LobbySettings, Phase
from mazehall.server.runtime.settings import Settings
from mazehall.server.services.player import Activity, Player
from mazehall.server.store import Store, runs
from mazehall.server.store.quota import Account
from mazehall.server.terminal.terminal import Client
from mazehall.server.wiring import Hall
from tests.engines import Postgres, Redis

MOVES = 100
SPELL = 6  # seconds, and a whole number of heartbeats
KEYS_A_SECOND = 5
CROWD = 100_000
SAVES = 200
CODE = "BENCH"
ACTIONS = (Action.FORWARD, Action.FORWARD, Action.TURN_LEFT, Action.TURN_RIGHT)
# How many lobbies, the players on each one's own node and on another, and whether they play.
LOADS = {
    "Tag, 4 players on one node": (20, 4, 0, True),
    "Waiting room, 4 players on two nodes": (20, 1, 3, False),
    "Tag, 4 players on two nodes": (20, 1, 3, True),
    "Tag, 32 players on two nodes": (4, 1, 31, True),
}


@asynccontextmanager
async def nodes(count: int, redis_url: str | None) -> AsyncIterator[list[Hall]]:
    async with AsyncExitStack() as stack:
        data = Path(stack.enter_context(TemporaryDirectory()))
        settings = Settings(data=data, ssh_port=None, telnet_port=None, redis_url=redis_url)
        yield [(await stack.enter_async_context(app.running(settings))).hall for _ in range(count)]


async def lobby(
    owner: Hall, halls: list[Hall], settings: LobbySettings, *, play: bool
) -> list[Membership]:
    """A lobby on one node, with a player on each of `halls`."""
    players = [Player(Client("ssh", "192.0.2.1", "", "", None, False)) for _ in halls]
    listing = await owner.lobbies.open(players[0], None, CODE, settings)
    seats = []
    for hall, player in zip(halls, players, strict=True):
        await hall.roster.enter(player)
        seats.append(await hall.lobbies.join(player, listing, CODE))
    if play:
        for seat in seats:
            seat.send(ToggleReady())
        await until(lambda: all(s.state.phase is Phase.PLAYING and s.feed.situation for s in seats))
    return seats


async def until(condition: Callable[[], bool]) -> None:
    async with asyncio.timeout(60):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.05)


async def delays(owner: Hall, home: Hall) -> list[float]:
    """In ms: the median and 95th percentile on the way, and the mean with the wait for a tick."""
    seat, _ = await lobby(owner, [home, owner], LobbySettings(bots="off"), play=True)
    times: dict[str, float] = {}

    def stamp(holder: object, name: str) -> None:
        call = getattr(holder, name)

        def stamped(*arguments: Any) -> None:
            times[name] = perf_counter()
            call(*arguments)

        setattr(holder, name, stamped)

    def pose() -> object:
        assert seat.feed.situation
        return seat.feed.situation.snapshot.actors[0].pose

    def changed() -> None:
        if pose() != before and not shown.done():
            shown.set_result((perf_counter(), times["advance"] - times["handle"]))

    # From a move's arrival to the tick that applies it is a wait, and no part of the way.
    stamp(owner.lobbies.owned[seat.feed.id], "handle")
    stamp(owner.lobbies.owned[seat.feed.id].room, "advance")
    seat.changed, travels, totals = changed, [], []
    for _ in range(MOVES):
        before, shown = pose(), asyncio.get_running_loop().create_future()
        sent = perf_counter()
        seat.send(Act(Action.TURN_LEFT))
        arrived, waited = await asyncio.wait_for(shown, 10)
        totals.append(1000 * (arrived - sent))
        travels.append(1000 * (arrived - sent - waited))
        await asyncio.sleep(random.uniform(0.1, 0.15))
    worst = statistics.quantiles(travels, n=20)[-1]
    return [statistics.median(travels), worst, statistics.mean(totals)]


def usage(redis: Redis) -> list[float]:
    """Commands, kilobytes and milliseconds of CPU so far."""
    info = redis.execute("INFO")
    return [
        info["total_commands_processed"],
        (info["total_net_input_bytes"] + info["total_net_output_bytes"]) / 1000,
        (info["used_cpu_sys"] + info["used_cpu_user"]) * 1000,
    ]


async def load(redis: Redis, seats: list[Membership]) -> list[float]:
    """Redis's usage for each second, while these players press keys."""

    async def press(seat: Membership) -> None:
        await asyncio.sleep(random.random() / KEYS_A_SECOND)
        while True:
            seat.send(Act(random.choice(ACTIONS)))
            await asyncio.sleep(1 / KEYS_A_SECOND)

    pressing = [asyncio.create_task(press(seat)) for seat in seats]
    before = await asyncio.to_thread(usage, redis)
    await asyncio.sleep(SPELL)
    after = await asyncio.to_thread(usage, redis)
    for task in pressing:
        task.cancel()
    assert all(seat.state.phase is Phase.PLAYING and seat.ended is None for seat in seats)
    return [(end - start) / SPELL for start, end in zip(before, after, strict=True)]


async def lobby_load(redis: Redis, count: int, near: int, far: int, play: bool) -> list[float]:
    async with nodes(2, redis.url) as (owner, other):
        idle = await load(redis, [])
        halls = [owner] * near + [other] * far
        opening = (lobby(owner, halls, LobbySettings("tag"), play=play) for _ in range(count))
        seats = [seat for seats in await asyncio.gather(*opening) for seat in seats]
        busy = await load(redis, seats if play else [])
    return [max(0, spent - anyway) / count for spent, anyway in zip(busy, idle, strict=True)]


async def census(redis: Redis) -> list[float]:
    """The cost of listing everyone, in megabytes and seconds, and Redis's megabytes of memory."""
    async with nodes(1, redis.url) as (hall,):
        client = Client("ssh", "192.0.2.1", "", "", "SHA256:" + "k" * 43, False)
        await hall.roster.rename(Player(client, activity=Activity("maze hedges")), "model")
        card = await hall.bus.get("names", "model") or {}
        for start in range(0, CROWD, 1000):
            keys = (f"player-{n}" for n in range(start, start + 1000))
            await asyncio.gather(*(hall.bus.claim("names", key, card) for key in keys))
        before, start_time = usage(redis), perf_counter()
        assert len(await hall.roster.everyone()) == CROWD + 1
        seconds, (_, size, cpu) = perf_counter() - start_time, usage(redis)
        memory = redis.execute("INFO")["used_memory"]
    return [(size - before[1]) / 1000, (cpu - before[2]) / 1000, seconds, memory / 1e6]


def save_ms(url: str) -> float:
    """The median time to store a run, which holds the one lock for writes."""
    map, times = generate.maze(13, 7, 1), []
    with TemporaryDirectory() as data, closing(Store.open(Path(data), url)) as store:
        for n in range(SAVES):
            who, start = [runs.Participant(f"guest{n}", None)], perf_counter()
            result = (RULES_VERSION, bytes(200), "", 0)
            run = runs.NewRun(secrets.token_hex(), map, "maze", False, "maze", who, *result, ms=n)
            store.call(runs.save_solo, run, Account("192.0.2.1", 2**40), ranked=True)
            times.append(1000 * (perf_counter() - start))
    return statistics.median(times)


def table(*headings: str) -> None:
    print(f"\n| {' | '.join(headings)} |\n|{'---|' * len(headings)}", flush=True)


def row(name: str, figures: list[float]) -> None:
    print(f"| {name} | {' | '.join(f'{figure:.2f}' for figure in figures)} |", flush=True)


async def measure(redis: Redis) -> None:
    table("A move, in ms", "On the way, median", "95th percentile", "With the tick, mean")
    for name, count, url in (
        ("One node, no Redis", 1, None),
        ("On the lobby's node", 1, redis.url),
        ("On another node", 2, redis.url),
    ):
        async with nodes(count, url) as halls:
            row(name, await delays(halls[0], halls[-1]))
    table("Redis, for one lobby", "Commands a second", "KB a second", "CPU, ms a second")
    for name, shape in LOADS.items():
        row(name, await lobby_load(redis, *shape))
    table("Listing everyone", "MB sent", "Redis's CPU, s", "In all, s", "Redis's memory, MB")
    row(f"{CROWD:,} players", await census(redis))


def main() -> None:
    with Redis() as redis:
        run(measure(redis))
    with Postgres() as postgres:
        table("PostgreSQL, with no fsync", "Median, ms")
        row("Storing a guest's run", [save_ms(postgres.url)])


if __name__ == "__main__":
    main()
