"""What the modes share: the runners, the clock and the news, and the questions each must answer."""

from abc import ABC, abstractmethod
from typing import Any

from mazehall.games.contests.state import (
    AFOOT,
    SECOND,
    TICK_MS,
    Event,
    News,
    Runner,
    Snapshot,
    Status,
)
from mazehall.games.moves import STEP_MS, Pose, View
from mazehall.maps.generate.dice import Dice
from mazehall.maps.geometry import Cell
from mazehall.maps.model import Map

MAX_NEWS = 6
MAX_SECONDS = 600
MAX_PAR = 1000  # a goal that is farther can't be found in that time

# The seats that stepped in this tick, in order, and the cells that they came from.
Steps = dict[int, Cell]


class Rules(ABC):
    """One round of one mode. A contest moves the runners, and the rules say what comes of it."""

    lively = True  # whether things happen while nobody moves

    @abstractmethod
    def __init__(self, map: Map, view: View, dice: Dice, seats: int) -> None: ...

    def begin(self, starts: list[Pose], seconds: int) -> None:
        self.starts = starts
        self.runners = [Runner(pose) for pose in starts]
        self.ready = [0] * len(starts)  # the tick of each runner's next move, at the earliest
        self.now = 0
        self.deadline = min(seconds, MAX_SECONDS) * SECOND
        self.news: tuple[News, ...] = ()
        self.safe_until = [0] * len(starts)  # the tick from which each can be tagged or caught

    @staticmethod
    @abstractmethod
    def unfit(map: Map) -> str | None:
        """Why this mode can't be played on a map."""

    @abstractmethod
    def play(self, steps: Steps) -> None:
        """Finish a tick, once the runners have moved."""

    @abstractmethod
    def is_trap(self, cell: Cell) -> bool:
        """Whether a runner here has no way to carry on."""

    @abstractmethod
    def standing(self, seat: int) -> tuple[int, int]:
        """How well a runner is doing. Less is better."""

    @abstractmethod
    def has_won(self, seat: int) -> bool:
        """Asked once the round is over and the places are final."""

    def is_decided(self) -> bool:
        """Whether the round ends before its time. Asked whenever there is news."""
        return not any(runner.status in AFOOT for runner in self.runners)

    def step_ticks(self, seat: int) -> int:
        return STEP_MS // TICK_MS

    def dress(self, snapshot: Snapshot) -> Snapshot:
        """Add what only this mode has."""
        return snapshot

    def change(self, seat: int, **fields: Any) -> None:
        self.runners[seat] = self.runners[seat]._replace(**fields)

    def report(self, kind: Event, seat: int, other: int | None = None) -> None:
        self.news = (*self.news, News(self.now, kind, seat, other))[-MAX_NEWS:]

    def end_within(self, seconds: int) -> None:
        self.deadline = min(self.deadline, self.now + seconds * SECOND)

    def is_exposed(self, seat: int) -> bool:
        return self.runners[seat].status is Status.PLAYING and self.now >= self.safe_until[seat]

    def safe(self) -> tuple[int, ...]:
        now = self.now
        return tuple([seat for seat, tick in enumerate(self.safe_until) if now < tick])

    def meeting(self, cell: Cell, came_from: Cell | None, steps: Steps) -> list[int]:
        """The seats in a cell, and those that swapped cells with whoever just stepped into it."""
        return [
            seat
            for seat, runner in enumerate(self.runners)
            if (at := runner.pose.cell) == cell or (at == came_from and steps.get(seat) == cell)
        ]
