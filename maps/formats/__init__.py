"""Reads a map from a file in any known format, and writes one in its native format.

Formats are told apart by content. Any bytes give a `Reading` or a `MapError`, and whatever is
read can be written and read again as an equal map. A format's module has a `read` that gives a
`Draft`, gives None for a file of another format, or refuses a damaged file of its own. Files
with things or floors guess nothing, and have a reader to themselves in `strict`.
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
    strict,
    strict_text,
)
from mazehall.maps.formats.draft import Draft
from mazehall.maps.formats.limits import MAX_BYTES, MAX_SIZE
from mazehall.maps.formats.options import NO_OPTIONS, Options
from mazehall.maps.formats.page import KNOWN_FORMATS, Page
from mazehall.maps.formats.reading import Reading, settle
from mazehall.maps.formats.refusals import UnsettledError
from mazehall.maps.model import MAX_CELLS, Map, MapError

__all__ = ["MAX_BYTES", "NO_OPTIONS", "Options", "Reading", "UnsettledError", "read", "write"]


def read(data: bytes, options: Options = NO_OPTIONS) -> Reading:
    """The map in a file. This may take seconds, so keep it off the event loop."""
    if len(data) > MAX_BYTES:
        raise MapError(f"the file is too large: expected at most {MAX_SIZE}")
    reading = _read(data, options)
    if len(_usual_text(reading.map).encode()) > MAX_BYTES:
        raise MapError(f"the map is too large: expected at most {MAX_SIZE} in its native format")
    return reading


def write(map: Map) -> str:
    """A map in its native format. This too may take seconds."""
    text = _usual_text(map)
    # A strict file may hold a plain dungeon whose decoration would be a title or a second player.
    doubtful = map.plain and map.rows and len(map.edges) <= MAX_CELLS
    return strict_text.write(map) if doubtful and not _reads_as(text, map) else text


def _usual_text(map: Map) -> str:
    if not map.plain:
        return strict_text.write(map)
    return dungeon.write(map) if map.rows else edge_maze.write(map)


def _reads_as(text: str, map: Map) -> bool:
    try:
        return _read(text.encode(), NO_OPTIONS).map == map
    except MapError:
        return False


def _read(data: bytes, options: Options) -> Reading:
    if draft := picture.read(data, invert=options.invert):
        return _ignoring(settle(draft, options), wall=bool(options.wall))
    if draft := micromouse.read(data):
        return _ignoring(settle(draft, options), invert=options.invert)
    page = Page.decode(data)
    if not (reading := strict.read(page, options)):
        return _ignoring(settle(_text(page, options), options), invert=options.invert)
    map = reading.map
    if map.rows and len(map.edges) > MAX_CELLS and not _reads_as(_usual_text(map), map):
        cause = (
            "expected a dungeon of this size to read the same without 'thing:' and 'floor:' lines"
        )
        raise page.refusal(0, 0, cause)
    return _ignoring(reading, wall=bool(options.wall), invert=options.invert)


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
    return replace(draft, warnings=(*headers.misplaced(page), *draft.warnings))


def _ignoring(reading: Reading, **options: bool) -> Reading:
    given = (option for option in options if options[option])
    warnings = (f"--{option} means nothing in this format, and is ignored" for option in given)
    return replace(reading, warnings=(*reading.warnings, *warnings))
