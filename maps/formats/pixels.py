"""Decodes a picture into grey levels and coloured marks. Its size is checked before its pixels."""

import io
import re
import struct
import warnings
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from mazehall.maps.build import Mask
from mazehall.maps.formats.limits import MAX_PIXELS
from mazehall.maps.model import MapError

Levels = NDArray[np.uint8]

DARK = 128  # a level below this is a wall

_SIGNATURES = {
    "PNG": re.compile(rb"\x89PNG\r\n\x1a\n"),
    "GIF": re.compile(rb"GIF8[79]a"),
    "BMP": re.compile(rb"BM.{13}\0\0\0", re.DOTALL),
    "JPEG": re.compile(rb"\xff\xd8\xff"),
}
_PNG_HEADER = struct.Struct(">8s8sII9x")
_PNG_CHUNKS = (b"PLTE", b"tRNS", b"eXIf", b"IDAT", b"IEND")
_DAMAGE = (OSError, SyntaxError, ValueError, TypeError, IndexError, EOFError, struct.error)
_TOO_LARGE = f"expected at most {MAX_PIXELS:,} pixels a side"
_VIVID = 48  # between a pixel's strongest and weakest channels, if it has a colour


class Pixels(NamedTuple):
    format: str
    levels: Levels  # walls are dark, and marks are white
    marks: Mask  # in a colour that neither the walls nor the floor have
    animated: bool


def decode(data: bytes, *, invert: bool) -> Pixels | None:
    format = next((name for name, start in _SIGNATURES.items() if start.match(data)), None)
    if format is None:
        return None
    try:
        with warnings.catch_warnings(action="ignore"):  # of odd metadata
            warnings.simplefilter("error", Image.DecompressionBombWarning)
            image = Image.open(
                _png_pixels(data) if format == "PNG" else io.BytesIO(data), "r", [format]
            )
            _check_size(*image.size)
            animated = format == "GIF" and getattr(image, "is_animated", False)
            flat = _flattened(ImageOps.exif_transpose(image), "black" if invert else "white")
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise MapError(f"{_TOO_LARGE}, found far more") from None
    except _DAMAGE:
        raise MapError(
            f"expected a whole {format}, found one that is damaged or cut short"
        ) from None
    grey = ImageOps.invert(flat.convert("L")) if invert else flat.convert("L")
    levels = np.asarray(grey)
    if levels.min() >= DARK or levels.max() < DARK:
        levels = np.asarray(ImageOps.autocontrast(grey))
    dark = levels < DARK
    marks = _marks(np.asarray(flat), dark) if flat.mode == "RGB" else np.zeros_like(dark)
    return Pixels(format.lower(), np.where(marks, np.uint8(255), levels), marks, animated)


def _check_size(width: int, height: int) -> None:
    if max(width, height) > MAX_PIXELS:
        raise MapError(f"{_TOO_LARGE}, found {width} by {height}")


def _png_pixels(data: bytes) -> io.BytesIO:
    """The file without text, profiles, animation or a second size, any of which can be huge."""
    _, chunk, width, height = _PNG_HEADER.unpack_from(data)
    if chunk != b"\0\0\0\rIHDR":
        raise SyntaxError
    _check_size(width, height)
    kept = bytearray(data[: _PNG_HEADER.size])
    offset = _PNG_HEADER.size
    while offset < len(data):
        end = offset + 12 + int.from_bytes(data[offset : offset + 4])
        if data[offset + 4 : offset + 8] in _PNG_CHUNKS:
            kept += data[offset:end]
        offset = end
    return io.BytesIO(kept)


def _flattened(image: Image.Image, ground: str) -> Image.Image:
    """The picture in L or RGB, laid over a ground."""
    if image.mode == "I;16":  # which Pillow would clip to 8 bits, and not scale
        levels = np.asarray(image)
        opaque = levels != image.info.get("transparency", -1)
        image = Image.fromarray(np.dstack([levels >> 8, opaque * 255]).astype(np.uint8))
    mode = "L" if image.mode in ("1", "L", "LA") else "RGB"
    if not image.has_transparency_data:
        return image.convert(mode)
    colour, flat = image.convert("RGBA"), Image.new(mode, image.size, ground)
    flat.paste(colour.convert(mode), mask=colour)
    return flat


def _marks(colours: Levels, dark: Mask) -> Mask:
    channels = [colours[:, :, channel] for channel in range(3)]
    strongest = np.maximum(np.maximum(channels[0], channels[1]), channels[2])
    spread = strongest - np.minimum(np.minimum(channels[0], channels[1]), channels[2])
    marks: Mask = spread > _VIVID
    if not marks.any():
        return marks
    # A hue is a bit for each strong channel, so neighbouring hues differ in one bit. Grey is 0.
    hues = np.zeros_like(spread)
    for bit, channel in enumerate(channels):
        hues |= ((strongest - channel < spread // 2) & (spread > _VIVID // 2)) * np.uint8(1 << bit)
    # Walls have the longest outline, though a mark may have more pixels.
    outline = dark[1:, 1:] & ~(dark[:-1, 1:] & dark[1:, :-1])
    for sample in (hues[1:, 1:][outline], hues[~dark]):
        if usual := np.bincount(sample[:: len(sample) // 100_000 + 1], minlength=1).argmax():
            marks &= np.bitwise_count(hues ^ np.uint8(usual)) > 1
    # A mark's colour bleeds into the walls beside it in a JPEG, but more dimly.
    for hue in np.unique(hues[marks & dark]):
        patch = marks & dark & (hues == hue)
        marks &= ~patch | (strongest >= 0.75 * np.median(strongest[patch]))
    return marks
