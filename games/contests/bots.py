"""Bots: they press the same keys as a player, at a player's pace, and know no more than one.

The same map, seed and snapshots give the same actions.
"""

from enum import StrEnum
from typing import NamedTuple

from mazehall.games.contests.memory import Aim, Memory
from mazehall.games.contests.state import AFOOT, MAX_SEATS, SECOND, TICK_MS, Mode, Snapshot, Status
from mazehall.games.contests.tactics import TACTICS
from mazehall.games.moves import TURNS, Action, Pose, View
from mazehall.maps.generate.dice import Dice
from mazehall.maps.geometry import Cell, Direction
from mazehall.maps.model import Map


class Skill(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


class Manner(NamedTuple):
    walk_ms: int  # between keys
    flee_ms: int
    chase_ms: int
    dither: float  # the chance of stopping to think before it turns onto a new route


MANNERS = {
    Skill.EASY: Manner(520, 380, 250, 0.4),
    Skill.NORMAL: Manner(350, 300, 200, 0.25),
    Skill.HARD: Manner(240, 240, 150, 0.05),
}
DITHER = SECOND // 2
FRIGHT = SECOND  # how long it runs from a threat that it has lost
CAUTION = 2 * SECOND  # and how long it keeps away from where that was
BERTH = 1  # by so many steps
LAG = 3 * SECOND // 2  # how long it waits to see a key take effect

# In first person, by the quarter turns clockwise to the way that it wants to go.
_KEYS = (Action.FORWARD, Action.TURN_RIGHT, Action.TURN_RIGHT, Action.TURN_LEFT)


class Bot:
    def __init__(
        self, map: Map, mode: Mode, view: View, seat: int, skill: Skill, seed: int
    ) -> None:
        self.seat = seat
        self._view, self._manner = view, MANNERS[skill]
        self._dice = Dice(seed * MAX_SEATS + seat)
        self._memory = Memory(map, view)
        self._tactics = TACTICS[mode](map, seat, self._memory, self._dice)
        self._route: list[int] = []
        self._aim: Aim | None = None  # None while it flees
        self._sure = False  # whether the route serves the aim, or is a last resort
        self._threat: Cell | None = None
        self._scared = 0  # the tick at which it last knew of the threat
        self._due = self._dice.between(SECOND // 2, SECOND)  # the tick of its next decision
        self._leaving: Pose | None = None  # the pose that its last key should have changed

    def decide(self, snapshot: Snapshot) -> Action | None:
        """The key to press in this tick, if any."""
        if snapshot.tick < self._due:
            return None
        tick, me = snapshot.tick, snapshot.runners[self.seat]
        if snapshot.over or me.status not in AFOOT:
            return None
        if me.pose == self._leaving and tick < self._due + LAG:
            return None
        self._memory.look(me.pose, tick)
        before = self._route
        self._plan(snapshot)
        manner, chasing, fleeing = self._manner, me.status is Status.IT, self._aim is None
        pace_ms = manner.chase_ms if chasing else manner.flee_ms if fleeing else manner.walk_ms
        self._due = tick + (pace_ms + self._dice.between(0, TICK_MS - 1)) // TICK_MS
        self._leaving = None
        if not self._route:
            return None
        side = self._memory.side_towards(self._route[-1])
        choosing = self._route is not before and side != me.pose.facing
        if choosing and not (chasing or fleeing) and self._dice.chance(manner.dither):
            self._due = tick + DITHER
            return None
        return self._press(me.pose, side)

    def _plan(self, snapshot: Snapshot) -> None:
        """Keep the route, or make a new one."""
        tick, memory = snapshot.tick, self._memory
        if self._route[-1:] == [memory.here]:
            self._route.pop()
        aim = self._tactics.aim(snapshot)
        if threat := self._tactics.threat(snapshot):
            self._threat, self._scared = threat, tick
        elif tick > self._scared + CAUTION or snapshot.runners[self.seat].status is Status.IT:
            self._threat = None
        panic = self._tactics.panic
        theirs = memory.around(self._threat, panic) if self._threat else {}
        if self._threat and tick <= self._scared + FRIGHT and memory.here in theirs:
            self._route, self._aim = memory.flee(self._threat, self.seat in snapshot.safe), None
            return
        shunned = [index for index, steps in theirs.items() if steps <= BERTH]
        same = self._aim and self._aim.errand == aim.errand and self._is_on_course(self._aim)
        if not same or not set(shunned).isdisjoint(self._route):
            self._aim, self._route = aim, memory.search(aim, shunned)
            self._sure = bool(self._route)
            if not self._sure:
                self._route = memory.probe(aim) or memory.search(self._tactics.stroll(), shunned)

    def _is_on_course(self, aim: Aim) -> bool:
        memory, route = self._memory, self._route
        if not route:
            return False
        if self._sure:
            return memory.is_open(route[-1]) and memory.is_wanted(route[0], aim)
        return memory.is_open(route[-1]) or (len(route) == 1 and memory.is_untried(route[-1]))

    def _press(self, pose: Pose, side: Direction) -> Action:
        action = Action(side) if self._view is View.ABOVE else _KEYS[side - pose.facing]
        if action in TURNS or self._memory.is_open(self._route[-1]):
            self._leaving = pose
        else:
            self._memory.note_try(self._route.pop())
        return action
