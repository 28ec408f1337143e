"""The chain while it turns, in a few colours: the blends at its edges are most of its bytes."""

from dataclasses import replace
from functools import lru_cache

import numpy as np
from PIL import Image

from mazehall.games.picture import Picture
from mazehall.games.steiner.draw import draw
from mazehall.games.steiner.scene import Scene

COLOURS = 16
FLAT = 0.25  # the part of a group of pixels that must be one colour, for the group to take it


def picture(scene: Scene, columns: int, rows: int) -> Picture:
    palette = _palette(replace(scene, turn=0), columns, 2 * rows)
    image = draw(scene, columns, 2 * rows).quantize(palette=palette, dither=Image.Dither.NONE)
    return Picture(np.asarray(image.convert("RGB")))


@lru_cache(maxsize=64)
def _palette(scene: Scene, width: int, height: int) -> Image.Image:
    """One for the whole turn, so that nothing flickers. Flat areas keep their exact colours."""
    image = draw(scene, width, height)
    grouped = image.quantize(COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=3)
    pixels, groups = np.asarray(image), np.asarray(grouped)
    colours = []
    for group in np.unique(groups):
        members = pixels[groups == group]
        shades, counts = np.unique(members, axis=0, return_counts=True)
        flat = counts.max() >= FLAT * len(members)
        colours.append(shades[counts.argmax()] if flat else members.mean(axis=0))
    palette = Image.new("P", (1, 1))
    palette.putpalette(np.array(colours, np.uint8).tobytes())
    return palette
