"""Brickwork, doors, archways and torches, for every column as if its wall had no end.

A brick is lit as a whole, which keeps runs of one colour long. Lines are one pixel thick at any
distance, and are left out where they would crowd.
"""

from typing import NamedTuple

import numpy as np

from mazehall.games.views.wide.palette import Material, light_at
from mazehall.games.views.wide.rays import CEILING, EYE, Floats, Hits, Ints, Lens, Mask
from mazehall.maps.geometry import Edge

COURSES, BRICKS = 5, 4
TORCH = 0.46  # the height of a flame's foot

# How far each brick's tone strays: enough to show the courses where the mortar is too fine.
_TONES = np.array(
    [
        [0, -1, 1, 0, -1],
        [1, 0, -1, 1, 0],
        [-1, 1, 0, 0, 1],
        [0, 0, 1, -1, 0],
        [1, -1, 0, 1, -1],
    ]
)


class Surface(NamedTuple):
    material: Ints
    light: Floats

    def cover(self, where: Mask, material: Material, light: Floats | float) -> None:
        np.copyto(self.material, material, where=where)
        np.copyto(self.light, light, where=where)


class _Face(NamedTuple):
    """Where each pixel lies on its wall, in cells."""

    off: Floats  # from the middle, to either side
    up: Floats
    wide: Floats  # the size of a pixel there
    tall: Floats
    light: Floats


def walls(lens: Lens, hits: Hits) -> Surface:
    facing = abs(np.where(hits.side % 2, lens.dx, lens.dy)) + 1e-6
    face = _Face(
        off=abs(hits.along - 0.5),
        up=EYE - lens.falls * hits.depth,
        wide=hits.depth / lens.across / facing,
        tall=hits.depth / lens.upright,
        light=light_at(hits.depth),
    )
    torches = (hits.edge == Edge.WALL) & ((hits.x + 2 * hits.y + 3 * hits.side) % 5 == 0)
    surface = _bricks(lens, hits, face, torches)
    for columns, add in (
        (torches, _torch),
        (hits.edge == Edge.DOOR, _door),
        (hits.edge == Edge.HIDDEN, _archway),
    ):
        if columns.any():
            add(surface, face._replace(off=np.where(columns, face.off, np.inf)))
    surface.cover(_behind_corners(hits.depth, face.wide), Material.SHADOW, 0.3)
    return surface


def _behind_corners(depth: Floats, wide: Floats) -> Mask:
    """The columns just past a near corner. A dark line there marks the mouth of a passage."""
    limit = np.pad(np.where(wide < 0.2, depth + 0.3 + 1.5 * wide, np.inf), 1, "edge")
    behind: Mask = depth > np.minimum(limit[:-2], limit[2:])
    return behind


def seams(parts: Ints, axis: int) -> Mask:
    """The last pixel of each part, going down (axis 0) or right (axis 1)."""
    last: Mask = np.diff(parts, axis=axis, append=parts.take([-1], axis=axis)) != 0
    return last


def _bricks(lens: Lens, hits: Hits, face: _Face, torches: Mask) -> Surface:
    course = np.floor((1 - face.up / CEILING) * COURSES).astype(int)
    stagger = course % 2 / 2
    brick = (hits.along * BRICKS + stagger).astype(int)
    off = (brick + 0.5 - stagger) / BRICKS - 0.5
    up = CEILING * (1 - (course + 0.5) / COURSES)
    course_pixels = CEILING / COURSES / face.tall
    brick_pixels = 1 / BRICKS / face.wide

    tone = _TONES[course % COURSES, brick] * 0.05 * ((course_pixels > 1.4) & (brick_pixels > 1.4))
    glow = torches * np.maximum(0, 0.43 - np.hypot(off, up - TORCH - 0.06)) * 0.95
    slant = np.where(hits.side % 2, -lens.cos, lens.sin)  # depth gained along the wall
    light = light_at(hits.depth + (off + 0.5 - hits.along) * slant)
    light = light * (0.98 + tone - 0.4 * off**2 - 0.1 * slant**2) + glow * np.minimum(
        1, 2.4 * light
    )
    odd_joints = seams(np.floor(hits.along * BRICKS + 0.5)[None].astype(int) % BRICKS, 1)
    even_joints = seams(np.floor(hits.along * BRICKS)[None].astype(int), 1)
    joints = np.where(course % 2, odd_joints, even_joints) & (brick_pixels > 3)
    mortar = (seams(course, 0) | joints) & (course_pixels > 3.1)
    stone = np.where((hits.x + hits.y + hits.side) % 2, Material.LIGHT_STONE, Material.DARK_STONE)
    return Surface(stone - mortar, light)


def _torch(surface: Surface, face: _Face) -> None:
    # A torch stands out from its wall, so it looks as wide from the side as from the front.
    off = face.off / face.wide * face.tall
    rise = (face.up - TORCH) / 0.17
    least = 0.55 * face.tall
    stick = (off < np.maximum(0.014, least)) & (rise <= 0) & (rise > -0.8)
    cup = (off < 0.045 + 0.12 * rise) & (rise <= 0)
    surface.cover((stick | cup) & (face.tall < 0.07), Material.WOOD, 0.14)
    girth = 0.052 * np.sin(np.pi * np.clip(rise, 0, 1) ** 0.55)
    flame = (off < np.maximum(girth, least)) & (rise > 0) & (rise < 1)
    surface.cover(flame, Material.FLAME, np.minimum(0.62, 2.4 * face.light))
    surface.cover(flame & (off < 0.55 * girth) & (rise < 0.62), Material.FLAME, 0.92)


def _arch(face: _Face, half_width: float, height: float) -> Mask:
    above = np.maximum(0, face.up - height + 0.7 * half_width) / 0.7
    return face.off**2 + above**2 < half_width**2


def _door(surface: Surface, face: _Face) -> None:
    light = face.light * 0.8 + 0.14 * (face.light > 0.1)  # doors must tell from afar
    surface.cover(_arch(face, 0.31, 0.65), Material.TRIM, face.light * 0.85)
    leaf = _arch(face, 0.255, 0.6)
    surface.cover(leaf, Material.WOOD, light)
    planks = np.minimum(face.off / 0.085, 9).astype(int)
    cracks = seams(planks[None], 1) | (face.off < face.wide * 0.6)
    surface.cover(leaf & cracks & (face.wide < 0.035), Material.WOOD, light * 0.68)
    straps = abs(abs(face.up - 0.26) - 0.14) < np.maximum(0.016, face.tall / 2)
    surface.cover(leaf & straps & (face.tall < 0.06), Material.TRIM, light * 0.25)
    handles = np.hypot(face.off - 0.06, face.up - 0.27)
    surface.cover((handles < 0.032) & (handles > 0.025 - face.tall), Material.FLAME, light * 1.1)


def _archway(surface: Surface, face: _Face) -> None:
    """A found passage: arches within arches, going down into the dark."""
    light = face.light * 0.8 + 0.2 * (face.light > 0.1)
    for ring, dimmed in enumerate((1.05, 0.62, 0.4, 0.22, 0.08)):
        inside = _arch(face, 0.33 - 0.05 * ring, 0.67 - 0.055 * ring)
        surface.cover(inside, Material.PORTAL, light * dimmed)
