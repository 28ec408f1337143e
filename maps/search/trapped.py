"""Which states are traps, kept as one bit each, for telling a player while they play."""

from dataclasses import dataclass

import numpy as np

from mazehall.maps.geometry import Position
from mazehall.maps.model import Map
from mazehall.maps.search.graph import UNREACHED
from mazehall.maps.search.states import States, steps_to_goals
from mazehall.maps.things import Belongings


@dataclass(frozen=True)
class TrapTable:
    states: States
    bits: bytes  # by a state's number. Zeros at the end are left out

    def is_trapped(self, position: Position, held: Belongings) -> bool:
        byte, bit = divmod(self.states.number(position, held), 8)
        return byte < len(self.bits) and bool(self.bits[byte] >> bit & 1)


def trap_table(map: Map) -> TrapTable:
    """The backward half of `solve`."""
    states = States.of(map)
    left = steps_to_goals(map, states)
    return TrapTable(
        states, np.packbits(left == UNREACHED, bitorder="little").tobytes().rstrip(b"\0")
    )
