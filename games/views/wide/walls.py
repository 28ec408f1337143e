"""One wall's piece of the picture: brickwork, and any door, archway or torch.

A wall is lit as a whole, which keeps runs of one colour long and far walls crisp. Lines are one
pixel thick at any distance, and are left out where they would crowd.
"""

from typing import NamedTuple

import numpy as np

from mazehall.games.frame import FlatPixels
from mazehall.games.perception.cone import Face
from mazehall.games.views.wide.floor import backdrop
from mazehall.games.views.wide.scenery import FLAME, PASSAGE, STARS, TRIM, WOOD, dimness
from mazehall.games.views.wide.stage import (
    CEILING,
    EYE,
    Detail,
    Floats,
    Mask,
    Piece,
    Stage,
    pieces,
    seams,
)
from mazehall.maps.geometry import Edge

COURSES, BRICKS = 4, 3
TORCH = 0.44  # the height of a flame's foot

# By how many levels each brick's light strays, by course.
_TONES = np.array([[-1, 0, -2, -1], [1, 0, 1, -1], [0, 1, -1, 0], [-1, -2, 0, -2]])


class Surface(NamedTuple):
    """Where each pixel of a piece lies on its wall, in cells."""

    along: Floats  # from -0.5 on the left to 0.5
    up: Floats
    wide: float  # the size of a pixel, in the middle of the wall
    tall: float
    dim: int  # steps of light lost to distance


def wall(stage: Stage, face: Face, edge: Edge, dark: bool, torch: bool) -> Piece:
    """An open edge is the end of the map, or of sight."""
    columns = slice(*np.searchsorted(stage.rays, [face.span.start, face.span.stop]))
    if columns.start == columns.stop:
        return Piece(np.s_[:0, :0], np.zeros((0, 0), np.uint16))
    surface = _surface(stage, face, columns)
    if edge is Edge.OPEN:
        colours = _void(stage, face, surface)
    else:
        colours = _masonry(stage, surface, dark, torch)
        if edge is Edge.DOOR:
            _door(colours, surface, stage.detail > Detail.PLAIN)
        elif edge is Edge.HIDDEN:
            _archway(colours, surface)
        elif torch:
            _torch(colours, surface)
    inside = (surface.up >= 0) & (surface.up < CEILING)
    filled = np.flatnonzero(inside.any(axis=1))
    rows = slice(filled.min(initial=stage.horizon), filled.max(initial=0) + 1)
    behind = pieces[backdrop, stage].colours[:, columns]
    return Piece((rows, columns), np.where(inside, colours, behind)[rows].copy())


def _surface(stage: Stage, face: Face, columns: slice) -> Surface:
    x, y = np.subtract(face.middle, stage.stance.eye)
    dx, dy = stage.dx[columns], stage.dy[columns]
    if face.side % 2:
        depth = x / dx
        along = (y - depth * dy) * np.sign(x)
    else:
        depth = y / dy
        along = (depth * dx - x) * np.sign(y)
    middle = max(stage.stance.locate(*face.middle)[1], 0.5)
    wide = abs(np.diff(along)).mean() if len(along) > 1 else 1
    up = EYE - stage.falls * depth
    return Surface(along.clip(-0.499, 0.499), up, wide, middle / stage.upright, dimness(middle))


def _masonry(stage: Stage, surface: Surface, dark: bool, torch: bool) -> FlatPixels:
    along, up, wide, tall, dim = surface
    steps, light = np.full(up.shape, dim + dark), np.array(-0.4 * tall * stage.upright)
    if not stage.detail or CEILING / COURSES / tall < 3.3:
        return stage.shaded(stage.scenery.wall.dimmed(steps), light)
    course = np.floor((1 - up / CEILING) * COURSES).astype(int)
    stagger = course % 2 / 2
    brick = ((along + 0.5) * BRICKS + stagger).astype(int)
    mortar = seams(course, 0)
    if 1 / BRICKS / wide > 2.5:
        joints = [seams(((along + 0.5) * BRICKS + half).astype(int)[None], 1) for half in (0, 0.5)]
        mortar |= np.where(course % 2, *joints[::-1])
    colours = stage.scenery.wall.dimmed(steps + mortar)
    colours = stage.shaded(colours, light + _TONES[course % COURSES, brick] * ~mortar)
    if torch:
        off, rise = (brick + 0.5 - stagger) / BRICKS - 0.5, (course + 0.5) / COURSES - 0.3
        reach = np.hypot(off, rise * CEILING)
        lit = stage.scenery.glow.dimmed(dim // 2 + dark + mortar + (reach > 0.15))
        np.copyto(colours, lit, where=reach < 0.3)
    return colours


def _void(stage: Stage, face: Face, surface: Surface) -> FlatPixels:
    """Past an open edge of the map there are only stars. Past the reach of sight, nothing."""
    rows, columns = np.indices(surface.up.shape)
    if face.beyond is None:
        return stage.scenery.wall.dimmed(np.full(rows.shape, 99))
    lot = ((columns * 7919 + rows * 104729) ** 2 >> 7) % 101
    colours = STARS.dimmed(np.where(lot < 3, lot, 99))
    np.copyto(colours, TRIM.dimmed(1 + surface.dim), where=surface.up < surface.tall)
    return colours


def _torch(colours: FlatPixels, surface: Surface) -> None:
    # A torch stands out from its wall, so it looks as wide from the side as from the front.
    tall = surface.tall
    off = abs(surface.along) / surface.wide * tall
    rise = (surface.up - TORCH) / 0.18
    stick = (off < max(0.014, 0.55 * tall)) & (rise <= 0) & (rise > -0.8)
    cup = (off < 0.045 + 0.12 * rise) & (rise <= 0)
    colours[(stick | cup) & (tall < 0.07)] = WOOD.dimmed(2)
    girth = 0.055 * np.sin(np.pi * np.clip(rise, 0, 1) ** 0.55)
    flame = (off < np.maximum(girth, 0.55 * tall)) & (rise > 0) & (rise < 1)
    colours[flame] = FLAME.dimmed(3)
    colours[flame & (off < 0.6 * girth) & (rise < 0.62)] = FLAME.dimmed(1)


def _arch(surface: Surface, half_width: float, height: float) -> Mask:
    above = np.maximum(0, surface.up - height + 0.7 * half_width) / 0.7
    return surface.along**2 + above**2 < half_width**2


def _door(colours: FlatPixels, surface: Surface, detailed: bool) -> None:
    along, up, wide, tall, dim = surface
    colours[_arch(surface, 0.32, 0.65)] = TRIM.dimmed(1 + dim)
    leaf = _arch(surface, 0.26, 0.6)
    colours[leaf] = WOOD.dimmed(0)  # doors must tell from afar
    if detailed and wide < 0.06:
        planks = np.floor(along / 0.13).astype(int)
        colours[leaf & seams(planks[None], 1)] = WOOD.dimmed(1)
    if detailed and tall < 0.06:
        colours[leaf & (abs(abs(up - 0.26) - 0.14) < max(0.014, tall / 2))] = TRIM.dimmed(4)
        colours[np.hypot(along - 0.17, up - 0.27) < max(0.026, 0.7 * tall)] = FLAME.dimmed(1)


def _archway(colours: FlatPixels, surface: Surface) -> None:
    """A found passage: arches within arches, going down into the dark."""
    for ring in range(5):
        inside = _arch(surface, 0.33 - 0.05 * ring, 0.67 - 0.055 * ring)
        colours[inside] = PASSAGE.dimmed(ring + min(surface.dim, 1))
