"""The one rule for where a step leads. The engine, par, traps and bots all follow it.

Only the edge of the cell that is being left counts, and the boundary stops every step.
"""

import numpy as np
from numpy.typing import NDArray

from mazehall.maps.geometry import COMPASS, OFFSETS, Cell, Direction, Edge
from mazehall.maps.model import Map

PASSABLE = tuple(edge is not Edge.WALL for edge in Edge)


def step(map: Map, cell: Cell, side: Direction, *, roaming: bool = False) -> Cell | None:
    """Where a step ends, or None if it is stopped. Roaming may leave a dungeon's rectangle."""
    dx, dy = OFFSETS[side]
    target = cell[0] + dx, cell[1] + dy
    if roaming:
        return None if map.is_block(target) else target
    return target if PASSABLE[map.edge(cell, side)] and target in map else None


def exits(map: Map) -> NDArray[np.bool_]:
    """`step` for every cell at once, for searches: whether it succeeds, by side, row and column."""
    edges = np.frombuffer(map.edges, np.uint8).reshape(map.height, map.width)
    by_byte = np.array(
        [[PASSABLE[byte >> 2 * side & 3] for byte in range(256)] for side in COMPASS]
    )
    north, east, south, west = succeeds = by_byte[:, edges]
    north[0] = east[:, -1] = south[-1] = west[:, 0] = False
    return succeeds
