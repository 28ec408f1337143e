"""Plays a recording back through the same rules that made it."""

from collections import deque

from mazehall.games.contests.contest import Contest
from mazehall.games.contests.recording import Recording, RecordingError
from mazehall.maps.model import Map


class Playback:
    """Raises RecordingError if the recording is damaged, or is of other rules or another map."""

    def __init__(self, map: Map, recording: bytes) -> None:
        record = Recording.unpack(recording)
        if record.map_digest != map.digest:
            raise RecordingError("This round was played on another map.")
        self.contest = Contest(map, record.mode, record.view, record.seed, record.seats)
        self._leavings = deque(record.leavings)
        self._ticks = record.ticks()
        self._prepare()

    @property
    def done(self) -> bool:
        return self._moves is None or self.contest.over

    def tick(self) -> None:
        if self._moves is not None:
            for seat, action in self._moves:
                self.contest.submit(seat, action)
            self.contest.tick()
            self._prepare()

    def _prepare(self) -> None:
        while self._leavings and self._leavings[0][0] <= self.contest.ticks:
            self.contest.leave(self._leavings.popleft()[1])
        self._moves = next(self._ticks, None)
