"""Which way the goal lies, through walls. The daily maze tells it."""

from typing import NamedTuple

from mazehall.games.engine.snapshot import Actor
from mazehall.games.perception.hints import hint
from mazehall.maps.model import Map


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
    way = "" if towards.here else towards.way(actor.pose.facing)
    if goal.floor == actor.floor:
        return Bearing(way, None)
    return Bearing(way or ("below" if goal.floor > actor.floor else "above"), goal.floor)
