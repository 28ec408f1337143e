"""A figure's pixels at any height."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from mazehall.games.figure import Look, Paint

SAMPLES = 4  # along each side of a pixel


# A paint's pull on a pixel that it only partly covers. Eyes must show even on a distant face.
_PULL = {Paint.FIRE: 3.0, Paint.WHITE: 1.6, Paint.BONE: 1.7, Paint.BLACK: 1.3}


@lru_cache(maxsize=512)
def stencil(look: Look, height: int) -> NDArray[np.uint8]:
    """The paint of each pixel of a figure that stands this many pixels tall."""
    half = round(0.6 * height) + 1
    scale = SAMPLES * height / 100
    image = Image.new("L", (half * SAMPLES, height * SAMPLES))
    pen = ImageDraw.Draw(image)
    for paint, outline in look.shape.parts:
        numbers = [int(number) * scale for number in outline.replace(",", " ").split()]
        (pen.ellipse if len(numbers) == 4 else pen.polygon)(numbers, fill=paint)
    samples = np.asarray(image).reshape(height, SAMPLES, half, SAMPLES)
    votes = [(samples == paint).sum(axis=(1, 3)) * _PULL.get(paint, 1) for paint in Paint]
    votes[Paint.NONE] = votes[Paint.NONE] * min(1, height / 12)  # so that none shrinks to nothing
    right = np.argmax(votes, axis=0).astype(np.uint8)
    return np.hstack([right[:, ::-1], right])
