"""The materials of the hall, each a ramp of colours from darkness to full torchlight.

Light comes in a few steps, so that pictures are made of runs of one colour. Shades between those
listed are avoided on purpose: reduced to 256 or 16 colours, many turn teal, olive or red.
"""

from enum import IntEnum

import numpy as np

from mazehall.games.frame import Pixels
from mazehall.games.wide.rays import Floats, Ints
from mazehall.games.wide.scene import SIGHT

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
        "0c0e1a 121224 16182e 1c1c38 202242 242850 2a2c54 30325e 363866 3c3e70 424476 "
        "4a4c80 505288 54568e 585694 5e569a 6e6896 a07890 a08088 b68e84 ca9a7c e0a878"
    ),
    LIGHT_STONE: (
        "0c0e1a 16182c 20223e 2a2c50 34365e 3c406e 484a7c 505890 585c96 6064a4 686cae "
        "6e76b6 7a7ec4 8284ca 888ad2 9090d8 a29ace b6a2c2 c8acb8 dabaae ecc8a4 fed89a"
    ),
    SHADOW: "0c0e1a 121224 181830 1c203c 262848 2c2e52 32345a 38385e 443c5a 604e58 906c58",
    FLOOR: (
        "0c0e1a 18161e 241c22 302424 483028 4a3428 583e2a 64482c 74502c 7e5a2e 906834 "
        "967036 aa7a3c b68644 be9450 d0a058"
    ),
    WOOD: "0c0e1a 261212 40180e 5c200e 742e10 8c3c10 a24e12 b66016 ce7826 e08a2e f0a040",
    TRIM: "0c0e1a 242634 3c4050 5a5a6e 74768a 9898a6 aaacba c4c2ca d8d4d2 ece4d6 fef4e0",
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
