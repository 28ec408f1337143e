"""Draws a scene: floor and ceiling, the void, the walls, then whatever stands in the hall."""

import numpy as np

from mazehall.games.frame import Picture
from mazehall.games.views.wide.figures import draw_figures
from mazehall.games.views.wide.palette import Material, light_at, shade
from mazehall.games.views.wide.rays import CEILING, EYE, Floats, Hits, Lens, cast
from mazehall.games.views.wide.scene import SIGHT, WideScene
from mazehall.games.views.wide.walls import Surface, seams, walls
from mazehall.maps.geometry import Edge

FLAGS = 3  # flagstones along the side of a cell


def draw(scene: WideScene) -> Picture:
    lens = Lens(scene)
    hits = cast(scene, lens)
    depth = np.where(lens.falls > 0, EYE, EYE - CEILING) / lens.falls
    surface = _floor_and_ceiling(scene, lens, depth)
    beyond = depth >= hits.depth
    wall = walls(lens, hits)
    np.copyto(surface.material, wall.material, where=beyond)
    np.copyto(surface.light, wall.light, where=beyond)
    if (hits.edge == Edge.OPEN).any():
        _void(surface, scene, lens, hits, depth)
    pixels = shade(*surface)
    draw_figures(pixels, scene, lens, hits)
    return Picture(pixels)


def _floor_and_ceiling(scene: WideScene, lens: Lens, depth: Floats) -> Surface:
    x, y = lens.eye_x + depth * lens.dx, lens.eye_y + depth * lens.dy
    flag_x, flag_y = np.floor(x * FLAGS).astype(int), np.floor(y * FLAGS).astype(int)
    cell_x, cell_y = flag_x // FLAGS, flag_y // FLAGS
    below = lens.falls > 0
    rows_to_a_cell = abs(lens.falls) * lens.upright / depth

    # Near at hand each flagstone is lit as a whole, and farther off each row.
    flagged = rows_to_a_cell > 2 * FLAGS
    reach = np.hypot((flag_x + 0.5) / FLAGS - lens.x, (flag_y + 0.5) / FLAGS - lens.y)
    light = light_at(np.where(flagged, reach + 0.9, depth))
    light *= np.where(below, 0.97, 0.4)
    flag = flag_x * 1024 + flag_y
    joints = (seams(flag, 0) | seams(flag, 1)) & (rows_to_a_cell > 3 * FLAGS)
    light = np.where(joints, light * 0.58, light)
    material = np.tile(np.where(below, Material.FLOOR, Material.SHADOW), (1, lens.width))
    surface = Surface(material, light)

    if 1 in scene.goal_mask:
        goals = np.frombuffer(scene.goal_mask, np.bool_)
        goal = goals.take(cell_y * scene.width + cell_x, mode="clip")
        ring = np.floor(np.hypot(x - cell_x - 0.5, y - cell_y - 0.5) * 10)
        surface.cover(goal, Material.GOAL, np.where(below, 0.8, 0.55) - 0.08 * ring)
    return surface


def _void(surface: Surface, scene: WideScene, lens: Lens, hits: Hits, depth: Floats) -> None:
    """Past an open edge of the map there are only stars, which turn with the view."""
    beyond = (depth >= hits.depth) & (hits.edge == Edge.OPEN)
    void = beyond & (hits.depth < SIGHT - 1)
    surface.cover(beyond, Material.SHADOW, 0)
    column = np.arange(lens.width) + round(scene.camera.angle * lens.across)
    row = np.arange(lens.height)[:, None]
    lot = ((column * 7919 + row * 104729) ** 2 >> 7) % 211
    surface.cover(void, Material.VOID, np.where(lot < 5, 0.3 + lot / 6, 0))
    brink = seams(void.astype(int), 0) & void
    surface.cover(np.roll(brink, 1, axis=0) & (lens.falls > 0), Material.TRIM, light_at(hits.depth))
