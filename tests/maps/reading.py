"""Short ways to read a map in a test."""

import io

import numpy as np
import pytest
from PIL import Image

from mazehall.maps import formats
from mazehall.maps.model import MapError


def read(source, **options):
    """Reads text or bytes, and checks on the way that the map survives being written."""
    reading = _read(source, options)
    again = formats.read(formats.write(reading.map).encode())
    assert (again.map, again.map.par) == (reading.map, reading.map.par)
    maze = "edge-maze" if reading.map.plain else "drawn-maze"
    assert again.format == ("dungeon" if reading.map.rows else maze)
    return reading


def summary(source, **options):
    reading = read(source, **options)
    map = reading.map
    return reading.format, (map.width, map.height), map.start, list(map.goals()), map.par


def refusal(source, **options):
    with pytest.raises(MapError) as caught:
        _read(source, options)
    return str(caught.value)


def _read(source, options):
    data = source.encode() if isinstance(source, str) else source
    return formats.read(data, formats.Options(**options))


def pixels(drawing, wall="#"):
    """Grey levels: black for a wall, and white for all else."""
    rows = [[0 if tile == wall else 255 for tile in row] for row in drawing.splitlines()]
    return np.array(rows, np.uint8)


def png(drawing, **options):
    return picture(drawing, "PNG", **options)


def picture(drawing, format, **options):
    image = drawing if isinstance(drawing, Image.Image) else Image.fromarray(drawing)
    file = io.BytesIO()
    image.save(file, format, **options)
    return file.getvalue()
