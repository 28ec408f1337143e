"""Each screen, on each kind of terminal and in each size of window."""

import re

import pytest

from mazehall.games.frame import Block, text_of, width
from mazehall.server.screens.widgets import footer_place
from mazehall.server.terminal.petscii import PetsciiPainter
from mazehall.server.terminal.profile import Colours, Glyphs, Profile
from tests.c64 import C64
from tests.server.screens.tour import TOUR, frame_of, reach


def overflowing(visitor):
    columns, rows = visitor.size
    return [
        (x, y + n, text_of(row))
        for x, y, art in frame_of(visitor)
        if isinstance(art, Block)
        for n, row in enumerate(art.rows)
        if text_of(row).strip()
        if x < 0 or not 0 <= y + n < rows or x + width(text_of(row).rstrip()) > columns
    ]


@pytest.mark.parametrize("name", TOUR)
async def test_a_screen_fits_every_window_and_every_terminal(hall, name):
    visitor = await reach(hall, name)
    visitor.session.focus.prompt = None
    for size in [
        (40, 20),
        (40, 25),
        (61, 23),
        (72, 24),
        (80, 24),
        (300, 20),
        (40, 100),
        (300, 100),
    ]:
        visitor.measure(*size)
        assert not overflowing(visitor), size
        frame = frame_of(visitor)
        _, hints_row = footer_place(frame, visitor.size)
        last_row = [art for _, y, art in frame if y + art.height > hints_row]
        assert len(last_row) == 1 and " q " in text_of(last_row[0].rows[0]), size

    visitor.measure(40, 25)
    machine = C64().feed(PetsciiPainter().paint(frame_of(visitor), whole=True))
    assert machine.scrolls == 0 and re.search(r"Q (BACK|QUIT|LEAVE)", machine.text)

    visitor.resize(1, 1)
    visitor.resize(19, 7)
    await visitor.see("Window too small")
    start = len(visitor.raw)
    visitor.profile = Profile(Glyphs.ASCII, Colours.NONE)
    visitor.session.adapt()
    visitor.resize(0, 0)
    await visitor.until(lambda: b" q" in visitor.raw[start:])
    assert visitor.size == (80, 24)
    assert visitor.raw[start:].isascii() and not re.search(
        rb"\[[0-9;]*[349]\d[0-9;]*m", visitor.raw[start:]
    )

    for mode in ("line", "described"):
        visitor.session.prefer("mode", mode)
        start = len(visitor.raw)
        await visitor.until(lambda start=start: len(visitor.raw) > start + 20)
        assert b"\x1b" not in visitor.raw[start:]
    visitor.press("ctrl-d")
    assert (visitor.status, visitor.restored) == (0, True)
