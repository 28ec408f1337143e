"""A shape's pixels at any size."""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from mazehall.games.figure import FENCE_REACH, Look, Paint, Parts
from mazehall.games.views.wide.letters import letter

Paints = NDArray[np.uint8]

SAMPLES = 4  # along each side of a pixel
MAT_SIZE = 64

# A paint's pull on a pixel that it only partly covers. Eyes must show even on a distant face.
_PULL = {Paint.FIRE: 3.0, Paint.WHITE: 1.6, Paint.BONE: 1.7, Paint.BLACK: 1.3}


@lru_cache(maxsize=512)
def stencil(look: Look, height: int, label: str = "", half_width: int = 0) -> Paints:
    """The paint of each pixel of a figure that stands this many pixels tall.

    Only a fence is given a width, to which it is stretched.
    """
    shape = look.shape
    reach = max(60, *(abs(x) for _, outline in shape.parts for x in _numbers(outline)[::2]))
    half = half_width or round(reach / 100 * height) + 1
    across = half / FENCE_REACH if half_width else height / 100
    paints = _painted(shape.parts, shape.mirrored, half, height, across)
    if label and shape.label and (zoom := int(shape.label[2] * min(height / 100, across) / 5)):
        x, y, _ = shape.label
        dots = letter(label, (zoom + 1) // 2)
        top, left = (
            round(y * height / 100 - len(dots) / 2),
            round(half + x * across - len(dots) / 2),
        )
        under = paints[top : top + len(dots), left : left + len(dots)]
        under[under == Paint.BLACK] = Paint.INK  # the letter takes the place of a keyhole
        under[dots] = Paint.BLACK
    return paints


@lru_cache(maxsize=64)
def mat_stencil(look: Look) -> Paints:
    """A cell's floor from above, with its far side at the top."""
    shape = look.shape
    return _painted(shape.mat, shape.mirrored, MAT_SIZE // 2, MAT_SIZE, MAT_SIZE / 100)


def _painted(parts: Parts, mirrored: bool, half: int, height: int, across: float) -> Paints:
    image = Image.new("L", (2 * half * SAMPLES, height * SAMPLES))
    pen = ImageDraw.Draw(image)
    for paint, outline in parts:
        numbers = _numbers(outline)
        points = [
            (SAMPLES * (half + x * across), SAMPLES * y * height / 100)
            for x, y in zip(numbers[::2], numbers[1::2], strict=True)
        ]
        (pen.ellipse if len(points) == 2 else pen.polygon)(points, fill=paint)
    samples = np.asarray(image).reshape(height, SAMPLES, 2 * half, SAMPLES)
    pixels = np.arange(height * 2 * half).reshape(height, 1, 2 * half, 1)
    ballots = (pixels * len(Paint) + samples).ravel()
    votes = np.bincount(ballots, minlength=pixels.size * len(Paint)).reshape(height, 2 * half, -1)
    pulls = [_PULL.get(paint, 1) for paint in Paint]
    pulls[Paint.NONE] = min(1, height / 12)  # so that none shrinks to nothing
    paints: Paints = np.argmax(votes * pulls, axis=2).astype(np.uint8)
    if mirrored:
        paints[:, :half] = paints[:, : half - 1 : -1]
    return paints


@cache
def _numbers(outline: str) -> list[int]:
    return [int(number) for number in outline.replace(",", " ").split()]
