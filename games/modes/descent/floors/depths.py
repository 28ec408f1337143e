"""What each floor is like."""

from typing import NamedTuple

from mazehall.maps.geometry import Extent
from mazehall.maps.things import ThingColour, ThingKind

EXTENT = Extent(12, 8)


class Depth(NamedTuple):
    name: str
    theme: str
    barrier: ThingKind  # of its vault: a lock or a gate
    colour: ThingColour
    rooms: int = 3
    doors: float = 0.4  # the share of the ways into rooms that have one
    one_ways: int = 1
    ice: int = 0  # patches
    pits: int = 0
    torches: int = 2
    gems: int = 3


_LOCK, _GATE = ThingKind.LOCK, ThingKind.GATE
_RED, _GREEN, _BLUE = ThingColour.RED, ThingColour.GREEN, ThingColour.BLUE

# No two floors have gates of one colour, since a lever moves them on every floor.
DEPTHS = (
    Depth("the Sunken Garden", "hedge", _LOCK, _RED, one_ways=0, pits=1),
    Depth("the Cellars", "stone", _GATE, _RED, pits=1),
    Depth("the Drowned Library", "library", _LOCK, _GREEN, rooms=4, doors=0.7, pits=1),
    Depth("the Hollows", "cave", _GATE, _GREEN, doors=0.1, one_ways=2, ice=1, pits=3),
    Depth("the Frozen Cistern", "ice", _LOCK, _BLUE, doors=0.2, ice=5, pits=2),
    Depth("the Ossuary", "crypt", _GATE, _BLUE, rooms=2, one_ways=4, ice=1, pits=2),
    Depth("the Cold Forge", "foundry", _LOCK, _RED, rooms=4, one_ways=2, ice=2),
    Depth("the Minotaur's Court", "sandstone", _GATE, ThingColour.GOLD),
)
