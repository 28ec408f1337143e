"""Each theme's colours in the views that are made of characters."""

from dataclasses import dataclass

from mazehall.games.frame import Ink
from mazehall.games.theme import STONE
from mazehall.maps.themes import THEMES


@dataclass(frozen=True, eq=False)
class Palette:
    line: Ink  # of walls from above
    mortar: Ink  # behind a dungeon's blocks


PALETTES = dict.fromkeys(THEMES, Palette(STONE, Ink(0x2C2C4C, 0)))
