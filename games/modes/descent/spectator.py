"""Looking on at a descent, live or in a replay."""

from mazehall.games.engine.moves import View
from mazehall.games.modes.descent.sight import DescentSight
from mazehall.games.perception.situation import Situation


class DescentSpectator:
    """Knows no more than the runner does, in either view, so watching scouts nothing."""

    seat = 0

    def __init__(self, situation: Situation, *, above: bool) -> None:
        self.above = above
        self._sight = DescentSight(situation.map, View.ABOVE)
        self.see(situation)

    @property
    def sight(self) -> DescentSight:
        self._sight.view = View.ABOVE if self.above else View.FIRST_PERSON
        return self._sight

    def follow(self, seat: int) -> None:
        """There is only the one runner."""

    def see(self, situation: Situation) -> None:
        self._sight.see(situation)
