"""Draws docs/pictures/themes.png: `python -m scripts.themes`."""

from pathlib import Path

from PIL import Image

from mazehall.games.engine.moves import View
from mazehall.games.frame import Size
from mazehall.games.perception.sight import Sight
from mazehall.games.views.wide.draw import draw
from mazehall.games.views.wide.glide import Camera
from mazehall.games.views.wide.stage import Detail
from mazehall.maps import formats
from mazehall.maps.themes import THEMES
from mazehall.server.terminal import colours

FILE = Path(__file__).parent.parent / "docs" / "pictures" / "themes.png"
SIZE = Size(96, 30)
ZOOM, GAP, ACROSS = 3, 2, 4
COURT = """\
+---+---+---+
|     >     |
+---+---+ D +
|           |
+   +   +   +
|     p     |
+---+---+---+
"""


def picture(sight: Sight, size: Size) -> Image.Image:
    """In 256 colours, as most players see it."""
    pixels = draw(sight, Camera(sight.pose), size, Detail.PATTERNED).pixels
    return Image.fromarray(colours.EXTENDED_RGB[colours.extended(pixels) - 16])


def contact_sheet(pictures: list[Image.Image], across: int) -> Image.Image:
    width, height = pictures[0].width + GAP, pictures[0].height + GAP
    sheet = Image.new("RGB", (across * width + GAP, -(-len(pictures) // across) * height + GAP))
    for number, one in enumerate(pictures):
        row, column = divmod(number, across)
        sheet.paste(one, (GAP + column * width, GAP + row * height))
    sheet = sheet.resize((ZOOM * sheet.width, ZOOM * sheet.height), Image.Resampling.NEAREST)
    return sheet.quantize()


if __name__ == "__main__":
    maps = [formats.read(f"theme: {theme}\n{COURT}".encode()).map for theme in THEMES]
    pictures = [picture(Sight(map, View.FIRST_PERSON), SIZE) for map in maps]
    contact_sheet(pictures, ACROSS).save(FILE, optimize=True)
