"""The floor and the ceiling, which look the same from every cell."""

import numpy as np

from mazehall.games.views.wide.stage import EYE, Piece, Stage
from mazehall.games.views.wide.surface import CEILING, Floats, Ground, Texture


def backdrop(stage: Stage) -> Piece:
    """The whole picture, as it would be with no walls."""
    plane, scenery = _plane(stage), stage.scenery
    floor = scenery.floor_pattern(plane) if stage.detail else Texture()
    ceiling = scenery.ceiling_pattern(plane) if stage.detail else Texture()
    below, depth, ones = stage.falls > 0, plane.depth, np.ones_like(plane.cell)
    # The floor darkens sooner than the walls, so that far ones stand out from it.
    dim = np.maximum(np.digitize(depth, scenery.falloff), ones) + (depth > 5.4)
    colours = np.where(
        below, floor.colours(scenery.floor, dim), ceiling.colours(scenery.ceiling, ones)
    )
    light = 1.4 - np.where(below, 1.2, 0.7) * np.minimum(depth, 5)
    light = light + np.where(below, floor.tones, ceiling.tones)
    return Piece(np.s_[:, :], stage.shaded(colours, light[::2].repeat(2, axis=0)))


def ground(stage: Stage) -> tuple[Floats, Floats, Floats]:
    """The depth of each row of the floor and the ceiling, and the x and y of each pixel."""
    depth = np.where(stage.falls > 0, EYE, EYE - CEILING) / stage.falls
    x, y = stage.stance.eye
    return depth, x + depth * stage.dx, y + depth * stage.dy


def _plane(stage: Stage) -> Ground:
    depth, x, y = ground(stage)
    cell = (np.round(x) * 64 + np.round(y)).astype(int)
    rows = abs(stage.falls) * stage.upright / depth
    bearing = np.arctan2(stage.dx, stage.dy) / (np.pi / 2)
    return Ground(x - np.round(x), y - np.round(y), cell, depth, rows, bearing, -stage.falls)
