"""The geometry of a recursive Steiner chain.

A circle holds an inner circle and, around that, a chain of beads. The inner circle keeps its
parent's order, and a bead takes the order listed for its depth. So what a circle holds depends
only on its depth and order, and sums over every circle take a few steps.
"""

from collections.abc import Sequence
from math import pi, sin
from typing import NamedTuple

MAX_ORDERS = 16
MAX_ORDER = 360
MAX_SIZE = 4096


class Chain(NamedTuple):
    """What a circle of radius 1 holds."""

    inner: float  # the inner circle's radius
    bead: float  # each bead's radius

    @classmethod
    def of(cls, order: int) -> "Chain":
        sine = sin(pi / order) if order > 1 else 0.0  # sin(pi) is not quite 0 in floats
        return cls((1 - sine) / (1 + sine), sine / (1 + sine))


def circle_count(orders: Sequence[int]) -> int:
    """How many circles there are, the top one and those of radius 0 included."""
    total = circles = newcomers = 1
    beads = 0
    for order in orders:
        # Each circle passes its order to its inner circle, so only the last beads add to the sum.
        beads += newcomers * order
        newcomers = beads
        circles += beads
        total += circles
    return total
