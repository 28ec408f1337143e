"""Floors, ceilings and skies.

Every cell has the same pattern, and it looks the same after a quarter turn, as a sky does. A floor
has one figure to a cell, so that the player can count their steps.
"""

import numpy as np

from mazehall.games.views.wide.surface import Floats, Ground, Mask, Ramp, Texture, outlines

_EMBERS = Ramp("2c0c0c 5c0c0c ac3c0c d45c0c")
_CLOUD = Ramp("d4d4fc fcfcfc")
_AURORA = Ramp("0c5c5c 14ac84")


def _lighter(ground: Ground, where: Mask) -> Texture:
    return Texture(-1 * (where & (ground.rows > 1.8)))


def _square(ground: Ground) -> Floats:
    """The distance from the middle of a cell, counted so that equal ones make a square."""
    distance: Floats = np.maximum(abs(ground.x), abs(ground.y))
    return distance


def diamonds(ground: Ground) -> Texture:
    return _lighter(ground, abs(ground.x) + abs(ground.y) < 0.5)


def stepping_stones(ground: Ground) -> Texture:
    return _lighter(ground, np.hypot(ground.x, ground.y) < 0.3)


def rugs(ground: Ground) -> Texture:
    return _lighter(ground, _square(ground) < 0.32)


def slabs(ground: Ground) -> Texture:
    ragged = 0.34 + 0.07 * np.sin(4 * np.arctan2(ground.y, ground.x) + 1)
    return _lighter(ground, np.hypot(ground.x, ground.y) < ragged)


def lozenges(ground: Ground) -> Texture:
    return _lighter(ground, abs(ground.x) ** 0.7 + abs(ground.y) ** 0.7 < 0.58)


def cobbles(ground: Ground) -> Texture:
    return _lighter(ground, (abs(ground.x) + abs(ground.y) < 0.6) & (_square(ground) < 0.42))


def flagstones(ground: Ground) -> Texture:
    return _lighter(ground, _square(ground) < 0.4)


def hot_plates(ground: Ground) -> Texture:
    cracks = outlines(ground.cell) & (ground.rows > 2)
    return Texture(-1 * cracks, 0, [(cracks, _EMBERS)])


def panels(ground: Ground) -> Texture:
    return Texture(-1 * (outlines(ground.cell) & (ground.rows > 2)))


def beams(ground: Ground) -> Texture:
    return _lighter(ground, (_square(ground) > 0.4) & (ground.rows > 3.5))


def vaults(ground: Ground) -> Texture:
    return _lighter(ground, (abs(abs(ground.x) - abs(ground.y)) < 0.08) & (ground.rows > 5))


def gloom(ground: Ground) -> Texture:
    return Texture()


def sky(ground: Ground) -> Texture:
    """It pales towards the horizon, and its tones undo the darkening with distance."""
    steps = np.digitize(ground.rise, (0.1, 0.17, 0.24)) - 1
    return Texture(steps, 0.7 * np.minimum(ground.depth, 5))


def _wave(ground: Ground, count: int, phase: float = 0) -> Floats:
    wave: Floats = np.sin(2 * np.pi * (count * ground.bearing + phase))
    return wave


def clouds(ground: Ground) -> Texture:
    top = 0.2 + 0.05 * _wave(ground, 2, 0.1) + 0.015 * _wave(ground, 9)
    return sky(ground)._replace(inlays=[((ground.rise > 0.2) & (ground.rise < top), _CLOUD)])


def aurora(ground: Ground) -> Texture:
    height = ground.rise - 0.18 - 0.04 * _wave(ground, 2, 0.1) - 0.012 * _wave(ground, 5)
    curtain = (height > 0) & (height < 0.08)
    return Texture(-1 * (curtain & (height < 0.03)), 0, [(curtain, _AURORA)])
