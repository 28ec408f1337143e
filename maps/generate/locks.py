"""Puts locks and gates across a map's only way to its goal, and their keys and levers off it.

A barrier stands in a cell that every route passes, so par needs it opened. What opens it lies in a
nook on the near side, where a lever can always be pulled again. A sign before it says where.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from mazehall.maps import build, search
from mazehall.maps.generate.dice import Dice
from mazehall.maps.generate.signs import bearing, signposted
from mazehall.maps.geometry import COMPASS, Position
from mazehall.maps.model import Map
from mazehall.maps.step import advance
from mazehall.maps.things import COLOURS, NOTHING, OPENERS, Thing, ThingColour, ThingKind

GEM, TORCH = Thing("*", ThingKind.GEM), Thing("t", ThingKind.TORCH)
_MARKS = {  # by colour
    ThingKind.KEY: "rgby",
    ThingKind.LOCK: "RGBY",
    ThingKind.LEVER: "1234",
    ThingKind.GATE: "5678",
}
_OPEN_GATES = "9!$%"
_STEPS_A_BARRIER = 14
_CHOICE = 3  # of the deepest nooks


class _Nook(NamedTuple):
    depth: int  # steps off the route
    fork: int  # the step of the route at which to leave it
    position: Position


class _Sites(NamedTuple):
    """Where barriers may stand, and where things may be hidden."""

    route: list[Position]
    narrows: list[int]  # the steps of the route that lie in a corridor with no way round
    nooks: list[_Nook]  # the deepest first


def coloured(kind: ThingKind, colour: ThingColour, *, open: bool = False) -> Thing:
    return Thing((_OPEN_GATES if open else _MARKS[kind])[COLOURS.index(colour)], kind, colour, open)


def lock_and_key(make: Callable[[], Map], dice: Dice) -> Map:
    """A map from `make`, with as many barriers as its route has room for."""
    attempt = 0
    while True:
        map = make()
        keys, levers = dice.shuffled(COLOURS), dice.shuffled(COLOURS)
        barriers = [coloured(ThingKind.LOCK, colour) for colour in keys]
        barriers.insert(2, coloured(ThingKind.GATE, levers[0]))
        barriers.insert(4, coloured(ThingKind.GATE, levers[0], open=True))
        room = max(1, (map.par or 0) // _STEPS_A_BARRIER - attempt // 2)
        if puzzle := barred(map, barriers[:room], dice, gems=min(room, 3)):
            return puzzle
        attempt += 1


def barred(map: Map, barriers: Sequence[Thing], dice: Dice, *, gems: int = 0) -> Map | None:
    """The map with these locks and gates in order, and a torch if it is dark. It has its par.

    None if they don't fit, or if it would have a trap. An open gate must follow a shut one of its
    colour, which shuts it.
    """
    route, narrows, nooks = _sites(map)
    things: dict[Position, Thing] = {}
    signs: dict[Position, str] = {}

    def hide(thing: Thing, forks: range, sign: Position) -> bool:
        if not (fitting := [nook for nook in nooks if nook.fork in forks]):
            return False
        nooks.remove(nook := dice.pick(fitting[:_CHOICE]))
        things[nook.position] = thing
        signs[sign] = f"A {thing.name} is {bearing(sign, nook.position)}."
        return True

    if map.dark and not hide(TORCH, range(len(route) // 4), route[1]):
        return None
    barrier_steps = [0, 0]  # along the route, after two for the start
    for index, barrier in enumerate(barriers):
        share = (index + 1) * len(route) // (len(barriers) + 0.5)
        if not (free := [at for at in narrows if at > barrier_steps[-1] + 1 + map.dark]):
            return None
        _, at = min((abs(at - share), at) for at in free)
        # A key may lie two barriers back, so that it pays to remember what one has seen.
        first = barrier_steps[-1] if barrier.open else barrier_steps[-2]
        opener = coloured(OPENERS[barrier.kind], barrier.colour)
        if not hide(opener, range(first, at), route[at - 1]):
            return None
        things[route[at]] = barrier
        barrier_steps.append(at)
    things |= {nook.position: GEM for nook in dice.shuffled(nooks[: 4 * gems])[:gems]}

    puzzle = signposted(build.with_things(map, things), signs)
    solution = search.solve(puzzle)
    sound = solution.par and not solution.trap and solution.all_gems
    return replace(puzzle, par=solution.par) if sound else None


def _sites(map: Map) -> _Sites:
    route, neighbours = _explore(map)
    steps = {position: step for step, position in enumerate(route)}
    depths = dict.fromkeys(route, 0)
    forks = dict(steps)
    queue = list(route)
    bypassed: set[int] = set()
    for position in queue:
        for other in neighbours[position]:
            if other not in depths:
                depths[other], forks[other] = depths[position] + 1, forks[position]
                queue.append(other)
            elif forks[position] < forks[other]:  # a way from one step of the route to a later one
                bypassed.update(range(forks[position] + 1, forks[other]))

    def is_bare(position: Position) -> bool:
        return not map.thing_at(position) and not map.floor(position.floor).is_goal(position.cell)

    narrows = [
        step
        for step in range(2, len(route) - 1)
        if step not in bypassed and len(neighbours[route[step]]) == 2
        if is_bare(route[step]) and is_bare(route[step - 1])
    ]
    ways_in = 2 if map.rows else 1  # a room's corner, or a dead end
    nooks = [
        _Nook(depth, forks[position], position)
        for position, depth in depths.items()
        if depth and is_bare(position) and len(neighbours[position]) <= ways_in
        if all(depths[other] < depth for other in neighbours[position])
    ]
    return _Sites(route, narrows, sorted(nooks, reverse=True))


def _explore(map: Map) -> tuple[list[Position], dict[Position, list[Position]]]:
    """A shortest route, and for each position those that are one move from it or to it."""
    start, goals = map.start_position, set(map.all_goals())
    came_from, queue = {start: start}, [start]
    neighbours: dict[Position, list[Position]] = {start: []}
    for position in queue:
        for side in () if position in goals else COMPASS:
            other = advance(map, position, NOTHING, side).position
            if other not in came_from:
                came_from[other], neighbours[other] = position, []
                queue.append(other)
            if other != position and other not in neighbours[position]:
                neighbours[position].append(other)
                neighbours[other].append(position)
    route = [next((position for position in queue if position in goals), start)]
    while route[-1] != start:
        route.append(came_from[route[-1]])
    return route[::-1], neighbours
