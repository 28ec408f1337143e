"""A picture of a maze: dark pixels are walls. Its size is checked before a pixel is decoded."""

import io
import struct
from dataclasses import replace

import numpy as np
from PIL import Image

from mazehall.maps.build import Mask
from mazehall.maps.formats import defaults, grid
from mazehall.maps.formats.draft import Draft
from mazehall.maps.formats.limits import MAX_PIXELS, MAX_SIDE
from mazehall.maps.model import MapError

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_PIXEL_CHUNKS = (b"PLTE", b"tRNS", b"IDAT", b"IEND")
_HEADER = struct.Struct(">8s8sII9x")
_DAMAGED = "expected a whole PNG, found one that is damaged or cut short"


def read(data: bytes) -> Draft | None:
    if not data.startswith(_SIGNATURE):
        return None
    walls = _walls(data)
    rows, columns = np.flatnonzero(walls.any(axis=1)), np.flatnonzero(walls.any(axis=0))
    if not len(rows):
        raise MapError("expected dark walls on a light ground, found no dark pixel")
    walls = walls[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    if len(walls) > 1 and np.array_equal(walls[0], walls[1]):
        walls = _merge_rows(_merge_rows(walls).T).T
    height, width = walls.shape
    if max(width, height) > MAX_SIDE:
        raise MapError(f"expected at most {MAX_SIDE:,} cells a side, found {width} by {height}")
    return replace(grid.unmarked("png", walls, defaults.for_grid), headers=None, enclosed=True)


def _walls(data: bytes) -> Mask:
    if len(data) < _HEADER.size or _HEADER.unpack_from(data)[1] != b"\0\0\0\rIHDR":
        raise MapError(_DAMAGED)
    width, height = _HEADER.unpack_from(data)[2:]
    if max(width, height) > MAX_PIXELS:
        raise MapError(f"expected at most {MAX_PIXELS:,} pixels a side, found {width} by {height}")
    try:
        return _dark(Image.open(_pixels_only(data), formats=["PNG"]))
    except (OSError, SyntaxError, ValueError, IndexError, struct.error):
        raise MapError(_DAMAGED) from None


def _dark(image: Image.Image) -> Mask:
    if image.mode == "I;16":  # which Pillow would clip to 8 bits, and not scale
        levels = np.asarray(image)
        dark: Mask = (levels < 128 << 8) & (levels != image.info.get("transparency", -1))
        return dark
    colour = image.convert("RGBA")
    ground = Image.new("L", image.size, "white")
    ground.paste(colour.convert("L"), mask=colour)
    return np.asarray(ground) < 128


def _pixels_only(data: bytes) -> io.BytesIO:
    """The file without text, profiles, animation or a second size, any of which can be huge."""
    kept = bytearray(data[: _HEADER.size])
    offset = _HEADER.size
    while offset < len(data):
        end = offset + 12 + int.from_bytes(data[offset : offset + 4])
        if data[offset + 4 : offset + 8] in _PIXEL_CHUNKS:
            kept += data[offset:end]
        offset = end
    return io.BytesIO(kept)


def _merge_rows(walls: Mask) -> Mask:
    differs = (walls[1:] != walls[:-1]).any(axis=1)
    return walls.compress(np.append(True, differs), axis=0)
