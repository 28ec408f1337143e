"""A bot's next key on a map with things or floors, where it only ever makes for a goal."""

from collections import deque
from collections.abc import Generator

from mazehall.games.bots.belief import Belief
from mazehall.games.bots.bot import DITHER_MS, PACES, Skill, key_for, next_due
from mazehall.games.bots.planner import Plan, Planner
from mazehall.games.engine.moves import TICK_MS, TURNS, Action
from mazehall.games.perception.sight import Sight
from mazehall.maps.generate.dice import Dice
from mazehall.maps.geometry import COMPASS

MAX_RECENT = 64  # looks, which cover more than the time that a runner spends in a trap


class Puzzler:
    """Its sight's `senses` are the times during which it was last in a trap, or None."""

    def __init__(self, sight: Sight, skill: Skill, seed: int) -> None:
        self.sight = sight
        self._pace = PACES[skill]
        self._dice = dice = Dice(seed)
        self._belief = Belief(sight)
        hunch = dice.between(1, sight.extent.width), dice.between(1, sight.extent.height)
        self._planner = Planner(sight, self._belief, hunch)
        self._plan: Plan = []
        self._search: Generator[None, None, Plan] | None = None
        self._recent: deque[tuple[int, int]] = deque(maxlen=MAX_RECENT)  # when, and its state
        self._trapped: range | None = None
        self.due = dice.between(10, 20) * TICK_MS  # when it next needs to see, and decide

    def decide(self, ms: int) -> Action | None:
        """The key to press now, if any. Its sight must be up to date."""
        self._look(ms)
        if is_new := not self._planner.holds(self._plan):
            self._plan, self._search = [], self._search or self._planner.search()
            try:
                next(self._search)
                return None  # it thinks on in the next tick
            except StopIteration as done:
                self._plan, self._search = done.value, None
        self.due = next_due(ms, self._pace.walk_ms, self._dice)
        if not self._plan:
            return key_for(self.sight, self._dice.pick(COMPASS))
        leg = self._plan[-1]
        turning = is_new and leg.side != self.sight.pose.facing
        if turning and self._dice.chance(self._pace.dither):
            self.due = ms + DITHER_MS
            return None
        if (action := key_for(self.sight, leg.side)) not in TURNS:
            self._plan.pop()
            if leg.end == leg.state:
                self._planner.note_try(leg)
        return action

    def _look(self, ms: int) -> None:
        belief = self._belief
        belief.look()
        if (trapped := self.sight.senses) and trapped != self._trapped:
            self._trapped = trapped
            self._planner.note_traps(state for when, state in self._recent if when in trapped)
            belief.forget_moves()
        if self._recent and self._recent[-1][1] != belief.here:
            self._search = None
        self._recent.append((ms, belief.here))
