"""Refusals of a file whose walls were read: what was seen, and what would settle it."""

from dataclasses import replace
from itertools import islice

from mazehall.maps.build import lines_of
from mazehall.maps.formats.draft import Draft, named
from mazehall.maps.formats.page import listed
from mazehall.maps.geometry import Cell
from mazehall.maps.model import Map, MapError

_GOALS_NAMED = 9


class UnsettledError(MapError):
    """It holds what was seen, for a preview."""

    def __init__(self, cause: str, seen: Map, start: Cell | None) -> None:
        super().__init__(cause, seen, start)  # all three, so that it can be pickled
        self.seen = seen
        self.start = start

    def __str__(self) -> str:
        return str(self.args[0])


def unsettled(draft: Draft, cause: str, tried: Map | None = None) -> UnsettledError:
    """A refusal that shows the start and goals that were tried, or else those that are marked."""
    start = next((mark.cell for mark in draft.starts), None)
    seen = tried or draft.as_map(start or (1, 1), draft.goals)
    if draft.tiles is not None:
        seen = replace(seen, rows=lines_of(draft.tiles))
    return UnsettledError(cause, seen, tried.start if tried else start)


def asking(draft: Draft, cause: str) -> str:
    """A cause, with the options and the headers that would settle it."""
    keys = []
    if draft.start_doubt or not draft.starts:
        keys.append("start")
    if draft.goal_doubt or (draft.choose and not draft.goal_place):
        keys.append("goal")
    advice = listed([f"--{key} X,Y" for key in keys])
    if draft.headers is not None and draft.choose:
        lines = [*draft.headers, *(f"{key}: X,Y" for key in keys)]
        advice += f", or put {listed([repr(line) for line in lines])} above the map"
    return f"{cause}; give {advice}{draft.advice}"


def no_contest(map: Map) -> str:
    start = named(*map.start_position)
    if map.floor(map.start_floor).is_goal(map.start):
        return f"expected the start and the goal apart, found both at {start}"
    goals = [named(*goal) for goal in islice(map.all_goals(), _GOALS_NAMED)]
    more = map.goal_count - len(goals)
    names = ", ".join(goals) + (f" and {more:,} more" if more else "")
    return f"expected a way from the start {start} to a goal; out of reach: {names}"
