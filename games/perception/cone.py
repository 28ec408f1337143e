"""The cells and walls that the wide view's rays can meet, relative to the viewer.

Here x runs to the viewer's right and y ahead, from the middle of their cell. The eye stands back
from the viewer, so that the sides of their own cell are in view, but every ray begins in that cell.
A set of rays is a number with a bit for each, from the left.
"""

import math
import re
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

SETBACK = 0.9  # in cells
HALF_WIDTH = 0.65  # of the view, at a depth of one cell
RAYS = 512
ALL_RAYS = (1 << RAYS) - 1
REACH = 12  # in cells, ahead and to either side

_OUTWARD = ((0, 1), (1, 0), (0, -1), (-1, 0))  # ahead, right, behind, left


class Stance(NamedTuple):
    """Where a viewer is, part of the way through a move."""

    advance: float = 0  # in cells, under a half
    turn: float = 0  # in radians, clockwise

    @property
    def eye(self) -> tuple[float, float]:
        return -SETBACK * math.sin(self.turn), self.advance - SETBACK * math.cos(self.turn)

    def locate(self, x: float, y: float) -> tuple[float, float]:
        """How far a point is to the right of the line of sight, and its depth."""
        x, y, sin, cos = x - self.eye[0], y - self.eye[1], math.sin(self.turn), math.cos(self.turn)
        return x * cos - y * sin, x * sin + y * cos


STILL = Stance()


@dataclass(frozen=True, eq=False, slots=True)
class Face:
    """One side of a cell, by which some rays leave it."""

    middle: tuple[float, float]
    side: int  # in quarter turns from ahead
    span: range  # of those rays
    rays: int
    beyond: "Spot | None"  # None if that is out of reach


@dataclass(frozen=True, eq=False, slots=True)
class Spot:
    """A cell."""

    x: int
    y: int
    faces: tuple[Face, ...]


@cache
def spot_at(stance: Stance, reach: int, x: int, y: int) -> Spot:
    """With (0, 0), the whole cone."""
    faces = []
    for side, (dx, dy) in enumerate(_OUTWARD):
        middle = x + dx / 2, y + dy / 2
        if (middle[0] - stance.eye[0]) * dx + (middle[1] - stance.eye[1]) * dy <= 0:
            continue  # rays come in by this side
        # Neighbours work out a shared corner alike, so no ray slips between them.
        left, right = (_ray(stance, middle[0] + n * dy, middle[1] - n * dx) for n in (-0.5, 0.5))
        if left < right:
            near = max(abs(x + dx), abs(y + dy)) <= reach
            beyond = spot_at(stance, reach, x + dx, y + dy) if near else None
            faces.append(Face(middle, side, range(left, right), (1 << right) - (1 << left), beyond))
    return Spot(x, y, tuple(faces))


@cache
def end_of_sight(face: Face) -> Face:
    return replace(face, beyond=None)


def spans_of(rays: int) -> list[range]:
    """The unbroken stretches in a set of rays."""
    return [range(*ones.span()) for ones in re.finditer("1+", f"{rays:b}"[::-1])]


def _ray(stance: Stance, x: float, y: float) -> int:
    """The first ray that passes to the right of a point."""
    aside, depth = stance.locate(x, y)
    slope = aside / max(depth, 1e-6) / HALF_WIDTH
    return round((min(max(slope, -1), 1) + 1) / 2 * RAYS)
