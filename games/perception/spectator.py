"""Looking on, live or in a replay: from above, or through one runner's eyes.

From above there is no fog, but the floor, the things and any darkness are that runner's.
"""

from mazehall.games.engine.moves import View
from mazehall.games.perception.sight import Sight
from mazehall.games.perception.situation import Situation


class Spectator:
    def __init__(self, situation: Situation, eyes: View, *, above: bool, seat: int = 0) -> None:
        self.above = above
        self._situation = situation
        self._eyes = eyes
        self._whole = self._from_above()
        self.follow(seat)

    @property
    def sight(self) -> Sight:
        outside = self._own.pose.cell not in self._own.extent
        return self._whole if self.above or outside else self._own

    def follow(self, seat: int) -> None:
        """Begins again with a runner, knowing nothing of what they have seen."""
        self.seat, situation = seat, self._situation
        self._own = Sight(situation.map, self._eyes, goals=situation.mode.shows_goals)
        if situation.map.dark:
            self._whole = self._from_above()
        self.see(situation)

    def see(self, situation: Situation) -> None:
        self._situation = situation
        self._whole.see(situation, self.seat)
        self._own.see(situation, self.seat)

    def _from_above(self) -> Sight:
        situation = self._situation
        return Sight(situation.map, View.ABOVE, lit=True, goals=situation.mode.shows_goals)
