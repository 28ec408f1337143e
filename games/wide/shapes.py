"""The outline of each kind of figure, and its pixels at any height.

Figures are symmetrical, so a shape gives only the right half: x runs out from the middle, and y
down from 0 at the top to 100 on the floor. Four numbers bound an oval; more make a polygon.
"""

from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from mazehall.games.figure import Kind

SAMPLES = 4  # along each side of a pixel


class Paint(IntEnum):
    NONE = 0
    INK = 1  # the figure's own colour, then darker and lighter
    SHADE = 2
    GLINT = 3
    BLACK = 4
    SKIN = 5
    BONE = 6
    HIDE = 7
    FUR = 8
    FIRE = 9  # these two shine in the dark
    WHITE = 10


class Shape(NamedTuple):
    height: float  # in cells
    parts: tuple[tuple[Paint, str], ...]
    chest: int | None = None  # the y of the middle of an initial


_, INK, SHADE, GLINT, BLACK, SKIN, BONE, HIDE, FUR, FIRE, WHITE = Paint

SHAPES = {
    Kind.GOAL: Shape(
        0.72,
        (
            (SHADE, "0,0 15,0 15,90 24,100 0,100"),
            (INK, "0,0 9,0 9,92 15,100 0,100"),
            (GLINT, "0,0 3,0 3,100 0,100"),
            (SHADE, "0,6 12,30 42,32 20,53 28,83 0,67"),
            (FIRE, "0,14 9,35 33,36 15,51 21,74 0,61"),
            (WHITE, "0,32 4,42 14,42 6,49 9,58 0,53"),
        ),
    ),
    Kind.TREASURE: Shape(
        0.23,
        (
            (INK, "0,0 32,0 58,34 0,100"),
            (SHADE, "26,36 56,36 0,100"),
            (GLINT, "0,0 32,0 24,34 0,34"),
            (WHITE, "0,0 8,0 14,30 0,30"),
        ),
    ),
    Kind.GHOST: Shape(
        0.56,
        (
            (GLINT, "-25,0 25,50"),
            (GLINT, "0,25 25,25 27,38 40,46 38,56 28,56 30,88 20,76 12,88 6,76 0,82"),
            (BLACK, "7,15 17,31"),
        ),
        chest=56,
    ),
    Kind.PLAYER: Shape(
        0.56,
        (
            (SHADE, "4,80 16,80 16,94 21,100 4,100"),
            (SHADE, "0,32 20,34 30,46 32,68 22,68"),
            (SKIN, "23,64 33,74"),
            (INK, "0,30 19,34 22,60 25,85 0,85"),
            (INK, "0,0 10,3 18,14 19,28 12,36 0,36"),
            (SKIN, "-15,11 15,34"),
            (BLACK, "6,17 11,25"),
        ),
        chest=60,
    ),
    Kind.CAUGHT: Shape(
        0.58,
        (
            (BLACK, "0,3 20,6 40,18 40,100 0,100"),
            (SHADE, "0,14 10,17 18,28 19,42 12,50 0,50"),
            (SKIN, "-13,25 13,48"),
            (BLACK, "3,34 10,38"),
            (INK, "0,50 24,50 32,94 0,94"),
            (BONE, "0,0 20,3 42,14 42,21 20,10 0,7"),
            (BONE, "0,94 42,94 42,100 0,100"),
            (BONE, "38,16 42,16 42,100 38,100"),
            (BONE, "20,8 24,8 24,100 20,100"),
        ),
        chest=72,
    ),
    Kind.IT: Shape(
        0.68,
        (
            (SHADE, "5,80 16,80 21,94 27,100 10,100"),
            (INK, "14,46 28,42 32,26 40,26 37,50 18,60"),
            (FIRE, "31,28 27,15 34,21 36,11 39,21 46,16 41,28"),
            (INK, "0,42 18,45 19,66 24,86 0,86"),
            (SKIN, "-14,19 14,45"),
            (FIRE, "0,0 6,14 17,3 15,24 0,24"),
            (BLACK, "2,30 11,26 10,33 3,34"),
            (BLACK, "0,38 7,37 4,42 0,42"),
        ),
        chest=66,
    ),
    Kind.MINOTAUR: Shape(
        0.78,
        (
            (HIDE, "0,22 26,26 45,35 54,58 53,76 40,76 38,60 29,58 23,73 0,80"),
            (HIDE, "0,70 23,70 31,85 28,96 11,96 8,83 0,80"),
            (FUR, "27,34 42,39 48,53 37,51"),
            (FUR, "3,66 22,59 20,68 4,74"),
            (BONE, "39,74 54,74 53,88 49,79 46,90 43,79 38,86"),
            (BLACK, "10,94 30,94 32,100 9,100"),
            (BLACK, "0,16 20,20 25,32 22,48 16,66 0,71"),
            (BONE, "12,20 27,19 34,13 35,6 31,0 42,5 46,15 41,26 30,31 16,31"),
            (FUR, "0,15 13,18 21,29 19,43 13,52 13,63 0,67"),
            (BLACK, "0,35 21,22 20,38 7,44 0,41"),
            (FIRE, "7,37 18,31 16,38 9,40"),
            (BLACK, "4,47 9,51"),
            (BLACK, "0,56 11,54 9,62 0,63"),
            (WHITE, "5,54 11,53 8,66"),
        ),
    ),
}

# A paint's pull on a pixel that it only partly covers. Eyes must show even on a distant face.
_PULL = {FIRE: 3.0, WHITE: 1.6, BONE: 1.7, BLACK: 1.3}


@lru_cache(maxsize=512)
def stencil(kind: Kind, height: int) -> NDArray[np.uint8]:
    """The paint of each pixel of a figure that stands this many pixels tall."""
    half = round(0.6 * height) + 1
    scale = SAMPLES * height / 100
    image = Image.new("L", (half * SAMPLES, height * SAMPLES))
    pen = ImageDraw.Draw(image)
    for paint, outline in SHAPES[kind].parts:
        numbers = [int(number) * scale for number in outline.replace(",", " ").split()]
        (pen.ellipse if len(numbers) == 4 else pen.polygon)(numbers, fill=paint)
    samples = np.asarray(image).reshape(height, SAMPLES, half, SAMPLES)
    votes = [(samples == paint).sum(axis=(1, 3)) * _PULL.get(paint, 1) for paint in Paint]
    votes[Paint.NONE] = votes[Paint.NONE] * min(1, height / 12)  # so that none shrinks to nothing
    right = np.argmax(votes, axis=0).astype(np.uint8)
    return np.hstack([right[:, ::-1], right])
