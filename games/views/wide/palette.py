"""The materials of the hall, each a ramp of colours from darkness to full torchlight.

Light comes in a few steps, so that pictures are made of runs of one colour. Shades between those
listed are avoided on purpose: reduced to 256 or 16 colours, many turn teal, olive or red.
"""

from enum import IntEnum

import numpy as np

from mazehall.games.frame import Pixels
from mazehall.games.views.wide.rays import Floats, Ints
from mazehall.games.views.wide.scene import SIGHT

STEPS = 64


class Material(IntEnum):
    SHADOW = 0
    DARK_STONE = 1  # the mortar of each stone is the material before it
    LIGHT_STONE = 2
    FLOOR = 3
    WOOD = 4
    TRIM = 5
    FLAME = 6
    PORTAL = 7
    GOAL = 8
    VOID = 9


SHADOW, DARK_STONE, LIGHT_STONE, FLOOR, WOOD, TRIM, FLAME, PORTAL, GOAL, VOID = Material

RAMPS = {
    DARK_STONE: (
        "0c0e1a 121224 16182e 1c1c38 202242 26264a 2a2c54 2e325e 34366a 3a3c74 48427e "
        "484888 4c4e90 505298 5454a0 5858a8 6e669e a07086 a08088 b68e84 ca9a7c e0a878"
    ),
    LIGHT_STONE: (
        "0c0e1a 16182c 20223e 2a2c50 343660 3e3e70 48467a 4e528a 585c96 6064a4 686cae "
        "7878ba 7a7ec4 8284ca 888ad2 9090d8 a29ace b6a2c2 c8acb8 dabaae f0c89e fed89a"
    ),
    SHADOW: "0c0e1a 0e101e 10101e 14141e 242644 2c2e52 2e345a 363860 463a4e 604e58 8e6e60",
    FLOOR: (
        "0c0e1a 18161e 241c22 302424 3e2c28 4a3630 4e4030 64482c 74502c 825a2e 906430 "
        "966e38 aa7a3c b68644 be9450 d0a058"
    ),
    WOOD: "0c0e1a 261212 401a10 5c2210 742e10 8c3e20 a24e12 b86016 d07206 e08a2e f0a040",
    TRIM: "0c0e1a 28242e 3c4050 5a5a6e 74768a 9092a4 aaacba c4c2ca d8d4d2 ece4d6 fef4e0",
    FLAME: "0d0e1a 5f1408 af5f00 ff8700 ffaf20 ffd75f ffffd7",
    PORTAL: "08060c 14081c 5f0068 6c0c8c 8700af a030d7 c060f8 d787ff f4d0ff",
    GOAL: "0d0e1a 0c2c18 085c18 088720 10af38 30d75f 5fff87 afffaf f0fff0",
    VOID: "000000 8a8a8a c6c6c6 ffffff",
}


def light_at(distance: Floats) -> Floats:
    """How well the player's own torch lights a surface: from about 0.75 down to 0."""
    light: Floats = 0.86 / (1 + 0.16 * distance) * np.clip((SIGHT + 0.4 - distance) / 4, 0, 1)
    return light


def shade(material: Ints, light: Floats) -> Pixels:
    step = np.clip(light * STEPS, 0, STEPS - 1).astype(int)
    pixels: Pixels = _COLOURS.take(material * STEPS + step, axis=0)
    return pixels


def _stretched(ramp: str) -> Pixels:
    shades = np.frombuffer(bytes.fromhex(ramp), np.uint8).reshape(-1, 3)
    stretched: Pixels = shades[np.linspace(0, len(shades) - 1, STEPS).round().astype(int)]
    return stretched


_COLOURS = np.vstack([_stretched(RAMPS[material]) for material in Material])
