"""The rules of the minotaur's round."""

from typing import NamedTuple

from mazehall.games.engine.moves import start_of
from mazehall.games.engine.snapshot import Actor, Status
from mazehall.games.engine.world import World
from mazehall.games.modes.contest import MAX_PAR, NO_THINGS, SECOND, Contest, Steps
from mazehall.games.modes.minotaur.beast import Beast
from mazehall.games.modes.terrain import FAR, Arena, grid_of, steps_to_goal
from mazehall.maps.generate.dice import Dice
from mazehall.maps.geometry import Cell
from mazehall.maps.model import Map

MIN_CELLS = 12
CELLS_PER_SEAT = 80  # on a large map, the treasure lies in the part nearest the start
CELLS_PER_TREASURE = 8  # at the least
LAST_CALL_SECONDS = 45  # for the others, once someone has escaped
NOISE = SECOND  # how long a step can be heard
BUSY = SECOND  # after a catch it catches nobody, so that a group can scatter
GRACE = 3 * SECOND  # a freed runner can't be caught

# Kinds of news.
CAUGHT, FREED, TREASURE, EXIT_OPEN, ESCAPED = "caught", "freed", "treasure", "exit open", "escaped"


class MinotaurState(NamedTuple):
    treasure: tuple[Cell, ...]  # still lying
    minotaur: Cell
    hunting: bool
    exit: Cell | None  # the goal that hints point to, once the exit is open
    safe: tuple[int, ...]  # seats that can't be caught just now


class MinotaurRules(Contest):
    """The score is the treasure taken. A runner who is caught is held."""

    def __init__(self, world: World, dice: Dice) -> None:
        super().__init__(world, dice)
        self._map = map = world.map
        seats, view = len(world.actors), world.view
        self._to_goal = steps_to_goal(map)
        arena = Arena(map, with_exit=True)
        self._inside = arena.inside
        haunts = arena.cells[: CELLS_PER_SEAT * (seats + 1)]
        door = haunts[0]
        start = start_of(map) if map.cell(door) == map.start else arena.pose(door)
        self.begin([start] * seats, 120 + len(haunts) // 4 + self._to_goal[door])
        floor = [index for index in haunts[1:] if not map.goal_mask[index]] or haunts[1:]
        count = max(1, min(2 * seats, seats + 8, len(floor) // CELLS_PER_TREASURE))
        self._treasure = tuple(map.cell(index) for index in arena.scatter(floor, count, door, dice))
        self._beast = Beast(arena, haunts, arena.scatter(haunts, 1, door, dice)[0], view, dice)
        self._exit: Cell | None = None
        self._stepped_at = [-NOISE] * seats
        self._captives: list[int] = []
        self._busy_until = 0
        self.review()

    @staticmethod
    def unfit(map: Map) -> str | None:
        if not map.plain:
            return NO_THINGS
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
            self._stepped_at[seat] = self.world.now
        if self.world.now >= beast.due:
            self._move_beast()
        if self.world.now >= self._busy_until:
            met = self.meeting(beast.cell, came_from, steps)
            if prey := [seat for seat in met if self.is_exposed(seat)]:
                self._catch(self.dice.pick(prey))
        for seat in steps:
            if self.world.actors[seat].status is Status.PLAYING:
                self._arrive(seat, self.world.actors[seat].pose.cell)
        if self._exit and steps:
            self._let_out()

    def is_trap(self, runner: Actor) -> bool:
        index = self._map.index(runner.pose.cell)
        return self._to_goal[index] == FAR if self._exit else index not in self._inside

    def rank(self, seat: int) -> tuple[int, int]:
        return not self.has_won(seat), -self.world.actors[seat].score

    def has_won(self, seat: int) -> bool:
        return self.world.actors[seat].status is Status.FINISHED

    def state(self) -> MinotaurState:
        beast = self._beast
        return MinotaurState(self._treasure, beast.cell, beast.hunting, self._exit, self.safe())

    def _move_beast(self) -> None:
        cells = [runner.pose.cell for runner in self.world.actors]
        prey = [seat for seat in range(len(cells)) if self.is_exposed(seat)]
        self._captives = [s for s in self._captives if self.world.actors[s].status is Status.HELD]
        self._beast.move(
            self.world.now,
            prey=[cells[seat] for seat in prey],
            noisy={cells[seat] for seat in prey if self.world.now < self._stepped_at[seat] + NOISE},
            captives=[cells[seat] for seat in self._captives],
        )

    def _catch(self, seat: int) -> None:
        self.world.change(seat, status=Status.HELD)
        self.world.report(CAUGHT, seat)
        self._captives.append(seat)
        self._beast.withdraw(self.world.now)
        self._busy_until = self.world.now + BUSY

    def _arrive(self, seat: int, cell: Cell) -> None:
        for captive in self._captives:
            runner = self.world.actors[captive]
            if runner.pose.cell == cell and runner.status is Status.HELD:
                self.world.change(captive, status=Status.PLAYING)
                self.world.report(FREED, captive, seat)
                self.safe_until[captive] = self.world.now + GRACE
        if cell in self._treasure:
            self._treasure = tuple(other for other in self._treasure if other != cell)
            self.world.change(seat, score=self.world.actors[seat].score + 1)
            self.world.report(TREASURE, seat)
            self._beast.lure(cell, self.world.now)
            if not self._treasure:
                self._exit = self._nearest_goal(cell)
                self.world.report(EXIT_OPEN, seat)

    def _let_out(self) -> None:
        for seat, runner in enumerate(self.world.actors):
            if runner.status is Status.PLAYING and self._map.is_goal(runner.pose.cell):
                self.world.change(seat, status=Status.FINISHED)
                self.world.report(ESCAPED, seat)
                self.call_last(LAST_CALL_SECONDS)

    def _nearest_goal(self, cell: Cell) -> Cell:
        grid, index = grid_of(self._map), self._map.index(cell)
        while self._to_goal[index]:
            index = min(grid.onward(index), key=self._to_goal.__getitem__)
        return self._map.cell(index)
