"""What a builder is shown of a sketch: par, the route, what can't be reached, and its problems.

These search, within the budget, so they belong in a worker. A broken stair or portal counts as
bare floor, so that the rest can still be shown and walked.
"""

from collections.abc import Iterator
from dataclasses import replace
from enum import IntEnum
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazehall.maps import build, faults, search
from mazehall.maps.geometry import COMPASS, GOAL, OFFSETS, PLAYER, Extent, Position
from mazehall.maps.model import Map, MapError
from mazehall.maps.search.trapped import TrapTable, trap_table
from mazehall.maps.sketch.budget import check_budget
from mazehall.maps.sketch.model import Sketch
from mazehall.maps.step import THING_RULES, Verb, advance, exits
from mazehall.maps.things import NOTHING, OPENERS, ThingKind

MAX_PROBLEMS = 50


class Tint(IntEnum):
    """What there is to say of a cell."""

    NONE = 0
    ROUTE = 1
    UNREACHED = 2
    TRAP = 3
    PROBLEM = 4


class Problem(NamedTuple):
    words: str
    position: Position | None = None
    fatal: bool = True  # the map can't be played until it is mended


class Review(NamedTuple):
    extent: Extent
    problems: tuple[Problem, ...]  # the fatal ones first
    tints: tuple[bytes, ...] = ()  # of each floor's cells, in reading order
    par: int | None = None

    @property
    def playable(self) -> bool:
        return not any(problem.fatal for problem in self.problems)


class Trial(NamedTuple):
    """A sketch made ready for a test run."""

    map: Map
    traps: TrapTable | None
    counts: bool  # whether this is the map that the sketch's text gives


def review(sketch: Sketch) -> Review:
    extent, start = sketch.extent, sketch.start
    map = sketch.as_map(start or Position((1, 1)))
    problems = [*_of_ends(sketch), *_of_jumps(map)]
    tints = np.zeros((len(sketch.floors), extent.height, extent.width), np.uint8)
    par = None
    try:
        check_budget(sketch)
    except MapError as error:
        problems.append(Problem(str(error)))
    else:
        if start:
            solution = search.solve(map := _mended(map))
            par = solution.par
            problems += _of_solution(map, solution)
            _tint(tints, map, solution)
    problems = sorted([*problems, *_of_openers(map)], key=lambda it: not it.fatal)[:MAX_PROBLEMS]
    for (x, y), floor in filter(None, (problem.position for problem in problems)):
        tints[floor - 1, y - 1, x - 1] = Tint.PROBLEM
    return Review(extent, tuple(problems), tuple(floor.tobytes() for floor in tints), par)


def trial(sketch: Sketch, start: Position) -> Trial:
    check_budget(sketch)
    whole = sketch.as_map(start)
    mended = _mended(whole)
    map = build.with_par(mended)
    counts = mended is whole and list(islice(sketch.find(PLAYER), 2)) == [start]
    return Trial(map, None if map.par is None else trap_table(map), counts)


def _mended(map: Map) -> Map:
    broken = {flaw.position for flaw in faults.of_things(map)}
    if not broken:
        return map
    things = dict(map.all_things())
    marks = {things[at].mark for at in broken if things[at].kind is ThingKind.PORTAL}
    kept = {at: it for at, it in things.items() if at not in broken and it.mark not in marks}
    bare = replace(map, things={}, further=tuple(replace(it, things={}) for it in map.further))
    return build.with_things(bare, kept)


def _of_ends(sketch: Sketch) -> Iterator[Problem]:
    starts = list(islice(sketch.find(PLAYER), MAX_PROBLEMS))
    if not starts:
        yield Problem("There is no start yet.")
    yield from (Problem("This is a second start, and a map has one.", at) for at in starts[1:])
    if not sketch.count(GOAL):
        yield Problem("There is no goal yet.")


def _of_jumps(map: Map) -> Iterator[Problem]:
    for at, _ in islice(faults.of_things(map), MAX_PROBLEMS):
        thing = map.floor(at.floor).things[at.cell]
        if thing.kind is ThingKind.PORTAL:
            lone = map.portals[at] == at
            yield Problem(f"This portal has {'no other end yet' if lone else 'too many ends'}.", at)
            continue
        name = "pit" if thing.kind is ThingKind.PIT else "stair"
        arrival = THING_RULES[thing.kind].leads(map, at)
        if not 0 < arrival.floor <= len(map.floors):
            yield Problem(f"This {name} has no floor {'below' if arrival.floor else 'above'}.", at)
        else:
            obstacle = it.name if (it := map.thing_at(arrival)) else "block"
            yield Problem(f"This {name} lands on the {obstacle} on floor {arrival.floor}.", at)


def _of_openers(map: Map) -> Iterator[Problem]:
    for at, _ in faults.of_openers(map):
        thing = map.floor(at.floor).things[at.cell]
        words = f"This {thing.name} has no {thing.colour.word} {OPENERS[thing.kind]}."
        yield Problem(words, at, fatal=False)


def _of_solution(map: Map, solution: search.Solution) -> Iterator[Problem]:
    if solution.par is None:
        if goal := next(map.all_goals(), None):
            yield Problem("No way leads to the goal yet.", goal)
        return
    if solution.trap:
        words = "A trap: a player can get here, and then never to a goal."
        yield Problem(words, solution.trap.position, fatal=False)
    if solution.all_gems is False:
        gems = [at for at, thing in map.all_things() if thing.kind is ThingKind.GEM]
        lost = [
            at for at in gems if not solution.reached[at.floor - 1, at.cell[1] - 1, at.cell[0] - 1]
        ]
        if lost:
            yield Problem("This gem can't be reached.", lost[0], fatal=False)
        else:
            yield Problem("No one finished run can take every gem.", fatal=False)


def _tint(tints: NDArray[np.uint8], map: Map, solution: search.Solution) -> None:
    for number, floor_tints in enumerate(tints, 1):
        floor_tints[~_entered(map, number, solution.reached[number - 1])] = Tint.UNREACHED
    at, held = map.start_position, NOTHING
    for side in solution.route or ():
        move, (x, y), (dx, dy) = advance(map, at, held, side), at.cell, OFFSETS[side]
        for steps in range(move.length + 1):
            tints[at.floor - 1, y + steps * dy - 1, x + steps * dx - 1] = Tint.ROUTE
        at, held = move.position, move.held
    tints[solution.trapped & (tints != Tint.ROUTE)] = Tint.TRAP


def _entered(map: Map, number: int, stood_on: build.Mask) -> build.Mask:
    """With the ice that is only slid over, and the portals and stairs that are only jumped from."""
    floor, entered = map.floor(number), stood_on.copy()
    verbs = {verb: np.zeros_like(stood_on) for verb in Verb}
    for (x, y), thing in floor.things.items():
        verbs[THING_RULES[thing.kind].verb][y - 1, x - 1] = True
    goals = np.frombuffer(floor.goal_mask, np.bool_).reshape(stood_on.shape)
    for side, ways in zip(COMPASS, exits(floor), strict=True):
        moving, (dx, dy) = stood_on & ~goals, OFFSETS[side]
        while moving.any():
            moved = np.roll(moving & ways, (dy, dx), (0, 1))
            entered |= moved & (verbs[Verb.SLID] | verbs[Verb.JUMPED])
            moving = moved & verbs[Verb.SLID] & ~stood_on
    return entered
