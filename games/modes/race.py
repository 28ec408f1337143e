"""Race: everyone has the same start, and the first to a goal wins."""

from typing import ClassVar

from mazehall.games.engine.moves import View, start_of
from mazehall.games.engine.snapshot import Snapshot, Status
from mazehall.games.engine.world import World
from mazehall.games.modes.contest import MAX_PAR, Contest, Steps
from mazehall.games.modes.mode import Mode, Notice
from mazehall.games.modes.terrain import FAR, steps_to_goal
from mazehall.games.words import ordinal
from mazehall.maps import generate
from mazehall.maps.generate.dice import Dice
from mazehall.maps.geometry import Cell, Direction
from mazehall.maps.model import Map

LAST_CALL_SECONDS = 30  # for the others, once someone has finished
FINISHED = "finished"  # a kind of news


class RaceRules(Contest):
    """The score is the finishing time in milliseconds."""

    lively = False

    def __init__(self, world: World, dice: Dice) -> None:
        super().__init__(world, dice)
        self._to_goal = steps_to_goal(world.map)
        floor = sum(steps < FAR for steps in self._to_goal)
        self.begin([start_of(world.map)] * len(world.actors), 120 + floor // 2)
        self.review()

    @staticmethod
    def unfit(map: Map) -> str | None:
        if map.par is None:
            return "This map has no goal to race to."
        if map.par > MAX_PAR:
            return "This map's goal is too far away to reach in one round."
        return None

    def play(self, steps: Steps) -> None:
        world = self.world
        for seat in steps:
            if self._steps_left(world.actors[seat].pose.cell) == 0:
                world.change(seat, status=Status.FINISHED, score=world.now)
                world.report(FINISHED, seat)
                self.end_within(LAST_CALL_SECONDS)

    def is_trap(self, cell: Cell) -> bool:
        return self._steps_left(cell) == FAR

    def rank(self, seat: int) -> tuple[int, int]:
        actor = self.world.actors[seat]
        return self._steps_left(actor.pose.cell), actor.score

    def has_won(self, seat: int) -> bool:
        actor = self.world.actors[seat]
        return actor.status is Status.FINISHED and actor.place == 1

    def _steps_left(self, cell: Cell) -> int:
        return self._to_goal[self.world.map.index(cell)]


class Race(Mode):
    name = "race"
    rules = RaceRules
    brief = "Find your way through the maze, and be the first to reach the goal."
    headlines: ClassVar = {FINISHED: "{seat} reached the goal."}
    map_sizes: ClassVar = {View.FIRST_PERSON: ((13, 7), (17, 9)), View.ABOVE: ((19, 9), (23, 11))}

    def make_map(self, view: View, seed: int, players: int) -> Map:
        """Always a maze: a dungeon has too few forks for a race."""
        return generate.maze(*self.map_size(view, players), seed)

    def advice(self, snapshot: Snapshot, seat: int, facing: Direction | None) -> Notice:
        me = snapshot.actors[seat]
        if me.status is Status.FINISHED:
            return Notice(f"You finished {ordinal(me.place)}, in {me.score / 1000:.2f} s.")
        if any(actor.status is Status.FINISHED for actor in snapshot.actors):
            return Notice("Hurry! The round is about to end.")
        return Notice(
            f"Find the goal. You are {ordinal(me.place)}." if me.steps else "Find the goal!"
        )

    def standing(self, snapshot: Snapshot, seat: int) -> Notice:
        actor = snapshot.actors[seat]
        return Notice(f"{actor.score / 1000:.1f}s" if actor.status is Status.FINISHED else "")
