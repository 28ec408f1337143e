"""Changes to a sketch. Each gives a new one, or raises MapError and says why.

What they give must pass `writing.writable` before it is kept, as `History.after` sees to.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from enum import Enum
from typing import NamedTuple

import numpy as np

from mazehall.maps.build import Edges
from mazehall.maps.formats.limits import MAX_LABEL, MAX_SIGN
from mazehall.maps.formats.page import CONTROL
from mazehall.maps.geometry import BLOCK, GOAL, PLAYER, Cell, Direction, Edge, Position, beside
from mazehall.maps.model import MapError
from mazehall.maps.sketch.model import BARE, Sketch, SketchFloor
from mazehall.maps.sketch.writing import check_size
from mazehall.maps.things import MARKS, Thing, ThingKind

NO_SIDES = "A dungeon's walls are blocks. Only a maze has doors and passages."
WALLED = 0x55  # a cell's edges, with a wall on each side

# The marks to try first, so that the file is easy to read. A colour picks among four.
_USUAL_MARKS = {
    ThingKind.KEY: "rgby",
    ThingKind.LOCK: "RGBY",
    ThingKind.LEVER: "/\\!T",
    ThingKind.GATE: "ZNHEznhe",
    ThingKind.ICE: "=",
    ThingKind.PORTAL: "123456789",
    ThingKind.DOWN: "d",
    ThingKind.PIT: "o",
    ThingKind.UP: "u",
    ThingKind.GEM: "*",
    ThingKind.TORCH: "i",
    ThingKind.SIGN: "sjkmqtvwx",
}


class Passage(Enum):
    """What lies between two cells: the side of this one, and the side that faces it."""

    WALL = Edge.WALL, Edge.WALL
    DOOR = Edge.DOOR, Edge.DOOR
    HIDDEN = Edge.HIDDEN, Edge.HIDDEN
    WAY_OUT = Edge.OPEN, Edge.WALL
    WAY_IN = Edge.WALL, Edge.OPEN
    OPEN = Edge.OPEN, Edge.OPEN


class Area(NamedTuple):
    """A rectangle of one floor."""

    xs: range
    ys: range
    floor: int

    @staticmethod
    def between(corner: Cell, other: Position) -> "Area":
        xs, ys = (range(min(two), max(two) + 1) for two in zip(corner, other.cell, strict=True))
        return Area(xs, ys, other.floor)


def passage_at(sketch: Sketch, at: Position, side: Direction) -> Passage | None:
    """None at the boundary, and for two sides that only an `edge:` line can pair."""
    if (other := beside(at.cell, side)) not in sketch.extent:
        return None
    sides = sketch.edge(at, side), sketch.edge(Position(other, at.floor), side.back)
    return next((passage for passage in Passage if passage.value == sides), None)


def with_passage(sketch: Sketch, at: Position, side: Direction, passage: Passage) -> Sketch:
    _check_maze(sketch)
    if (other := beside(at.cell, side)) not in sketch.extent:
        raise MapError("The map ends there.")
    edges = bytearray(sketch.floors[at.floor - 1].edges)
    for cell, way, edge in zip((at.cell, other), (side, side.back), passage.value, strict=True):
        index = sketch.extent.index(cell)
        edges[index] = edges[index] & ~(3 << 2 * way) | edge << 2 * way
    return _with_floor(sketch, at.floor, sketch.floors[at.floor - 1]._replace(edges=bytes(edges)))


def with_passages(sketch: Sketch, area: Area, passage: Passage) -> Sketch:
    """Between all the cells of an area. In a dungeon, this carves or builds each cell."""
    if sketch.is_dungeon and passage is Passage.OPEN:
        return _translated(sketch, area, {BLOCK: BARE})
    if sketch.is_dungeon and passage is Passage.WALL:
        return _translated(sketch, area, dict.fromkeys(_floor_tiles(sketch, area), BLOCK))
    _check_maze(sketch)
    edges = sketch.edge_array(area.floor).copy()
    part = edges[area.ys[0] - 1 : area.ys[-1], area.xs[0] - 1 : area.xs[-1]]
    near, far = passage.value
    _set_side(part[:, :-1], Direction.EAST, near)
    _set_side(part[:, 1:], Direction.WEST, far)
    _set_side(part[:-1], Direction.SOUTH, near)
    _set_side(part[1:], Direction.NORTH, far)
    floor = sketch.floors[area.floor - 1]._replace(edges=edges.tobytes())
    return _with_floor(sketch, area.floor, floor)


def erased(sketch: Sketch, area: Area) -> Sketch:
    """Without the things, goals, start and decoration that were there. Blocks stay."""
    tiles = set("".join(sketch.floors[area.floor - 1].tiles)) - _blocks(sketch)
    return _without_spent_signs(sketch, _translated(sketch, area, dict.fromkeys(tiles, BARE)))


def with_start(sketch: Sketch, at: Position, facing: Direction) -> Sketch:
    floors = tuple(
        floor._replace(tiles=tuple(row.replace(PLAYER, BARE) for row in floor.tiles))
        for floor in sketch.floors
    )
    return _with_tile(replace(sketch, floors=floors, facing=facing), at, PLAYER)


def with_goal(sketch: Sketch, at: Position) -> Sketch:
    return _with_tile(sketch, at, GOAL)


def with_thing(sketch: Sketch, at: Position, thing: Thing) -> Sketch:
    """The thing's own mark is ignored. A stair or a pit is given somewhere to arrive."""
    if (old := sketch.thing_at(at)) and old == thing._replace(mark=old.mark):
        return sketch
    sketch, mark = _declared(_with_tile(sketch, at, BARE), thing)
    sketch = _with_tile(sketch, at, mark)
    if thing.kind in (ThingKind.DOWN, ThingKind.PIT, ThingKind.UP):
        sketch = _with_arrival(sketch, at, thing.kind)
    return sketch


def filled(sketch: Sketch, area: Area, thing: Thing | None) -> Sketch:
    """With a thing, or else a goal, on all the empty floor of an area."""
    if thing and thing.kind is ThingKind.PORTAL:
        raise MapError("Portals come in pairs, so they can't fill a rectangle.")
    empty = _floor_tiles(sketch, area)
    sketch, mark = _declared(sketch, thing) if thing else (sketch, GOAL)
    return _translated(sketch, area, dict.fromkeys(empty, mark))


def with_floor_added(sketch: Sketch) -> Sketch:
    extent = sketch.extent
    floor = solid_floor(extent.width, extent.height, dungeon=sketch.is_dungeon)
    return replace(sketch, floors=(*sketch.floors, floor))


def without_floor(sketch: Sketch, number: int) -> Sketch:
    """Its notes go to the floor that is left nearest."""
    if len(sketch.floors) == 1:
        raise MapError("A map needs a floor.")
    floors = list(sketch.floors)
    notes, heir = floors.pop(number - 1).notes, max(number - 2, 0)
    floors[heir] = floors[heir]._replace(notes=floors[heir].notes + notes)
    return replace(sketch, floors=tuple(floors))


def resized(sketch: Sketch, width: int, height: int, left: int = 0, top: int = 0) -> Sketch:
    """Cut or extended at the right and the bottom, after any new cells at the left and the top."""
    if width <= left or height <= top or min(width, height) < 2:
        raise MapError("A draft is at least 2 cells each way.")
    check_size(width, height, len(sketch.floors))
    filler, floors = BLOCK if sketch.is_dungeon else BARE, []
    for number, floor in enumerate(sketch.floors, 1):
        rows = [*[""] * top, *floor.tiles, *[""] * height][:height]
        tiles = tuple((filler * left + row).ljust(width, filler)[:width] for row in rows)
        floors.append(floor._replace(tiles=tiles))
        if not sketch.is_dungeon:
            kept = sketch.edge_array(number)[: height - top, : width - left].copy()
            for side, rim in zip(
                Direction, (kept[0], kept[:, -1], kept[-1], kept[:, 0]), strict=True
            ):
                _set_side(rim, side, Edge.WALL)
            edges = np.full((height, width), WALLED, np.uint8)
            edges[top : top + kept.shape[0], left : left + kept.shape[1]] = kept
            floors[-1] = floors[-1]._replace(edges=edges.tobytes())
    return replace(sketch, floors=tuple(floors))


def titled(sketch: Sketch, title: str) -> Sketch:
    return replace(sketch, title=_line(title, "A title", MAX_LABEL))


def credited(sketch: Sketch, author: str) -> Sketch:
    return replace(sketch, author=_line(author, "An author's name", MAX_LABEL))


def sign(text: str) -> Thing:
    if not (text := _line(text, "A sign", MAX_SIGN)):
        raise MapError("A sign needs some words.")
    return Thing("", ThingKind.SIGN, text=text)


def solid_floor(width: int, height: int, *, dungeon: bool) -> SketchFloor:
    if dungeon:
        return SketchFloor((BLOCK * width,) * height)
    return SketchFloor((BARE * width,) * height, bytes([WALLED]) * (width * height))


def _line(text: str, what: str, most: int) -> str:
    text = "".join(BARE if character.isspace() else character for character in text).strip()
    if CONTROL.search(text):
        raise MapError(f"{what} can't hold control characters.")
    if len(text) > most:
        raise MapError(f"{what} holds at most {most} characters, and that has {len(text)}.")
    return text


def _check_maze(sketch: Sketch) -> None:
    if sketch.is_dungeon:
        raise MapError(NO_SIDES)


def _set_side(edges: Edges, side: Direction, edge: Edge) -> None:
    edges[...] = edges & np.uint8(255 - (3 << 2 * side)) | np.uint8(edge << 2 * side)


def _blocks(sketch: Sketch) -> set[str]:
    return {BLOCK} if sketch.is_dungeon else set()


def _floor_tiles(sketch: Sketch, area: Area) -> set[str]:
    """Bare floor and decoration."""
    tiles = set("".join(sketch.floors[area.floor - 1].tiles))
    return tiles - {PLAYER, GOAL, *sketch.things} - _blocks(sketch)


def _with_floor(sketch: Sketch, number: int, floor: SketchFloor) -> Sketch:
    return replace(sketch, floors=(*sketch.floors[: number - 1], floor, *sketch.floors[number:]))


def _translated(sketch: Sketch, area: Area, changes: Mapping[str, str]) -> Sketch:
    floor, table = sketch.floors[area.floor - 1], str.maketrans(dict(changes))
    rows, left, right = list(floor.tiles), area.xs[0] - 1, area.xs[-1]
    for y in area.ys:
        row = rows[y - 1]
        rows[y - 1] = row[:left] + row[left:right].translate(table) + row[right:]
    return _with_floor(sketch, area.floor, floor._replace(tiles=tuple(rows)))


def _with_tile(sketch: Sketch, at: Position, tile: str) -> Sketch:
    if (old := sketch.tile(at)) != tile and old in (PLAYER, GOAL):
        raise MapError(f"The {'start' if old == PLAYER else 'goal'} is here. Erase it first.")
    changed = _translated(sketch, Area.between(at.cell, at), {old: tile})
    return _without_spent_signs(sketch, changed)


def _without_spent_signs(before: Sketch, after: Sketch) -> Sketch:
    """A sign's words go with the last of it. Other marks stay declared."""
    was, now = _drawn(before), _drawn(after)
    things = {
        mark: thing
        for mark, thing in after.things.items()
        if thing.kind is not ThingKind.SIGN or mark in now or mark not in was
    }
    return replace(after, things=things)


def _drawn(sketch: Sketch) -> set[str]:
    return set("".join(row for floor in sketch.floors for row in floor.tiles))


def _declared(sketch: Sketch, thing: Thing) -> tuple[Sketch, str]:
    """With a mark for the thing: the author's own, if they have one."""
    alike = [mark for mark, it in sketch.things.items() if it == thing._replace(mark=mark)]
    if thing.kind is ThingKind.PORTAL:
        alike = [mark for ends in (1, 0) for mark in alike if sketch.count(mark) == ends]
    if alike:
        return sketch, alike[0]
    usual = _USUAL_MARKS[thing.kind]
    if thing.colour:
        usual = usual[thing.colour.bit_length() - 1 + 4 * thing.open]
    drawn = _drawn(sketch)
    free = [mark for mark in (*usual, *_spare_marks()) if mark not in drawn]
    if not free:
        raise MapError(f"A map has at most {len(MARKS)} marks for its things, signs and portals.")
    mark = min(free, key=sketch.things.__contains__)
    return replace(sketch, things={**sketch.things, mark: thing._replace(mark=mark)}), mark


def _spare_marks() -> Iterable[str]:
    return sorted(MARKS, key=lambda mark: (not mark.isalnum(), mark))


def _with_arrival(sketch: Sketch, at: Position, kind: ThingKind) -> Sketch:
    """With a floor to arrive on, and for a stair, one that leads back."""
    arrival = Position(at.cell, at.floor + (-1 if kind is ThingKind.UP else 1))
    if not arrival.floor:
        raise MapError("No floor is above the first, so a stair can't go up from it.")
    if arrival.floor > len(sketch.floors):
        sketch = with_floor_added(sketch)
    if sketch.tile(arrival) not in {BARE} | _blocks(sketch):
        return sketch
    if kind is ThingKind.PIT:
        return _with_tile(sketch, arrival, BARE)
    sketch, mark = _declared(
        sketch, Thing("", ThingKind.DOWN if kind is ThingKind.UP else ThingKind.UP)
    )
    return _with_tile(sketch, arrival, mark)
