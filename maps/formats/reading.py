"""Turns a draft into a map: applies its headers, settles its start and goals, and checks them.

A map that comes out of here has one start, on floor. It is a free walk or has a par of 1 or more.
Options outrank headers, and in an imported file headers outrank the marks in the drawing.
"""

from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from mazehall.maps import paths
from mazehall.maps.build import Mask, Tiles, lines_of
from mazehall.maps.formats import defaults
from mazehall.maps.formats.draft import Choice, Draft, Mark, named
from mazehall.maps.formats.headers import Headers
from mazehall.maps.formats.options import Options
from mazehall.maps.formats.page import listed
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


class UnsettledError(MapError):
    """A refusal of a file whose walls were read. It holds what was seen, for a preview."""

    def __init__(self, cause: str, seen: Map, start: Cell | None) -> None:
        super().__init__(cause, seen, start)  # all three, so that it can be pickled
        self.seen = seen
        self.start = start

    def __str__(self) -> str:
        return str(self.args[0])


def settle(draft: Draft, options: Options) -> Reading:
    headers = Headers(draft.heading)
    notes = list(draft.notes)
    warnings = [*headers.warnings, *draft.warnings]
    draft = _with_start(_with_goals(draft, headers, options), headers, options)
    _check_marks(draft)

    start = draft.starts[0].cell if draft.starts else None
    if draft.goal_place:
        map = _assemble(draft, start or (1, 1), draft.goals)
        map = replace(map, par=paths.par(map))
        if map.par is None and draft.widened:
            wider = settle(draft.widened(), options)
            return replace(wider, notes=(_WIDENED, *wider.notes))
        if not map.par:
            cause = f"{draft.goal_place}: {_no_contest(map)}{draft.wall_advice}"
            raise _unsettled(draft, cause, map)
    elif draft.choose:
        try:
            choice = draft.choose(start)
        except MapError as error:
            raise _unsettled(draft, _asking(draft, str(error))) from None
        map = _guessed(draft, choice, notes)
    else:
        map = _assemble(draft, start or (1, 1), draft.goals)

    map = _finished(map, draft, headers)
    if len(traps := paths.traps(map)):
        first = named(map.cell(int(traps[0])))
        warnings.append(f"a trap at {first}: cells with no way to a goal, {len(traps):,} in all")
    return Reading(map, draft.format, tuple(notes), tuple(warnings))


def _with_start(draft: Draft, headers: Headers, options: Options) -> Draft:
    marks = [Mark(options.start, "--start")] if options.start else headers.marks("start")
    if not (given := tuple(_on_floor(draft, mark) for mark in islice(marks, 2))):
        return draft
    drawn = () if options.start or draft.choose else draft.starts
    return replace(draft, starts=given + drawn, start_doubt="")


def _with_goals(draft: Draft, headers: Headers, options: Options) -> Draft:
    goals, place = np.zeros_like(draft.goals), ""
    for mark in [Mark(cell, "--goal") for cell in options.goals] or headers.marks("goal"):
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
    if not (0 < x <= width and 0 < y <= height):
        expected = f"a position from 1,1 to {width},{height}"
        raise _unsettled(draft, f"{mark.place}: expected {expected}, found {x},{y}")
    if draft.tiles is not None and draft.tiles[y - 1, x - 1] == ord(BLOCK):
        cause = f"{mark.place}: expected floor at {named(mark.cell)}, found a wall"
        raise _unsettled(draft, cause + draft.wall_advice)
    return mark


def _check_marks(draft: Draft) -> None:
    if doubt := draft.start_doubt or draft.goal_doubt:
        raise _unsettled(draft, _asking(draft, doubt))
    for mark in draft.starts[1:]:
        if mark.cell != draft.starts[0].cell:
            both = f"{named(draft.starts[0].cell)} and {named(mark.cell)}"
            cause = f"{mark.place}: expected one start, found more than one: {both}"
            raise _unsettled(draft, _asking(replace(draft, starts=()), cause))
    if draft.choose and draft.goal_place and not draft.starts:
        cause = f"a goal but no start; expected {draft.start_marks or 'both'}"
        raise _unsettled(draft, _asking(draft, f"{draft.goal_place}: {cause}"))


def _guessed(draft: Draft, choice: Choice, notes: list[str]) -> Map:
    """An imported map with its default goals if one is in reach, or else with the farthest cell."""
    goals = np.zeros_like(draft.goals)
    for x, y in choice.goals:
        goals[y - 1, x - 1] = True
    if choice.note:
        notes.append(choice.note)
    map = _assemble(draft, choice.start, goals)
    par, end = paths.destination(map)
    if par == 0:
        cause = f"expected a way out of the start {named(end)}, found it walled in"
        cause = f"{draft.starts[0].place}: {cause}" if draft.starts else cause
        raise _unsettled(draft, _asking(replace(draft, starts=()), cause), map)
    if not map.is_goal(end):
        if choice.firm:
            cause = "expected marks, or a way between the two gaps in the border"
            raise _unsettled(draft, _asking(draft, cause), map)
        lack = "those goals are out of reach" if choice.goals else "no goal is marked"
        notes.append(f"{lack}, so the goal is the cell farthest from the start")
        goal_mask = bytearray(len(map.goal_mask))
        goal_mask[map.index(end)] = 1
        map = replace(map, goal_mask=bytes(goal_mask))
    tiles = draft.tiles if draft.enclosed else None
    if tiles is not None and defaults.runs_outside(map, tiles == ord(BLOCK)):
        guess = f"from {named(map.start)} to {named(end)}"
        cause = f"expected marks, as the route that was guessed, {guess}, lies outside the maze"
        raise _unsettled(draft, _asking(draft, cause), map)
    return replace(map, par=par)


def _assemble(draft: Draft, start: Cell, goals: Mask) -> Map:
    """A map to search, as yet without its par and its rows."""
    return Map(
        width=draft.edges.shape[1],
        height=draft.edges.shape[0],
        edges=draft.edges.tobytes(),
        goal_mask=goals.tobytes(),
        rows=(),
        start=start,
        facing=Direction.NORTH,
        par=None,
    )


def _finished(map: Map, draft: Draft, headers: Headers) -> Map:
    facing = headers.facing()
    if facing is None and draft.choose:
        facing = next((way for way in COMPASS if map.leads(map.start, way)), None)
    return replace(
        map,
        rows=() if draft.tiles is None else _rows(map, draft.tiles, pin=draft.choose is not None),
        facing=Direction.NORTH if facing is None else facing,
        title=headers.label("title"),
        author=headers.label("author"),
    )


def _unsettled(draft: Draft, cause: str, tried: Map | None = None) -> UnsettledError:
    """A refusal that shows the start and goals that were tried, or else those that are marked."""
    start = next((mark.cell for mark in draft.starts), None)
    seen = tried or _assemble(draft, start or (1, 1), draft.goals)
    if draft.tiles is not None:
        seen = replace(seen, rows=lines_of(draft.tiles))
    return UnsettledError(cause, seen, tried.start if tried else start)


def _asking(draft: Draft, cause: str) -> str:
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
    return f"{cause}; give {advice}{draft.wall_advice}"


def _no_contest(map: Map) -> str:
    if map.is_goal(map.start):
        return f"expected the start and the goal apart, found both at {named(map.start)}"
    goals = [named(cell) for cell in islice(map.goals(), _GOALS_NAMED)]
    more = map.goal_mask.count(1) - len(goals)
    names = ", ".join(goals) + (f" and {more:,} more" if more else "")
    return f"expected a way from the start {named(map.start)} to a goal; out of reach: {names}"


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
