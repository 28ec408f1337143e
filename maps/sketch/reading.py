"""Reads a draft: a native file whose map need not be playable, or any map that can be read."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from mazehall.maps import build, formats
from mazehall.maps.formats import declarations, drawings, sections, strict
from mazehall.maps.formats.headers import Headers
from mazehall.maps.formats.page import BLANKS, HEADER, NOTE, Page
from mazehall.maps.geometry import BLOCK, GOAL, PLAYER, Direction, Position
from mazehall.maps.model import Floor, Map, MapError
from mazehall.maps.sketch.model import BARE, LABELS, NoteLine, Sketch, SketchFloor
from mazehall.maps.sketch.writing import check_size, writable


class SketchReading(NamedTuple):
    sketch: Sketch
    format: str


def read(data: bytes) -> Sketch:
    """Raises MapError for a file that is no map, or is past a draft's limits.

    It takes milliseconds for what `write` gives. Another format may take seconds.
    """
    return read_any(data).sketch


def read_any(data: bytes) -> SketchReading:
    try:
        page = Page.decode(data) if len(data) <= formats.MAX_BYTES else None
    except MapError:
        page = None  # a picture, or a fault that `formats` will name
    if page and (parts := sections.split(page)):
        return _strict(parts, _lines(data))
    try:
        reading = formats.read(data)
    except MapError:
        if page and _is_drawing(page):
            return _strict(sections.cut(page), _lines(data))
        raise
    sketch = of_map(reading.map)
    notes = tuple(NoteLine(0, line) for line in _lines(data) if NOTE.match(line)) if page else ()
    return SketchReading(writable(replace(sketch, notes=notes)), reading.format)


def of_map(map: Map) -> Sketch:
    check_size(map.width, map.height, len(map.floors))
    floors = []
    for number, floor in enumerate(map.floors, 1):
        # In a strict file, a `p` in a word would be a second start.
        tiles = [list(row.replace(PLAYER, "P")) for row in floor.rows]
        tiles = tiles or [[BARE] * map.width for _ in range(map.height)]
        marks = {cell: thing.mark for cell, thing in floor.things.items()}
        marks |= dict.fromkeys(floor.goals(), GOAL)
        if number == map.start_floor:
            marks[map.start] = PLAYER
        for (x, y), mark in marks.items():
            tiles[y - 1][x - 1] = mark
        floors.append(
            SketchFloor(tuple("".join(row) for row in tiles), b"" if map.rows else floor.edges)
        )
    things = {thing.mark: thing for _, thing in map.all_things()}
    return writable(_labelled(Sketch(floors=tuple(floors), things=things), map))


def _labelled(sketch: Sketch, map: Map) -> Sketch:
    return replace(sketch, **{label: getattr(map, label) for label in LABELS})


def _is_drawing(page: Page) -> bool:
    top = next((line for line in page.lines if line.strip(BLANKS) and not HEADER.match(line)), "")
    return drawings.is_posts_and_walls(top) or set(top.strip(BLANKS)) == {BLOCK}


def _lines(data: bytes) -> list[str]:
    return [it.rstrip("\r") for it in data.decode("utf-8-sig").replace("\xa0", " ").split("\n")]


def _placed(lines: Sequence[str], parts: sections.Sections) -> list[list[NoteLine]]:
    """The notes among the headers, and then those of each floor."""
    placed: list[list[NoteLine]] = [[] for _ in range(len(parts.drawings) + 1)]
    floors = {
        page.number(row): floor
        for floor, page in enumerate(parts.drawings, 1)
        for row in range(len(page.lines))
    }
    part = row = 0
    for number, line in enumerate(lines, 1):
        header = HEADER.match(line)
        key = header[1].lower() if header else ""
        if NOTE.match(line):
            placed[part].append(NoteLine(row, line))
        elif key == "floor":
            part, row = part + 1, 0
        elif number in floors:
            part, row = floors[number], (row if part else 0) + 1
        elif key not in ("", "edge"):
            row += 1
    return placed


def _strict(parts: sections.Sections, lines: Sequence[str]) -> SketchReading:
    headers = Headers(parts.heading)
    for value in headers.values("wall"):
        raise value.refusal("expected no 'wall:' line in a draft, whose wall is '#'")
    things = declarations.things(headers.values("thing"))
    drawn = drawings.read(parts.drawings, "".join(things), has_goal="goal" in headers)
    height, width = drawn[0].tiles.shape
    check_size(width, height, len(drawn))
    strict.set_edges(drawn, headers)
    for key, role, tile in (("goal", "a goal", GOAL), ("start", "the start", PLAYER)):
        for mark in headers.marks(key, len(drawn)):
            (x, y), floor = strict.on_floor(drawn, things, mark, role)
            tiles = drawn[floor - 1].tiles.copy()
            if chr(tiles[y - 1, x - 1]) in (GOAL + PLAYER).replace(tile, ""):
                raise MapError(f"{mark.place}: expected the start and a goal in different cells")
            tiles[y - 1, x - 1] = ord(tile)
            drawn[floor - 1] = drawn[floor - 1]._replace(tiles=tiles)

    heading_notes, *floor_notes = _placed(lines, parts)
    floors = tuple(
        SketchFloor(
            build.lines_of(it.tiles), b"" if it.margin is None else it.edges.tobytes(), tuple(own)
        )
        for it, own in zip(drawn, floor_notes, strict=True)
    )
    blank = Floor(1, 1, edges=b"\0", goal_mask=b"\0", rows=())
    labels = build.stacked([blank], Position((1, 1)), headers.facing() or Direction.NORTH)
    sketch = Sketch(floors=floors, things=things, notes=tuple(heading_notes))
    sketch = writable(_labelled(sketch, headers.applied(labels)))
    return SketchReading(sketch, "dungeon" if sketch.is_dungeon else "drawn-maze")
