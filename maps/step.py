"""The one rule for where a step leads. The engine, par, traps and bots all follow it.

`step` is what the walls allow: only the edge of the cell that is being left counts, and the
boundary stops every step. `advance` is the whole move, with what `THING_RULES` says each thing
does. On a plain map the two agree.
"""

from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from mazehall.maps.geometry import COMPASS, OFFSETS, Cell, Direction, Edge, Position
from mazehall.maps.model import Floor
from mazehall.maps.things import Belongings, Thing, ThingKind

PASSABLE = tuple(edge is not Edge.WALL for edge in Edge)


class Walls(Protocol):
    """What the rule asks of a floor."""

    def __contains__(self, cell: Cell) -> bool: ...

    def is_block(self, cell: Cell) -> bool: ...

    def edge(self, cell: Cell, side: Direction) -> Edge: ...


class Course(Protocol):
    """What the rule asks of a `Map`, or of what a bot remembers of one."""

    @property
    def numbers(self) -> Mapping[Position, int]: ...

    @property
    def portals(self) -> Mapping[Position, Position]: ...

    def floor(self, number: int) -> Walls: ...

    def thing_at(self, position: Position) -> Thing | None: ...


class Verb(StrEnum):
    """What a runner did with a thing."""

    TOOK = "took"  # and it is gone, for this runner
    FLIPPED = "flipped"
    PASSED = "passed"
    SLID = "slid"  # and the next cell is entered too
    JUMPED = "jumped"
    READ = "read"
    STOPPED = "stopped"  # by it


class ThingRule(NamedTuple):
    """What a kind of thing does to a runner who steps in. One that slides does nothing else."""

    verb: Verb
    stops: Callable[[Thing, Belongings], bool] = lambda thing, held: False
    gives: Callable[[Thing, Belongings], Belongings] = lambda thing, held: held
    leads: Callable[[Course, Position], Position] = lambda map, at: at


def is_shut(gate: Thing, held: Belongings) -> bool:
    return gate.open == bool(held.levers & gate.colour)


_DOWN = ThingRule(Verb.JUMPED, leads=lambda map, at: Position(at.cell, at.floor + 1))
THING_RULES = {
    ThingKind.KEY: ThingRule(
        Verb.TOOK, gives=lambda key, held: held._replace(keys=held.keys | key.colour)
    ),
    ThingKind.LOCK: ThingRule(Verb.PASSED, stops=lambda lock, held: not held.keys & lock.colour),
    ThingKind.LEVER: ThingRule(
        Verb.FLIPPED, gives=lambda lever, held: held._replace(levers=held.levers ^ lever.colour)
    ),
    ThingKind.GATE: ThingRule(Verb.PASSED, stops=is_shut),
    ThingKind.ICE: ThingRule(Verb.SLID),
    ThingKind.PORTAL: ThingRule(Verb.JUMPED, leads=lambda map, at: map.portals[at]),
    ThingKind.DOWN: _DOWN,
    ThingKind.PIT: _DOWN,
    ThingKind.UP: ThingRule(Verb.JUMPED, leads=lambda map, at: Position(at.cell, at.floor - 1)),
    ThingKind.GEM: ThingRule(Verb.TOOK, gives=lambda gem, held: held._replace(gems=held.gems + 1)),
    ThingKind.TORCH: ThingRule(Verb.TOOK, gives=lambda torch, held: held._replace(torch=True)),
    ThingKind.SIGN: ThingRule(Verb.READ),
}


class Effect(NamedTuple):
    verb: Verb
    thing: Thing
    at: Position  # where the thing is; for a slide, the first of the ice


class Move(NamedTuple):
    position: Position
    held: Belongings
    length: int  # the cells entered in a line, before any jump. With none, it was not a step
    effects: tuple[Effect, ...]  # at most a slide, and then one other


def step(floor: Walls, cell: Cell, side: Direction, *, roaming: bool = False) -> Cell | None:
    """The next cell, or None if a wall is in the way. Roaming may leave a dungeon's rectangle."""
    dx, dy = OFFSETS[side]
    target = cell[0] + dx, cell[1] + dy
    if roaming:
        return None if floor.is_block(target) else target
    return target if PASSABLE[floor.edge(cell, side)] and target in floor else None


def advance(map: Course, position: Position, held: Belongings, side: Direction) -> Move:
    """A runner's move, however far it slides or jumps."""
    floor, length = map.floor(position.floor), 0
    slide: tuple[Effect, ...] = ()
    last: tuple[Effect, ...] = ()
    while cell := step(floor, position.cell, side):
        ahead = Position(cell, position.floor)
        if (thing := thing_for(map, ahead, held)) is None:
            position, length = ahead, length + 1
            break
        rule = THING_RULES[thing.kind]
        if rule.stops(thing, held):
            last = (Effect(Verb.STOPPED, thing, ahead),)
            break
        position, length = rule.leads(map, ahead), length + 1
        if rule.verb is not Verb.SLID:
            held, last = rule.gives(thing, held), (Effect(rule.verb, thing, ahead),)
            if rule.verb is Verb.TOOK:
                held = held.taking(map.numbers[ahead])
            break
        slide = slide or (Effect(Verb.SLID, thing, ahead),)
    return Move(position, held, length, slide + last if length > 1 else last)


def thing_for(map: Course, position: Position, held: Belongings) -> Thing | None:
    """The thing in a cell, unless this runner has taken it."""
    thing = map.thing_at(position)
    return None if thing is None or held.has_taken(map.numbers[position]) else thing


def exits(floor: Floor) -> NDArray[np.bool_]:
    """`step` for every cell at once, for searches: whether it succeeds, by side, row and column."""
    edges = np.frombuffer(floor.edges, np.uint8).reshape(floor.height, floor.width)
    north, east, south, west = succeeds = _PASSABLE_BY_BYTE[:, edges]
    north[0] = east[:, -1] = south[-1] = west[:, 0] = False
    return succeeds


_PASSABLE_BY_BYTE = np.array(
    [[PASSABLE[byte >> 2 * side & 3] for byte in range(256)] for side in COMPASS]
)
