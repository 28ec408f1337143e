"""Draws docs/pictures/things-wide.png: `python -m scripts.things`."""

from dataclasses import replace

from PIL import Image

from mazehall.games.engine.moves import View
from mazehall.games.frame import Size
from mazehall.games.perception.sight import Sight
from mazehall.maps import build
from mazehall.maps.things import COLOURED, COLOURS, Thing, ThingKind
from scripts.themes import FILE, contact_sheet, picture

SIZE = Size(60, 20)  # as at 80x24
CORRIDOR = build.dungeon([" "] * 5, (1, 5))


def one_step_off(number: int, kind: ThingKind) -> Image.Image:
    thing = Thing("x", kind, COLOURS[number]) if kind in COLOURED else Thing("x", kind)
    return picture(Sight(replace(CORRIDOR, things={(1, 4): thing}), View.FIRST_PERSON), SIZE)


if __name__ == "__main__":
    pictures = [one_step_off(number, kind) for number, kind in enumerate(ThingKind)]
    contact_sheet(pictures, 6).save(FILE.with_name("things-wide.png"), optimize=True)
