"""Seeded mazes and dungeons. The same seed and size give the same map on every Python.

The goal is far from the start and can be reached from every cell, the player starts facing an
open way, and nothing in a map's title tells its seed.
"""

from mazehall.maps.generate import dungeons, mazes
from mazehall.maps.generate.dice import Dice
from mazehall.maps.model import Map, MapError

MAZE_SIDES = range(3, 101)  # in cells
DUNGEON_SIDES = range(15, 201)  # in characters


def maze(width: int, height: int, seed: int, *, perfect: bool = False) -> Map:
    """A maze with loops, doors and one-way passages or, if perfect, one way between any cells."""
    _check_size("maze", width, height, MAZE_SIDES)
    return mazes.make(width, height, Dice(seed), perfect=perfect)


def dungeon(width: int, height: int, seed: int) -> Map:
    """Rooms and corridors, with one goal."""
    _check_size("dungeon", width, height, DUNGEON_SIDES)
    return dungeons.make(width, height, Dice(seed))


def _check_size(kind: str, width: int, height: int, sides: range) -> None:
    if width not in sides or height not in sides:
        raise MapError(f"a {kind}'s sides run from {sides[0]} to {sides[-1]}, not {width}x{height}")
