"""What a format's reader hands over: the walls and the marks, with no rule applied to them yet."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from mazehall.maps.build import Edges, Mask, Tiles
from mazehall.maps.formats.page import Line
from mazehall.maps.geometry import Cell


class Mark(NamedTuple):
    cell: Cell
    place: str  # where the file marks it


class Choice(NamedTuple):
    """A start and goals for a file that marks neither."""

    start: Cell
    goals: list[Cell]
    note: str
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Draft:
    format: str
    edges: Edges
    goals: Mask
    tiles: Tiles | None = None  # a grid as it is drawn; None where walls lie between cells
    starts: tuple[Mark, ...] = ()  # two are enough to refuse it
    goal_place: str = ""  # where the first goal is marked
    start_marks: str = ""  # how this format marks a start, in words
    heading: tuple[Line, ...] = ()
    warnings: tuple[str, ...] = ()
    choose: Callable[[], Choice] | None = None  # None in the native formats
    widened: "Callable[[], Draft] | None" = None  # with trailing blanks as a last column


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


def named(cell: Cell) -> str:
    return f"({cell[0]},{cell[1]})"
