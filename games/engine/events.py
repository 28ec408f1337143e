"""What happens in a game. Messages, sights and sounds follow from these, never from two poses."""

from typing import NamedTuple

from mazehall.maps.geometry import Cell, Direction, Edge


class Stepped(NamedTuple):
    seat: int
    origin: Cell
    side: Direction
    edge: Edge  # that was crossed


class Turned(NamedTuple):
    seat: int


class Blocked(NamedTuple):
    """A step that was stopped. It is not recorded, unless it also turned the actor."""

    seat: int
    edge: Edge  # a wall, or else whatever stands at the map's boundary


class News(NamedTuple):
    """Something that a mode's rules did to a seat. Where it takes two, `other` did it."""

    ms: int
    kind: str
    seat: int
    other: int | None = None


Event = Stepped | Turned | Blocked | News
