"""Tag: one runner is It, and the least time as It wins.

An It who leaves is replaced. Standing still never pays: the clock of a runner who dozes runs as
It's does, and an It who dozes is fined and replaced.
"""

from mazehall.games.contests.rules import Rules, Steps
from mazehall.games.contests.state import AFOOT, SECOND, TICK_MS, Event, Snapshot, Status
from mazehall.games.contests.terrain import FAR, Arena
from mazehall.games.moves import STEP_MS, View
from mazehall.maps.generate.dice import Dice
from mazehall.maps.geometry import Cell
from mazehall.maps.model import Map

SECONDS = 90
MIN_CELLS = 9
CELLS_A_SEAT = 60  # on a large map, everyone starts in one part of it
RUNNER_STEP_MS = 200  # slower than It, or a chase round a loop would never end
HEAD_START = SECOND  # a new It can neither move nor tag
NO_TAG_BACK = 5 * SECOND
DOZE = 10 * SECOND
FINE = 10 * SECOND  # or waiting to be replaced would be cheaper than a long chase


class Tag(Rules):
    def __init__(self, map: Map, view: View, dice: Dice, seats: int) -> None:
        self._map, self._dice = map, dice
        arena = Arena(map, with_exit=False)
        self._inside = arena.inside
        first = dice.pick(range(seats))
        cells = arena.cells[: CELLS_A_SEAT * seats]
        den = dice.pick(cells)
        gaps = arena.grid.steps(den, FAR)
        widest = max(gaps[index] for index in cells)
        clear = [index for index in cells if 2 * gaps[index] >= widest]
        starts = arena.scatter(clear, seats - 1, den, dice)
        starts.insert(first, den)
        self.begin([arena.pose(index) for index in starts], SECONDS)
        self._clocks = [0] * seats  # in ticks
        self._stirred = [0] * seats  # the tick of each runner's last step
        self._dozing: tuple[int, ...] = ()
        self._appoint(first, None)

    @staticmethod
    def unfit(map: Map) -> str | None:
        if len(Arena(map, with_exit=False).cells) < MIN_CELLS:
            return "This map has too little room to run about in."
        return None

    def play(self, steps: Steps) -> None:
        self._mind_dozers(steps)
        it = self._it
        if self.runners[it].status is Status.LEFT or it in self._dozing:
            self._replace_it()
        elif self.now >= self._since + HEAD_START:
            met = self.meeting(self.runners[it].pose.cell, steps.get(it), steps)
            if prey := [seat for seat in met if self.is_exposed(seat) and self._is_awake(seat)]:
                self._appoint(self._dice.pick(prey), it)
        for seat in self._dozing:
            self._charge(seat, 1)
        if self._it not in self._dozing:
            self._charge(self._it, 1)

    def is_trap(self, cell: Cell) -> bool:
        return self._map.index(cell) not in self._inside

    def standing(self, seat: int) -> tuple[int, int]:
        return self.runners[seat].steps == 0, self.runners[seat].score

    def has_won(self, seat: int) -> bool:
        runner = self.runners[seat]
        return runner.status in AFOOT and runner.place == 1 and runner.steps > 0

    def is_decided(self) -> bool:
        return sum(runner.status in AFOOT for runner in self.runners) < 2

    def step_ticks(self, seat: int) -> int:
        return (STEP_MS if seat == self._it else RUNNER_STEP_MS) // TICK_MS

    def dress(self, snapshot: Snapshot) -> Snapshot:
        return snapshot._replace(safe=self.safe(), dozing=self._dozing)

    def _is_awake(self, seat: int) -> bool:
        return self.runners[seat].status is Status.PLAYING and seat not in self._dozing

    def _mind_dozers(self, steps: Steps) -> None:
        for seat in steps:
            self._stirred[seat] = self.now
        if self._dozing or self.now % SECOND == 0:
            before, late = self._dozing, self.now - DOZE
            self._dozing = tuple(
                seat
                for seat, tick in enumerate(self._stirred)
                if tick <= late and self.runners[seat].status in AFOOT
            )
            for seat in self._dozing:
                if seat not in before:
                    self.report(Event.DOZED, seat)

    def _replace_it(self) -> None:
        """Make one of the leaders It, if anyone is awake."""
        if awake := [seat for seat in range(len(self.runners)) if self._is_awake(seat)]:
            if self.runners[self._it].status is Status.IT:
                self._charge(self._it, FINE)
                self.change(self._it, status=Status.PLAYING)
            least = min(self._clocks[seat] for seat in awake)
            leaders = [seat for seat in awake if self._clocks[seat] == least]
            self._appoint(self._dice.pick(leaders), None)

    def _appoint(self, seat: int, tagger: int | None) -> None:
        if tagger is not None:
            self.change(tagger, status=Status.PLAYING)
            self.safe_until[tagger] = self.now + NO_TAG_BACK
        self.change(seat, status=Status.IT)
        self.report(Event.MADE_IT if tagger is None else Event.TAGGED, seat, tagger)
        self._it, self._since = seat, self.now
        self.safe_until[seat] = 0
        self.ready[seat] = self.now + HEAD_START
        self._stirred[seat] = self.now

    def _charge(self, seat: int, ticks: int) -> None:
        if self.runners[seat].status in AFOOT:
            self._clocks[seat] += ticks
            if (seconds := self._clocks[seat] // SECOND) != self.runners[seat].score:
                self.change(seat, score=seconds)
