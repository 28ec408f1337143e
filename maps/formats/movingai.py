"""A MovingAI benchmark map: `type`, `height`, `width` and `map` lines, then rows of terrain."""

import re
from dataclasses import replace

from mazehall.maps.formats import defaults, grid
from mazehall.maps.formats.draft import Draft, holding
from mazehall.maps.formats.limits import MAX_SIDE
from mazehall.maps.formats.page import BLANKS, Page, quoted

_FLOOR = ".GS"
_FIELD = re.compile(r"[ \t]*(type|height|width)[ \t]+([^ \t]+)[ \t]*", re.I | re.ASCII)
_SIDE = re.compile(r"[0-9]{1,9}")


def read(page: Page) -> Draft | None:
    body = page.body(_FIELD.fullmatch)
    if body is None or not _FIELD.fullmatch(body.lines[0]):
        return None
    opening = [" ".join(line[:80].lower().split()) for line in body.lines[:8]]
    if "map" not in opening:
        if "type octile" in opening:
            raise body.refusal(0, None, "expected 'height', 'width' and 'map' lines after this")
        return None  # a title
    top = opening.index("map") + 1
    width, height = _size(body, top - 1)
    rows = replace(body.part(top), lines=[line.rstrip(BLANKS) for line in body.lines[top:]])
    if len(rows.lines) != height:
        cause = f"expected {height} rows, as 'height' says, found {len(rows.lines)}"
        raise rows.refusal(min(height, len(rows.lines) - 1), None, cause)
    grid.refuse_tabs(rows, rows.lines)
    for row, line in enumerate(rows.lines):
        if len(line) != width:
            cause = f"expected {width} characters, as 'width' says, found {len(line)}"
            raise rows.refusal(row, min(width, len(line)), cause)
    blocks = ~holding(grid.checked_tiles(rows, rows.lines), _FLOOR)
    draft = grid.unmarked("movingai", blocks, defaults.by_largest_area)
    return replace(draft, heading=body.heading)


def _size(body: Page, map_row: int) -> tuple[int, int]:
    sides = {}
    for row, line in enumerate(body.lines[:map_row]):
        field = _FIELD.fullmatch(line)
        if field is None and line.strip(BLANKS):
            cause = f"expected 'type', 'height', 'width' or 'map', found {quoted(line)}"
            raise body.refusal(row, None, cause)
        if field and (key := field[1].lower()) != "type":
            if not (_SIDE.fullmatch(field[2]) and 0 < int(field[2]) <= MAX_SIDE):
                cause = f"expected a {key} from 1 to {MAX_SIDE:,}, found {quoted(field[2])}"
                raise body.refusal(row, field.start(2), cause)
            sides[key] = int(field[2])
    if len(sides) < 2:
        raise body.refusal(map_row, None, "expected 'height' and 'width' lines above 'map'")
    return sides["width"], sides["height"]
