"""What a format's reader hands over: the walls and the marks, with no rule applied to them yet."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from mazehall.maps.build import Edges, Mask, Tiles
from mazehall.maps.formats.page import NumberedLine
from mazehall.maps.geometry import Cell, Direction, Position
from mazehall.maps.model import Map


class Mark(NamedTuple):
    cell: Cell
    place: str  # where the file marks it
    floor: int = 1

    @staticmethod
    def at(numbers: Sequence[int], place: str) -> "Mark":
        """From x, y and perhaps a floor."""
        return Mark((numbers[0], numbers[1]), place, *numbers[2:])

    @property
    def position(self) -> Position:
        return Position(self.cell, self.floor)


class DefaultEnds(NamedTuple):
    """A start and goals for a file that doesn't mark them."""

    start: Cell
    goals: list[Cell]
    note: str
    firm: bool = False  # goals that are out of reach are refused, and not replaced


@dataclass(frozen=True, kw_only=True)
class Draft:
    format: str
    edges: Edges
    goals: Mask
    tiles: Tiles | None = None  # a grid as it is drawn; None where walls lie between cells
    starts: tuple[Mark, ...] = ()  # two are enough to refuse it
    goal_place: str = ""  # where the first goal is marked
    start_marks: str = ""  # how this format marks a start, in words
    heading: tuple[NumberedLine, ...] = ()
    notes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    start_doubt: str = ""  # why it is refused, unless a header or an option gives the start
    goal_doubt: str = ""  # and the same for the goals
    advice: str = ""  # a further sentence for a refusal, in case the walls were mistaken
    headers: tuple[str, ...] | None = ()  # needed beside `start:`; None where it isn't text
    choose: Callable[[Cell | None], DefaultEnds] | None = None  # given any start; None if native
    enclosed: bool = False  # whether a guessed route must stay within the walls
    widened: "Callable[[], Draft] | None" = None  # with trailing blanks as a last column

    def as_map(self, start: Cell, goals: Mask) -> Map:
        """A map to search, as yet without its par and its rows."""
        return Map(
            width=self.edges.shape[1],
            height=self.edges.shape[0],
            edges=self.edges.tobytes(),
            goal_mask=goals.tobytes(),
            rows=(),
            start=start,
            facing=Direction.NORTH,
            par=None,
        )


def first_cells(mask: Mask, count: int) -> list[Cell]:
    """Up to `count` of a mask's cells, in reading order."""
    return [cell_at(index, mask.shape[1]) for index in np.flatnonzero(mask)[:count].tolist()]


def cell_at(index: int, width: int) -> Cell:
    return index % width + 1, index // width + 1


def holding(tiles: Tiles, characters: str) -> Mask:
    """The cells that hold any of these characters."""
    mask = np.zeros(tiles.shape, np.bool_)
    for character in characters:
        mask |= tiles == ord(character)
    return mask


def named(cell: Cell, floor: int = 1) -> str:
    return f"({Position(cell, floor)})"
