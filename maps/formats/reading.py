"""Turns a draft into a map: applies its headers, settles its start and goals, and checks them.

A map that comes out of here has one start, on floor. It is a free walk or has a par of 1 or more.
"""

from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from mazehall.maps import paths
from mazehall.maps.build import Mask, Tiles, lines_of
from mazehall.maps.formats.draft import Draft, Mark, named
from mazehall.maps.formats.headers import Headers
from mazehall.maps.geometry import COMPASS, Cell, Direction
from mazehall.maps.model import BLOCK, GOAL, Map, MapError

_GOALS_NAMED = 9


@dataclass(frozen=True)
class Reading:
    map: Map
    format: str
    notes: tuple[str, ...] = ()  # which rules chose what the file left unsaid
    warnings: tuple[str, ...] = ()  # what its maker may not have meant


def settle(draft: Draft) -> Reading:
    headers = Headers(draft.heading)
    imported = draft.choose is not None
    notes: list[str] = []
    warnings = [*headers.warnings, *draft.warnings]

    start = _marked_start(draft, headers)
    goals, goal_place = _marked_goals(draft, headers)
    if start is None and draft.choose:
        if goal_place:
            raise MapError(f"{goal_place}: a goal but no start; expected {draft.start_marks}")
        choice = draft.choose()
        start = Mark(choice.start, "")
        for x, y in choice.goals:
            goals[y - 1, x - 1] = True
        notes.append(choice.note)
        warnings += choice.warnings
    start = start or Mark((1, 1), "")

    map = _assemble(draft, headers, start.cell, goals)
    if map.is_goal(map.start):
        where = start.place or goal_place
        raise MapError(
            f"{where}: expected the start and the goal apart, found both at {named(start.cell)}"
        )
    if goal_place or imported:
        par, end = paths.destination(map)
        if not map.is_goal(end):
            if goal_place and draft.widened:
                return _settle_wider(draft.widened())
            if goal_place:
                raise MapError(f"{goal_place}: {_out_of_reach(map)}")
            if par == 0:
                cause = f"expected a way out of the start {named(end)}, found it walled in"
                raise MapError(f"{start.place}: {cause}" if start.place else cause)
            lack = "those goals are out of reach" if goals.any() else "no goal is marked"
            notes.append(f"{lack}, so the goal is the cell farthest from the start")
            goals[:] = False
            goals[end[1] - 1, end[0] - 1] = True
        map = replace(map, par=par, goal_mask=goals.tobytes())

    if draft.tiles is not None:
        map = replace(map, rows=_rows(draft.tiles, map.start, goals, pin=imported))
    if len(traps := paths.traps(map)):
        first = named(map.cell(int(traps[0])))
        warnings.append(
            f"a trap at {first}: no way to a goal from {len(traps):,} of the cells in reach"
        )
    return Reading(map, draft.format, tuple(notes), tuple(warnings))


def _settle_wider(draft: Draft) -> Reading:
    reading = settle(draft)
    note = "the blanks that end every row are a last column of floor, which leads to the goal"
    return replace(reading, notes=(*reading.notes, note))


def _marked_start(draft: Draft, headers: Headers) -> Mark | None:
    marks = [*(_on_floor(draft, mark) for mark in islice(headers.marks("start"), 2)), *draft.starts]
    for mark in marks[1:]:
        if mark.cell != marks[0].cell:
            both = f"{named(marks[0].cell)} and {named(mark.cell)}"
            raise MapError(f"{mark.place}: expected one start, found more than one: {both}")
    return marks[0] if marks else None


def _marked_goals(draft: Draft, headers: Headers) -> tuple[Mask, str]:
    """The goals, and where the file marks the first of them."""
    goals, place = draft.goals.copy(), draft.goal_place
    for mark in headers.marks("goal"):
        x, y = _on_floor(draft, mark).cell
        goals[y - 1, x - 1] = True
        place = place or mark.place
    return goals, place


def _on_floor(draft: Draft, mark: Mark) -> Mark:
    height, width = draft.edges.shape
    x, y = mark.cell
    if not (0 < x <= width and 0 < y <= height):
        expected = f"a position from 1,1 to {width},{height}"
        raise MapError(f"{mark.place}: expected {expected}, found {x},{y}")
    if draft.tiles is not None and draft.tiles[y - 1, x - 1] == ord(BLOCK):
        raise MapError(f"{mark.place}: expected floor at {named(mark.cell)}, found a wall")
    return mark


def _assemble(draft: Draft, headers: Headers, start: Cell, goals: Mask) -> Map:
    """A map to search, as yet without its par and its rows."""
    map = Map(
        width=draft.edges.shape[1],
        height=draft.edges.shape[0],
        edges=draft.edges.tobytes(),
        goal_mask=goals.tobytes(),
        rows=(),
        start=start,
        facing=Direction.NORTH,
        par=None,
        title=headers.label("title"),
        author=headers.label("author"),
    )
    facing = headers.facing()
    if facing is None and draft.choose:
        facing = next((way for way in COMPASS if map.leads(start, way)), None)
    return map if facing is None else replace(map, facing=facing)


def _out_of_reach(map: Map) -> str:
    goals = [named(cell) for cell in islice(map.goals(), _GOALS_NAMED)]
    more = map.goal_mask.count(1) - len(goals)
    listed = ", ".join(goals) + (f" and {more:,} more" if more else "")
    return f"expected a way from the start {named(map.start)} to a goal; out of reach: {listed}"


def _rows(tiles: Tiles, start: Cell, goals: Mask, *, pin: bool) -> tuple[str, ...]:
    tiles = np.where(goals, np.uint32(ord(GOAL)), tiles)
    tiles[start[1] - 1, start[0] - 1] = ord(" ")
    if pin:
        # As a dungeon's text, a blank outer row or last column would be trimmed away.
        for line in (tiles[0], tiles[-1], tiles[:, -1]):
            if (line == ord(" ")).all():
                line[-1] = ord(".")
        tiles[start[1] - 1, start[0] - 1] = ord(" ")
    return lines_of(tiles)
