"""A sketch as a strict file, and the limits within which that file reads back equal."""

from collections.abc import Sequence
from dataclasses import replace
from operator import itemgetter

from mazehall.maps.build import tiles_of
from mazehall.maps.formats import drawings, edge_maze, headers, strict_text
from mazehall.maps.formats.limits import MAX_HEADING, MAX_SIDE
from mazehall.maps.formats.page import HEADER, NOTE, is_fence
from mazehall.maps.geometry import GOAL
from mazehall.maps.model import MAX_CELLS, MAX_FLOORS, MapError
from mazehall.maps.sketch.model import BARE, LABELS, NoteLine, Sketch

MAX_DRAFT_BYTES = 64 * 1024
TOO_LONG = f"A draft holds at most {MAX_DRAFT_BYTES // 1024} KB of text."
MAX_NOTES = 1000
_PIN = "."


def write(sketch: Sketch) -> str:
    lines = _with_notes(_headers(sketch), sketch.notes)
    keeps_width = sketch.is_dungeon and _ends_blank(sketch)
    drawn = []
    for number, floor in enumerate(sketch.floors, 1):
        rows = list(floor.tiles)
        if not sketch.is_dungeon:
            edges = sketch.edge_array(number)
            lines += strict_text.edge_lines(edges, number)
            rows = strict_text.maze_rows(edges, tiles_of(rows))
        while not rows[-1].strip(BARE):
            rows.pop()
        drawn.append(rows if keeps_width else [row.rstrip(BARE) for row in rows])
    for number, (floor, rows) in enumerate(zip(sketch.floors, drawn, strict=True), 1):
        if number > 1 or not (sketch.things or len(drawn) > 1) or is_fence(rows[0]):
            lines.append(f"floor: {number}")
        lines += _with_notes(rows, floor.notes)
    return "\n".join([*lines, ""])


def check_size(width: int, height: int, floors: int) -> None:
    if floors > MAX_FLOORS:
        raise MapError(f"A map has at most {MAX_FLOORS} floors.")
    if width * height * floors > MAX_CELLS or max(width, height) > MAX_SIDE:
        raise MapError(f"A draft has at most {MAX_CELLS:,} cells in all, and {MAX_SIDE:,} a side.")


def writable(sketch: Sketch) -> Sketch:
    """The sketch as its text will read back. Raises MapError if it is past a limit."""
    check_size(sketch.extent.width, sketch.extent.height, len(sketch.floors))
    if sketch.is_dungeon:
        sketch = _pinned(sketch)
        _check_rows(sketch)
    if len(sketch.notes) + sum(len(floor.notes) for floor in sketch.floors) > MAX_NOTES:
        raise MapError(f"A draft has at most {MAX_NOTES:,} notes.")
    sketch = _with_notes_in_reach(sketch)
    if len(_headers(sketch)) + len(sketch.notes) > MAX_HEADING:
        raise MapError(f"A map has at most {MAX_HEADING} lines of headers and notes.")
    if len(write(sketch).encode()) > MAX_DRAFT_BYTES:
        raise MapError(TOO_LONG)
    return sketch


def _headers(sketch: Sketch) -> list[str]:
    lines = headers.of_labels(**{label: getattr(sketch, label) for label in LABELS})
    return lines + [f"thing: {thing.declaration}" for thing in sketch.things.values()]


def _with_notes(lines: Sequence[str], notes: Sequence[NoteLine]) -> list[str]:
    placed = [(row, 1, line) for row, line in enumerate(lines)]
    placed += [(note.row, 0, note.line) for note in notes]
    return [line for *_, line in sorted(placed, key=lambda it: it[:2])]


def _with_notes_in_reach(sketch: Sketch) -> Sketch:
    """A note whose line has gone stands after the last one."""

    def within(notes: tuple[NoteLine, ...], rows: int) -> tuple[NoteLine, ...]:
        kept = (note if note.row <= rows else NoteLine(rows, note.line) for note in notes)
        return tuple(sorted(kept, key=itemgetter(0)))

    floors = []
    for floor in sketch.floors:
        rows = 2 * len(floor.tiles) + 1
        if sketch.is_dungeon:
            rows = max(y for y, row in enumerate(floor.tiles, 1) if row.strip(BARE))
        floors.append(floor._replace(notes=within(floor.notes, rows)))
    # A file can't tell the notes that end its headers from those that begin its first floor.
    heading, first = len(_headers(sketch)), floors[0]
    leading = [NoteLine(heading, note.line) for note in first.notes if not note.row]
    floors[0] = first._replace(notes=first.notes[len(leading) :])
    return replace(sketch, floors=tuple(floors), notes=within((*sketch.notes, *leading), heading))


def _ends_blank(sketch: Sketch) -> bool:
    return all(row.endswith(BARE) for floor in sketch.floors for row in floor.tiles)


def _pinned(sketch: Sketch) -> Sketch:
    """With a dot in any blank edge of a dungeon that its text would lose."""
    floors = [list(floor.tiles) for floor in sketch.floors]
    pins = [(rows, 0) for rows in floors if not rows[0].strip(BARE)]
    if not any(rows[-1].strip(BARE) for rows in floors):
        pins.append((floors[0], -1))
    if not pins and _ends_blank(sketch) and sketch.count(GOAL):
        pins.append((floors[0], -1))
    for rows, y in pins:
        rows[y] = rows[y][:-1] + _PIN
    pairs = zip(sketch.floors, floors, strict=True)
    return replace(sketch, floors=tuple(it._replace(tiles=tuple(rows)) for it, rows in pairs))


def _check_rows(sketch: Sketch) -> None:
    if edge_maze.is_whole(list(sketch.floors[0].tiles)) or any(
        drawings.is_posts_and_walls(floor.tiles[0])
        or any(HEADER.match(row) or NOTE.match(row) for row in floor.tiles if ":" in row)
        for floor in sketch.floors
    ):
        raise MapError("In the file, that row of marks would read as something else.")
