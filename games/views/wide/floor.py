"""The floor and the ceiling, which look the same from every cell."""

import numpy as np

from mazehall.games.views.wide.scenery import FALLOFF
from mazehall.games.views.wide.stage import CEILING, EYE, Floats, Piece, Stage, seams


def backdrop(stage: Stage) -> Piece:
    """The whole picture, as it would be with no walls."""
    depth, x, y = ground(stage)
    below, dim = stage.falls > 0, np.digitize(depth, FALLOFF) + np.zeros(stage.width, int)
    # The floor darkens sooner than the walls, so that far ones stand out from it.
    on_floor, on_ceiling = np.maximum(dim, 1) + (depth > 5.4), np.ones_like(dim)
    if stage.detail:
        rows_to_a_cell = abs(stage.falls) * stage.upright / depth
        # A diamond in each cell lets the player count their steps.
        diamonds = abs(x - np.round(x)) + abs(y - np.round(y)) < 0.5
        on_floor -= diamonds & (rows_to_a_cell > 1.8)
        cells = (np.round(x) * 64 + np.round(y)).astype(int)
        on_ceiling -= (seams(cells, 0) | seams(cells, 1)) & (rows_to_a_cell > 2)
    scenery = stage.scenery
    colours = np.where(below, scenery.floor.dimmed(on_floor), scenery.ceiling.dimmed(on_ceiling))
    light = 1.4 - np.where(below, 1.2, 0.7) * np.minimum(depth, 5)
    return Piece(np.s_[:, :], stage.shaded(colours, light[::2].repeat(2, axis=0)))


def ground(stage: Stage) -> tuple[Floats, Floats, Floats]:
    """The depth of each row of the floor and the ceiling, and the x and y of each pixel."""
    depth = np.where(stage.falls > 0, EYE, EYE - CEILING) / stage.falls
    x, y = stage.stance.eye
    return depth, x + depth * stage.dx, y + depth * stage.dy
