"""Pictures for a frame. Like its blocks, they are immutable and compared by identity."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]  # height by width by RGB
FlatPixels = NDArray[np.uint16]  # height by width; five bits each of red, green and blue
LEVELS = np.array([0, *range(12, 248, 8), 255], np.uint8)  # what those five bits stand for
STRIP_BYTES = 700  # of memory for a strip and what it draws with, roughly
_CHANNEL = np.arange(32, dtype=np.uint16)


class Picture:
    """Pixels, two to a character cell, one above the other. Nothing is laid over a picture."""

    __slots__ = ("height", "pixels", "width")

    def __init__(self, pixels: Pixels) -> None:
        self.pixels = pixels
        self.height: int = pixels.shape[0] // 2
        self.width: int = pixels.shape[1]

    def below(self, rows: int) -> "Picture":
        return Picture(self.pixels[2 * rows :])


class FlatPicture(Picture):
    """A picture of a few colours in large patches, which is far quicker to make and paint."""

    __slots__ = ("colours",)

    def __init__(self, colours: FlatPixels) -> None:
        self.colours = colours
        self.height = colours.shape[0] // 2
        self.width = colours.shape[1]

    @property
    def pixels(self) -> Pixels:  # type: ignore[override]
        return rgb_of(self.colours)

    def below(self, rows: int) -> Picture:
        return FlatPicture(self.colours[2 * rows :])


@dataclass(frozen=True, eq=False, slots=True)
class Strip:
    """Some columns of a picture, from top to bottom."""

    left: int  # from the same column for all the strips of a picture
    draw: Callable[[], FlatPixels]  # seldom needed twice, so its pixels are not kept


class StripPicture(FlatPicture):
    """Strips that many pictures share, from left to right. The painter keeps each one's bytes."""

    __slots__ = ("strips", "top")

    def __init__(self, strips: list[Strip], top: int, width: int, height: int) -> None:
        """It shows their rows of cells from `top` on."""
        self.strips = strips
        self.top = top
        self.width = width
        self.height = height

    @property
    def colours(self) -> FlatPixels:  # type: ignore[override]
        joined = np.concatenate([strip.draw() for strip in self.strips], axis=1)
        return joined[2 * self.top :]


def flat_colours(pixels: Pixels) -> FlatPixels:
    red, green, blue = np.moveaxis(pixels >> 3, -1, 0).astype(np.uint16)
    colours: FlatPixels = red << 10 | green << 5 | blue
    return colours


def lightened(colours: FlatPixels, levels: NDArray[np.integer]) -> FlatPixels:
    """With each channel so many levels higher, or lower, as far as it goes."""
    red, green, blue = (
        _CHANNEL.take((colours >> shift & 31) + levels, mode="clip") for shift in (10, 5, 0)
    )
    return np.asarray(red << 10 | green << 5 | blue, np.uint16)


def rgb_of(colours: FlatPixels) -> Pixels:
    return LEVELS[np.stack([colours >> shift & 31 for shift in (10, 5, 0)], axis=-1)]
