"""The native maze: rows of four-character cells, whose places are West, North, South and East.

`.` is open, a compass letter is a wall on the side that it names, and `D` and `H` are a door and
a hidden passage on the side that their place names.
"""

import re
from functools import cache
from itertools import islice

import numpy as np

from mazehall.maps.formats import headers
from mazehall.maps.formats.draft import Draft
from mazehall.maps.formats.limits import MAX_SIDE
from mazehall.maps.formats.page import Page, quoted
from mazehall.maps.geometry import Direction, Edge
from mazehall.maps.model import Map

_PLACES = (Direction.WEST, Direction.NORTH, Direction.SOUTH, Direction.EAST)
_WALLS = {side.name[0]: side for side in Direction}
_PASSAGES = {"D": Edge.DOOR, "H": Edge.HIDDEN}
_LETTERS = ".WNSEDHwnsedh"
_CELL = re.compile(f"[{_LETTERS}]{{4}}")
_TOKEN = re.compile(r"[^ \t\n]+")
_GRID_WALL = re.compile(r"[#█%Xx*]")
_SAMPLE = 64  # the words that are looked at to tell the format


class _CellError(Exception):
    """Holds the place in the cell, and the cause."""


def read(page: Page) -> Draft | None:
    body = page.body(_is_row)
    if body is None or not _is_edge_maze(body):
        return None
    rows: list[bytes] = []
    for row, line in enumerate(body.lines):
        if not (cells := _read_row(body, row)):
            continue
        if len(rows) == MAX_SIDE:
            raise body.refusal(row, None, f"expected at most {MAX_SIDE:,} rows")
        if rows and len(cells) != len(rows[0]):
            extra = next(islice(_TOKEN.finditer(line), len(rows[0]), None), None)
            cause = f"expected {len(rows[0])} cells as in the first row, found {len(cells)}"
            raise body.refusal(row, extra.start() if extra else len(line.rstrip()), cause)
        rows.append(cells)
    edges = np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), -1)
    goals = np.zeros(edges.shape, np.bool_)
    return Draft(format="edge-maze", edges=edges, goals=goals, heading=body.heading)


def is_whole(lines: list[str]) -> bool:
    """Whether these lines are nothing but the cells of an edge maze, and have some wall."""
    words = _sample("\n".join(lines))
    return all(map(_CELL.fullmatch, words)) and not _WALLS.keys().isdisjoint("".join(words))


def write(map: Map) -> str:
    rows = (
        " ".join([_SPELLINGS[edges] for edges in map.edges[first : first + map.width]])
        for first in range(0, len(map.edges), map.width)
    )
    return "\n".join([*headers.write(map, start=map.start != (1, 1), goals=True), *rows, ""])


def _is_row(line: str) -> bool:
    """A row with a slip in it is still a row, and not a title to pass over."""
    words = _sample(line)
    cells = [word for word in words if _CELL.fullmatch(word)]
    dotted = [word for word in words if "." in word[:-1] or (word in cells and word.isupper())]
    return len(cells) == len(words) or (bool(cells) and 2 * len(dotted) >= len(words))


def _is_edge_maze(body: Page) -> bool:
    words = _sample(body.text)
    cells = [word for word in words if _CELL.fullmatch(word)]
    if 2 * len(cells) < len(words):
        return False
    if not _GRID_WALL.search(body.text):
        return True
    # A grid's rows may look like cells, as `S...` does; a maze's stray `X` is a slip to point out.
    is_dungeon = "#" in body.text and "p" in body.text.lower()
    return not is_dungeon and len(_sample(body.lines[0])) > 1 and set(cells) != {"...."}


def _sample(text: str) -> list[str]:
    return [word[0] for word in islice(_TOKEN.finditer(text), _SAMPLE)]


def _read_row(body: Page, row: int) -> bytes:
    cells = bytearray()
    for word in _TOKEN.finditer(body.lines[row]):
        if len(cells) == MAX_SIDE:
            raise body.refusal(row, word.start(), f"expected at most {MAX_SIDE:,} cells in a row")
        try:
            cells.append(_read_cell(word[0]))
        except _CellError as error:
            place, cause = error.args
            raise body.refusal(row, word.start() + place, cause) from None
    return bytes(cells)


@cache  # only good cells are kept, and there are fewer than 13**4 of those
def _read_cell(word: str) -> int:
    if len(word) != 4:
        raise _CellError(0, f"expected four characters, found {quoted(word)}")
    sides: dict[Direction, Edge] = {}
    for place, letter in enumerate(word):
        if letter not in _LETTERS:
            raise _CellError(place, f"expected '.', W, N, S, E, D or H, found {quoted(letter)}")
        if letter != ".":
            side = _WALLS.get(letter.upper(), _PLACES[place])
            edge = _PASSAGES.get(letter.upper(), Edge.WALL)
            if sides.setdefault(side, edge) is not edge:
                cause = f"expected a wall or a passage to the {side.name.lower()}, found both"
                raise _CellError(place, f"{cause} in {quoted(word)}")
    return sum(edge << 2 * side for side, edge in sides.items())


_SPELLINGS = tuple(
    "".join(f".{side.name[0]}DH"[edges >> 2 * side & 3] for side in _PLACES) for edges in range(256)
)
