"""The materials of the hall, each a ramp of colours from darkness to full torchlight.

The ramps pass through colours that 256-colour terminals have, so that they keep their hue there.
Light comes in a few steps, so that pictures are made of runs of one colour.
"""

from enum import IntEnum

import numpy as np

from mazehall.games.frame import Pixels
from mazehall.games.theme import NIGHT
from mazehall.games.wide.rays import Floats, Ints
from mazehall.games.wide.scene import SIGHT

STEPS = 32


class Material(IntEnum):
    DARK_STONE = 0
    LIGHT_STONE = 1
    FLOOR = 2
    CEILING = 3
    WOOD = 4
    TRIM = 5
    FLAME = 6
    PORTAL = 7
    GOAL = 8
    VOID = 9


# Evenly spaced, after the night.
_RAMPS = {
    Material.DARK_STONE: (0x1D1E42, 0x30326A, 0x474A8C, 0x5F5FA0, 0x8C7099, 0xD79A70),
    Material.LIGHT_STONE: (0x30325A, 0x565B8F, 0x7478B8, 0x9094D8, 0xC0A8C8, 0xFFD09A),
    Material.FLOOR: (0x2C2024, 0x563824, 0x875A26, 0xB07A30, 0xD79A48, 0xFFC870),
    Material.CEILING: (0x131428, 0x1A1B34, 0x232442, 0x2E2E50, 0x3C3858, 0x504460),
    Material.WOOD: (0x38160E, 0x642410, 0x8C3C10, 0xB05A14, 0xD77A20, 0xF0A040),
    Material.TRIM: (0x343644, 0x62647A, 0x9092A4, 0xBCBCC8, 0xE0DAD4, 0xFFF4DC),
    Material.FLAME: (0x5F1C08, 0xAF4008, 0xF07010, 0xFFAF20, 0xFFE060, 0xFFFFD0),
    Material.PORTAL: (0x240A3C, 0x520C6C, 0x8420A8, 0xB050D8, 0xD787F8, 0xF4D0FF),
    Material.GOAL: (0x0A4424, 0x108040, 0x28B45C, 0x50E080, 0x98FFB0, 0xF0FFF0),
    Material.VOID: (0x000000, 0x000000, 0x4E4E4E, 0x8A8A8A, 0xC6C6C6, 0xFFFFFF),
}


def channels(rgb: int) -> tuple[int, int, int]:
    return rgb >> 16, rgb >> 8 & 255, rgb & 255


def light_at(distance: Floats) -> Floats:
    """How well the player's own torch lights a surface: from about 0.75 down to 0."""
    return 0.86 / (1 + 0.16 * distance) * np.clip((SIGHT + 0.4 - distance) / 4, 0, 1)


def shade(material: Ints, light: Floats) -> Pixels:
    step = np.clip(light * STEPS + 0.5, 0, STEPS).astype(int)
    return _COLOURS.take(material * (STEPS + 1) + step, axis=0)


def _ramp(material: Material) -> Pixels:
    stops = np.array([channels(rgb) for rgb in (NIGHT.rgb, *_RAMPS[material])])
    places = np.linspace(0, len(stops) - 1, STEPS + 1)
    ramp = [np.interp(places, np.arange(len(stops)), channel) for channel in stops.T]
    return np.stack(ramp, axis=1).round().astype(np.uint8)


_COLOURS = np.vstack([_ramp(material) for material in Material])
