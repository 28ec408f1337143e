"""Writes a map as a strict file: a drawn maze, or a dungeon with things and floors."""

from collections.abc import Iterator

from mazehall.maps.formats import headers, posts
from mazehall.maps.formats.page import is_fence
from mazehall.maps.geometry import GOAL, PLAYER, Cell, Direction, Edge, Position, beside
from mazehall.maps.model import Floor, Map

_OPEN, _WALL = (Edge.OPEN, Edge.OPEN), (Edge.WALL, Edge.WALL)
# By the sides before and after a wall's place.
_SPELLINGS = {
    Direction.SOUTH: {sides: f" {it} " for it, sides in posts.LEVEL.items()}
    | {_OPEN: "   ", _WALL: "---"},
    Direction.EAST: {sides: it for it, sides in posts.UPRIGHT.items()} | {_OPEN: " ", _WALL: "|"},
}


def write(map: Map) -> str:
    things = dict.fromkeys(thing for _, thing in map.all_things())
    lines = headers.write(map, start=False, goals=False)
    lines += (f"thing: {thing.declaration}" for thing in things)
    drawings = []
    for number, floor in enumerate(map.floors, 1):
        marks = {cell: thing.mark for cell, thing in floor.things.items()}
        marks |= dict.fromkeys(floor.goals(), GOAL)
        if number == map.start_floor:
            marks[map.start] = PLAYER
        drawings.append(_dungeon(floor, marks) if map.rows else _maze(floor, marks))
        lines += () if map.rows else _edge_lines(floor, number)
    keeps_width = map.par is None and all(row.endswith(" ") for row in drawings[0])
    for number, rows in enumerate(drawings, 1):
        if map.further or not things or is_fence(rows[0]):
            lines.append(f"floor: {number}")
        lines += rows if keeps_width else ["\n".join(row.rstrip(" ") for row in rows).rstrip("\n")]
    return "\n".join([*lines, ""])


def _dungeon(floor: Floor, marks: dict[Cell, str]) -> list[str]:
    rows = [list(row) for row in floor.rows]
    for (x, y), mark in marks.items():
        rows[y - 1][x - 1] = mark
    if set(rows[0]) == {" "}:  # or the floor would move up. No file gives such a map
        rows[0][-1] = "."
    return ["".join(row) for row in rows]


def _maze(floor: Floor, marks: dict[Cell, str]) -> list[str]:
    def between(cell: Cell, side: Direction) -> str:
        return _SPELLINGS[side].get(_sides(floor, cell, side), _SPELLINGS[side][_WALL])

    xs, lines = range(1, floor.width + 1), []
    for y in range(floor.height + 1):
        if y:
            cells = (f" {marks.get((x, y), ' ')} {between((x, y), Direction.EAST)}" for x in xs)
            lines.append(between((0, y), Direction.EAST) + "".join(cells))
        lines.append("+" + "".join(between((x, y), Direction.SOUTH) + "+" for x in xs))
    return lines


def _edge_lines(floor: Floor, number: int) -> Iterator[str]:
    """For the pairs of sides that no character shows, which are drawn as walls."""
    for cell in map(floor.cell, range(len(floor.edges))):
        for side, spellings in _SPELLINGS.items():
            if _sides(floor, cell, side) not in spellings:
                for at, way in ((cell, side), (beside(cell, side), side.back)):
                    if (edge := floor.edge(at, way)) is not Edge.WALL:
                        yield f"edge: {Position(at, number)} {way.name} {edge.name}".lower()


def _sides(floor: Floor, cell: Cell, side: Direction) -> tuple[Edge, Edge]:
    """The side of a cell and the one that faces it. At the boundary, the one inside twice."""
    pair = (cell, side), (beside(cell, side), side.back)
    edges = [floor.edge(at, way) for at, way in pair if at in floor]
    return edges[0], edges[-1]
