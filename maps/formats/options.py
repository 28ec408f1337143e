"""What a person may say to settle what a file leaves open. It outranks the file."""

from typing import NamedTuple

from mazehall.maps.geometry import Cell


class Options(NamedTuple):
    start: Cell | None = None
    goals: tuple[Cell, ...] = ()
    wall: str = ""  # the characters that are walls in a grid
    invert: bool = False  # a picture's walls are light


NO_OPTIONS = Options()
