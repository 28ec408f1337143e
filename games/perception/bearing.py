"""Which way the goal lies, through walls. The daily maze tells it."""

from typing import NamedTuple

from mazehall.games.engine.snapshot import Actor
from mazehall.games.perception.hints import hint
from mazehall.maps.geometry import OFFSETS
from mazehall.maps.model import Map

_ALONG = {1: "ahead", 0: "", -1: "behind"}
_ACROSS = {1: "right", 0: "", -1: "left"}


class Bearing(NamedTuple):
    way: str  # such as "ahead-left"; "above" or "below" at the same x and y
    floor: int | None  # if it is not the player's

    @property
    def words(self) -> str:
        way = f"to your {self.way}" if self.way in ("left", "right") else self.way
        return f"{way}, on floor {self.floor}" if self.floor else way


def goal_bearing(map: Map, actor: Actor) -> Bearing | None:
    """To a map's first goal. None when the player is on it."""
    goal = next(map.all_goals(), None)
    if (
        goal is None
        or goal == actor.position
        or not (towards := hint(actor.pose.cell, [goal.cell]))
    ):
        return None
    (east, south), (dx, dy) = towards.bearing, OFFSETS[actor.pose.facing]
    way = f"{_ALONG[east * dx + south * dy]}-{_ACROSS[south * dx - east * dy]}".strip("-")
    if goal.floor == actor.floor:
        return Bearing(way, None)
    return Bearing(way or ("below" if goal.floor > actor.floor else "above"), goal.floor)
