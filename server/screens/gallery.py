"""Looking on, live or in a replay: from above, or through one runner's eyes."""

from mazehall.games.company import Company
from mazehall.games.moves import Pose, View
from mazehall.games.survey import Survey
from mazehall.maps.model import Map
from mazehall.server.screens.viewport import Sight


class Gallery:
    def __init__(self, map: Map, eyes: View, *, above: bool, goals: bool = True) -> None:
        self.above = above
        self.focus = 0  # the runner being followed
        self._steps: int | None = None
        self._whole = Survey(map, View.ABOVE, lit=True, goals=goals)
        self._own = Survey(map, eyes, goals=goals)

    def follow(self, runner: int) -> None:
        self.focus, self._steps = runner, None
        self._own = Survey(self._own.map, self._own.view, goals=self._own.goals)

    def see(self, pose: Pose, steps: int) -> None:
        """Take in a pose of the runner being followed, and their count of steps."""
        stepped, self._steps = self._steps == steps - 1, steps
        self._whole.visit(pose, stepped)
        self._own.visit(pose, stepped)

    def sight(self, pose: Pose, company: Company | None = None) -> Sight:
        if self.above or pose.cell not in self._own.map:
            return Sight(self._whole, pose, company.everyone() if company else (), not company)
        seen = company.seen_from(pose.cell, company.names[self.focus]) if company else ()
        return Sight(self._own, pose, seen)
