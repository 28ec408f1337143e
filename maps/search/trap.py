"""A state that a runner can get into, with no way on to a goal."""

from typing import NamedTuple

from mazehall.maps.geometry import Direction, Position


class Trap(NamedTuple):
    position: Position
    way_in: list[Direction]  # no trap has a shorter one
    cells: int  # in which a runner can be trapped, in the whole map
