"""Seeded mazes and dungeons. The same seed and size give the same map on every Python.

The goal is far from the start and can be reached from every cell, the player starts facing an
open way, and nothing in a map's title tells its seed. With things, par needs every lock and gate
opened, there is no trap, and one run can take all the gems.
"""

from functools import partial

from mazehall.maps.generate import dungeons, locks, mazes
from mazehall.maps.generate.daily import TWISTS
from mazehall.maps.generate.dice import Dice
from mazehall.maps.model import MAX_CELLS, Map, MapError

MAZE_SIDES = range(3, 101)  # in cells
DUNGEON_SIDES = range(15, 201)  # in characters


def maze(width: int, height: int, seed: int, *, perfect: bool = False, things: bool = False) -> Map:
    """A maze with loops, doors and one-way passages or, if perfect, one way between any cells."""
    _check_size("maze", width, height, MAZE_SIDES)
    dice = Dice(seed)
    make = partial(mazes.make, width, height, dice, perfect=perfect)
    if not things:
        return make()
    return locks.lock_and_key(
        make if perfect else partial(mazes.with_narrows, width, height, dice), dice
    )


def dungeon(width: int, height: int, seed: int, *, things: bool = False) -> Map:
    """Rooms and corridors, with one goal."""
    _check_size("dungeon", width, height, DUNGEON_SIDES)
    dice = Dice(seed)
    if not things:
        return dungeons.make(width, height, dice)
    if width * height > MAX_CELLS:
        found = f"{width}x{height} has {width * height:,}"
        raise MapError(f"a dungeon with things may have {MAX_CELLS:,} cells, and {found}")
    return locks.lock_and_key(partial(dungeons.make, width, height, dice, loops=False), dice)


def daily_maze(weekday: int, seed: int) -> Map:
    """A maze with that day's twist, which `TWISTS[weekday]` names and explains. Monday is 0."""
    return TWISTS[weekday].make(Dice(seed))


def _check_size(kind: str, width: int, height: int, sides: range) -> None:
    if width not in sides or height not in sides:
        raise MapError(f"a {kind}'s sides run from {sides[0]} to {sides[-1]}, not {width}x{height}")
