"""Minotaur: together, take all the treasure and reach the exit. Whoever gets out has won."""

from mazehall.games.contests.beast import Beast
from mazehall.games.contests.rules import MAX_PAR, Rules, Steps
from mazehall.games.contests.state import SECOND, Event, Snapshot, Status
from mazehall.games.contests.terrain import FAR, Arena, grid_of, steps_to_goal
from mazehall.games.moves import View, start_of
from mazehall.maps.generate.dice import Dice
from mazehall.maps.geometry import Cell
from mazehall.maps.model import Map

MIN_CELLS = 12
CELLS_A_SEAT = 80  # on a large map, the treasure lies in the part nearest the start
CELLS_A_TREASURE = 8  # at the least
LAST_CALL_SECONDS = 45  # for the others, once someone has escaped
NOISE = SECOND  # how long a step can be heard
BUSY = SECOND  # after a catch it catches nobody, so that a group can scatter
GRACE = 3 * SECOND  # a freed runner can't be caught


class Minotaur(Rules):
    def __init__(self, map: Map, view: View, dice: Dice, seats: int) -> None:
        self._map, self._dice = map, dice
        self._to_goal = steps_to_goal(map)
        arena = Arena(map, with_exit=True)
        self._inside = arena.inside
        haunts = arena.cells[: CELLS_A_SEAT * (seats + 1)]
        door = haunts[0]
        start = start_of(map) if map.cell(door) == map.start else arena.pose(door)
        self.begin([start] * seats, 120 + len(haunts) // 4 + self._to_goal[door])
        floor = [index for index in haunts[1:] if not map.goal_mask[index]] or haunts[1:]
        count = max(1, min(2 * seats, seats + 8, len(floor) // CELLS_A_TREASURE))
        self._treasure = tuple(map.cell(index) for index in arena.scatter(floor, count, door, dice))
        self._beast = Beast(arena, haunts, arena.scatter(haunts, 1, door, dice)[0], view, dice)
        self._exit: Cell | None = None
        self._stirred = [-NOISE] * seats  # the tick of each runner's last step
        self._captives: list[int] = []
        self._busy_until = 0

    @staticmethod
    def unfit(map: Map) -> str | None:
        if map.par is None:
            return "This map has no goal to escape by."
        if map.par > MAX_PAR:
            return "This map's exit is too far away to reach in one round."
        if len(Arena(map, with_exit=True).cells) < MIN_CELLS:
            return "This map has too little room to hide from a minotaur."
        return None

    def play(self, steps: Steps) -> None:
        beast, came_from = self._beast, self._beast.cell
        for seat in steps:
            self._stirred[seat] = self.now
        if self.now >= beast.due:
            self._move_beast()
        if self.now >= self._busy_until:
            met = self.meeting(beast.cell, came_from, steps)
            if prey := [seat for seat in met if self.is_exposed(seat)]:
                self._catch(self._dice.pick(prey))
        for seat in steps:
            if self.runners[seat].status is Status.PLAYING:
                self._arrive(seat, self.runners[seat].pose.cell)
        if self._exit and steps:
            self._let_out()

    def is_trap(self, cell: Cell) -> bool:
        index = self._map.index(cell)
        return self._to_goal[index] == FAR if self._exit else index not in self._inside

    def standing(self, seat: int) -> tuple[int, int]:
        return not self.has_won(seat), -self.runners[seat].score

    def has_won(self, seat: int) -> bool:
        return self.runners[seat].status is Status.FINISHED

    def dress(self, snapshot: Snapshot) -> Snapshot:
        return snapshot._replace(
            treasure=self._treasure,
            minotaur=self._beast.cell,
            hunting=self._beast.hunting,
            exit=self._exit,
            safe=self.safe(),
        )

    def _move_beast(self) -> None:
        cells = [runner.pose.cell for runner in self.runners]
        prey = [seat for seat in range(len(cells)) if self.is_exposed(seat)]
        self._captives = [s for s in self._captives if self.runners[s].status is Status.CAUGHT]
        self._beast.move(
            self.now,
            prey=[cells[seat] for seat in prey],
            noisy={cells[seat] for seat in prey if self.now < self._stirred[seat] + NOISE},
            captives=[cells[seat] for seat in self._captives],
        )

    def _catch(self, seat: int) -> None:
        self.change(seat, status=Status.CAUGHT)
        self.report(Event.CAUGHT, seat)
        self._captives.append(seat)
        self._beast.withdraw(self.now)
        self._busy_until = self.now + BUSY

    def _arrive(self, seat: int, cell: Cell) -> None:
        for captive in self._captives:
            runner = self.runners[captive]
            if runner.pose.cell == cell and runner.status is Status.CAUGHT:
                self.change(captive, status=Status.PLAYING)
                self.report(Event.FREED, captive, seat)
                self.safe_until[captive] = self.now + GRACE
        if cell in self._treasure:
            self._treasure = tuple(other for other in self._treasure if other != cell)
            self.change(seat, score=self.runners[seat].score + 1)
            self.report(Event.TREASURE, seat)
            self._beast.lure(cell, self.now)
            if not self._treasure:
                self._exit = self._nearest_goal(cell)
                self.report(Event.EXIT_OPEN, seat)

    def _let_out(self) -> None:
        for seat, runner in enumerate(self.runners):
            if runner.status is Status.PLAYING and self._map.is_goal(runner.pose.cell):
                self.change(seat, status=Status.FINISHED)
                self.report(Event.ESCAPED, seat)
                self.end_within(LAST_CALL_SECONDS)

    def _nearest_goal(self, cell: Cell) -> Cell:
        grid, index = grid_of(self._map), self._map.index(cell)
        while self._to_goal[index]:
            index = min(grid.onward(index), key=self._to_goal.__getitem__)
        return self._map.cell(index)
