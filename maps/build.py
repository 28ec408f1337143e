"""Makes maps from a dungeon's lines or a maze's edges, and works out their par."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields, replace
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from mazehall.maps import search
from mazehall.maps.geometry import BLOCK, GOAL, Cell, Direction, Edge, Position
from mazehall.maps.model import Floor, Map
from mazehall.maps.things import Thing

# Arrays with one item for each cell, indexed [y - 1, x - 1].
Mask = NDArray[np.bool_]
Tiles = NDArray[np.uint32]  # code points
Edges = NDArray[np.uint8]


def dungeon(
    lines: Sequence[str],
    start: Cell,
    facing: Direction = Direction.NORTH,
    title: str = "",
    author: str = "",
) -> Map:
    """A map of `#` blocks and `>` goals. The lines may be ragged, and don't hold the player."""
    width = max(len(line) for line in lines)
    rows = tuple(line.ljust(width) for line in lines)
    tiles = tiles_of(rows)
    return with_par(
        Map(
            width=width,
            height=len(rows),
            edges=edges_around(tiles == ord(BLOCK)).tobytes(),
            goal_mask=(tiles == ord(GOAL)).tobytes(),
            rows=rows,
            start=start,
            facing=facing,
            par=None,
            title=title,
            author=author,
        )
    )


def maze(
    width: int,
    edges: bytes,
    start: Cell = (1, 1),
    goals: Iterable[Cell] = (),
    facing: Direction = Direction.NORTH,
    title: str = "",
    author: str = "",
) -> Map:
    """A map whose walls lie between its cells. `edges` is laid out as in `Map`."""
    goal_mask = bytearray(len(edges))
    for x, y in goals:
        goal_mask[(y - 1) * width + x - 1] = 1
    return with_par(
        Map(
            width=width,
            height=len(edges) // width,
            edges=edges,
            goal_mask=bytes(goal_mask),
            rows=(),
            start=start,
            facing=facing,
            par=None,
            title=title,
            author=author,
        )
    )


def stacked(floors: Sequence[Floor], start: Position, facing: Direction = Direction.NORTH) -> Map:
    """A map of these floors, which are of one size and kind. It has no par yet."""
    first, *further = (
        {part.name: getattr(floor, part.name) for part in fields(Floor)} for floor in floors
    )
    return Map(
        **first,
        further=tuple(Floor(**parts) for parts in further),
        start=start.cell,
        start_floor=start.floor,
        facing=facing,
        par=None,
    )


def with_things(map: Map, things: Mapping[Position, Thing]) -> Map:
    """A copy with these things added. Its par is not worked out again."""
    first, *further = (
        _furnished(floor, {at.cell: thing for at, thing in things.items() if at.floor == number})
        for number, floor in enumerate(map.floors, 1)
    )
    return replace(map, rows=first.rows, things=first.things, further=tuple(further))


def _furnished(floor: Floor, things: Mapping[Cell, Thing]) -> Floor:
    rows = list(floor.rows)
    for x, y in things if rows else ():
        rows[y - 1] = rows[y - 1][: x - 1] + " " + rows[y - 1][x:]
    return replace(floor, rows=tuple(rows), things={**floor.things, **things})


def tiles_of(lines: Sequence[str]) -> Tiles:
    """The lines' characters, with blanks to the right of a short line."""
    width = max(map(len, lines))
    text = "".join(line.ljust(width) for line in lines)
    return np.frombuffer(text.encode("utf-32-le"), "<u4").reshape(len(lines), width)


def lines_of(tiles: Tiles) -> tuple[str, ...]:
    return tuple(row.astype("<u4").tobytes().decode("utf-32-le") for row in tiles)


def edges_around(blocks: Mask) -> Edges:
    """Walls on both faces of every block, and around the rectangle."""
    around = np.pad(blocks, 1, constant_values=True)
    neighbours = (around[:-2, 1:-1], around[1:-1, 2:], around[2:, 1:-1], around[1:-1, :-2])
    return edges_from([blocks | neighbour for neighbour in neighbours])


def edges_from(walls: Iterable[Mask]) -> Edges:
    """Edges from the cells that have a north, an east, a south and a west wall."""
    sides = [wall * np.uint8(Edge.WALL << 2 * side) for side, wall in enumerate(walls)]
    return reduce(np.bitwise_or, sides)


def with_par(map: Map) -> Map:
    return replace(map, par=search.par(map))
