"""A line of `x y N E S W` for every cell, counted from 0 at the bottom left. 1 is a wall."""

import re
from dataclasses import replace
from itertools import islice

import numpy as np

from mazehall.maps.formats import micromouse
from mazehall.maps.formats.draft import Draft
from mazehall.maps.formats.limits import MAX_SIDE
from mazehall.maps.formats.page import BLANKS, Page, quoted
from mazehall.maps.model import MapError

_FIELDS = ("x", "y", "north", "east", "south", "west")
_SIX_NUMBERS = re.compile(r"[ \t]*[0-9]+(?:[ \t]+[0-9]+){5}[ \t]*")
_ROW = re.compile(r"[ \t]*([0-9]{1,4})[ \t]+([0-9]{1,4})" + r"[ \t]+([01])" * 4 + r"[ \t]*")
_TOKEN = re.compile(r"[^ \t]+")
_UNLISTED = 16


def read(page: Page) -> Draft | None:
    body = page.body(_SIX_NUMBERS.match)
    if body is None or not any(map(_SIX_NUMBERS.fullmatch, body.lines[:3])):
        return None
    if _is_grid(body):
        return None
    cells = bytearray([_UNLISTED]) * MAX_SIDE**2
    width = height = 0
    for row, line in enumerate(body.lines):
        if not line.strip(BLANKS):
            continue
        if not (fields := _ROW.fullmatch(line)):
            raise _refusal(body, row)
        x, y, north, east, south, west = map(int, fields.groups())
        if x >= MAX_SIDE or y >= MAX_SIDE:
            raise _refusal(body, row)
        if cells[x * MAX_SIDE + y] != _UNLISTED:
            raise body.refusal(row, None, f"expected each cell once, found cell {x} {y} again")
        cells[x * MAX_SIDE + y] = north | east << 1 | south << 2 | west << 3
        width, height = max(width, x + 1), max(height, y + 1)
    columns = np.frombuffer(cells, np.uint8).reshape(MAX_SIDE, MAX_SIDE)[:width, :height]
    if columns.max() == _UNLISTED:
        x, y = divmod(int(columns.argmax()), height)
        cause = f"expected a line for every cell of {width} by {height}, found none for {x} {y}"
        raise body.refusal(len(body.lines) - 1, None, cause)
    return replace(micromouse.draft("number-list", columns), heading=body.heading)


def _is_grid(body: Page) -> bool:
    """A grid may have a few lines of six numbers. One that is six wide names a cell often."""
    if not 2 < len(body.lines) <= MAX_SIDE:
        return False
    rows = [words for line in body.lines if (words := line.split())]
    if 2 * sum(map(bool, map(_SIX_NUMBERS.fullmatch, body.lines))) < len(rows):
        return True
    repeats = len(rows) - len({tuple(words[:2]) for words in rows})
    return 4 * repeats >= len(rows) and all(len(word) == 1 for words in rows for word in words)


def _refusal(body: Page, row: int) -> MapError:
    """What is wrong with a line that is known to be wrong."""
    line = body.lines[row]
    words = list(islice(_TOKEN.finditer(line), len(_FIELDS) + 1))
    if len(words) == len(_FIELDS):
        for field, word in zip(_FIELDS, words, strict=True):
            if field in ("x", "y"):
                good = re.fullmatch("[0-9]{1,4}", word[0]) and int(word[0]) < MAX_SIDE
                expected = f"{field} from 0 to {MAX_SIDE - 1:,}"
            else:
                good, expected = word[0] in ("0", "1"), f"0 or 1 for the {field} wall"
            if not good:
                cause = f"expected {expected}, found {quoted(word[0])}"
                return body.refusal(row, word.start(), cause)
    return body.refusal(row, None, f"expected six numbers, x y N E S W, found {quoted(line)}")
