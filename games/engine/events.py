"""What happens in a game. Messages, sights and sounds follow from these, never from two poses."""

from typing import NamedTuple

from mazehall.maps.geometry import OFFSETS, Cell, Direction, Edge, Position
from mazehall.maps.step import Verb
from mazehall.maps.things import Thing


class Stepped(NamedTuple):
    seat: int
    origin: Cell
    side: Direction
    edge: Edge  # that was crossed first
    floor: int = 1  # of the origin
    length: int = 1  # the cells entered in a line, before any jump: more than one on ice

    def cells(self) -> list[Cell]:
        """The origin, and then each cell that was entered."""
        (x, y), (dx, dy) = self.origin, OFFSETS[self.side]
        return [(x + n * dx, y + n * dy) for n in range(self.length + 1)]


class Met(NamedTuple):
    """What an actor did with a thing. It follows the step, or stands alone if that was stopped."""

    seat: int
    verb: Verb
    thing: Thing
    at: Position  # where the thing is; for a slide, the first of the ice


class Turned(NamedTuple):
    seat: int


class Blocked(NamedTuple):
    """A step that a wall stopped. It is not recorded, unless it also turned the actor."""

    seat: int
    edge: Edge  # a wall, or else whatever stands at the map's boundary
    side: Direction


class News(NamedTuple):
    """Something that a mode's rules did to a seat. Where it takes two, `other` did it."""

    ms: int
    kind: str
    seat: int
    other: int | None = None


Event = Stepped | Met | Turned | Blocked | News
