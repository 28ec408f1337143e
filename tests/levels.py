"""Routes through maps with things, found with the step rule alone."""

from collections import deque
from functools import cache

from mazehall.maps import search
from mazehall.maps.geometry import COMPASS
from mazehall.maps.search.graph import UNREACHED
from mazehall.maps.search.states import States, steps_to_goals
from mazehall.maps.step import Verb, advance
from mazehall.maps.things import NOTHING, Belongings, ThingKind


class Step:
    """One move, between two states."""

    def __init__(self, map, before, side):
        self.origin, self.side = before[0], side
        self.move = advance(map, *before, side)
        self.held_before = before[1]
        self.after = self.move.position, Belongings(self.move.held.keys, self.move.held.levers)
        self.edge = map.floor(self.origin.floor).edge(self.origin.cell, side)

    def used(self, kind, colour=""):
        """Where it entered such a thing, if it did."""
        effects = (effect for effect in self.move.effects if effect.verb is not Verb.STOPPED)
        return self._find(effects, kind, colour)

    def braked(self, kind, colour=""):
        """Where such a thing ended its slide, if one did."""
        effects = (effect for effect in self.move.effects if effect.verb is Verb.STOPPED)
        return self._find(effects, kind, colour)

    def _find(self, effects, kind, colour):
        things = (one for one in effects if one.thing.kind == kind)
        return next((one.at for one in things if colour in ("", one.thing.colour.word)), None)


@cache
def steps(map):
    """The steps out of every state that a run can get into. A goal has none."""
    found, goals = {}, set(map.all_goals())
    waiting = [(map.start_position, NOTHING)]
    while waiting:
        if (state := waiting.pop()) not in found:
            every = () if state[0] in goals else (Step(map, state, side) for side in COMPASS)
            found[state] = [step for step in every if step.move.length]
            waiting += [step.after for step in found[state]]
    return found


def shortest(map, remember, accepts=lambda memory: True, memory=frozenset()):
    """A route to a goal, or None. `remember` gives the memory after a step, or None to bar it."""
    goals, graph = set(map.all_goals()), steps(map)
    first = (map.start_position, NOTHING), memory
    routes, waiting = {first: ()}, deque([first])
    while waiting:
        state, memory = here = waiting.popleft()
        if state[0] in goals and accepts(memory):
            return routes[here]
        for step in graph[state]:
            there = step.after, remember(memory, step)
            if there[1] is not None and there not in routes:
                routes[there] = (*routes[here], step.side)
                waiting.append(there)
    return None


def par_route(map):
    return search.route(map)


@cache
def gem_route(map):
    gems = {step: step.used(ThingKind.GEM) for out in steps(map).values() for step in out}
    count = map.count(ThingKind.GEM)
    return shortest(
        map,
        lambda taken, step: taken | {gems[step]} if gems[step] else taken,
        lambda taken: len(taken) == count,
    )


def steps_left(map):
    """A function of a position and what is held: the fewest steps to a goal, or None in a trap."""
    states = States.of(map)
    found = steps_to_goals(map, states)
    return lambda *state: None if (n := found[states.number(*state)]) == UNREACHED else int(n)


def route_into_trap(map, colour):
    """A shortest one whose last step, and no earlier one, takes this key and is fatal."""
    left, first = steps_left(map), (map.start_position, NOTHING)
    routes, waiting = {first: ()}, [first]
    for state in waiting:
        for step in steps(map)[state]:
            if left(*step.after) is None and step.used("key", colour):
                return *routes[state], step.side
            if left(*step.after) is not None and step.after not in routes:
                routes[step.after] = *routes[state], step.side
                waiting.append(step.after)
    return None


def keys(map, route, from_above=None):
    """What to press, in the map's own view unless another is given."""
    if map.from_above if from_above is None else from_above:
        return search.letters(route)
    facings = (map.facing, *route)
    turns = (("", "r", "rr", "l")[(b - a) % 4] for a, b in zip(facings, route, strict=False))
    return "".join(f"{turn}f" for turn in turns)
