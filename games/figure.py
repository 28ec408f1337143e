"""Someone or something that stands in a cell, and how it looks in every view."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from mazehall.games.frame import Ink
from mazehall.maps.geometry import Cell


class Paint(IntEnum):
    """The colours of a figure's parts in the wide view."""

    NONE = 0
    INK = 1  # the figure's own colour, then darker and lighter
    SHADE = 2
    GLINT = 3
    BLACK = 4
    SKIN = 5
    BONE = 6
    HIDE = 7
    FUR = 8
    IRON = 9
    WOOD = 10
    FIRE = 11  # these two shine in the dark
    WHITE = 12


Parts = tuple[tuple[Paint, str], ...]
Sprites = tuple[tuple[str, ...], ...]
FENCE_REACH = 55  # the x of a fence's end


class Shape(NamedTuple):
    """A figure in the wide view. If it is mirrored, each part gives only its right half.

    x runs out from the middle, and y down from 0 at the top to 100 on the floor. Four numbers bound
    an oval; more make a polygon.
    """

    height: float  # in cells
    parts: Parts
    chest: int | None = None  # the y of the middle of an initial
    mat: Parts = ()  # on its cell's floor, from 0 at the far side to 100 at the near one
    mirrored: bool = True
    fence: bool = False  # whether it stands along its cell's sides, and not in the middle
    label: tuple[int, int, int] | None = None  # the x, y and size of the room for a thing's letter


@dataclass(frozen=True)
class Look:
    """A kind of figure, known by its name."""

    name: str
    rank: int = field(compare=False)  # where figures share a cell, a higher one stands in front
    words: str = field(compare=False)  # in described mode; {} is the figure's own name
    # In the 16x15 view: in the viewer's cell, one cell ahead and two. @ is the figure's initial.
    sprites: Sprites = field(compare=False)
    shape: Shape = field(compare=False)
    glyph: str = field(default="", compare=False)  # from above; with none, the figure's initial
    solid: bool = field(default=False, compare=False)  # whether that glyph fills its cell
    min_pixels: int = field(default=3, compare=False)  # of its height, however far off it is


class Figure(NamedTuple):
    look: Look
    cell: Cell
    ink: Ink
    name: str = ""
    seat: int | None = None
    floor: int = 1
    mark: str = ""  # in place of the name's first letter, which another runner may have

    @property
    def initial(self) -> str:
        return self.mark or self.name[:1].upper()
