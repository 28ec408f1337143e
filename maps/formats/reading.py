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
_WIDENED = "the blanks that end every row are a last column of floor, as the goal needs them"


@dataclass(frozen=True)
class Reading:
    map: Map
    format: str
    notes: tuple[str, ...] = ()  # which rules chose what the file left unsaid
    warnings: tuple[str, ...] = ()  # what its maker may not have meant


def settle(draft: Draft) -> Reading:
    headers = Headers(draft.heading)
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
    if goal_place:
        map = replace(map, par=paths.par(map))
        if map.par is None and draft.widened:
            wider = settle(draft.widened())
            return replace(wider, notes=(_WIDENED, *wider.notes))
        if not map.par:
            raise MapError(f"{goal_place}: {_no_contest(map)}")
    elif draft.choose:
        map = _with_a_goal(map, start, notes)

    if draft.tiles is not None:
        map = replace(map, rows=_rows(map, draft.tiles, pin=draft.choose is not None))
    if len(traps := paths.traps(map)):
        first = named(map.cell(int(traps[0])))
        warnings.append(f"a trap at {first}: cells with no way to a goal, {len(traps):,} in all")
    return Reading(map, draft.format, tuple(notes), tuple(warnings))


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


def _with_a_goal(map: Map, start: Mark, notes: list[str]) -> Map:
    """An imported map with its default goals if one is in reach, or else with the farthest cell."""
    par, end = paths.destination(map)
    if par == 0:
        cause = f"expected a way out of the start {named(end)}, found it walled in"
        raise MapError(f"{start.place}: {cause}" if start.place else cause)
    if map.is_goal(end):
        return replace(map, par=par)
    lack = "those goals are out of reach" if 1 in map.goal_mask else "no goal is marked"
    notes.append(f"{lack}, so the goal is the cell farthest from the start")
    goal_mask = bytearray(len(map.goal_mask))
    goal_mask[map.index(end)] = 1
    return replace(map, par=par, goal_mask=bytes(goal_mask))


def _no_contest(map: Map) -> str:
    if map.is_goal(map.start):
        return f"expected the start and the goal apart, found both at {named(map.start)}"
    goals = [named(cell) for cell in islice(map.goals(), _GOALS_NAMED)]
    more = map.goal_mask.count(1) - len(goals)
    listed = ", ".join(goals) + (f" and {more:,} more" if more else "")
    return f"expected a way from the start {named(map.start)} to a goal; out of reach: {listed}"


def _rows(map: Map, tiles: Tiles, *, pin: bool) -> tuple[str, ...]:
    """A grid's lines. Pinning puts a dot in a blank edge that its text would otherwise lose."""
    goals = np.frombuffer(map.goal_mask, np.bool_).reshape(tiles.shape)
    tiles = np.where(goals, np.uint32(ord(GOAL)), tiles)
    tiles.flat[map.index(map.start)] = 0  # not blank: the text will hold the player
    for edge in (tiles[0], tiles[-1], tiles[:, -1]):
        if pin and (edge == ord(" ")).all():
            edge[-1] = ord(".")
    tiles.flat[map.index(map.start)] = ord(" ")
    return lines_of(tiles)
