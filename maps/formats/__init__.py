"""Reads a map from a file in any known format, and writes one in its native format.

Formats are told apart by content. Any bytes give a `Reading` or a `MapError`, and whatever is
read can be written and read again as an equal map. A format's module has a `read` that gives a
`Draft`, gives None for a file of another format, or refuses a damaged file of its own.
"""

from mazehall.maps.formats import (
    character_grid,
    dungeon,
    edge_maze,
    micromouse,
    movingai,
    number_list,
    pacman,
    png,
    post_and_wall,
)
from mazehall.maps.formats.draft import Draft
from mazehall.maps.formats.limits import MAX_BYTES, MAX_SIZE
from mazehall.maps.formats.options import NO_OPTIONS, Options
from mazehall.maps.formats.page import KNOWN_FORMATS, Page
from mazehall.maps.formats.reading import Reading, UnsettledError, settle
from mazehall.maps.model import Map, MapError

__all__ = ["MAX_BYTES", "NO_OPTIONS", "Options", "Reading", "UnsettledError", "read", "write"]

# In the order that they are tried.
_BINARY_READERS = (png.read, micromouse.read)
_TEXT_READERS = (
    movingai.read,
    number_list.read,
    edge_maze.read,
    post_and_wall.read,
    dungeon.read,
    pacman.read,
    character_grid.read,
)


def read(data: bytes, options: Options = NO_OPTIONS) -> Reading:
    """The map in a file. This may take seconds, so keep it off the event loop."""
    if len(data) > MAX_BYTES:
        raise MapError(f"the file is too large: expected at most {MAX_SIZE}")
    reading = settle(_draft(data), options)
    if len(write(reading.map).encode()) > MAX_BYTES:
        raise MapError(f"the map is too large: expected at most {MAX_SIZE} in its native format")
    return reading


def write(map: Map) -> str:
    return dungeon.write(map) if map.rows else edge_maze.write(map)


def _draft(data: bytes) -> Draft:
    for read_bytes in _BINARY_READERS:
        if draft := read_bytes(data):
            return draft
    page = Page.decode(data)
    for read_page in _TEXT_READERS:
        if draft := read_page(page):
            return draft
    raise page.refusal(0, None, f"not a map in a known format; expected {KNOWN_FORMATS}")
