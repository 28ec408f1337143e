"""Many players on one server: getting them into their games, and pressing their keys."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from itertools import islice
from time import perf_counter, process_time
from typing import NamedTuple, TypeVar

import asyncssh

from benchmarks import crawling, walks
from benchmarks.clients import CLIENTS, PATIENCE, WINDOW, BenchmarkError, Client, Tally, Window
from benchmarks.servers import FLOOR, MAZEHALL, Server
from mazehall.games.modes.race import Race
from mazehall.server.terminal.ansi import CLEAR, END

T = TypeVar("T")

KEYS_A_SECOND = 5
AT_ONCE = 16  # players who are connecting, or being checked
SETTLE = 0.15  # seconds for the work that follows a frame, such as the end of a glide
REDRAW = b"\x0c"
COMMANDS = {"solo": "maze", "wide": "play", "race": "lobby bench --bots off --map"}
RACING = b"Find the goal. You are"  # on the screen of a runner who has taken a step
MAZES = tuple(walks.map_name(32, seed) for seed in range(16))


class Load(NamedTuple):
    via: str
    players: int
    server: str = MAZEHALL
    game: str = "solo"  # or "wide", "race" or "descent"
    maps: tuple[str, ...] = MAZES
    window: Window = WINDOW
    assorted: bool = False  # whether windows are up to nine columns and rows larger, no two alike
    head_start: int = 150  # keys pasted first, to spread the players out and fill their automaps
    pace: float = KEYS_A_SECOND
    frame: int = 0  # bytes with which a floor answers, if that is fixed


class Spell(NamedTuple):
    """A few seconds of play."""

    cpu: float
    keys: int
    due: int
    tally: Tally
    generator: float  # the share of a core that the clients took


async def each(work: Callable[[T], Awaitable[object]], items: Iterable[T]) -> None:
    waiting = iter(items)

    async def worker() -> None:
        for item in waiting:
            await work(item)

    async with asyncio.TaskGroup() as group:
        for _ in range(AT_ONCE):
            group.create_task(worker())


async def entered(client: Client, command: str) -> None:
    signs = {"lobby": b"Invite", "descent": b"health"}
    await client.see(signs.get(command.split()[0], b"steps 0"))


async def begin_round(clients: list[Client]) -> None:
    """Everyone in a lobby gets ready, and the countdown passes."""
    await each(lambda client: client.see(END, after=b"r"), clients)
    await clients[0].see(Race.brief[:20].encode())
    await clients[0].see(b"Find the goal!")


class Visitors:
    """Connections to one server, which all end together."""

    def __init__(self, server: Server) -> None:
        self.server = server
        self.clients: list[Client] = []

    async def arrive(
        self,
        via: str,
        command: str = "",
        key: asyncssh.SSHKey | None = None,
        window: Window = WINDOW,
    ) -> Client:
        client = CLIENTS[via](self.server.frame_end, window)
        async with asyncio.timeout(2 * PATIENCE):
            await client.connect(self.server.ports[via], command, key)
        self.clients.append(client)
        if not command:
            await client.see(END)
        return client

    def close(self) -> None:
        while self.clients:
            self.clients.pop().close()


class Player:
    def __init__(self, client: Client, map_name: str, seed: int, most_keys: int) -> None:
        self.client = client
        self.map = walks.map_called(map_name)
        self.walk = "".join(islice(walks.explore(self.map, seed), most_keys))
        self.done = 0

    def take(self, count: int) -> bytes:
        self.done += count
        return self.walk[self.done - count : self.done].encode()

    async def check(self, pasted: int = 0) -> None:
        """The server must have got the player as far as the walk says."""
        keys = self.take(pasted)
        steps = walks.steps(self.map, self.walk[: self.done])
        await self.client.see(b"steps %d" % steps, after=keys + REDRAW)


class Crawler(Player):
    def __init__(self, client: Client, seed: int, most_keys: int) -> None:
        self.client = client
        self.walk, self._lights = crawling.script(seed, most_keys)
        self.done = 0

    async def check(self, pasted: int = 0) -> None:
        """The lamp must have burnt for as many turns as the keys make."""
        # The first redraw may be the start of a glide, whose text is still that of the last frame.
        await self.client.see(CLEAR, after=self.take(pasted) + REDRAW)
        await self.client.see(b"m%d" % self._lights[self.done], after=REDRAW)


class Crowd(Visitors):
    def __init__(self, server: Server, load: Load, seconds: float) -> None:
        super().__init__(server)
        self.load = load
        self.players: list[Player] = []
        self._most_keys = load.head_start + round((seconds + 5) * KEYS_A_SECOND)

    async def scout(self) -> None:
        """Visit a few maps first, so that starting the workers is not put down to the players."""
        await each(lambda name: self._enter(f"maze {name}"), self.load.maps[: len(MAZES)])
        self.close()

    async def gather(self) -> None:
        await each(self._join, range(self.load.players))

    async def prepare(self) -> None:
        load, clients = self.load, [player.client for player in self.players]
        if load.game == "race":
            await begin_round(clients)
        elif load.server != FLOOR:
            await each(lambda player: player.check(load.head_start), self.players)

    async def play(self, seconds: float, *, profiled: bool = True) -> Spell:
        tally = Tally()
        for player in self.players:
            player.client.tally = tally
        await asyncio.sleep(0.01)
        due = round(seconds * self.load.pace * len(self.players))
        with self.server.timed(profiled=profiled) as spent:
            start, own = perf_counter(), process_time()
            keys = await self._press(due)
            generator = (process_time() - own) / (perf_counter() - start)
            await self._answers()
        for player in self.players:
            player.client.tally = Tally()
        return Spell(spent.seconds, keys, due, tally, generator)

    async def check(self) -> None:
        if self.load.game == "race":
            await each(lambda player: player.client.see(RACING, after=REDRAW), self.players)
        elif self.load.server != FLOOR:
            await each(lambda player: player.check(), self.players)

    async def _enter(self, command: str, number: int = 0) -> Client:
        if self.load.server == FLOOR:
            return await self.arrive(self.load.via)
        rows, columns = divmod(number % 100 * self.load.assorted, 10)
        least = self.load.window
        window = Window(least.columns + columns, least.rows + rows, least.term)
        client = await self.arrive(self.load.via, command, window=window)
        await entered(client, command)
        return client

    async def _join(self, number: int) -> None:
        if self.load.game == "descent":
            client = await self._enter(f"descent --seed {number}", number)
            self.players.append(Crawler(client, number, self._most_keys))
            return
        name = self.load.maps[number % len(self.load.maps)]
        client = await self._enter(f"{COMMANDS[self.load.game]} {name}", number)
        self.players.append(Player(client, name, number, self._most_keys))

    async def _press(self, due: int) -> int:
        """Press keys in turn, evenly in time. A turn is lost if it can't be taken on time."""
        players, racing = self.players, self.load.game == "race"
        gap, start, keys = 1 / self.load.pace / len(players), perf_counter(), 0
        for turn in range(due):
            late = perf_counter() - start - turn * gap
            if late < 0 or turn % 16 == 0:
                await asyncio.sleep(max(0.001, -late) if late < 0 else 0)
            player = players[turn % len(players)]
            if late < 1 / self.load.pace and (racing or player.client.pressed is None):
                player.client.press(player.take(1))
                keys += 1
        return keys

    async def _answers(self) -> None:
        deadline = perf_counter() + PATIENCE
        await asyncio.sleep(SETTLE)
        # In a race, a move that a wall stops changes nothing on the screen.
        while self.load.game != "race" and any(p.client.pressed for p in self.players):
            if perf_counter() > deadline:
                raise BenchmarkError(f"{self.load.server} left a key unanswered.")
            await asyncio.sleep(SETTLE)
