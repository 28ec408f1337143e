"""The daily maze, with a twist for each weekday. Its signs let a player reason, and not guess.

Each is made again until it has no trap, and a par that takes a few minutes in first person.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from mazehall.maps.generate import locks, mazes
from mazehall.maps.generate.daily_layouts import (
    HEIGHT,
    WIDTH,
    ice_rink,
    portal_ring,
    quarter_of,
    two_floors,
    with_directory,
)
from mazehall.maps.generate.dice import Dice
from mazehall.maps.generate.fingerposts import with_fingerposts
from mazehall.maps.model import FIRST_PERSON, Map
from mazehall.maps.things import Thing, ThingColour, ThingKind

PARS = range(40, 121)
_RED_LOCK, _GREEN_LOCK, _GOLD_LOCK = (
    locks.coloured(ThingKind.LOCK, colour)
    for colour in (ThingColour.RED, ThingColour.GREEN, ThingColour.GOLD)
)
_BLUE_GATE = locks.coloured(ThingKind.GATE, ThingColour.BLUE)
_RED_GATE = locks.coloured(ThingKind.GATE, ThingColour.RED)
_OPEN_RED_GATE = locks.coloured(ThingKind.GATE, ThingColour.RED, open=True)


class Twist(NamedTuple):
    name: str  # and the map's title
    explanation: str
    theme: str
    walls: Callable[[Dice], Map | None]  # with any ice, portals and stairs; None to try again
    barriers: tuple[Thing, ...] = ()
    dark: bool = False

    def make(self, dice: Dice) -> Map:
        while not (map := self._attempt(dice)):
            pass
        return map

    def _attempt(self, dice: Dice) -> Map | None:
        if not (map := self.walls(dice)):
            return None
        map = replace(map, title=self.name, theme=self.theme, view=FIRST_PERSON, dark=self.dark)
        if not (map := locks.barred(map, self.barriers, dice)) or (par := map.par) not in PARS:
            return None
        if map.portals and not (map := with_directory(map)):
            return None
        map = with_fingerposts(map, quarter_of)
        return map and replace(map, par=par)


_maze = partial(mazes.with_narrows, WIDTH, HEIGHT)
# From Monday.
TWISTS = (
    Twist(
        "Three Locks",
        "Each lock needs the key of its colour. Signs say where to look.",
        "sandstone",
        _maze,
        (_RED_LOCK, _GREEN_LOCK, _GOLD_LOCK),
    ),
    Twist(
        "Seesaw",
        "A lever opens the shut gates of its colour, and shuts the open ones.",
        "foundry",
        _maze,
        (_RED_GATE, _OPEN_RED_GATE, _BLUE_GATE),
    ),
    Twist(
        "Black Ice",
        "On ice you slide until a wall stops you. Line up the way out.",
        "ice",
        ice_rink,
    ),
    Twist(
        "Four Quarters",
        "Portals join the quarters in a ring. Go round the way that passes the key.",
        "hedge",
        portal_ring,
        (_GOLD_LOCK,),
    ),
    Twist(
        "The Undercroft",
        "A wall cuts you off from the goal. Find the stairs that pass under it.",
        "crypt",
        two_floors,
        (_GOLD_LOCK,),
    ),
    Twist(
        "Lights Out",
        "It is dark. A torch costs a detour, but may save you a longer one.",
        "cave",
        _maze,
        (_RED_LOCK, _GOLD_LOCK),
        dark=True,
    ),
    Twist(
        "The Grand Tour",
        "Portals, a gate and a lock together. Plan before you jump.",
        "library",
        portal_ring,
        (_BLUE_GATE, _GOLD_LOCK),
    ),
)
