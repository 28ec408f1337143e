"""`advance` for every state at once, as a table made from `THING_RULES`. A test holds it equal.

A state is a spot, which is a cell of any floor, and a phase, which is a runner's keys and levers.
Its number is `phase * spots + spot`.
"""

from dataclasses import dataclass

import numpy as np

from mazehall.maps.geometry import COMPASS, Extent, Position
from mazehall.maps.model import Map
from mazehall.maps.search.graph import Graph, Numbers
from mazehall.maps.step import THING_RULES, Verb, exits
from mazehall.maps.things import NOTHING, Belongings, Thing


@dataclass(frozen=True)
class States:
    """The numbering of one map's states."""

    extent: Extent
    spots: int
    phases: dict[Belongings, int]  # a runner starts in phase 0

    @staticmethod
    def of(map: Map) -> "States":
        things = _distinct_things(map)
        found, phases = [NOTHING], {NOTHING: 0}
        for held in found:
            for thing in things:
                if (after := _after(thing, held)) not in phases:
                    phases[after] = len(found)
                    found.append(after)
        return States(Extent(map.width, map.height), len(map.edges) * len(map.floors), phases)

    def number(self, position: Position, held: Belongings = NOTHING) -> int:
        spot = (position.floor - 1) * self.extent.width * self.extent.height
        return self.phases[_phase(held)] * self.spots + spot + self.extent.index(position.cell)

    def at_goals(self, map: Map) -> Numbers:
        """In every phase."""
        goals = np.array([self.number(goal) for goal in map.all_goals()], np.int32)
        return (np.arange(len(self.phases), dtype=np.int32)[:, None] * self.spots + goals).ravel()

    def position(self, number: int) -> Position:
        floor, index = divmod(number % self.spots, self.extent.width * self.extent.height)
        return Position(self.extent.cell(index), floor + 1)


def moves(map: Map, states: States) -> Numbers:
    """The state after each move, by state and side. A goal's moves all stay there."""
    spots = np.arange(states.spots, dtype=np.int32)
    things = _distinct_things(map)
    sorts = np.full(states.spots, len(things))  # an index into `things`; past the end for none
    arrivals, slippery = spots.copy(), np.zeros(states.spots, np.bool_)
    for position, thing in map.all_things():
        spot, rule = states.number(position), THING_RULES[thing.kind]
        sorts[spot] = things[_bare(thing)]
        arrivals[spot] = states.number(rule.leads(map, position))
        slippery[spot] = rule.verb is Verb.SLID

    # Walls and ice are the same in every phase: a move gets to `last`, and then tries `tried`.
    ways = np.concatenate([exits(floor).reshape(4, -1) for floor in map.floors], axis=1).T
    ways[[states.number(goal) for goal in map.all_goals()]] = False
    strides = np.array([-map.width, 1, map.width, -1], np.int32)
    beyond = spots[:, None] + ways * strides
    last = np.where(ways & slippery[beyond], beyond, spots[:, None])
    for _ in range(max(map.width, map.height).bit_length()):
        last = last[last, COMPASS]  # each round doubles the length of slide that is followed
    tried, walled = beyond[last, COMPASS], ~ways[last, COMPASS]

    met, reached = sorts[tried], arrivals[tried]
    table = np.empty((len(states.phases), states.spots, 4), np.int32)
    for held, phase in states.phases.items():
        stops = np.array([THING_RULES[it.kind].stops(it, held) for it in things] + [False])
        after = np.array([states.phases[_after(it, held)] for it in things] + [phase])
        stopped, entered = phase * states.spots + last, after[met] * states.spots + reached
        table[phase] = np.where(walled | stops[met], stopped, entered)
    return table.reshape(-1, 4)


def steps_to_goals(map: Map, states: States) -> Numbers:
    """For each state, the fewest steps to a goal, or UNREACHED."""
    return Graph.backward(moves(map, states)).steps_from(states.at_goals(map))


def _distinct_things(map: Map) -> dict[Thing, int]:
    things = {_bare(thing) for floor in map.floors for thing in floor.things.values()}
    return {thing: index for index, thing in enumerate(sorted(things))}


def _bare(thing: Thing) -> Thing:
    return thing._replace(mark="", text="")


def _after(thing: Thing, held: Belongings) -> Belongings:
    return _phase(THING_RULES[thing.kind].gives(thing, held))


def _phase(held: Belongings) -> Belongings:
    return Belongings(held.keys, held.levers)
