"""Race: everyone has the same start, and the first to a goal wins."""

from mazehall.games.contests.rules import MAX_PAR, Rules, Steps
from mazehall.games.contests.state import TICK_MS, Event, Status
from mazehall.games.contests.terrain import FAR, steps_to_goal
from mazehall.games.moves import View, start_of
from mazehall.maps.generate.dice import Dice
from mazehall.maps.geometry import Cell
from mazehall.maps.model import Map

LAST_CALL_SECONDS = 30  # for the others, once someone has finished


class Race(Rules):
    lively = False

    def __init__(self, map: Map, view: View, dice: Dice, seats: int) -> None:
        self._map = map
        self._to_goal = steps_to_goal(map)
        floor = sum(steps < FAR for steps in self._to_goal)
        self.begin([start_of(map)] * seats, 120 + floor // 2)

    @staticmethod
    def unfit(map: Map) -> str | None:
        if map.par is None:
            return "This map has no goal to race to."
        if map.par > MAX_PAR:
            return "This map's goal is too far away to reach in one round."
        return None

    def play(self, steps: Steps) -> None:
        for seat in steps:
            if self._steps_left(self.runners[seat].pose.cell) == 0:
                self.change(seat, status=Status.FINISHED, score=self.now * TICK_MS)
                self.report(Event.FINISHED, seat)
                self.end_within(LAST_CALL_SECONDS)

    def is_trap(self, cell: Cell) -> bool:
        return self._steps_left(cell) == FAR

    def standing(self, seat: int) -> tuple[int, int]:
        runner = self.runners[seat]
        return self._steps_left(runner.pose.cell), runner.score

    def has_won(self, seat: int) -> bool:
        return self.runners[seat].status is Status.FINISHED and self.runners[seat].place == 1

    def _steps_left(self, cell: Cell) -> int:
        return self._to_goal[self._map.index(cell)]
