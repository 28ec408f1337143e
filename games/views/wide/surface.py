"""What a pattern is told of a wall, the floor or the ceiling, and what it gives back."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazehall.games.picture import FlatPixels, flat_colours

Floats = NDArray[np.floating]
Ints = NDArray[np.integer]
Mask = NDArray[np.bool_]

CEILING = 0.72  # the height of a wall, in cells


class Ramp:
    """One material's colours, written from darkness to full light."""

    def __init__(self, shades: str) -> None:
        self.colours = flat_colours(np.frombuffer(bytes.fromhex(shades), np.uint8).reshape(-1, 3))

    def dimmed(self, steps: ArrayLike) -> FlatPixels:
        """So many steps down from the brightest."""
        shades: FlatPixels = self.colours[::-1].take(np.asarray(steps), mode="clip")
        return shades


class Surface(NamedTuple):
    """Where each pixel of a piece lies on its wall, in cells."""

    along: Floats  # from -0.5 on the left to 0.5
    up: Floats
    wide: float  # the size of a pixel, in the middle of the wall
    tall: float
    dim: int  # steps of light lost to distance
    dark: bool  # every other wall is a step darker
    detailed: bool
    taken: bool  # by a door, an archway or an ornament


class Ground(NamedTuple):
    """Where each pixel lies on the floor or the ceiling, in cells, or in the sky."""

    x: Floats  # from the middle of its cell
    y: Floats
    cell: Ints  # a number that neighbours don't share
    depth: Floats
    rows: Floats  # of pixels to a cell
    bearing: Floats  # in quarter turns
    rise: Floats  # above the horizon, for each cell of depth


class Texture(NamedTuple):
    """How each pixel differs from a plain surface."""

    steps: Ints | Mask | int = 0  # down the ramp
    tones: Floats | Ints | int = 0  # finer levels of light, for true colour
    inlays: Sequence[tuple[Mask, Ramp]] = ()  # where there are other materials
    gaps: Mask | bool = False  # where a wall's ragged top shows what is overhead

    def colours(self, ramp: Ramp, dim: Ints) -> FlatPixels:
        steps = dim + self.steps
        colours = ramp.dimmed(steps)
        for where, other in self.inlays:
            np.copyto(colours, other.dimmed(steps), where=where)
        return colours


def seams(parts: Ints, axis: int) -> Mask:
    """The last pixel of each part, going down (axis 0) or right (axis 1)."""
    last: Mask = parts != parts.take(np.arange(parts.shape[axis]) + 1, axis, mode="clip")
    return last


def outlines(parts: Ints) -> Mask:
    return seams(parts, 0) | seams(parts, 1)


def noise(numbers: Ints, choices: int) -> Ints:
    """For each number a choice that looks random, and is always the same."""
    return ((numbers * 7919 + 104729) ** 2 >> 7) % choices
