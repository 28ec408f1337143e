"""Puts locks and gates across a map's only way to its goal, and their keys and levers off it.

A barrier stands in a cell that every route passes, so par needs it opened. What opens it lies in a
nook on the near side, where a lever can always be pulled again. A sign before it says where.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from mazehall.maps import build, search
from mazehall.maps.formats.limits import MAX_SIGN
from mazehall.maps.generate.dice import Dice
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
_SIGNS = "?acefhijklmnqswxzACEFIJKLMNSTUVWXZ"
_STEPS_A_BARRIER = 14
_CHOICE = 3  # of the deepest nooks


class _Nook(NamedTuple):
    depth: int  # steps off the route
    fork: int  # the step of the route at which to leave it
    position: Position


class _Survey(NamedTuple):
    route: list[Position]
    narrows: list[int]  # the steps of the route that lie in a corridor with no way round
    nooks: list[_Nook]  # the deepest first


def coloured(kind: ThingKind, colour: ThingColour, *, open: bool = False) -> Thing:
    return Thing((_OPEN_GATES if open else _MARKS[kind])[COLOURS.index(colour)], kind, colour, open)


def signposted(map: Map, signs: dict[Position, str]) -> Map:
    """A sign that is already in one of these places keeps its words, before the new ones."""
    marks, things = iter(_SIGNS[map.count(ThingKind.SIGN) :]), {}
    for at, text in signs.items():
        sign = map.thing_at(at) or Thing(next(marks), ThingKind.SIGN)
        things[at] = sign._replace(text=f"{sign.text} {text}".lstrip())
    return build.with_things(map, things)


def has_room_for(map: Map, signs: dict[Position, str]) -> bool:
    """Whether there are marks enough for these signs, and none would be too long."""
    return map.count(ThingKind.SIGN) + len(signs) <= len(_SIGNS) and all(
        len(f"{there.text} {text}" if (there := map.thing_at(at)) else text) <= MAX_SIGN
        for at, text in signs.items()
    )


def bearing(here: Position, there: Position) -> str:
    """Such as "3 north and 1 east of here"."""
    (x, y), (far_x, far_y) = here.cell, there.cell
    offsets = {"north": y - far_y, "south": far_y - y, "east": far_x - x, "west": x - far_x}
    ways = " and ".join(f"{cells} {way}" for way, cells in offsets.items() if cells > 0)
    floor = "" if here.floor == there.floor else f", on floor {there.floor}"
    return (f"{ways} of here" if ways else "at this very spot") + floor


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
    route, narrows, nooks = _survey(map)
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
    stands = [0, 0]  # the steps at which barriers stand, after two for the start
    for index, barrier in enumerate(barriers):
        share = (index + 1) * len(route) // (len(barriers) + 0.5)
        if not (free := [at for at in narrows if at > stands[-1] + 1 + map.dark]):
            return None
        _, at = min((abs(at - share), at) for at in free)
        # A key may lie two barriers back, so that it pays to remember what one has seen.
        first = stands[-1] if barrier.open else stands[-2]
        opener = coloured(OPENERS[barrier.kind], barrier.colour)
        if not hide(opener, range(first, at), route[at - 1]):
            return None
        things[route[at]] = barrier
        stands.append(at)
    things |= {nook.position: GEM for nook in dice.shuffled(nooks[: 4 * gems])[:gems]}

    puzzle = signposted(build.with_things(map, things), signs)
    solution = search.solve(puzzle)
    sound = solution.par and not solution.trap and solution.all_gems
    return replace(puzzle, par=solution.par) if sound else None


def _survey(map: Map) -> _Survey:
    route, beside = _explore(map)
    steps = {position: step for step, position in enumerate(route)}
    depths = dict.fromkeys(route, 0)
    forks = dict(steps)
    queue = list(route)
    bypassed: set[int] = set()
    for position in queue:
        for other in beside[position]:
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
        if step not in bypassed and len(beside[route[step]]) == 2
        if is_bare(route[step]) and is_bare(route[step - 1])
    ]
    ways_in = 2 if map.rows else 1  # a room's corner, or a dead end
    nooks = [
        _Nook(depth, forks[position], position)
        for position, depth in depths.items()
        if depth and is_bare(position) and len(beside[position]) <= ways_in
        if all(depths[other] < depth for other in beside[position])
    ]
    return _Survey(route, narrows, sorted(nooks, reverse=True))


def _explore(map: Map) -> tuple[list[Position], dict[Position, list[Position]]]:
    """A shortest route, and for each position those that are one move from it or to it."""
    start, goals = map.start_position, set(map.all_goals())
    came_from, queue = {start: start}, [start]
    beside: dict[Position, list[Position]] = {start: []}
    for position in queue:
        for side in () if position in goals else COMPASS:
            other = advance(map, position, NOTHING, side).position
            if other not in came_from:
                came_from[other], beside[other] = position, []
                queue.append(other)
            if other != position and other not in beside[position]:
                beside[position].append(other)
                beside[other].append(position)
    route = [next((position for position in queue if position in goals), start)]
    while route[-1] != start:
        route.append(came_from[route[-1]])
    return route[::-1], beside
