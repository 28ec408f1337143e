"""What every view returns: a stack of blocks of styled text, and pictures.

Blocks and pictures are immutable and compared by identity. A view that hands back the same
block for the same sight lets the painter reuse its bytes, and skip what has not changed.
Views always draw in Unicode and full colour; painters reduce both to suit the terminal.
"""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from wcwidth import wcwidth


class Ink(NamedTuple):
    """A colour, with its stand-in among the 16 ANSI colours."""

    rgb: int
    basic: int


class Style(NamedTuple):
    fg: Ink | None = None
    bg: Ink | None = None
    bold: bool = False
    reverse: bool = False


class Size(NamedTuple):
    columns: int
    rows: int


PLAIN = Style()

Run = tuple[str, Style]
Row = tuple[Run, ...]
Pixels = NDArray[np.uint8]  # height by width by RGB


class Block:
    """Rows of styled text. A row covers what lies under it only as far as it reaches."""

    __slots__ = ("height", "rows")

    def __init__(self, rows: Iterable[Row]) -> None:
        self.rows = tuple(rows)
        self.height = len(self.rows)

    @property
    def width(self) -> int:
        return max((width(text_of(row)) for row in self.rows), default=0)


class Picture:
    """Pixels, two to a character cell, one above the other. Nothing is laid over a picture."""

    __slots__ = ("height", "pixels", "width")

    def __init__(self, pixels: Pixels) -> None:
        self.pixels = pixels
        self.height: int = pixels.shape[0] // 2
        self.width: int = pixels.shape[1]


Layer = tuple[int, int, Block | Picture]  # column and row from 0; later layers lie on top
Frame = tuple[Layer, ...]


def width(text: str) -> int:
    """The columns that text takes. It must hold no control characters."""
    return len(text) if text.isascii() else sum(map(wcwidth, text))


def text_of(row: Row) -> str:
    return "".join([text for text, _ in row])


def merged(cells: Iterable[Run]) -> Row:
    """One run for each stretch of one style."""
    stretches = groupby(cells, key=lambda cell: cell[1])
    return tuple(("".join([text for text, _ in run]), style) for style, run in stretches)


def clipped(row: Row, columns: int) -> Row:
    """As much of the row as fits."""
    kept: list[Run] = []
    for text, style in row:
        if (needed := width(text)) > columns:
            end = 0
            while (columns := columns - wcwidth(text[end])) >= 0:
                end += 1
            return (*kept, (text[:end], style))
        kept.append((text, style))
        columns -= needed
    return row
