"""What can be told of a map's things without a search. A map is unplayable until `of_things` is
silent: `advance` and the searches rely on every jump having somewhere to go.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from mazehall.maps.geometry import Position
from mazehall.maps.model import Map
from mazehall.maps.step import THING_RULES, Verb
from mazehall.maps.things import OPENERS, ThingKind


class Flaw(NamedTuple):
    position: Position  # of the thing
    cause: str


def of_things(map: Map) -> Iterator[Flaw]:
    """Portals without just one other end, and stairs and pits with nowhere to arrive."""
    ends = defaultdict(list)
    for position, thing in map.all_things():
        if thing.kind is ThingKind.PORTAL:
            ends[thing.mark].append(position)
        elif (arrival := THING_RULES[thing.kind].leads(map, position)) != position and (
            cause := _bad_arrival(map, arrival)
        ):
            yield Flaw(position, f"expected somewhere for this '{thing.kind}' to lead, {cause}")
    for mark, found in ends.items():
        if len(found) != 2:
            times = "once" if len(found) == 1 else f"more than twice: {len(found):,} times"
            cause = f"expected the portal {mark!r} to stand in two cells, found it {times}"
            yield Flaw(found[:3][-1], cause)


def of_openers(map: Map) -> Iterator[Flaw]:
    """The first lock of each colour that has no key, and the first such gate with no lever."""
    firsts: dict[tuple[ThingKind, int], tuple[Position, str]] = {}
    for position, thing in map.all_things():
        firsts.setdefault((thing.kind, thing.colour), (position, thing.name))
    for (kind, colour), (position, name) in firsts.items():
        if kind in OPENERS and (OPENERS[kind], colour) not in firsts:
            yield Flaw(position, f"a {name} with no {OPENERS[kind]}, at ({position})")


def _bad_arrival(map: Map, arrival: Position) -> str:
    if not 0 < arrival.floor <= len(map.floors):
        return f"found no floor {'below' if arrival.floor else 'above'} to go to"
    if map.floor(arrival.floor).is_block(arrival.cell):
        return f"found a block at its arrival ({arrival})"
    if (thing := map.thing_at(arrival)) and THING_RULES[thing.kind].verb is not Verb.JUMPED:
        return f"found a thing, the {thing.name}, at its arrival ({arrival})"
    return ""
