import struct
import zlib

import numpy as np
import pytest
from PIL import Image, PngImagePlugin

from tests.maps.reading import pixels, png, read, refusal, summary

MAZE = pixels("# ###\n#   #\n### #\n#   #\n# ###")
WALLS = MAZE == 0


def chunk(kind, body):
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def header(width, height):
    return chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0))


def coloured(wall, floor):
    return np.where(WALLS[:, :, None], wall, floor).astype(np.uint8)


def test_a_pixel_is_a_cell():
    assert summary(png(MAZE)) == ("png", (5, 5), (2, 1), [(2, 5)], 8)


def test_the_same_maze_however_it_is_drawn():
    thick = MAZE.repeat([2, 9, 2, 9, 2], axis=0).repeat([2, 9, 2, 9, 2], axis=1)
    text = PngImagePlugin.PngInfo()
    text.add_text("Comment", "a" * 2_000_000, zip=True)
    files = {
        "one bit": png(Image.fromarray(MAZE).convert("1")),
        "palette": png(Image.fromarray(MAZE).convert("P")),
        "nearly grey": png(np.where(WALLS, 127, 128).astype(np.uint8)),
        "sixteen bits": png(np.where(WALLS, 30_000, 40_000).astype(np.uint16)),
        "blue on green": png(coloured((0, 0, 255), (0, 255, 0))),
        "faint floor": png(coloured((0, 0, 0, 200), (0, 0, 0, 100))),
        "keyed floor": png(np.where(WALLS, 9, 0).astype(np.uint8), transparency=0),
        "thick, with a margin": png(np.pad(thick, 7, constant_values=255)),
        "long comment": png(MAZE, pnginfo=text),
        "second size": png(MAZE)[:33] + header(60_000, 60_000) + png(MAZE)[33:],
    }
    plain = read(png(MAZE)).map
    assert [name for name, file in files.items() if read(file).map != plain] == []


def test_the_size_is_refused_before_any_pixel_is_read():
    assert "at most 4,096 pixels a side" in refusal(png(MAZE)[:8] + header(1, 4097))


def test_cells_are_counted_after_merging():
    assert read(png(MAZE.repeat(2, axis=0).repeat(800, axis=1))).map.width == 5
    assert "at most 2,048 cells a side, found 4000 by 5" in refusal(png(np.tile(MAZE, 800)))


def test_a_picture_with_no_walls_is_refused():
    assert "no dark pixel" in refusal(png(np.full((3, 3), 255, np.uint8)))


@pytest.mark.parametrize("length", [8, 20, 33, 45])
def test_a_file_cut_short_is_refused(length):
    assert "damaged or cut short" in refusal(png(MAZE)[:length])


def test_more_transparency_than_palette_is_refused():
    file = png(Image.fromarray(MAZE).convert("P"))
    at = file.index(b"IDAT") - 4
    assert "damaged" in refusal(file[:at] + chunk(b"tRNS", bytes(300)) + file[at:])
