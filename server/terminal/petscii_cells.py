"""Turns text and pixels into the cells of a Commodore 64's upper-case and graphics screen.

A cell is an int: a printable PETSCII byte, `REVERSED`, and the colour's control byte times 65,536.
An empty cell is `BLANK` whatever its colour. No text gives a control byte, nor a `"`, after which
the machine would print control bytes and not obey them.
"""

import string
import unicodedata
from enum import IntEnum
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray
from wcwidth import wcwidth

from mazehall.games.frame import Picture, Row, Size, Style

SCREEN = Size(40, 25)
BLANK = 0x20
REVERSED = 0x100
COLOUR_SHIFT = 16

Cells = tuple[int, ...]


class Colour(IntEnum):
    """By the byte that selects it."""

    BLACK = 0x90
    WHITE = 0x05
    RED = 0x1C
    CYAN = 0x9F
    PURPLE = 0x9C
    GREEN = 0x1E
    BLUE = 0x1F
    YELLOW = 0x9E
    ORANGE = 0x81
    BROWN = 0x95
    LIGHT_RED = 0x96
    DARK_GREY = 0x97
    GREY = 0x98
    LIGHT_GREEN = 0x99
    LIGHT_BLUE = 0x9A
    LIGHT_GREY = 0x9B


# By ANSI colour. Black ink would vanish, since no cell has a background of its own.
_INKS = [
    Colour[name]
    for name in (
        *("DARK_GREY", "RED", "GREEN", "ORANGE", "BLUE", "PURPLE", "CYAN", "GREY"),
        *(
            "DARK_GREY",
            "LIGHT_RED",
            "LIGHT_GREEN",
            "YELLOW",
            "LIGHT_BLUE",
            "PURPLE",
            "CYAN",
            "WHITE",
        ),
    )
]

# What each colour stands for in a picture, in the order of `Colour`. The machine's own are duller.
_SHADES = (
    *(0x08080C, 0xFFFFFF, 0x901C1C, 0x50C0C8, 0x9038B0, 0x30A050, 0x383A88, 0xF8E050),
    *(0xB86420, 0x64441C, 0xE87078, 0x484848, 0x808080, 0xA0E890, 0x7878D0, 0xB8B8B8),
)

_SHAPES = {
    **{chr(code): code for code in range(0x20, 0x5C)},
    **{letter: ord(letter.upper()) for letter in string.ascii_lowercase},
    **dict(
        zip("]£↑←─│┌┐└┘├┤┬┴┼", b"]\\^_\xc0\xdd\xb0\xae\xad\xbd\xab\xb3\xb2\xb1\xdb", strict=True)
    ),
    **dict(
        zip(
            "╭╮╰╯▌▄▒◤◥●○◆\\_",
            b"\xd5\xc9\xca\xcb\xa1\xa2\xa6\xa9\xdf\xd1\xd7\xda\xcd\xa4",
            strict=True,
        )
    ),
}
_ALIKE = dict(zip('"`|~^{}╴╶╵╷═║┄┆↓→·•★✓…›', "''│-↑()──││▒▒-:V>.●*+.>", strict=True))
_INVERSES = dict(zip("█▓░▀▐◢◣▲▶▼◀", "   ▄▌◤◥↑>V←", strict=True))
_SHAPES |= {glyph: _SHAPES[like] for glyph, like in _ALIKE.items()}
_SHAPES |= {glyph: _SHAPES[inverse] | REVERSED for glyph, inverse in _INVERSES.items()}


@lru_cache(maxsize=4096)
def row_cells(row: Row) -> Cells:
    """As much of a row as the screen could hold."""
    cells = []
    for text, style in row:
        for character in text:
            cells += [_cell(shape, style) for shape in _shapes(character)]
            if len(cells) >= SCREEN.columns:
                return tuple(cells[: SCREEN.columns])
    return tuple(cells)


@lru_cache(maxsize=16)
def picture_cells(picture: Picture) -> tuple[Cells, ...]:
    """As much of a picture as the screen could hold, in one colour and black to a cell."""
    pixels = picture.pixels[: 2 * min(picture.height, SCREEN.rows), : SCREEN.columns] >> 3
    colours = _nearest()[pixels[..., 0], pixels[..., 1], pixels[..., 2]]
    return tuple(map(tuple, _PAIRS[colours[::2], colours[1::2]].tolist()))


def _shapes(character: str) -> Cells:
    """One for each column that the character takes."""
    if character in _SHAPES:
        return (_SHAPES[character],)
    columns = abs(wcwidth(character))
    unaccented = unicodedata.normalize("NFKD", character)[0]
    plain = unaccented if unaccented.isascii() and unaccented in _SHAPES else "?"
    return (_SHAPES[plain], BLANK)[:columns]


def _cell(shape: int, style: Style) -> int:
    plain = Colour.WHITE if style.bold else Colour.LIGHT_GREY
    return _coloured(shape ^ REVERSED * style.reverse, _INKS[style.fg.basic] if style.fg else plain)


def _coloured(shape: int, colour: Colour) -> int:
    return BLANK if shape == BLANK or colour is Colour.BLACK else shape | colour << COLOUR_SHIFT


def _perceived(rgb: NDArray[np.integer]) -> NDArray[np.floating]:
    """Brightness, then hue, which counts for more: a dim blue wall should not turn grey."""
    luma = rgb @ np.array([0.3, 0.59, 0.11])
    return np.stack([luma, 1.2 * (rgb[..., 2] - luma), 1.2 * (rgb[..., 0] - luma)], axis=-1)


_PERCEIVED = _perceived(np.array([list(rgb.to_bytes(3)) for rgb in _SHADES]))


@cache
def _nearest() -> NDArray[np.uint8]:
    """By the top five bits of red, green and blue."""
    grid = _perceived(np.moveaxis(np.indices((32, 32, 32)), 0, -1) * 8 + 4)
    distances = (_PERCEIVED**2).sum(axis=1) - 2 * grid @ _PERCEIVED.T
    nearest: NDArray[np.uint8] = distances.argmin(axis=-1).astype(np.uint8)
    return nearest


def _pair(upper: int, lower: int) -> int:
    """Of two colours, the brighter fills the cell."""
    glyph = "▄" if upper == 0 else "▀" if lower == 0 else "█"
    brighter = max(upper, lower, key=lambda colour: _PERCEIVED[colour, 0])
    return _coloured(_SHAPES[glyph], list(Colour)[brighter])


_PAIRS = np.array([[_pair(upper, lower) for lower in range(16)] for upper in range(16)])
