"""Reads a map from a file in any known format, and writes one in its native format.

Formats are told apart by content. Any bytes give a `Reading` or a `MapError`, and whatever is
read can be written and read again as an equal map. A format's module has a `read` that gives a
`Draft`, gives None for a file of another format, or refuses a damaged file of its own.
"""

from dataclasses import replace

from mazehall.maps.formats import (
    character_grid,
    dungeon,
    edge_maze,
    headers,
    micromouse,
    movingai,
    number_list,
    picture,
    post_and_wall,
)
from mazehall.maps.formats.draft import Draft
from mazehall.maps.formats.limits import MAX_BYTES, MAX_SIZE
from mazehall.maps.formats.options import NO_OPTIONS, Options
from mazehall.maps.formats.page import KNOWN_FORMATS, Page
from mazehall.maps.formats.reading import Reading, settle
from mazehall.maps.formats.refusals import UnsettledError
from mazehall.maps.model import Map, MapError

__all__ = ["MAX_BYTES", "NO_OPTIONS", "Options", "Reading", "UnsettledError", "read", "write"]


def read(data: bytes, options: Options = NO_OPTIONS) -> Reading:
    """The map in a file. This may take seconds, so keep it off the event loop."""
    if len(data) > MAX_BYTES:
        raise MapError(f"the file is too large: expected at most {MAX_SIZE}")
    reading = settle(_draft(data, options), options)
    if len(write(reading.map).encode()) > MAX_BYTES:
        raise MapError(f"the map is too large: expected at most {MAX_SIZE} in its native format")
    return reading


def write(map: Map) -> str:
    return dungeon.write(map) if map.rows else edge_maze.write(map)


def _draft(data: bytes, options: Options) -> Draft:
    if draft := picture.read(data, invert=options.invert):
        return _ignoring(draft, "--wall") if options.wall else draft
    draft = micromouse.read(data) or _text(Page.decode(data), options)
    return _ignoring(draft, "--invert") if options.invert else draft


def _text(page: Page, options: Options) -> Draft:
    if wall := options.wall or headers.wall(page):
        draft = character_grid.read(page, wall)
    else:
        draft = (
            movingai.read(page)
            or number_list.read(page)
            or edge_maze.read(page)
            or post_and_wall.read(page)
            or dungeon.read(page, options)
            or character_grid.read(page, "")
            or dungeon.read_doubtful(page, options)
        )
    if draft is None:
        cause = f"not a map in a known format; expected {KNOWN_FORMATS}"
        raise page.refusal(0, None, f"{cause}. For a grid with another wall, give --wall CHAR")
    return draft


def _ignoring(draft: Draft, option: str) -> Draft:
    warning = f"{option} means nothing in this format, and is ignored"
    return replace(draft, warnings=(*draft.warnings, warning))
