"""A recorded run or round, wound forward a step at a time."""

from collections.abc import Sequence
from typing import Protocol

from mazehall.games.company import Company
from mazehall.games.contests.playback import Playback
from mazehall.games.contests.state import TICK_MS
from mazehall.games.moves import Pose, View
from mazehall.games.solo import Rerun
from mazehall.maps.model import Map


class Tape(Protocol):
    ms: int  # of the last step

    @property
    def next_ms(self) -> int | None: ...

    @property
    def company(self) -> Company | None: ...

    def step(self) -> None: ...
    def pose(self, seat: int) -> Pose: ...
    def steps(self, seat: int) -> int: ...
    def checksum(self) -> str: ...


class RunTape:
    company = None

    def __init__(self, map: Map, view: View, recording: bytes) -> None:
        self._rerun = Rerun(map, view, recording)
        self.ms = 0

    @property
    def next_ms(self) -> int | None:
        return self._rerun.next_ms

    def step(self) -> None:
        if (due := self.next_ms) is not None:
            self._rerun.until(due)
            self.ms = due

    def pose(self, seat: int) -> Pose:
        return self._rerun.run.pose

    def steps(self, seat: int) -> int:
        return self._rerun.run.steps

    def checksum(self) -> str:
        return self._rerun.run.checksum()


class RoundTape:
    def __init__(self, map: Map, recording: bytes, names: Sequence[str]) -> None:
        self._playback = Playback(map, recording)
        self.company = Company(map, self._playback.contest.snapshot(), names)
        self.ms = 0

    @property
    def next_ms(self) -> int | None:
        return None if self._playback.done else self.ms + TICK_MS

    def step(self) -> None:
        self._playback.tick()
        snapshot = self._playback.contest.snapshot()
        self.company = Company(self.company.map, snapshot, self.company.names)
        self.ms = snapshot.tick * TICK_MS

    def pose(self, seat: int) -> Pose:
        return self.company.snapshot.runners[seat].pose

    def steps(self, seat: int) -> int:
        return self.company.snapshot.runners[seat].steps

    def checksum(self) -> str:
        return self._playback.contest.checksum()
