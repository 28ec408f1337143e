"""Someone or something that stands in a cell, as every view needs to know it."""

from enum import IntEnum
from typing import NamedTuple

from mazehall.games.frame import Ink
from mazehall.maps.geometry import Cell


class Kind(IntEnum):
    """Where figures share a cell, a later kind stands in front."""

    GOAL = 0
    TREASURE = 1
    GHOST = 2
    PLAYER = 3
    CAUGHT = 4
    IT = 5
    MINOTAUR = 6


class Figure(NamedTuple):
    kind: Kind
    cell: Cell
    ink: Ink
    name: str = ""

    @property
    def initial(self) -> str:
        return self.name[:1].upper()
