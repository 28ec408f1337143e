"""All that one address may do at once, against a server of our own on loopback.

Each function is one connection's part. It goes on until it is cancelled, or holds what it took.
"""

import asyncio
import itertools
import random
import secrets
from contextlib import closing

import asyncssh

from mazehall.games.engine.moves import RULES_VERSION, View
from mazehall.games.walk import Walk
from mazehall.maps import generate
from mazehall.server.screens.controls import LETTERS
from mazehall.server.store import Store, runs
from mazehall.server.store.quota import Account
from tests.routes import solution
from tests.wire import Shell

ADDRESS = "127.0.1.1"
CHANNELS = 4
FRAME_END = b"\x1b[?2026l"
SHORT_REPLAY, LONG_REPLAY = 1, 2
LARGE_MAP = "large"
SEEDS = range(6)


class Sink(Shell):
    """Counts its output, and keeps none."""

    total = 0  # for all of them
    stalls = False  # whether it stops reading after its first bytes

    def __init__(self):
        super().__init__()
        self.framed, self.saved, self.over = asyncio.Event(), asyncio.Event(), asyncio.Event()

    def data_received(self, data, datatype):
        Sink.total += len(data)
        if self.stalls:
            self.channel.pause_reading()
        if FRAME_END in data:
            self.framed.set()
        if b"reached the goal" in data:
            self.saved.set()

    def connection_lost(self, error):
        for event in (self.framed, self.saved, self.over):
            event.set()


async def start(connection, command, size=(80, 24), **options):
    """With no size, it has no terminal."""
    terminal = {"term_type": "xterm-direct", "term_size": size} if size else {}
    return (await connection.create_session(Sink, command, encoding=None, **terminal | options))[1]


def prepare(folder):
    """Writes what the hogs ask for, and gives the server's options."""
    (maps := folder / "maps").mkdir()
    rows = ["p" + " " * 1998 + ">", *["# " * 1000] * 1999]
    (maps / f"{LARGE_MAP}.txt").write_text("\n".join(rows))
    map = generate.maze(9, 7, 1)
    with closing(Store.open(folder / "data")) as store:
        for turns in (0, 40_000):
            walk = Walk.solo(map, View.FIRST_PERSON)
            for key in "l" * turns + solution(map):
                walk.act(LETTERS.moves[walk.view][key])
            who = [runs.Participant("ada", None)]
            game = RULES_VERSION, walk.game.packed(), walk.game.checksum()
            new = runs.NewRun(secrets.token_hex(), map, "set", False, "maze", who, *game, time=0)
            new = new._replace(ms=walk.ms, steps=walk.actor.steps)
            store.call(runs.save_solo, new, Account("", 2**40), ranked=False)
    return ["--maps", maps]


async def on_each_channel(wire, work):
    connection = await wire.connect("guest")
    await asyncio.gather(*(work(connection) for _ in range(CHANNELS)))


async def again_and_again(connection, command, keys=b"q"):
    while True:
        screen = await start(connection, command)
        await screen.framed.wait()
        if keys and not screen.over.is_set():
            screen.send(keys)
        else:
            screen.channel.close()
        await screen.over.wait()


async def large_random_mazes(wire):
    await on_each_channel(wire, lambda c: again_and_again(c, "maze random --size 100x100"))


async def opening_replays(wire):
    await on_each_channel(wire, lambda c: again_and_again(c, f"replay {LONG_REPLAY}"))


async def replays_at_top_speed(wire):
    async def watch(connection):
        (await start(connection, f"replay {LONG_REPLAY}")).send(b"++++")

    await on_each_channel(wire, watch)


async def deep_chains(wire):
    deep = f"steiner {'9 ' * 16} --outlines --zoom 2 --centre"
    await on_each_channel(wire, lambda c: start(c, f"{deep} 0,{random.random():.6f}", (200, 100)))


async def unread_chains(wire):
    async def stall(connection):
        screen = await start(
            connection, f"steiner {'7 ' * 6}--outlines", (200, 100), window=1 << 15
        )
        await screen.framed.wait()
        screen.channel.pause_reading()

    await on_each_channel(wire, stall)


async def watching_the_chain(wire):
    await on_each_channel(wire, lambda c: start(c, "steiner", (120, 40)))


async def resizing_wide_views(wire):
    async def resize(connection):
        screen = await start(connection, "play sample")
        while not screen.over.is_set():
            screen.resize(random.randrange(200, 320), random.randrange(60, 120))
            await asyncio.sleep(0.2)

    await on_each_channel(wire, resize)


async def _never_reading(wire, command):
    async def ask(connection):
        (await start(connection, command, None, window=1 << 15)).stalls = True

    await on_each_channel(wire, ask)


async def unread_downloads(wire):
    await _never_reading(wire, f"download {LARGE_MAP}")


async def unread_stills(wire):
    await _never_reading(wire, "steiner --size 400 7 7 7 7 7 7 --outlines")


async def keyed_runs_on_large_maps(wire):
    connection = await wire.connect("play", [asyncssh.generate_private_key("ssh-ed25519")])
    for seed in itertools.cycle(SEEDS):
        screen = await start(connection, f"dungeon random --size 200x200 --seed {seed}")
        if seed not in _routes:
            _routes[seed] = solution(generate.dungeon(200, 200, seed), View.ABOVE).encode()
        screen.send(_routes[seed])
        await screen.saved.wait()
        screen.channel.close()


_routes = {}


async def fresh_keys_with_names(wire):
    while True:
        key = asyncssh.generate_private_key("ssh-ed25519")
        async with await wire.connect("play", [key]) as connection:
            await (await start(connection, f"name n{secrets.token_hex(6)}", None)).over.wait()


async def dropping_solo_games(wire):
    await on_each_channel(wire, lambda c: again_and_again(c, "dungeon random", keys=b""))


async def lobbies_that_never_start(wire):
    name = f"idle-{secrets.token_hex(4)}"

    async def sit(connection):
        screen = await start(connection, f"lobby {name}")
        await screen.framed.wait()
        if not screen.over.is_set():
            screen.send(b"w")

    await on_each_channel(wire, sit)


async def floods_of_keys(wire):
    async def flood(connection):
        (await start(connection, "maze sample")).send(b"lfrf" * 20_000)

    await on_each_channel(wire, flood)


HOGS = (
    large_random_mazes,
    opening_replays,
    replays_at_top_speed,
    deep_chains,
    unread_chains,
    watching_the_chain,
    resizing_wide_views,
    unread_downloads,
    unread_stills,
    keyed_runs_on_large_maps,
    fresh_keys_with_names,
    dropping_solo_games,
    lobbies_that_never_start,
    floods_of_keys,
)
