"""What a player can tell without seeing: a rough bearing and a rough distance, through walls.

The status line puts these into words, and bots get nothing more exact.
"""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from mazehall.maps.geometry import Cell


class Reach(IntEnum):
    """How far off something is: at most so many cells across and down."""

    CLOSE = 2
    NEAR = 4
    WITHIN_EARSHOT = 8
    FAR = 1 << 16


_BEARINGS = {
    (0, -1): "north",
    (1, -1): "north-east",
    (1, 0): "east",
    (1, 1): "south-east",
    (0, 1): "south",
    (-1, 1): "south-west",
    (-1, 0): "west",
    (-1, -1): "north-west",
}
_DISTANCES = {
    Reach.CLOSE: "just {}",
    Reach.NEAR: "nearby, {}",
    Reach.WITHIN_EARSHOT: "to the {}",
    Reach.FAR: "far {}",
}
_ALARMS = {Reach.CLOSE: 3, Reach.NEAR: 2, Reach.WITHIN_EARSHOT: 1, Reach.FAR: 0}


class Hint(NamedTuple):
    bearing: tuple[int, int]  # each is -1, 0 or 1; both are 0 for the player's own cell
    reach: Reach

    @property
    def way(self) -> str:
        """Such as "north-east". Empty for the player's own cell."""
        return _BEARINGS.get(self.bearing, "")

    @property
    def where(self) -> str:
        return _DISTANCES[self.reach].format(self.way) if self.way else "right here"

    @property
    def alarm(self) -> int:
        """How urgent it is, from 0 to 3, if it is of a threat."""
        return _ALARMS[self.reach]


_REACHES = tuple(Reach)


def hint(origin: Cell, cells: Iterable[Cell]) -> Hint | None:
    """A hint to the nearest of these cells."""
    x, y = origin
    offsets = [(abs(cx - x) + abs(cy - y), cx - x, cy - y) for cx, cy in cells]
    if not offsets:
        return None
    gap, dx, dy = min(offsets)
    bearing = (_leaning(dx, dy), _leaning(dy, dx))
    return Hint(bearing, next(reach for reach in _REACHES if gap <= reach))


def within_earshot(origin: Cell, cell: Cell) -> Hint | None:
    heard = hint(origin, [cell])
    return heard if heard and heard.reach is not Reach.FAR else None


def _leaning(along: int, across: int) -> int:
    return 0 if 2 * abs(along) <= abs(across) else 1 if along > 0 else -1
