"""Shortest paths, a layer at a time over cell indexes, so that millions of cells stay cheap."""

from collections.abc import Iterable, Iterator
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from mazehall.maps.geometry import COMPASS, Cell
from mazehall.maps.model import Map
from mazehall.maps.step import exits


def layers(map: Map, origins: Iterable[Cell], *, backward: bool = False) -> Iterator[list[int]]:
    """The indexes of the cells 0, 1, 2... steps from the origins or, backward, to them."""
    return _spread(map, links(map, backward), [map.index(cell) for cell in origins])


def distances(map: Map, origins: Iterable[Cell], *, backward: bool = False) -> dict[Cell, int]:
    """Steps from the nearest origin or, backward, to it. For small maps: it holds every cell."""
    found = enumerate(layers(map, origins, backward=backward))
    return {map.cell(index): steps for steps, layer in found for index in layer}


def par(map: Map) -> int | None:
    """The fewest steps from the start to a goal, if one can be reached."""
    if 1 not in map.goal_mask:
        return None
    steps, cell = destination(map)
    return steps if map.is_goal(cell) else None


def destination(map: Map) -> tuple[int, Cell]:
    """The nearest goal or, with none in reach, the farthest cell; and the steps to it."""
    is_goal = map.goal_mask
    for steps, layer in enumerate(layers(map, [map.start])):
        for index in layer:
            if is_goal[index]:
                return steps, map.cell(index)
    return steps, map.cell(min(layer))


def traps(map: Map) -> NDArray[np.intp]:
    """The indexes of the cells that a run can get to, and from which no goal can be reached."""
    ways_out, ways_in = links(map, backward=False), links(map, backward=True)
    goals = np.flatnonzero(np.frombuffer(map.goal_mask, np.bool_))
    if map.par is None or np.array_equal(ways_out, ways_in):  # every step can be taken back
        return goals[:0]
    ways_out[goals] = 0  # a run ends there
    trapped = np.zeros(len(ways_out), np.bool_)
    trapped[_flood(map, ways_out, [map.index(map.start)])] = True
    trapped[_flood(map, ways_in, goals.tolist())] = False
    return np.flatnonzero(trapped)


def _flood(map: Map, sides: NDArray[np.uint8], origins: list[int]) -> NDArray[np.int32]:
    return np.fromiter(chain.from_iterable(_spread(map, sides, origins)), np.int32)


def _spread(map: Map, sides: NDArray[np.uint8], layer: list[int]) -> Iterator[list[int]]:
    ways = sides.tobytes()
    strides = (-map.width, 1, map.width, -1)
    choices = [[strides[side] for side in COMPASS if bits >> side & 1] for bits in range(16)]
    reached = bytearray(len(ways))
    for index in layer:
        reached[index] = 1
    while layer:
        yield layer
        following = []
        for index in layer:
            for stride in choices[ways[index]]:
                if not reached[neighbour := index + stride]:
                    reached[neighbour] = 1
                    following.append(neighbour)
        layer = following


def links(map: Map, backward: bool) -> NDArray[np.uint8]:
    """For each cell, a bit for each side that it can be left by or, backward, entered by."""
    north, east, south, west = exits(map)
    if backward:
        north, south = np.roll(south, 1, 0), np.roll(north, -1, 0)
        west, east = np.roll(east, 1, 1), np.roll(west, -1, 1)
    return np.packbits([north, east, south, west], axis=0, bitorder="little").ravel()
