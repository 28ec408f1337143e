"""Tag's rules. An It who leaves is replaced.

Standing still never pays: the clock of a runner who dozes runs as It's does, and an It who dozes is
fined and replaced.
"""

from typing import NamedTuple

from mazehall.games.engine.moves import STEP_MS, TICK_MS
from mazehall.games.engine.snapshot import Actor, Status
from mazehall.games.engine.world import World
from mazehall.games.modes.contest import NO_THINGS, SECOND, Contest, Steps
from mazehall.games.modes.terrain import FAR, Arena
from mazehall.maps.generate.dice import Dice
from mazehall.maps.model import Map

SECONDS = 90
MIN_CELLS = 9
CELLS_PER_SEAT = 60  # on a large map, everyone starts in one part of it
RUNNER_STEP_MS = 200  # slower than It, or a chase round a loop would never end
HEAD_START = SECOND  # a new It can neither move nor tag
NO_TAG_BACK = 5 * SECOND
DOZE = 10 * SECOND
FINE = 10 * SECOND  # or waiting to be replaced would be cheaper than a long chase

# Kinds of news.
TAGGED, DOZED = "tagged", "dozed"
MADE_IT = "made it"  # without being touched


class TagState(NamedTuple):
    it: int
    safe: tuple[int, ...]  # seats that can't be tagged just now
    dozing: tuple[int, ...]  # seats whose clock runs because they stand still


class TagRules(Contest):
    """The score is whole seconds as It."""

    def __init__(self, world: World, dice: Dice) -> None:
        super().__init__(world, dice)
        seats, arena = len(world.actors), Arena(world.map, with_exit=False)
        self._inside = arena.inside
        first = dice.pick(range(seats))
        cells = arena.cells[: CELLS_PER_SEAT * seats]
        den = dice.pick(cells)
        gaps = arena.grid.steps(den, FAR)
        widest = max(gaps[index] for index in cells)
        clear = [index for index in cells if 2 * gaps[index] >= widest]
        starts = arena.scatter(clear, seats - 1, den, dice)
        starts.insert(first, den)
        self.begin([arena.pose(index) for index in starts], SECONDS)
        self._clocks = [0] * seats  # ms
        self._stepped_at = [0] * seats
        self._dozing: tuple[int, ...] = ()
        self._appoint(first, None)
        self.review()

    @staticmethod
    def unfit(map: Map) -> str | None:
        if not map.plain:
            return NO_THINGS
        if len(Arena(map, with_exit=False).cells) < MIN_CELLS:
            return "This map has too little room to run about in."
        return None

    def play(self, steps: Steps) -> None:
        self._update_dozing(steps)
        it = self._it
        if self.world.actors[it].status is Status.LEFT or it in self._dozing:
            self._replace_it()
        elif self.world.now >= self._since + HEAD_START:
            met = self.meeting(self.world.actors[it].pose.cell, steps.get(it), steps)
            if prey := [seat for seat in met if self.is_exposed(seat) and self._is_awake(seat)]:
                self._appoint(self.dice.pick(prey), it)
        for seat in self._dozing:
            self._charge(seat, TICK_MS)
        if self._it not in self._dozing:
            self._charge(self._it, TICK_MS)

    def is_trap(self, runner: Actor) -> bool:
        return self.world.map.index(runner.pose.cell) not in self._inside

    def rank(self, seat: int) -> tuple[int, int]:
        return self.world.actors[seat].steps == 0, self.world.actors[seat].score

    def has_won(self, seat: int) -> bool:
        runner = self.world.actors[seat]
        return runner.status is Status.PLAYING and runner.place == 1 and runner.steps > 0

    def is_decided(self) -> bool:
        return sum(runner.status is Status.PLAYING for runner in self.world.actors) < 2

    def step_ms(self, seat: int) -> int:
        return STEP_MS if seat == self._it else RUNNER_STEP_MS

    def state(self) -> TagState:
        return TagState(self._it, self.safe(), self._dozing)

    def _is_awake(self, seat: int) -> bool:
        """Whether a runner other than It is playing, and not dozing."""
        playing = self.world.actors[seat].status is Status.PLAYING
        return playing and seat != self._it and seat not in self._dozing

    def _update_dozing(self, steps: Steps) -> None:
        for seat in steps:
            self._stepped_at[seat] = self.world.now
        if self._dozing or self.world.now % SECOND == 0:
            before, late = self._dozing, self.world.now - DOZE
            self._dozing = tuple(
                seat
                for seat, ms in enumerate(self._stepped_at)
                if ms <= late and self.world.actors[seat].status is Status.PLAYING
            )
            for seat in self._dozing:
                if seat not in before:
                    self.world.report(DOZED, seat)

    def _replace_it(self) -> None:
        """Make one of the leaders It, if anyone is awake."""
        if awake := [seat for seat in range(len(self.world.actors)) if self._is_awake(seat)]:
            self._charge(self._it, FINE)
            least = min(self._clocks[seat] for seat in awake)
            leaders = [seat for seat in awake if self._clocks[seat] == least]
            self._appoint(self.dice.pick(leaders), None)

    def _appoint(self, seat: int, tagger: int | None) -> None:
        if tagger is not None:
            self.safe_until[tagger] = self.world.now + NO_TAG_BACK
        self.world.report(MADE_IT if tagger is None else TAGGED, seat, tagger)
        self._it, self._since = seat, self.world.now
        self.safe_until[seat] = 0
        self.world.ready[seat] = self.world.now + HEAD_START
        self._stepped_at[seat] = self.world.now

    def _charge(self, seat: int, ms: int) -> None:
        if self.world.actors[seat].status is Status.PLAYING:
            self._clocks[seat] += ms
            if (seconds := self._clocks[seat] // SECOND) != self.world.actors[seat].score:
                self.world.change(seat, score=seconds)
