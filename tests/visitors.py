"""Players at a hall in the test's own process, with no wire between."""

import asyncio
import json
import sqlite3
from contextlib import closing, contextmanager

from mazehall.server.store import admins, sqlite
from mazehall.server.terminal.profile import Profile
from mazehall.server.terminal.terminal import Client, Terminal
from tests.display import PATIENCE, Display, typed


async def until(condition, explain=lambda: ""):
    """Wait for a condition, and give its value."""
    loop = asyncio.get_running_loop()
    deadline = loop.time() + PATIENCE
    while not (value := condition()):
        assert loop.time() < deadline, f"Gave up waiting.\n{explain()}"
        await asyncio.sleep(0.005)
    return value


def key_of(name):
    return "SHA256:" + name.ljust(43, "k")


@contextmanager
def locked(hall):
    """Holds the database's write lock, as another process might."""
    with closing(sqlite3.connect(hall.settings.data / sqlite.FILE_NAME)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


async def written(hall):
    await until(lambda: not hall.writes)


class Visitor(Display, Terminal):
    """`key` is any word: the same word is the same SSH key. With none, a guest."""

    def __init__(
        self,
        hall,
        command="",
        *,
        user="",
        key=None,
        admin=False,
        size=(80, 24),
        profile=None,
        interactive=True,
        address="192.0.2.1",
    ):
        super().__init__(*size)
        self.hall, self.interactive = hall, interactive
        self.errors, self.status = bytearray(), None
        if interactive:
            self.profile = profile or Profile()
            self.measure(*size)
        fingerprint = key_of(key or "admin") if key or admin else None
        if admin:
            hall.store.call(admins.add, fingerprint, "", "", 0)
        hall.visits.begin(
            self, Client("ssh", address, "maze.test", user, fingerprint, admin), command
        )

    def write(self, data):
        if self.status is None:
            self.raw += data

    def write_error(self, data):
        (self.raw if self.interactive else self.errors).extend(data)

    def hold_input(self, held):
        self.held = held

    def close(self, status):
        self.status = status if self.status is None else self.status

    @property
    def session(self):
        return self.listener

    @property
    def output(self):
        return self.raw.decode().replace("\r\n", "\n")

    def press(self, *keys):
        self.listener.received(typed(keys))

    def command(self, line):
        self.press(f"/{line}\r")

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self.measure(columns, rows)
        self.listener.resized()

    def drop(self):
        self.listener.lost()

    async def until(self, condition):
        return await until(condition, lambda: self.text)

    async def see(self, *texts):
        await self.until(lambda: all(text in self.text for text in texts))
        return self

    async def hear(self, text):
        """Wait for text anywhere in the output, as in line mode."""
        await until(lambda: text in self.output, lambda: self.output)
        return self

    async def ended(self):
        await self.until(lambda: self.status is not None)
        return self


async def run(hall, command, stdin=b"", **who):
    """A command with no terminal, run to its end."""
    visitor = Visitor(hall, command, interactive=False, **who)
    visitor.listener.received(stdin)
    visitor.listener.input_ended()
    return await visitor.ended()


async def data_of(hall, command, **who):
    done = await run(hall, f"{command} --json", **who)
    assert done.status == 0, done.errors
    return json.loads(done.raw)
