"""Race: everyone has the same start, and the first to a goal wins."""

from typing import ClassVar

from mazehall.games.engine.moves import View, start_of
from mazehall.games.engine.snapshot import Actor, Snapshot, Status
from mazehall.games.engine.world import World
from mazehall.games.modes.contest import MAX_PAR, TRAPPED_MS, Contest, Steps
from mazehall.games.modes.mode import RETURNED, Mode, Notice
from mazehall.games.modes.steps_left import steps_left, too_intricate
from mazehall.games.modes.terrain import FAR
from mazehall.games.words import ordinal
from mazehall.maps import generate
from mazehall.maps.generate.dice import Dice
from mazehall.maps.geometry import Direction
from mazehall.maps.model import Map

LAST_CALL_SECONDS = 30  # for the others, once someone has finished
SECONDS_A_STEP = 3  # of par, that a map with things adds for thinking and going back
FINISHED = "finished"  # a kind of news


class RaceRules(Contest):
    """The score is the finishing time in milliseconds."""

    lively = False

    def __init__(self, world: World, dice: Dice) -> None:
        super().__init__(world, dice)
        map = world.map
        self._left = steps_left(map)
        thinking = 0 if map.plain else SECONDS_A_STEP * (map.par or 0)
        self.begin([start_of(map)] * len(world.actors), 120 + self._left.cells // 2 + thinking)
        self.review()

    @staticmethod
    def unfit(map: Map) -> str | None:
        if map.par is None:
            return "This map has no goal to race to."
        if map.par > MAX_PAR:
            return "This map's goal is too far away to reach in one round."
        return too_intricate(map)

    def play(self, steps: Steps) -> None:
        world = self.world
        for seat in steps:
            if self._left.of(world.actors[seat]) == 0:
                world.change(seat, status=Status.FINISHED, score=world.now)
                world.report(FINISHED, seat)
                self.call_last(LAST_CALL_SECONDS)

    def is_trap(self, runner: Actor) -> bool:
        return self._left.of(runner) == FAR

    def rank(self, seat: int) -> tuple[int, int]:
        actor = self.world.actors[seat]
        return self._left.of(actor), actor.score

    def has_won(self, seat: int) -> bool:
        actor = self.world.actors[seat]
        return actor.status is Status.FINISHED and actor.place == 1


class Race(Mode):
    name = "race"
    rules = RaceRules
    takes_things = True
    last_call = LAST_CALL_SECONDS
    brief = "Find your way through the maze, and be the first to reach the goal."
    headlines: ClassVar = {FINISHED: "{seat} reached the goal."}
    map_sizes: ClassVar = {View.FIRST_PERSON: ((13, 7), (17, 9)), View.ABOVE: ((19, 9), (23, 11))}

    def make_map(self, view: View, seed: int, players: int, *, things: bool = False) -> Map:
        """Always a maze: a dungeon has too few forks for a race."""
        return generate.maze(*self.map_size(view, players), seed, things=things)

    def senses(self, snapshot: Snapshot, seat: int) -> range | None:
        """The times during which a runner was in a trap, as the news has told them."""
        returns = [one.ms for one in snapshot.news if (one.kind, one.seat) == (RETURNED, seat)]
        return range(returns[-1] - TRAPPED_MS, returns[-1]) if returns else None

    def advice(self, snapshot: Snapshot, seat: int, facing: Direction | None) -> Notice:
        me = snapshot.actors[seat]
        if me.status is Status.FINISHED:
            return Notice(f"You finished {ordinal(me.place)}, in {me.score / 1000:.2f} s.")
        is_ending = (snapshot.seconds_left or 0) <= LAST_CALL_SECONDS
        if is_ending and any(actor.status is Status.FINISHED for actor in snapshot.actors):
            return Notice("Hurry! The round is about to end.")
        return Notice(
            f"Find the goal. You are {ordinal(me.place)}." if me.steps else "Find the goal!"
        )

    def facts(self, actor: Actor) -> dict[str, int]:
        return {"gems": actor.held.gems}

    def standing(self, snapshot: Snapshot, seat: int) -> Notice:
        actor = snapshot.actors[seat]
        return Notice(f"{actor.score / 1000:.1f}s" if actor.status is Status.FINISHED else "")
