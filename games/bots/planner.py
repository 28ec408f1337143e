"""What a bot does next on a map with things: the best target that its belief lets it reach.

A search is a generator that pauses often, so a long one takes several ticks and holds none up.
"""

from collections.abc import Generator, Iterable
from typing import NamedTuple

from mazehall.games.bots.belief import UNKNOWN, Belief
from mazehall.games.perception.sight import Sight
from mazehall.maps.geometry import COMPASS, Cell, Direction, cells_apart

STATES_A_TICK = 150
MAX_SEARCHED = 20_000  # states
MAX_TRAPS = 20_000  # states that are remembered as traps

# What a target costs beside its steps, in steps.
PULL = 0.3  # for each cell between it and the goal or, until one is seen, the bot's hunch
LOOK = 6  # to see something new, which is worth less than a key, a torch or the goal
LOOK_PAST_GOAL = 30  # the same, once a goal has been seen
KNOWN_BEHIND = 40  # to try a wall with a cell behind it that has been seen


class Leg(NamedTuple):
    state: int
    side: Direction
    end: int  # that it should lead to. A wall that is only tried leads back to `state`


Plan = list[Leg]  # the next leg is last
Trail = dict[int, int]  # for each state that has been reached, the one before


class Planner:
    def __init__(self, sight: Sight, belief: Belief, hunch: Cell) -> None:
        self._sight, self._belief, self._hunch = sight, belief, hunch
        self._traps: set[int] = set()
        self._tried: set[tuple[int, Direction]] = set()  # walls, by spot

    def note_traps(self, states: Iterable[int]) -> None:
        if len(self._traps) < MAX_TRAPS:
            self._traps.update(states)

    def note_try(self, leg: Leg) -> None:
        self._tried.add((leg.state % self._belief.spots, leg.side))

    def holds(self, plan: Plan) -> bool:
        """Whether a plan starts here, and its next and last legs are still as they were."""
        onward = self._belief.onward
        if not plan or plan[-1].state != self._belief.here:
            return False
        return all(onward(state)[side] == end for state, side, end in (plan[0], plan[-1]))

    def search(self) -> Generator[None, None, Plan]:
        """A hidden passage is tried for only when nothing else is left."""
        belief, here = self._belief, self._belief.here
        aim = belief.position(min(belief.goals)).cell if belief.goals else self._hunch
        look = LOOK_PAST_GOAL if belief.goals else LOOK
        prizes = belief.goals | belief.torches if self._sight.dark else belief.goals
        trail, steps, queue, keys = {here: here}, {here: 0}, [here], belief.keys(here)
        best, least = None, float("inf")
        for count, state in enumerate(queue, 1):
            if steps[state] >= least or count > MAX_SEARCHED:
                break
            if count % STATES_A_TICK == 0:
                yield
            for side, end in enumerate(belief.onward(state)):
                if end == UNKNOWN:
                    cost = steps[state] + look + PULL * self._gap(state, aim)
                elif end in trail or end in self._traps:
                    continue
                else:
                    trail[end], steps[end] = state, steps[state] + 1
                    queue.append(end)
                    if end % belief.spots in prizes:
                        cost = steps[state]
                    elif belief.keys(end) != keys:
                        cost = steps[state] + look - LOOK
                    else:
                        continue
                if cost < least:
                    best, least = Leg(state, COMPASS[side], end), cost
        best = best or (yield from self._wall_to_try(steps, aim))
        return self._way_to(best, trail) if best else []

    def _wall_to_try(self, steps: dict[int, int], aim: Cell) -> Generator[None, None, Leg | None]:
        belief, best, least = self._belief, None, float("inf")
        if self._sight.is_dungeon:
            return None  # a dungeon's blocks are plainly solid
        for count, (state, far) in enumerate(steps.items(), 1):
            if far >= least:
                break
            if count % (STATES_A_TICK // 2) == 0:
                yield
            for side, behind in belief.walls(state):
                if (state % belief.spots, side) not in self._tried:
                    cost = far + PULL * self._gap(behind, aim)
                    cost += KNOWN_BEHIND if behind in belief.seen else 0
                    if cost < least:
                        best, least = Leg(state, side, state), cost
        return best

    def _way_to(self, last: Leg, trail: Trail) -> Plan:
        plan, end = [last], last.state
        while (state := trail[end]) != end:
            plan.append(Leg(state, COMPASS[self._belief.onward(state).index(end)], end))
            end = state
        return plan

    def _gap(self, state: int, cell: Cell) -> int:
        return cells_apart(self._belief.position(state).cell, cell)
