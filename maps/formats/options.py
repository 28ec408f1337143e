"""What a person may say to settle what a file leaves open. It outranks the file."""

from typing import NamedTuple

Coordinates = tuple[int, ...]  # x, y and perhaps a floor


class Options(NamedTuple):
    start: Coordinates | None = None
    goals: tuple[Coordinates, ...] = ()
    wall: str = ""  # the characters that are walls in a grid
    invert: bool = False  # a picture's walls are light


NO_OPTIONS = Options()
