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

from mazehall.games.frame import Row, Size, Style
from mazehall.games.picture import Picture
from mazehall.games.views.things.table import SOLID, STAND_INS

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
_DIM = "DARK_GREY RED GREEN ORANGE BLUE PURPLE CYAN GREY"
_BRIGHT = "DARK_GREY LIGHT_RED LIGHT_GREEN YELLOW LIGHT_BLUE PURPLE CYAN WHITE"
_INKS = [Colour[name] for name in _DIM.split() + _BRIGHT.split()]

# What each colour stands for in a picture, from dark to bright. The machine's own are duller.
_SHADES = {
    Colour.BLACK: 0x08080C,
    Colour.BLUE: 0x343478,
    Colour.BROWN: 0x6C4820,
    Colour.DARK_GREY: 0x484844,
    Colour.RED: 0x901C1C,
    Colour.PURPLE: 0x9038B0,
    Colour.ORANGE: 0xC06418,
    Colour.LIGHT_BLUE: 0x8888E0,
    Colour.GREY: 0x808080,
    Colour.GREEN: 0x30A050,
    Colour.LIGHT_RED: 0xE87078,
    Colour.CYAN: 0x50C0C8,
    Colour.LIGHT_GREY: 0xB8B8B8,
    Colour.LIGHT_GREEN: 0xA0E890,
    Colour.YELLOW: 0xF8E050,
    Colour.WHITE: 0xFFFFFF,
}
_PICTURE_INKS = np.array([0 if ink is Colour.BLACK else ink << COLOUR_SHIFT for ink in _SHADES])


def _paired(glyphs: str, codes: str) -> dict[str, int]:
    return dict(zip(glyphs, bytes.fromhex(codes), strict=True))


_SHAPES = {
    **{chr(code): code for code in range(0x20, 0x5C)},
    **{letter: ord(letter.upper()) for letter in string.ascii_lowercase},
    **_paired("£]↑←●○◆\\_♣♠♥", "5c 5d 5e 5f d1 d7 da cd a4 d8 c1 d3"),
    **_paired("─│┌┐└┘├┤┬┴┼╭╮╰╯", "c0 dd b0 ae ad bd ab b3 b2 b1 db d5 c9 ca cb"),
    **_paired("▌▄▘▝▖▗▚▒◤◥", "a1 a2 be bc bb ac bf a6 a9 df"),
}
_ALIKE = dict(zip('"`|~^{}╴╶╵╷═║┄┆↓→·•★✓…›≈†∩', "''│-↑()──││▒▒-:V>.●*+.>-+_", strict=True))
_INVERSES = dict(zip("█▓░▐▀▟▙▜▛▞◢◣▲▶▼◀", "   ▌▄▘▝▖▗▚◤◥↑>V←", strict=True))
_SHAPES |= {glyph: _SHAPES[like] for glyph, like in _ALIKE.items()}
_SHAPES |= {glyph: _SHAPES[inverse] | REVERSED for glyph, inverse in _INVERSES.items()}
# The screen has one case of letters, so a capital that stands for a thing is reversed.
# A solid thing's style does that already.
_SHAPES |= {
    it: _SHAPES[plain] | REVERSED * (plain.isupper() and it not in SOLID)
    for it, plain in STAND_INS.items()
}
_QUARTERS = np.array([_SHAPES[glyph] for glyph in " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"])  # a bit for each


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
    """As much of a picture as the screen could hold, in one colour and black to a cell.

    The machine's cells are square, so a pixel a column wide is stretched. A picture that is wider
    than the screen gets two pixels to a column, and keeps its proportions.
    """
    pixels = picture.pixels[: 2 * min(picture.height, SCREEN.rows), : 2 * SCREEN.columns] >> 3
    colours = _nearest()[pixels[..., 0], pixels[..., 1], pixels[..., 2]]
    if picture.width <= SCREEN.columns:
        colours = colours.repeat(2, axis=1)
    quarters = np.stack([colours[y::2, x : colours.shape[1] & ~1 : 2] for y, x in np.ndindex(2, 2)])
    lit = quarters > 0
    # The commonest colour fills every quarter that isn't black. Of equals, the brightest does.
    votes = (quarters[:, None] == quarters).sum(axis=0) * lit * 16 + quarters
    shapes = _QUARTERS[np.packbits(lit, axis=0, bitorder="little")[0]]
    cells = shapes | _PICTURE_INKS[votes.max(axis=0) % 16]
    return tuple(map(tuple, cells.tolist()))


def _shapes(character: str) -> Cells:
    """One for each column that the character takes."""
    if character in _SHAPES:
        return (_SHAPES[character],)
    columns = abs(wcwidth(character))
    unaccented = unicodedata.normalize("NFKD", character)[0]
    plain = unaccented if unaccented.isascii() and unaccented in _SHAPES else "?"
    return (_SHAPES[plain], BLANK)[:columns]


def _cell(shape: int, style: Style) -> int:
    shape ^= REVERSED * style.reverse
    plain = Colour.WHITE if style.bold else Colour.LIGHT_GREY
    colour = _INKS[style.fg.basic] if style.fg else plain
    return BLANK if shape == BLANK else shape | colour << COLOUR_SHIFT


def _perceived(rgb: NDArray[np.integer]) -> NDArray[np.floating]:
    """Brightness, then hue, which counts for more: a dim blue wall should not turn grey."""
    luma = rgb @ np.array([0.3, 0.59, 0.11])
    return np.stack([luma, 1.2 * (rgb[..., 2] - luma), 1.2 * (rgb[..., 0] - luma)], axis=-1)


@cache
def _nearest() -> NDArray[np.uint8]:
    """The place in `_SHADES` of each colour, by the top five bits of its red, green and blue."""
    wanted = _perceived(np.moveaxis(np.indices((32, 32, 32)), 0, -1) * 8 + 4)
    offered = _perceived(np.array([list(rgb.to_bytes(3)) for rgb in _SHADES.values()]))
    distances = (offered**2).sum(axis=1) - 2 * wanted @ offered.T
    nearest: NDArray[np.uint8] = distances.argmin(axis=-1).astype(np.uint8)
    return nearest
