"""Reduces pixels to the colours that a terminal has.

Of the 256, a pixel takes the nearest in Oklab, where distance follows what the eye sees. The 16 are
too few for that, and go by hue first. The answers for five bits a channel are worked out once, on
import, so that reducing a picture is one look-up.
"""

from functools import lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mazehall.games.picture import LEVELS, Pixels, flat_colours

Codes = NDArray[np.intp]

# Terminals disagree on these 16. This lies between xterm's, the VGA's and the common themes.
BASIC_RGB = np.frombuffer(
    bytes.fromhex(
        "000000 b81818 10a818 c09010 1820b8 b020b0 10a8b0 c0c0c0"
        "686868 ff4848 48f848 ffff48 5c6cff ff50ff 48f8ff ffffff"
    ),
    np.uint8,
).reshape(16, 3)

# Colours 16 to 255: a cube and a ramp of greys, which are the same everywhere.
EXTENDED_RGB = np.array(
    [*product((0, 95, 135, 175, 215, 255), repeat=3), *[(v, v, v) for v in range(8, 248, 10)]],
    np.uint8,
)

_TO_CONES = np.array(
    [[0.41222, 0.53633, 0.05145], [0.21190, 0.68070, 0.10740], [0.08830, 0.28172, 0.62998]]
)
_TO_OKLAB = np.array(
    [[0.21045, 0.79362, -0.00407], [1.97800, -2.42859, 0.45059], [0.02590, 0.78277, -0.80867]]
)


def oklab(rgb: Pixels) -> NDArray[np.float32]:
    """Lightness and two axes of hue, for a list of colours."""
    # The plain power lacks sRGB's linear toe, and the floor stands for a screen's own glow.
    light = (rgb / 255) ** 2.2 + 0.004
    cones = np.cbrt(np.einsum("ij,kj->ik", light, _TO_CONES))
    lab: NDArray[np.float32] = np.einsum("ij,kj->ik", cones, _TO_OKLAB).astype(np.float32)
    return lab


def _nearest_extended(rgb: Pixels) -> NDArray[np.uint8]:
    offered = oklab(EXTENDED_RGB)
    lengths = np.square(offered).sum(axis=1) / 2
    # In parts small enough to stay in the processor's cache, and on one thread.
    parts = [(lengths - part @ offered.T).argmin(axis=1) for part in np.split(oklab(rgb), 256)]
    return np.asarray(np.concatenate(parts) + 16, np.uint8)


def _likest_basic(rgb: Pixels) -> NDArray[np.uint8]:
    hue, saturation, value = np.asarray(Image.fromarray(rgb[None]).convert("HSV"))[0].T / 255
    sector = np.digitize(hue * 360, [16, 42, 80, 160, 205, 272, 335])
    dim = np.array([1, 3, 3, 2, 6, 4, 5, 1])[sector]
    bright = np.array([9, 3, 11, 10, 14, 12, 13, 9])[sector]  # orange is dim yellow
    grey = np.array([0, 8, 7, 15])[np.digitize(value, [0.2, 0.55, 0.88])]
    vivid = saturation > np.where(dim == 4, 0.45, 0.33)  # slate and steel count as greys
    rules = [
        (value < 0.14, 0),
        (vivid, np.where(value > 0.86, bright, dim)),
        # Blue is the one colour darker than dark grey, which gives cool shadows another step.
        ((saturation > 0.15) & (value < 0.32) & (dim == 4), 4),
    ]
    conditions, choices = zip(*rules, strict=True)
    return np.asarray(np.select(conditions, choices, grey), np.uint8)


# By a flat colour's number.
_EVERY_COLOUR = LEVELS[np.indices((32, 32, 32)).reshape(3, -1).T]
EXTENDED, _BASIC = _nearest_extended(_EVERY_COLOUR), _likest_basic(_EVERY_COLOUR)


def true(pixels: Pixels) -> Codes:
    """Each pixel as 0xRRGGBB."""
    red, green, blue = (pixels[..., channel].astype(np.intp) for channel in range(3))
    return red << 16 | green << 8 | blue


def extended(pixels: Pixels) -> Codes:
    """Each pixel's number from 16 to 255. The first 16 change with the terminal's theme."""
    return EXTENDED.take(flat_colours(pixels)).astype(np.intp)


@lru_cache(maxsize=256)
def nearest_extended(rgb: int) -> int:
    """The number of one colour, given as 0xRRGGBB, so that text matches pictures."""
    return int(extended(np.array([list(rgb.to_bytes(3))], np.uint8))[0])


def basic(pixels: Pixels) -> Codes:
    """Each pixel's number among the 16 ANSI colours."""
    return _BASIC.take(flat_colours(pixels)).astype(np.intp)


def brightness(pixels: Pixels) -> Codes:
    """Each pixel's luma, from 0 to 255."""
    red, green, blue = (pixels[..., channel].astype(np.intp) for channel in range(3))
    return (77 * red + 150 * green + 29 * blue) >> 8
