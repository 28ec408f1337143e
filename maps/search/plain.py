"""Searches by walls alone, a layer of cell indexes at a time, so that millions stay cheap."""

from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from mazehall.maps.geometry import COMPASS, Cell, Direction, Position, beside
from mazehall.maps.model import Floor, Map
from mazehall.maps.search.trap import Trap
from mazehall.maps.step import exits


def layers(map: Floor, origins: Iterable[Cell], *, backward: bool = False) -> Iterator[list[int]]:
    """The indexes of the cells 0, 1, 2... steps from the origins or, backward, to them."""
    return _spread(map, links(map, backward), [map.index(cell) for cell in origins])


def distances(map: Floor, origins: Iterable[Cell], *, backward: bool = False) -> dict[Cell, int]:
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


def route(map: Map, ends: bytes) -> list[Direction] | None:
    """A shortest way to a cell that has a 1 in `ends`, and through no goal."""
    ways = links(map, backward=False)
    ways[np.frombuffer(map.goal_mask, np.bool_)] = 0
    steps = np.full(len(ways), -1, np.int32).data
    for count, layer in enumerate(_spread(map, ways, [map.index(map.start)])):
        for index in layer:
            steps[index] = count
            if ends[index]:
                return _way_to(map, index, steps, ways.tobytes())
    return None


def _way_to(map: Map, index: int, steps: memoryview, ways: bytes) -> list[Direction]:
    strides, sides = (-map.width, 1, map.width, -1), []
    for count in reversed(range(steps[index])):
        for side in COMPASS:
            before = index - strides[side]
            if 0 <= before < len(ways) and steps[before] == count and ways[before] >> side & 1:
                break
        sides.append(side)
        index = before
    return sides[::-1]


def trap(map: Map) -> Trap | None:
    if not len(trapped := traps(map)):
        return None
    ends = np.zeros(len(map.edges), np.bool_)
    ends[trapped] = True
    way_in = route(map, ends.tobytes()) or []
    return Trap(Position(reduce(beside, way_in, map.start)), way_in, len(trapped))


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


def _spread(map: Floor, sides: NDArray[np.uint8], layer: list[int]) -> Iterator[list[int]]:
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


def links(map: Floor, backward: bool) -> NDArray[np.uint8]:
    """For each cell, a bit for each side that it can be left by or, backward, entered by."""
    north, east, south, west = exits(map)
    if backward:
        north, south = np.roll(south, 1, 0), np.roll(north, -1, 0)
        west, east = np.roll(east, 1, 1), np.roll(west, -1, 1)
    return np.packbits([north, east, south, west], axis=0, bitorder="little").ravel()
