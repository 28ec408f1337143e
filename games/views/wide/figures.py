"""Stands goals, treasure, players and the minotaur in the picture, farthest first.

A figure shows only if some ray passes its cell, and only in the columns where no wall is nearer.
Those in the player's own cell look in from the bottom of the picture, and leave the way clear.
"""

import math
from collections import defaultdict
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazehall.games.figure import Figure, Paint
from mazehall.games.frame import Ink, Pixels
from mazehall.games.looks import GOAL
from mazehall.games.theme import NIGHT
from mazehall.games.views.wide.letters import letter
from mazehall.games.views.wide.rays import EYE, SETBACK, Hits, Lens, Mask
from mazehall.games.views.wide.scene import WideScene
from mazehall.games.views.wide.shapes import stencil
from mazehall.maps.geometry import Cell

BEACON = Ink(0x30D75F, 10)  # behind the goal's star: gold alone would pass for a torch
MAX_ABREAST = 4
MAX_DRAWN = 48
COMPANIONS = (0.31, 0.69, 0.1, 0.9)  # where they stand across the picture

_FIXED = {
    Paint.BLACK: 0x08060C,
    Paint.SKIN: 0xFFD7AF,
    Paint.BONE: 0xEEE8D5,
    Paint.HIDE: 0x680808,
    Paint.FUR: 0xB81414,
    Paint.FIRE: 0xFFE020,
    Paint.WHITE: 0xFFFFFF,
}


class _Place(NamedTuple):
    depth: float
    middle: float  # in pixels, as are the rest
    foot: float
    height: float
    figure: Figure


def draw_figures(pixels: Pixels, scene: WideScene, lens: Lens, hits: Hits) -> None:
    places = [
        place
        for cell, figures in _in_sight(scene, hits).items()
        for place in _places(scene, lens, cell, figures)
    ]
    places.sort(key=lambda place: (-place.depth, place.figure.look.rank))
    for place in places[-MAX_DRAWN:]:
        _draw(pixels, place, hits.depth > place.depth)


def _in_sight(scene: WideScene, hits: Hits) -> dict[Cell, list[Figure]]:
    left, top = scene.corner
    crossed = {(left + i % scene.width, top + i // scene.width): i for i in hits.crossed.tolist()}
    goals = [Figure(GOAL, cell, BEACON) for cell, i in crossed.items() if scene.goal_mask[i]]
    groups = defaultdict(list)
    for figure in (*goals, *scene.figures):
        if figure.cell in crossed:
            groups[figure.cell].append(figure)
    return groups


def _places(scene: WideScene, lens: Lens, cell: Cell, figures: list[Figure]) -> list[_Place]:
    goals = [figure for figure in figures if figure.look == GOAL][:1]
    others = [figure for figure in figures if figure.look != GOAL]
    others = sorted(others, key=lambda figure: (-figure.look.rank, figure.name))[:MAX_ABREAST]
    if math.dist(cell, scene.camera[:2]) < 0.5:
        return [_companion(lens, *pair) for pair in zip(others, COMPANIONS, strict=False)]
    aside, depth = lens.locate(cell[0] - scene.corner[0] + 0.5, cell[1] - scene.corner[1] + 0.5)
    if depth < SETBACK:
        return []

    def standing(figure: Figure, shift: float, shrink: float) -> _Place:
        scale = lens.upright / depth
        middle = lens.width / 2 + (aside + shift) * lens.across / depth
        height = max(figure.look.shape.height * scale * shrink, figure.look.min_pixels)
        return _Place(depth, middle, lens.horizon + EYE * scale, height, figure)

    gap = 0.96 / max(len(others), 2)
    return [standing(goal, 0, 1) for goal in goals] + [
        standing(figure, (rank - (len(others) - 1) / 2) * gap, min(1, 0.5 + gap))
        for rank, figure in enumerate(others)
    ]


def _companion(lens: Lens, figure: Figure, across: float) -> _Place:
    height = min(figure.look.shape.height, 0.58) * lens.upright / 2
    return _Place(0, across * lens.width, lens.height + 0.1 * height, height, figure)


def _draw(pixels: Pixels, place: _Place, clear: Mask) -> None:
    figure, height = place.figure, round(place.height)
    shape = figure.look.shape
    top = round(place.foot - height)
    colours = _colours(figure, place.depth)
    paints = stencil(figure.look, height)
    if height >= 5 and figure.look != GOAL:
        paints, top = _outlined(paints), top - 1
    _stamp(pixels, colours, paints, place.middle, top, clear)
    if shape.chest is None or not figure.name or height < 6:
        return
    if height >= 15:
        dots = letter(figure.initial, max(1, round(height / 20)))
        top += 1 + round(shape.chest * height / 100 - len(dots) / 2)
        badge = dots * np.uint8(Paint.BLACK)
    else:
        badge = np.pad(letter(figure.initial, 1), 1) * np.uint8(Paint.GLINT)
        badge[badge == Paint.NONE] = Paint.BLACK
        top -= len(badge)
    _stamp(pixels, colours, badge, place.middle, top, clear)


def _colours(figure: Figure, depth: float) -> Pixels:
    ink = np.array(_channels(figure.ink.rgb))
    colours = np.zeros((len(Paint), 3))
    colours[[Paint.INK, Paint.SHADE, Paint.GLINT]] = ink, ink * 0.62, ink * 0.55 + 255 * 0.45
    colours[list(_FIXED)] = [_channels(rgb) for rgb in _FIXED.values()]
    if figure.look != GOAL:
        murk = min(max(depth - 3, 0) * 0.04, 0.35)
        colours[: Paint.FIRE] += (_channels(NIGHT.rgb) - colours[: Paint.FIRE]) * murk
    return colours.astype(np.uint8)


def _channels(rgb: int) -> list[int]:
    return list(rgb.to_bytes(3))


def _outlined(paints: NDArray[np.uint8]) -> NDArray[np.uint8]:
    paints = np.pad(paints, 1)
    solid = paints != Paint.NONE
    near = [np.roll(solid, shift, axis) for shift in (-1, 1) for axis in (0, 1)]
    paints[np.any(near, axis=0) & ~solid] = Paint.BLACK
    return paints


def _stamp(
    pixels: Pixels, colours: Pixels, paints: NDArray[np.uint8], middle: float, top: int, clear: Mask
) -> None:
    rows, columns = paints.nonzero()
    y, x = rows + top, columns + round(middle) - paints.shape[1] // 2
    shown = (y >= 0) & (y < len(pixels)) & (x >= 0) & (x < len(clear)) & clear.take(x, mode="clip")
    pixels[y[shown], x[shown]] = colours[paints[rows[shown], columns[shown]]]
