"""Drawn mazes, and dungeons with things or floors. Nothing in them is guessed or skipped."""

from dataclasses import replace
from itertools import chain, islice

import numpy as np

from mazehall.maps import build, faults, search
from mazehall.maps.formats import cautions, declarations, drawings, sections
from mazehall.maps.formats.draft import Mark, first_cells, holding, named
from mazehall.maps.formats.drawings import Drawing
from mazehall.maps.formats.headers import Headers
from mazehall.maps.formats.options import Options
from mazehall.maps.formats.page import Page
from mazehall.maps.formats.reading import Reading
from mazehall.maps.formats.refusals import UnsettledError, no_contest
from mazehall.maps.geometry import BLOCK, GOAL, PLAYER, Direction, Position
from mazehall.maps.model import MAX_CELLS, Floor, MapError
from mazehall.maps.things import Thing


def read(page: Page, options: Options) -> Reading | None:
    if not (parts := sections.split(page)):
        return None
    headers = Headers(parts.heading)
    for value in headers.values("wall"):
        raise value.refusal("expected no 'wall:' line, as imported grids take no things or floors")
    declared = declarations.things(headers.values("thing"))
    has_goal = bool(options.goals) or "goal" in headers
    drawn = drawings.read(parts.drawings, "".join(declared), has_goal=has_goal)
    set_edges(drawn, headers)
    start = _start(drawn, declared, headers, options)
    goals, goal_place = _goals(drawn, declared, headers, options)
    floors = [
        _floor(*pair, declared, start, n)
        for n, pair in enumerate(zip(drawn, goals, strict=True), 1)
    ]
    map = headers.applied(build.stacked(floors, start, headers.facing() or Direction.NORTH))

    def place(position: Position) -> str:
        return drawn[position.floor - 1].place(position.cell)

    if fault := next(faults.of_things(map), None):
        raise MapError(f"{place(fault.position)}: {fault.cause}")
    if not (goal_place or map.plain):
        cause = (
            f"expected a goal, '{GOAL}' or a 'goal:' line, as a map with things or floors needs one"
        )
        raise UnsettledError(f"{drawn[0].page.place(0, 0)}: {cause}", map, map.start)
    solution = None if map.plain else search.solve(map)
    map = replace(map, par=solution.par if solution else search.par(map))
    if goal_place and not map.par:
        raise UnsettledError(f"{goal_place}: {no_contest(map)}", map, map.start)

    warnings = [*headers.warnings, *chain.from_iterable(drawing.warnings for drawing in drawn)]
    warnings += cautions.of_trap(solution.trap if solution else search.trap(map))
    format = "dungeon" if map.rows else "drawn-maze"
    if not solution:
        return Reading(map, format, (), tuple(warnings))
    warnings += cautions.of_gems(map, solution)
    warnings += cautions.of_padding(solution.reached & ~np.array([it.own for it in drawn]))
    warnings += (f"{place(it.position)}: {it.cause}" for it in faults.of_openers(map))
    notes = cautions.unknown_of_gems(solution)
    return Reading(map, format, notes, tuple(warnings), search.letters(solution.route or ()))


def set_edges(drawn: list[Drawing], headers: Headers) -> None:
    for value in headers.values("edge"):
        if drawn[0].margin is None:
            raise value.refusal("expected no 'edge:' line in a dungeon, whose walls are its blocks")
        mark, side, edge = declarations.edge(value)
        (x, y), edges = mark.cell, _drawing_at(drawn, mark).edges
        edges[y - 1, x - 1] = int(edges[y - 1, x - 1]) & ~(3 << 2 * side) | edge << 2 * side


def _start(
    drawn: list[Drawing], declared: dict[str, Thing], headers: Headers, options: Options
) -> Position:
    if options.start:
        return on_floor(drawn, declared, Mark.at(options.start, "--start"), "the start")
    marks = list(islice(headers.marks("start", len(drawn)), 2))
    for floor, drawing in enumerate(drawn, 1):
        marks += drawing.marks(PLAYER, floor, 2)
    if not marks:
        cause = f"expected a start, '{PLAYER}' or a 'start:' line, found none"
        raise drawn[0].page.refusal(0, 0, cause)
    start = on_floor(drawn, declared, marks[0], "the start")
    for mark in marks:
        if mark.position != start:
            both = f"{named(*start)} and {named(*mark.position)}"
            raise MapError(f"{mark.place}: expected one start, found more than one: {both}")
    return start


def _goals(
    drawn: list[Drawing], declared: dict[str, Thing], headers: Headers, options: Options
) -> tuple[list[build.Mask], str]:
    """Each floor's goals, and where the first is marked."""
    character = "" if options.goals else GOAL
    goals = [holding(drawing.tiles, character) for drawing in drawn]
    first = (mark for it in drawn for mark in it.marks(character, 1, 1))
    place = next((mark.place for mark in first), "")
    given = [Mark.at(goal, "--goal") for goal in options.goals]
    for mark in given or headers.marks("goal", len(drawn)):
        (x, y), floor = on_floor(drawn, declared, mark, "a goal")
        goals[floor - 1][y - 1, x - 1] = True
        place = place or mark.place
    return goals, place


def on_floor(drawn: list[Drawing], declared: dict[str, Thing], mark: Mark, role: str) -> Position:
    (x, y), drawing = mark.cell, _drawing_at(drawn, mark)
    character = chr(drawing.tiles[y - 1, x - 1])
    if character in declared or (character == BLOCK and drawing.margin is None):
        found = f"a thing, the {declared[character].name}" if character in declared else "a wall"
        cause = f"expected {role} on bare floor at {named(*mark.position)}, found {found}"
        raise MapError(f"{mark.place}: {cause}")
    return mark.position


def _drawing_at(drawn: list[Drawing], mark: Mark) -> Drawing:
    (x, y), (height, width) = mark.cell, drawn[0].tiles.shape
    if not (0 < x <= width and 0 < y <= height and 0 < mark.floor <= len(drawn)):
        expected = f"a position from 1,1 to {Position((width, height), len(drawn))}"
        raise MapError(f"{mark.place}: expected {expected}, found {mark.position}")
    return drawn[mark.floor - 1]


def _floor(
    drawing: Drawing, goals: build.Mask, declared: dict[str, Thing], start: Position, number: int
) -> Floor:
    tiles, marked = drawing.tiles, holding(drawing.tiles, "".join(declared))
    things = {(x, y): declared[chr(tiles[y - 1, x - 1])] for x, y in first_cells(marked, MAX_CELLS)}
    rows: tuple[str, ...] = ()
    if drawing.margin is None:
        tiles = tiles.copy()
        tiles[holding(tiles, PLAYER + GOAL)] = ord(".")  # where an option has replaced them
        tiles[marked] = ord(" ")
        tiles[goals] = ord(GOAL)
        if number == start.floor:
            tiles[start.cell[1] - 1, start.cell[0] - 1] = ord(" ")
        rows = build.lines_of(tiles)
    height, width = tiles.shape
    edges, goal_mask = drawing.edges.tobytes(), goals.tobytes()
    return Floor(width, height, edges=edges, goal_mask=goal_mask, rows=rows, things=things)
