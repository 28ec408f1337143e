"""A scene as a Pillow image, a terminal picture or a PNG. All three are the same drawing.

The cost follows the pixels, not the circles. Work is done a tile at a time, so memory beyond the
image itself stays small. It is still too slow for the event loop.
"""

from io import BytesIO
from itertools import product

import numpy as np
from PIL import Image

from mazehall.games.picture import Picture
from mazehall.games.steiner.chain import MAX_SIZE
from mazehall.games.steiner.fold import Points, Values, shade
from mazehall.games.steiner.kinds import top_kind
from mazehall.games.steiner.palettes import BACKGROUND
from mazehall.games.steiner.scene import Scene

_TILE = 256


def draw(scene: Scene, width: int, height: int) -> Image.Image:
    """Unzoomed, the top circle is centred and as wide as the shorter side."""
    if not (1 <= width <= MAX_SIZE and 1 <= height <= MAX_SIZE):
        raise ValueError(f"The size must be from 1 to {MAX_SIZE}.")
    top = top_kind(scene)
    radius = min(width, height) / 2 * scene.zoom
    xs = scene.centre.real + (np.arange(width) - (width - 1) / 2) / radius
    ys = scene.centre.imag - (np.arange(height) - (height - 1) / 2) / radius
    image = Image.new("RGB", (width, height))
    for row, column in product(range(0, height, _TILE), range(0, width, _TILE)):
        # The top circle's frame has its real axis straight up.
        tile = ys[row : row + _TILE, None] - 1j * xs[column : column + _TILE]
        added = shade(top, *_unslid(tile.ravel(), radius, scene.offset))
        bands = [
            Image.fromarray((band + (base + 0.5)).clip(0, 255).astype(np.uint8).reshape(tile.shape))
            for band, base in zip(added, BACKGROUND, strict=True)
        ]
        image.paste(Image.merge("RGB", bands), (column, row))
    return image


def picture(scene: Scene, columns: int, rows: int) -> Picture:
    return Picture(np.asarray(draw(scene, columns, 2 * rows)))


def png(scene: Scene, size: int) -> bytes:
    file = BytesIO()
    draw(scene, size, size).save(file, "PNG")
    return file.getvalue()


def _unslid(points: Points, radius: float, offset: float) -> tuple[Points, Values]:
    """Where the points lie in the concentric chain, and its radius in pixels as seen from each.

    The Möbius map takes circles to circles and the top one to itself, so every tangency holds.
    """
    if not offset:
        return points, np.full(len(points), radius)
    # The map has a pole outside the top circle, so points out there go by way of the rim.
    beyond = np.maximum(abs(points), 1)
    points = points / beyond
    divisor = 1 - offset * points
    stretch = (1 - offset**2) / abs(divisor) ** 2
    return (points - offset) / divisor * (1 + (beyond - 1) * stretch), radius / stretch
