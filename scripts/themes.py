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


def picture(theme: str) -> Image.Image:
    """In 256 colours, as most players see it."""
    sight = Sight(formats.read(f"theme: {theme}\n{COURT}".encode()).map, View.FIRST_PERSON)
    pixels = draw(sight, Camera(sight.pose), SIZE, Detail.PATTERNED).pixels
    return Image.fromarray(colours.EXTENDED_RGB[colours.extended(pixels) - 16])


if __name__ == "__main__":
    width, height = SIZE.columns + GAP, 2 * SIZE.rows + GAP
    sheet = Image.new("RGB", (ACROSS * width + GAP, -(-len(THEMES) // ACROSS) * height + GAP))
    for number, theme in enumerate(THEMES):
        row, column = divmod(number, ACROSS)
        sheet.paste(picture(theme), (GAP + column * width, GAP + row * height))
    sheet = sheet.resize((ZOOM * sheet.width, ZOOM * sheet.height), Image.Resampling.NEAREST)
    sheet.quantize().save(FILE, optimize=True)
