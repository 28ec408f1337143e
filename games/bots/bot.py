"""A bot's next key. The same seed and sights give the same actions."""

from enum import StrEnum
from typing import NamedTuple

from mazehall.games.bots.memory import Aim, Memory
from mazehall.games.bots.tactics import Tactics
from mazehall.games.engine.moves import TICK_MS, TURNS, Action, Pose, View
from mazehall.games.engine.snapshot import Status
from mazehall.games.perception.sight import Sight
from mazehall.maps.generate.dice import Dice
from mazehall.maps.geometry import Cell, Direction


class Skill(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


class Pace(NamedTuple):
    walk_ms: int  # between keys
    flee_ms: int
    chase_ms: int
    dither: float  # the chance of stopping to think before it turns onto a new route


PACES = {
    Skill.EASY: Pace(520, 380, 250, 0.4),
    Skill.NORMAL: Pace(350, 300, 200, 0.25),
    Skill.HARD: Pace(240, 240, 150, 0.05),
}
DITHER_MS = 500
FRIGHT_MS = 1000  # how long it runs from a threat that it has lost
CAUTION_MS = 2000  # and how long it keeps away from where that was
CAUTION_STEPS = 1  # and by how many steps
LAG_MS = 1500  # how long it waits to see a key take effect

# In first person, by the quarter turns clockwise to the way that it wants to go.
_KEYS = (Action.FORWARD, Action.TURN_RIGHT, Action.TURN_RIGHT, Action.TURN_LEFT)


def key_for(sight: Sight, side: Direction) -> Action:
    """A step that way or, in first person, any turn that must come first."""
    return Action(side) if sight.view is View.ABOVE else _KEYS[side - sight.pose.facing]


def next_due(ms: int, pace_ms: int, dice: Dice) -> int:
    """On a tick, and at that pace on average."""
    return ms + (pace_ms + dice.between(0, TICK_MS - 1)) // TICK_MS * TICK_MS


class Bot:
    def __init__(self, sight: Sight, tactics: type[Tactics], skill: Skill, seed: int) -> None:
        self.sight = sight
        self._pace = PACES[skill]
        self._dice = Dice(seed)
        self._memory = Memory(sight)
        self._tactics = tactics(sight, self._memory, self._dice)
        self._route: list[int] = []
        self._aim: Aim | None = None  # None while it flees
        self._serves_aim = False  # if not, the route is a last resort
        self._threat: Cell | None = None
        self._threat_ms = 0  # when it last knew of the threat
        self.due = self._dice.between(10, 20) * TICK_MS  # when it next needs to see, and decide
        self._leaving: Pose | None = None  # the pose that its last key should have changed

    def decide(self, ms: int) -> Action | None:
        """The key to press now, if any. Its sight must be up to date."""
        me = self.sight.actor
        if me.status is not Status.PLAYING or (me.pose == self._leaving and ms < self.due + LAG_MS):
            return None
        self._memory.look(ms)
        before = self._route
        self._plan(ms)
        pace, chasing, fleeing = self._pace, self._tactics.chasing, self._aim is None
        pace_ms = pace.chase_ms if chasing else pace.flee_ms if fleeing else pace.walk_ms
        self.due = next_due(ms, pace_ms, self._dice)
        self._leaving = None
        if not self._route:
            return None
        side = self._memory.side_towards(self._route[-1])
        choosing = self._route is not before and side != me.pose.facing
        if choosing and not (chasing or fleeing) and self._dice.chance(pace.dither):
            self.due = ms + DITHER_MS
            return None
        return self._press(me.pose, side)

    def _plan(self, ms: int) -> None:
        """Keep the route, or make a new one."""
        memory, tactics = self._memory, self._tactics
        if self._route[-1:] == [memory.here]:
            self._route.pop()
        aim = tactics.aim(ms)
        if threat := tactics.threat():
            self._threat, self._threat_ms = threat, ms
        elif ms > self._threat_ms + CAUTION_MS or tactics.chasing:
            self._threat = None
        theirs = memory.around(self._threat, tactics.panic) if self._threat else {}
        if self._threat and ms <= self._threat_ms + FRIGHT_MS and memory.here in theirs:
            self._route, self._aim = memory.flee(self._threat, tactics.safe), None
            return
        shunned = [index for index, steps in theirs.items() if steps <= CAUTION_STEPS]
        same = self._aim and self._aim.purpose == aim.purpose and self._is_on_course(self._aim)
        if not same or not set(shunned).isdisjoint(self._route):
            self._aim, self._route = aim, memory.search(aim, shunned)
            self._serves_aim = bool(self._route)
            if not self._serves_aim:
                self._route = memory.probe(aim) or memory.search(tactics.stroll(), shunned)

    def _is_on_course(self, aim: Aim) -> bool:
        memory, route = self._memory, self._route
        if not route:
            return False
        if self._serves_aim:
            return memory.is_open(route[-1]) and memory.is_wanted(route[0], aim)
        return memory.is_open(route[-1]) or (len(route) == 1 and memory.is_untried(route[-1]))

    def _press(self, pose: Pose, side: Direction) -> Action:
        action = key_for(self.sight, side)
        if action in TURNS or self._memory.is_open(self._route[-1]):
            self._leaving = pose
        else:
            self._memory.note_try(self._route.pop())
        return action
