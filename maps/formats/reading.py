"""Turns a draft into a map: applies its headers, settles its start and goals, and checks them.

A map that comes out of here has one start, on floor. It is a free walk or has a par of 1 or more.
Options outrank headers, and in an imported file headers outrank the marks in the drawing.
"""

from dataclasses import dataclass, field, replace
from itertools import islice

import numpy as np

from mazehall.maps import search
from mazehall.maps.build import Tiles, lines_of
from mazehall.maps.formats import cautions, defaults
from mazehall.maps.formats.draft import DefaultEnds, Draft, Mark, named
from mazehall.maps.formats.headers import Headers
from mazehall.maps.formats.options import Options
from mazehall.maps.formats.refusals import asking, no_contest, unsettled
from mazehall.maps.geometry import BLOCK, COMPASS, GOAL, Direction
from mazehall.maps.model import Map, MapError
from mazehall.maps.step import step

_WIDENED = "the blanks that end every row are a last column of floor, as the goal needs them"


@dataclass(frozen=True)
class Reading:
    map: Map
    format: str
    notes: tuple[str, ...] = ()  # which rules chose what the file left unsaid
    warnings: tuple[str, ...] = ()  # what its maker may not have meant
    route: str = field(default="", compare=False)  # a shortest one, if it was found on the way


def settle(draft: Draft, options: Options) -> Reading:
    headers = Headers(draft.heading)
    notes = list(draft.notes)
    draft = _with_start(_with_goals(draft, headers, options), headers, options)
    _check_marks(draft)

    start = draft.starts[0].cell if draft.starts else None
    if draft.goal_place:
        map = draft.as_map(start or (1, 1), draft.goals)
        map = replace(map, par=search.par(map))
        if map.par is None and draft.widened:
            wider = settle(draft.widened(), options)
            return replace(wider, notes=(_WIDENED, *wider.notes))
        if not map.par:
            cause = f"{draft.goal_place}: {no_contest(map)}{draft.advice}"
            raise unsettled(draft, cause, map)
    elif draft.choose:
        try:
            choice = draft.choose(start)
        except MapError as error:
            raise unsettled(draft, asking(draft, str(error))) from None
        map = _guessed(draft, choice, notes)
    else:
        map = draft.as_map(start or (1, 1), draft.goals)

    map = _finished(map, draft, headers)
    warnings = (*headers.warnings, *draft.warnings, *cautions.of_trap(search.trap(map)))
    return Reading(map, draft.format, tuple(notes), warnings)


def _with_start(draft: Draft, headers: Headers, options: Options) -> Draft:
    marks = [Mark.at(options.start, "--start")] if options.start else headers.marks("start")
    if not (given := tuple(_on_floor(draft, mark) for mark in islice(marks, 2))):
        return draft
    drawn = () if options.start or draft.choose else draft.starts
    return replace(draft, starts=given + drawn, start_doubt="")


def _with_goals(draft: Draft, headers: Headers, options: Options) -> Draft:
    goals, place = np.zeros_like(draft.goals), ""
    for mark in [Mark.at(goal, "--goal") for goal in options.goals] or headers.marks("goal"):
        x, y = _on_floor(draft, mark).cell
        goals[y - 1, x - 1] = True
        place = place or mark.place
    if not place:
        return draft
    if not (options.goals or draft.choose):
        goals, place = goals | draft.goals, draft.goal_place or place
    return replace(draft, goals=goals, goal_place=place, goal_doubt="")


def _on_floor(draft: Draft, mark: Mark) -> Mark:
    height, width = draft.edges.shape
    x, y = mark.cell
    if not (0 < x <= width and 0 < y <= height and mark.floor == 1):
        expected = f"a position from 1,1 to {width},{height}"
        raise unsettled(draft, f"{mark.place}: expected {expected}, found {mark.position}")
    if draft.tiles is not None and draft.tiles[y - 1, x - 1] == ord(BLOCK):
        cause = f"{mark.place}: expected floor at {named(mark.cell)}, found a wall"
        raise unsettled(draft, cause + draft.advice)
    return mark


def _check_marks(draft: Draft) -> None:
    if doubt := draft.start_doubt or draft.goal_doubt:
        raise unsettled(draft, asking(draft, doubt))
    for mark in draft.starts[1:]:
        if mark.cell != draft.starts[0].cell:
            both = f"{named(draft.starts[0].cell)} and {named(mark.cell)}"
            cause = f"{mark.place}: expected one start, found more than one: {both}"
            raise unsettled(draft, asking(replace(draft, starts=()), cause))
    if draft.choose and draft.goal_place and not draft.starts:
        cause = f"a goal but no start; expected {draft.start_marks or 'both'}"
        raise unsettled(draft, asking(draft, f"{draft.goal_place}: {cause}"))


def _guessed(draft: Draft, choice: DefaultEnds, notes: list[str]) -> Map:
    """An imported map with its default goals if one is in reach, or else with the farthest cell."""
    goals = np.zeros_like(draft.goals)
    for x, y in choice.goals:
        goals[y - 1, x - 1] = True
    if choice.note:
        notes.append(choice.note)
    map = draft.as_map(choice.start, goals)
    par, end = search.destination(map)
    if par == 0:
        cause = f"expected a way out of the start {named(end)}, found it walled in"
        cause = f"{draft.starts[0].place}: {cause}" if draft.starts else cause
        raise unsettled(draft, asking(replace(draft, starts=()), cause), map)
    if not map.is_goal(end):
        if choice.firm:
            cause = "expected marks, or a way between the two gaps in the border"
            raise unsettled(draft, asking(draft, cause), map)
        lack = "those goals are out of reach" if choice.goals else "no goal is marked"
        notes.append(f"{lack}, so the goal is the cell farthest from the start")
        goal_mask = bytearray(len(map.goal_mask))
        goal_mask[map.index(end)] = 1
        map = replace(map, goal_mask=bytes(goal_mask))
    tiles = draft.tiles if draft.enclosed else None
    if tiles is not None and defaults.runs_outside(map, tiles == ord(BLOCK)):
        guess = f"from {named(map.start)} to {named(end)}"
        cause = f"expected marks, as the route that was guessed, {guess}, lies outside the maze"
        raise unsettled(draft, asking(draft, cause), map)
    return replace(map, par=par)


def _finished(map: Map, draft: Draft, headers: Headers) -> Map:
    facing = headers.facing()
    if facing is None and draft.choose:
        facing = next((way for way in COMPASS if step(map, map.start, way)), None)
    return replace(
        headers.applied(map),
        rows=() if draft.tiles is None else _rows(map, draft.tiles, pin=draft.choose is not None),
        facing=Direction.NORTH if facing is None else facing,
    )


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
