"""Writes a map as a strict file: a drawn maze, or a dungeon with things and floors."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from mazehall.maps.build import Edges, Tiles, lines_of, tiles_of
from mazehall.maps.formats import headers, posts
from mazehall.maps.formats.page import is_fence
from mazehall.maps.geometry import EDGES, GOAL, PLAYER, Cell, Direction, Edge, Position, beside
from mazehall.maps.model import Floor, Map

_OPEN, _WALL = (Edge.OPEN, Edge.OPEN), (Edge.WALL, Edge.WALL)
# By the sides before and after a wall's place.
_SPELLINGS = {
    Direction.SOUTH: {sides: f" {it} " for it, sides in posts.LEVEL.items()}
    | {_OPEN: "   ", _WALL: "---"},
    Direction.EAST: {sides: it for it, sides in posts.UPRIGHT.items()} | {_OPEN: " ", _WALL: "|"},
}
_PAIRS = list(product(Edge, Edge))
_CHARACTERS = {
    side: tiles_of([spellings.get(pair, spellings[_WALL]) for pair in _PAIRS])
    for side, spellings in _SPELLINGS.items()
}
_UNDRAWN = {
    side: np.array([pair not in _SPELLINGS[side] for pair in _PAIRS]) for side in _SPELLINGS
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
        if map.rows:
            drawings.append(_dungeon(floor, marks))
            continue
        edges = np.frombuffer(floor.edges, np.uint8).reshape(map.height, map.width)
        tiles = np.full(edges.shape, ord(" "), np.uint32)
        for (x, y), mark in marks.items():
            tiles[y - 1, x - 1] = ord(mark)
        drawings.append(maze_rows(edges, tiles))
        lines += edge_lines(edges, number)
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


def maze_rows(edges: Edges, tiles: Tiles) -> list[str]:
    """One floor of a drawn maze, given the character in the middle of each cell."""
    height, width = edges.shape
    level, upright = _pairs(edges, Direction.SOUTH), _pairs(edges, Direction.EAST)
    drawing = np.full((2 * height + 1, 4 * width + 1), ord(" "), np.uint32)
    drawing[::2, ::4] = ord("+")
    for column in range(3):
        drawing[::2, column + 1 :: 4] = _CHARACTERS[Direction.SOUTH][level, column]
    drawing[1::2, ::4] = _CHARACTERS[Direction.EAST][upright, 0]
    drawing[1::2, 2::4] = tiles
    return list(lines_of(drawing))


def edge_lines(edges: Edges, number: int) -> Iterator[str]:
    """For the pairs of sides that no character shows, which are drawn as walls."""
    south = _UNDRAWN[Direction.SOUTH][_pairs(edges, Direction.SOUTH)][1:]
    east = _UNDRAWN[Direction.EAST][_pairs(edges, Direction.EAST)][:, 1:]
    for row, column, which in np.argwhere(np.dstack([south, east])).tolist():
        cell, side = (column + 1, row + 1), (Direction.SOUTH, Direction.EAST)[which]
        for (x, y), way in ((cell, side), (beside(cell, side), side.back)):
            if (edge := EDGES[int(edges[y - 1, x - 1]) >> 2 * way & 3]) is not Edge.WALL:
                yield f"edge: {Position((x, y), number)} {way.name} {edge.name}".lower()


def _pairs(edges: Edges, side: Direction) -> Edges:
    """An index into `_PAIRS` for each wall's place. At the boundary, the side inside twice."""
    axis = 0 if side is Direction.SOUTH else 1
    before, after = (edges >> np.uint8(2 * way) & 3 for way in (side, side.back))
    first, last = after.take([0], axis), before.take([-1], axis)
    pairs: Edges = np.concatenate([first, before], axis) * 4 + np.concatenate([after, last], axis)
    return pairs
