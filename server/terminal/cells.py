"""Chooses, for each pair of pixels, the character and colours that a terminal shows it with."""

from typing import NamedTuple

import numpy as np

from mazehall.games.picture import Picture, Pixels
from mazehall.server.terminal import colours
from mazehall.server.terminal.colours import Codes
from mazehall.server.terminal.profile import Colours, Glyphs, Profile

GLYPHS = " ▀▄█░▒▓.:-=+*#%@"


class PixelCells(NamedTuple):
    """Each is rows by columns. What a cell doesn't use is 0, so cells that look alike are equal."""

    glyph: Codes  # an index into GLYPHS
    fg: Codes
    bg: Codes


def _ramp(glyphs: str, thresholds: list[int]) -> Codes:
    """The glyph for each brightness."""
    indices = np.array([GLYPHS.index(glyph) for glyph in glyphs])
    return indices.take(np.digitize(np.arange(256), thresholds))


def _dim_background_pairs() -> Codes:
    """For each upper and lower basic colour, the nearest cell whose background isn't bright."""
    lab = colours.oklab(colours.BASIC_RGB)
    error = np.square(lab[:, None] - lab).sum(axis=2)
    # The upper and lower colour that each possible cell shows. Ties go to the first.
    cells = {(fg, bg): (GLYPHS.index("▀"), fg, bg) for fg in range(16) for bg in range(8)}
    cells |= {(bg, fg): (GLYPHS.index("▄"), fg, bg) for fg in range(8, 16) for bg in range(8)}
    cells |= {(fg, fg): (GLYPHS.index("█"), fg, fg - 8) for fg in range(8, 16)}
    upper, lower = np.array(list(cells)).T
    best = (error[:, None, upper] + error[None, :, lower]).argmin(axis=2)
    pairs: Codes = np.array(list(cells.values())).T.take(best.ravel(), axis=1)
    return pairs


_REDUCERS = {
    Colours.TRUE: colours.true,
    Colours.EXTENDED: colours.extended,
    Colours.BASIC: colours.basic,
}
_SHADES = _ramp(" ░▒▓█", [20, 64, 112, 176])
_ASCII_SHADES = _ramp(" .:-=+*#%@", [20, 48, 64, 88, 112, 144, 176, 200, 228])
_DIM_BACKGROUND_PAIRS = _dim_background_pairs()


def has_bright_codes(profile: Profile) -> bool:
    """Whether SGR 90 to 107 work. On older terminals only text can be bright, by being bold."""
    return profile.glyphs is Glyphs.UNICODE


def cells_of(picture: Picture, profile: Profile) -> PixelCells:
    pixels = picture.pixels[: 2 * picture.height]
    blocks = profile.glyphs in (Glyphs.UNICODE, Glyphs.CP437)
    unused = np.zeros((picture.height, picture.width), np.intp)
    if profile.colours is Colours.NONE:
        ramp = _SHADES if blocks else _ASCII_SHADES
        return PixelCells(ramp.take(colours.brightness(_blended(pixels))), unused, unused)

    reduce = _REDUCERS[profile.colours]
    dim_background = profile.colours is Colours.BASIC and not has_bright_codes(profile)
    if blocks:
        codes = reduce(pixels)
        upper, lower = codes[::2], codes[1::2]
        if dim_background:
            return PixelCells(*_DIM_BACKGROUND_PAIRS.take(upper * 16 + lower, axis=1))
        return PixelCells(unused + GLYPHS.index("▀"), upper, lower)
    codes = reduce(_blended(pixels))
    if dim_background:
        bright = codes >= 8
        solid = "█" if profile.glyphs is Glyphs.CONSOLE else "#"
        return PixelCells(bright * GLYPHS.index(solid), bright * codes, codes % 8)
    return PixelCells(unused, unused, codes)


def _blended(pixels: Pixels) -> Pixels:
    """One pixel for each cell."""
    return ((pixels[::2].astype(np.uint16) + pixels[1::2]) >> 1).astype(np.uint8)
