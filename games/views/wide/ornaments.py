"""The landmarks on walls. None has the shape of a thing, and none stands on the floor."""

import numpy as np
from PIL import Image, ImageDraw

from mazehall.games.picture import FlatPixels
from mazehall.games.views.wide.scenery import FLAME, WOOD
from mazehall.games.views.wide.surface import CEILING, Ramp, Surface
from mazehall.games.views.wide.wall_patterns import BRICKS, COURSES, bond, shows_bricks

TORCH = 0.44  # the height of a flame's foot
MURAL_SIZE, MURAL_TOP = 0.46, 0.57  # in cells
GRID = 100

_GLOW = Ramp("0c0c1c 2c2434 443c4c 84646c b48c8c dcb494 fcdcac")


def torch(colours: FlatPixels, surface: Surface) -> None:
    if surface.detailed and shows_bricks(surface):
        _torchlight(colours, surface)
    # A torch stands out from its wall, so it looks as wide from the side as from the front.
    tall = surface.tall
    off = abs(surface.along) / surface.wide * tall
    rise = (surface.up - TORCH) / 0.18
    stick = (off < max(0.014, 0.55 * tall)) & (rise <= 0) & (rise > -0.8)
    cup = (off < 0.045 + 0.12 * rise) & (rise <= 0)
    colours[(stick | cup) & (tall < 0.07)] = WOOD.dimmed(2)
    girth = 0.055 * np.sin(np.pi * np.clip(rise, 0, 1) ** 0.55)
    flame = (off < np.maximum(girth, 0.6 * tall)) & (rise > 0) & (rise < 1)
    colours[flame] = FLAME.dimmed(3)
    colours[flame & (off < 0.6 * girth) & (rise < 0.62)] = FLAME.dimmed(1)


def _torchlight(colours: FlatPixels, surface: Surface) -> None:
    course, brick, mortar = bond(surface, COURSES, BRICKS)
    off, rise = (brick + 0.5 - course % 2 / 2) / BRICKS - 0.5, (course + 0.5) / COURSES - 0.3
    reach = np.hypot(off, rise * CEILING)
    lit = _GLOW.dimmed(surface.dim // 2 + surface.dark + mortar + (reach > 0.15))
    np.copyto(colours, lit, where=reach < 0.3)


class Mural:
    """A flat ornament, drawn on a square of 100 by 100 from its top left.

    Each stroke is a colour, then shapes parted by `;`. Two points bound an ellipse, and more are
    the corners of a polygon.
    """

    def __init__(self, *strokes: str) -> None:
        image = Image.new("L", (GRID, GRID))
        pen = ImageDraw.Draw(image)
        for paint, stroke in enumerate(strokes, 1):
            for shape in stroke[6:].split(";"):
                numbers = [int(number) for number in shape.replace(",", " ").split()]
                (pen.ellipse if len(numbers) == 4 else pen.polygon)(numbers, fill=paint)
        self._paints = np.pad(np.asarray(image), 1)
        self._colours = Ramp(" ".join(stroke[:6] for stroke in strokes)).colours

    def __call__(self, colours: FlatPixels, surface: Surface) -> None:
        # On a wall seen from the side it is stretched, or it would shrink to a sliver.
        width = MURAL_SIZE * np.clip(7 * surface.wide, 1.1, 1.8)
        x, y = surface.along / width + 0.5, (MURAL_TOP - surface.up) / MURAL_SIZE
        column, row = ((GRID * at + 1).clip(0, GRID + 1).astype(int) for at in (x, y))
        paints = self._paints[row, column]
        np.copyto(colours, self._colours[paints.astype(int) - 1], where=paints > 0)


ROSES = Mural(
    "0c5c14 4,14 50,56; 44,4 92,48; 26,48 76,92",
    "fc5cac 10,18 44,48; 50,8 86,40; 32,52 70,86",
    "fcd4fc 20,26 32,37; 61,17 74,28; 44,62 58,74",
)
CLOCK = Mural(
    "1c1414 4,2 96,88",
    "d4ac5c 10,8 90,82",
    "fcfcd4 18,15 82,75",
    "1c1414 46,22 54,22 54,42 72,42 72,49 46,49",
)
FUNGI = Mural(
    "d4fcd4 34,30 42,30 46,84 36,84; 72,56 79,56 72,92 64,92; 12,70 18,70 24,96 17,96",
    "1cd4ac 8,38 14,20 28,10 48,10 62,20 68,38; 54,62 60,48 76,42 92,48 98,62;"
    " 0,76 4,66 15,61 26,66 30,76",
    "d4fcd4 22,20 33,29; 44,22 54,31",
)
FISH = Mural(
    "d45c5c 60,52 98,30 90,52 98,74; 30,36 50,20 56,40; 36,68 52,82 54,64",
    "fc845c 2,32 74,72",
    "fcd4ac 12,56 60,70",
    "0c0c2c 15,42 24,51",
)
SKULL = Mural(
    "1c1414 6,0 94,98",
    "fcfcd4 16,6 84,68; 32,60 68,60 66,88 34,88",
    "1c1414 25,32 45,52; 55,32 75,52; 50,52 57,66 43,66; 41,76 46,76 46,88 41,88;"
    " 54,76 59,76 59,88 54,88",
)
PAINTED_EYE = Mural(
    "0c248c 0,50 24,28 50,22 76,28 100,50 76,70 50,76 24,70; 44,74 54,74 52,98 46,98",
    "fcfcfc 13,50 30,36 50,31 70,36 87,50 70,63 50,67 30,63",
    "0c248c 35,30 65,64",
)
FURNACE = Mural(
    "1c1414 2,28 18,14 82,14 98,28 98,86 2,86",
    "ac240c 10,32 22,22 78,22 90,32 90,78 10,78",
    "fc8404 10,78 12,52 22,60 32,34 44,54 56,30 68,56 80,42 90,60 90,78",
    "fcd45c 22,78 32,58 44,70 56,54 68,70 78,64 80,78",
)
