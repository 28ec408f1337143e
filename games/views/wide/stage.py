"""All that the pieces of a picture depend on, beside what they show: size, stance and scenery."""

import math
from enum import IntEnum
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from mazehall.games.frame import FlatPixels, Size, flat_colours, rgb_of
from mazehall.games.memo import Memo
from mazehall.games.perception.cone import HALF_WIDTH, RAYS, Stance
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
        self.rays = ((np.arange(self.width) + 0.5) * RAYS / self.width).astype(int)  # by column
        slopes = ((self.rays + 0.5) * 2 / RAYS - 1) * HALF_WIDTH
        sin, cos = math.sin(stance.turn), math.cos(stance.turn)
        self.dx: Floats = sin + slopes * cos
        self.dy: Floats = cos - slopes * sin
        # How far each row's line of sight falls for each cell of depth.
        self.falls: Floats = (np.arange(self.height)[:, None] + 0.5 - self.horizon) / self.upright

    def shaded(self, colours: FlatPixels, levels: Floats) -> FlatPixels:
        """Colours made so many levels lighter, if there is detail enough."""
        if self.detail < Detail.SHADED:
            return colours
        scaled = rgb_of(colours) + 8 * np.round(levels)[..., None]
        return flat_colours(scaled.clip(0, 255).astype(np.uint8))


stage_for = lru_cache(maxsize=1024)(Stage)


class Piece(NamedTuple):
    """A part of a picture."""

    area: tuple[slice, slice]  # rows and columns
    colours: FlatPixels
    solid: Mask | bool = True  # where it hides what lies behind


def _drawn(key: tuple[Any, ...]) -> Piece:
    draw, *arguments = key
    piece: Piece = draw(*arguments)
    return piece


# Every piece that has been drawn, by the function that draws it and that function's arguments.
pieces = Memo(_drawn, lambda piece: piece.colours.nbytes + np.size(piece.solid), 48 << 20)
