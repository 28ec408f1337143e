"""Makes maps from a dungeon's lines or a maze's edges, and works out their par."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from mazehall.maps import paths
from mazehall.maps.geometry import Cell, Direction, Edge
from mazehall.maps.model import BLOCK, GOAL, Map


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
    tiles = np.frombuffer("".join(rows).encode("utf-32-le"), "<u4").reshape(len(rows), width)
    blocks = tiles == ord(BLOCK)
    around = np.pad(blocks, 1, constant_values=True)
    neighbours = (around[:-2, 1:-1], around[1:-1, 2:], around[2:, 1:-1], around[1:-1, :-2])
    edges = np.zeros(blocks.shape, np.uint8)
    for side, neighbour in enumerate(neighbours):
        edges[blocks | neighbour] |= Edge.WALL << 2 * side
    return _with_par(
        Map(
            width=width,
            height=len(rows),
            edges=edges.tobytes(),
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
    return _with_par(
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


def _with_par(map: Map) -> Map:
    return replace(map, par=paths.par(map))
