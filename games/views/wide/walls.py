"""One wall's piece of the picture: its pattern, and any door, archway or ornament.

A wall is lit as a whole, which keeps runs of one colour long and far walls crisp. Lines are one
pixel thick at any distance, and are left out where they would crowd.
"""

import numpy as np

from mazehall.games.perception.cone import Face
from mazehall.games.picture import FlatPixels
from mazehall.games.views.wide.floor import backdrop
from mazehall.games.views.wide.scenery import FLAME, PASSAGE, STARS, TRIM, WOOD
from mazehall.games.views.wide.stage import EYE, Detail, Piece, Stage, pieces
from mazehall.games.views.wide.surface import CEILING, Mask, Surface, Texture, seams
from mazehall.maps.geometry import Edge


def wall(stage: Stage, face: Face, edge: Edge, dark: bool, ornament: bool) -> Piece:
    """An open edge is the end of the map, or of sight."""
    columns = slice(stage.column(face.span.start), stage.column(face.span.stop))
    scenery, taken = stage.scenery, ornament or edge is not Edge.WALL
    surface = _surface(stage, face, columns, dark, taken)
    # Only the rows that it reaches, and one more for the line along its foot.
    inside = (surface.up >= 0) & (surface.up < CEILING)
    reached = np.flatnonzero(inside.any(axis=1))
    rows = slice(reached.min(initial=stage.horizon), reached.max(initial=stage.horizon) + 2)
    surface, inside = surface._replace(up=surface.up[rows]), inside[rows]
    if edge is Edge.OPEN:
        colours = _void(stage, face, surface)
    else:
        texture = scenery.wall_pattern(surface) if surface.detailed else Texture()
        colours = texture.colours(scenery.wall, np.full(inside.shape, surface.dim + dark))
        colours = stage.shaded(colours, np.add(texture.tones, -0.4 * surface.tall * stage.upright))
        inside &= np.logical_not(texture.gaps)
        if edge is Edge.DOOR:
            _door(colours, surface)
        elif edge is Edge.HIDDEN:
            _archway(colours, surface)
        elif ornament:
            scenery.ornament(colours, surface)
    behind = pieces[backdrop, stage].colours[rows, columns]
    return Piece((rows, columns), np.where(inside, colours, behind))


def _surface(stage: Stage, face: Face, columns: slice, dark: bool, taken: bool) -> Surface:
    (x, y), (eye_x, eye_y) = face.middle, stage.stance.eye
    x, y = x - eye_x, y - eye_y
    dx, dy = stage.dx[columns], stage.dy[columns]
    if face.side % 2:
        depth = x / dx
        along = (y - depth * dy) * np.sign(x)
    else:
        depth = y / dy
        along = (depth * dx - x) * np.sign(y)
    middle = max(stage.stance.locate(*face.middle)[1], 0.5)
    wide = abs(along[-1] - along[0]) / (len(along) - 1) if len(along) > 1 else 1
    up = EYE - stage.falls * depth
    along = along.clip(-0.499, 0.499)
    tall, detailed = middle / stage.upright, stage.detail > Detail.PLAIN
    dim = stage.scenery.dimness(middle)
    return Surface(along, up, wide, tall, dim, dark, detailed, taken)


def _void(stage: Stage, face: Face, surface: Surface) -> FlatPixels:
    """Past an open edge of the map there are only stars. Past the reach of sight, nothing."""
    rows, columns = np.indices(surface.up.shape)
    if face.beyond is None:
        return stage.scenery.wall.dimmed(np.full(rows.shape, 99))
    speck = ((columns * 7919 + rows * 104729) ** 2 >> 7) % 101
    colours = STARS.dimmed(np.where(speck < 3, speck, 99))
    np.copyto(colours, TRIM.dimmed(1 + surface.dim), where=surface.up < surface.tall)
    return colours


def _arch(surface: Surface, half_width: float, height: float) -> Mask:
    above = np.maximum(0, surface.up - height + 0.7 * half_width) / 0.7
    return surface.along**2 + above**2 < half_width**2


def _door(colours: FlatPixels, surface: Surface) -> None:
    along, up, wide, tall, dim, *_ = surface
    colours[_arch(surface, 0.32, 0.65)] = TRIM.dimmed(1 + dim)
    leaf = _arch(surface, 0.26, 0.6)
    colours[leaf] = WOOD.dimmed(0)  # doors must tell from afar
    if surface.detailed and wide < 0.06:
        planks = np.floor(along / 0.13).astype(int)
        colours[leaf & seams(planks[None], 1)] = WOOD.dimmed(1)
    if surface.detailed and tall < 0.06:
        colours[leaf & (abs(abs(up - 0.26) - 0.14) < max(0.014, tall / 2))] = TRIM.dimmed(4)
        colours[np.hypot(along - 0.17, up - 0.27) < max(0.026, 0.7 * tall)] = FLAME.dimmed(1)


def _archway(colours: FlatPixels, surface: Surface) -> None:
    """A found passage: arches within arches, going down into the dark."""
    for ring in range(5):
        inside = _arch(surface, 0.33 - 0.05 * ring, 0.67 - 0.055 * ring)
        colours[inside] = PASSAGE.dimmed(ring + min(surface.dim, 1))
