"""All that the pieces of a picture depend on, beside what they show: size, stance and scenery."""

import math
from bisect import bisect_left
from enum import IntEnum
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from mazehall.games.frame import Size
from mazehall.games.memo import Memo
from mazehall.games.perception.cone import HALF_WIDTH, RAYS, Stance
from mazehall.games.picture import FlatPixels, lightened
from mazehall.games.views.wide.scenery import Scenery
from mazehall.games.views.wide.surface import Floats, Mask

EYE = 0.4  # above the floor, in cells


class Detail(IntEnum):
    PLAIN = 0  # surfaces of one colour, which take far fewer bytes
    PATTERNED = 1  # all that 256 colours can show
    SHADED = 2  # fine steps of light too, which only true colour shows well


class Stage:
    """Depth is measured from the eye along its line of sight, in cells."""

    def __init__(self, size: Size, stance: Stance, scenery: Scenery, detail: Detail) -> None:
        self.stance = stance
        self.scenery = scenery
        self.detail = detail
        self.width, self.height = size.columns, 2 * size.rows
        # The pixels that a length of one cell takes at a depth of one.
        self.across = self.width / 2 / HALF_WIDTH
        self.upright = min(1.36 * self.height, 1.35 * self.across)
        self.horizon = 2 * round(0.22 * self.height)
        self._rays = [int((column + 0.5) * RAYS / self.width) for column in range(self.width)]
        slopes = ((np.array(self._rays) + 0.5) * 2 / RAYS - 1) * HALF_WIDTH
        sin, cos = math.sin(stance.turn), math.cos(stance.turn)
        self.dx: Floats = sin + slopes * cos
        self.dy: Floats = cos - slopes * sin
        # How far each row's line of sight falls for each cell of depth.
        self.falls: Floats = (np.arange(self.height)[:, None] + 0.5 - self.horizon) / self.upright

    def column(self, ray: int) -> int:
        """The first that shows this ray, or one to its right."""
        return bisect_left(self._rays, ray)

    def rays(self, columns: slice) -> int:
        """The set of those from the first column's to the last's."""
        rays = self._rays[columns]
        return (2 << rays[-1]) - (1 << rays[0]) if rays else 0

    def shaded(self, colours: FlatPixels, levels: Floats) -> FlatPixels:
        """Colours made so many levels lighter, if there is detail enough."""
        if self.detail < Detail.SHADED:
            return colours
        return lightened(colours, np.rint(levels).astype(int))


stage_for = lru_cache(maxsize=1024)(Stage)


class Piece(NamedTuple):
    """A part of a picture."""

    area: tuple[slice, slice]  # rows and columns
    colours: FlatPixels
    solid: Mask | bool = True  # where it hides what lies behind


PieceKey = tuple[Any, ...]  # the function that draws a piece, and its arguments


def _drawn(key: PieceKey) -> Piece:
    draw, *arguments = key
    piece: Piece = draw(*arguments)
    return piece


pieces = Memo(_drawn, lambda _, piece: piece.colours.nbytes + np.size(piece.solid), 32 << 20)
