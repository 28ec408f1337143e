"""Signs at a maze's forks that say what lies each way, so that a player plans and needn't guess."""

from collections.abc import Callable
from typing import NamedTuple

from mazehall.maps.generate.signs import has_room_for, signposted
from mazehall.maps.geometry import COMPASS, Direction, Position
from mazehall.maps.model import Map
from mazehall.maps.step import step
from mazehall.maps.things import ThingKind

MAX_UNSIGNED = 3  # steps of a dead end
_ENDS = {  # of a way, as far as a sign follows it
    ThingKind.LOCK: "the {name}",
    ThingKind.GATE: "a {name}",
    ThingKind.ICE: "the ice",
    ThingKind.PORTAL: "a portal to the {beyond}",
    ThingKind.DOWN: "a stair",
    ThingKind.UP: "a stair",
}
_NAMES = _ENDS | {
    ThingKind.KEY: "the {name}",
    ThingKind.LEVER: "a {name}",
    ThingKind.TORCH: "the torch",
}


class _Way(NamedTuple):
    sides: list[Direction]  # several, if they meet again
    steps: dict[Position, int]  # to each of its cells, the nearest first


def with_fingerposts(map: Map, region: Callable[[Position], str]) -> Map | None:
    """`region` names where a portal leads. None if a fork that needs a sign has no room for one."""
    names = dict.fromkeys(map.all_goals(), "the goal")
    for at, thing in map.all_things():
        if name := _NAMES.get(thing.kind):
            names[at] = name.format(name=thing.name, beyond=region(map.portals.get(at, at)))
    names[start := map.start_position] = "the start"
    if any(_is_long_dead_end(way, names) for way in _ways(map, start)):
        return None
    signs = {}
    for number, floor in enumerate(map.floors, 1):
        for fork in (Position(floor.cell(index), number) for index in range(len(floor.edges))):
            is_fork = fork not in names and len(_exits(map, fork)) > 2
            if is_fork and (text := _fingerpost(_ways(map, fork), names)):
                signs[fork] = text
    return signposted(map, signs) if has_room_for(map, signs) else None


def _fingerpost(ways: list[_Way], names: dict[Position, str]) -> str:
    """Nothing for a fork inside a dead end, or one with no choice that could cost much."""
    useful = [way for way in ways if not names.keys().isdisjoint(way.steps)]
    dead = [way for way in ways if _is_long_dead_end(way, names)]
    if sum(len(way.sides) for way in useful) < 2 or not (dead or len(useful) > 2):
        return ""
    sentences = []
    for way in useful + dead:
        sides = " or ".join(side.name.lower() for side in way.sides).capitalize()
        ahead = ", ".join(dict.fromkeys(names[at] for at in way.steps if at in names))
        sentences.append(f"{sides}: {ahead or 'nothing'}.")
    return " ".join(sentences)


def _is_long_dead_end(way: _Way, names: dict[Position, str]) -> bool:
    return max(way.steps.values()) > MAX_UNSIGNED and names.keys().isdisjoint(way.steps)


def _ways(map: Map, fork: Position) -> list[_Way]:
    ways: list[_Way] = []
    for side, first in _exits(map, fork).items():
        if same := next((way for way in ways if first in way.steps), None):
            same.sides.append(side)
            continue
        steps, queue = {first: 1}, [first]
        for position in queue:
            if not ((thing := map.thing_at(position)) and thing.kind in _ENDS):
                onward = _exits(map, position).values()
                queue += (new := [at for at in onward if at != fork and at not in steps])
                steps |= dict.fromkeys(new, steps[position] + 1)
        ways.append(_Way([side], steps))
    return ways


def _exits(map: Map, at: Position) -> dict[Direction, Position]:
    cells = {side: step(map.floor(at.floor), at.cell, side) for side in COMPASS}
    return {side: Position(cell, at.floor) for side, cell in cells.items() if cell}
