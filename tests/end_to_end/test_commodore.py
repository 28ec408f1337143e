"""The PETSCII port, read through a model of the machine's screen."""

import asyncio
import statistics
from itertools import islice

import pytest

from benchmarks.walks import explore
from mazehall.maps import bundled, formats
from mazehall.server import app
from mazehall.server.runtime.settings import Settings
from tests.c64 import C64
from tests.data_folder import prepared
from tests.display import PATIENCE
from tests.visitors import Visitor

UP, DOWN, RIGHT = b"\x91", b"\x11", b"\x1d"


class Commodore:
    def __init__(self, reader, writer):
        self.machine, self.raw = C64(), b""
        self._reader, self.press = reader, writer.write

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not condition():
                data = await self._reader.read(1 << 16)
                assert data, self.machine.text
                self.raw += data
                self.machine.feed(data)

    async def see(self, text):
        await self.until(lambda: text in self.machine.text)


@pytest.fixture
async def node(tmp_path, open_hall):
    settings = Settings(data=tmp_path / "data", ssh_port=0, telnet_port=0, petscii_port=0)
    async with app.running(prepared(settings)) as node:
        yield node


@pytest.fixture
async def c64(node):
    reader, writer = await asyncio.open_connection("127.0.0.1", node.ports["petscii"])
    commodore = Commodore(reader, writer)
    await commodore.see("Q QUIT")
    yield commodore
    writer.close()
    assert b"\x1b" not in commodore.raw and b"\xff" not in commodore.raw
    assert commodore.machine.scrolls == 0


async def test_the_cursor_keys_work_the_menus_and_both_games(c64):
    c64.press(DOWN * 5 + b"\r\r" + RIGHT)
    await c64.see("STEPS 1, PAR 43")
    assert "HOW DO YOU WANT TO MOVE?" in c64.machine.text
    c64.press(b"/MAZE SAMPLE\r" + RIGHT + UP)
    await c64.see("(2,1) EAST")
    assert {"◣", "◤"} <= set("".join(c64.machine.lines))
    c64.press(b"QQQ")
    await c64.see("THANKS FOR PLAYING")


async def test_the_chain_is_drawn_in_block_characters(c64):
    def colours():
        return {cell.colour for row in c64.machine.rows[2:-2] for cell in row if cell.reverse}

    c64.press(b"/STEINER\r+-")
    await c64.see("STEINER 8 1")
    await c64.until(lambda: len(colours()) >= 2)


async def test_a_commodore_shares_a_lobby(node, c64):
    ada = await Visitor(node.hall, "lobby crypt --map first-steps", user="ada").see("Invite")
    ada.press("t", "héllo 漢", "enter")
    c64.press(b"/NAME VIC\r/LOBBY CRYPT\rTHI\r")
    await ada.see("vic (guest): hi")
    await c64.see("HELLO ?")
    c64.press(b"R")
    ada.press("r")
    await ada.see("Find the goal!")
    ada.press("v")
    c64.press(b"F")
    await ada.see("█V█")


async def test_a_typical_move_takes_under_a_second_and_a_half_at_2400_baud(node, c64):
    c64.press(b"/MAZE KEEP\r")
    await c64.see("FIND THE STAR")
    (session,) = node.hall.sessions
    sizes = []
    session.terminal.write = lambda data: sizes.append(len(data))
    for key in islice(explore(formats.read(bundled.source("keep")).map, 1), 150):
        session.focus.key(key)
        session._draw(True)
    assert statistics.median(sizes) < 1.5 * 240
