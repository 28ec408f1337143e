"""All that the views need of one thing."""

from typing import NamedTuple

from mazehall.games.figure import Look, Shape, Sprites
from mazehall.games.frame import Ink, Style

RANK = -1  # under every figure


class ThingLook(NamedTuple):
    ink: Ink
    glyphs: str  # from above, then in ASCII if that differs. No other thing has either
    words: str  # in described mode
    use: str  # in the help
    told: str  # when it acts. `telling` fills in its fields, such as {You} and {name}
    sprites: Sprites  # as in `Look`; @ is the letter
    shape: Shape
    letter: str = ""  # on its sprites and its shape
    flanks: str = "  "  # of its glyph, where a cell has room
    solid: bool = False  # whether its glyph fills its cell
    ground: Ink | None = None  # behind its glyph

    @property
    def glyph(self) -> str:
        return self.glyphs[0]

    @property
    def style(self) -> Style:
        return Style(self.ink, self.ground, bold=True, reverse=self.solid)

    def figure(self, name: str) -> Look:
        """For the first-person views, which draw it as they do a figure."""
        return Look(name, RANK, self.words, self.sprites, self.shape)
