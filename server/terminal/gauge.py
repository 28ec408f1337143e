"""How far a link is behind, in time.

The kernel, a proxy and the line all hide a backlog from the socket. So a mark follows some frames,
which the client answers once it has them. What the answer takes beyond a bare round trip is the
time that the link needed. The quicker the link, the fewer marks it gets.
"""

from collections.abc import Callable
from dataclasses import dataclass
from time import monotonic
from typing import Protocol

from mazehall.server.terminal.strain import Strain

QUEUE = 0.1  # seconds of output that may be ahead of a new frame
OVERDUE = 0.15  # seconds past its expected answer, when a mark starts to hold frames back
PATIENCE = 30.0  # seconds for which it does so
TRUSTED = 2  # answers. Some telnet clients refuse an option once, and then ignore it
MAX_MARKS = 24  # unanswered
# A mark follows so many seconds of output, but within these bytes.
STRIDE, MIN_STRIDE, MAX_STRIDE = 0.05, 100, 32 << 10
ROUND_TRIP_AGE = 5.0  # seconds after which a link that seems behind has it measured again
# Either this many bytes or this many seconds of sending halve the weight of older samples.
HALVING_BYTES, HALVING_SECONDS = 4096, 0.3
SLOWEST = 200  # bytes a second, under 2,400 baud. A frame that took longer met a gap in the link
JITTER = 0.005  # seconds, which are too few to tell anything by


class Line(Protocol):
    sent: int  # bytes so far, as they go on the wire

    def send_mark(self) -> bool:
        """False if no prompt answer could come."""


@dataclass(slots=True)
class SentMark:
    time: float
    size: int  # of the frame before it; 0 on an idle line, to measure the round trip
    done: float  # when we expect the link to have sent it


class Gauge:
    def __init__(self, line: Line, clock: Callable[[], float] = monotonic) -> None:
        self.strain = Strain()
        self._line = line
        self._clock = clock
        self._marks: list[SentMark] = []
        self._void = 0  # marks ahead of those, whose answers will mean nothing
        self._answers = 0
        self._answered = self._free = 0.0  # when the last answer came; when all will have been sent
        self._round_trip, self._probed = PATIENCE, -PATIENCE
        self._lag = 0.0  # of the last answer
        self._bytes, self._seconds = 500.0, 0.0  # recently sent, and what that took
        self._rate = self._bytes / JITTER
        self._marked = 0  # the line's count at the last mark

    @property
    def trusted(self) -> bool:
        """Whether the client answers marks. One that doesn't is never waited for."""
        return self._answers >= TRUSTED

    def wait(self) -> float:
        """Seconds until the link can take a frame, unless an answer comes first."""
        if not self.trusted:
            return 0
        now = self._clock()
        if (overdue := self._overdue(now)) > 0:
            return max(0, PATIENCE - overdue)
        return max(0, self._free - QUEUE - now)

    def send(self, write: Callable[[bytes], None], frame: bytes) -> None:
        line, now = self._line, self._clock()
        if self.trusted and self._overdue(now) >= PATIENCE:
            # Start afresh: if that answer is lost, every later one would seem to be missing too.
            self._marks, self._void, self._answers = [], 0, 0
        unsure = not self.trusted or self._lag > QUEUE
        if unsure and now - self._probed > ROUND_TRIP_AGE and self._is_idle():
            self._probed = now
            for _ in range(max(1, TRUSTED - self._answers)):
                self._mark(now, 0)
        before = line.sent
        write(frame)
        size = line.sent - before
        self._free = max(self._free, now) + size / self._rate
        stride = 0 if unsure or self.strain.level else min(self._rate * STRIDE, MAX_STRIDE)
        if size and line.sent - self._marked >= max(stride, MIN_STRIDE):
            self._mark(now, size)

    def answered(self) -> None:
        if self._void:
            self._void -= 1
        elif self._marks:
            self._measure(self._marks.pop(0), self._clock())
        else:
            return
        self._answers += 1

    def forget_marks(self) -> bool:
        """For when answers wait behind other input. Says whether there were any marks."""
        marks, self._marks = self._marks, []
        self._void += len(marks)
        return bool(marks)

    def _overdue(self, now: float) -> float:
        return now - self._marks[0].done - self._round_trip - OVERDUE if self._marks else 0

    def _is_idle(self) -> bool:
        """Whether all that was sent is known to have arrived. At first, the greeting has."""
        unmarked = self._line.sent - self._marked if self._answers else 0
        return not self._marks and not self._void and unmarked < MIN_STRIDE

    def _mark(self, now: float, size: int) -> None:
        if self._void + len(self._marks) < MAX_MARKS and self._line.send_mark():
            self._marks.append(SentMark(now, size, max(self._free, now)))
            self._marked = self._line.sent

    def _measure(self, mark: SentMark, now: float) -> None:
        taken = now - mark.time
        self._round_trip = min(self._round_trip, taken) if mark.size else taken
        self._lag = taken - self._round_trip
        if mark.size:
            # Up to the last answer, the link was busy with earlier frames.
            seconds = max(0, min(self._lag, now - self._answered) - JITTER)
            seconds = min(seconds, mark.size / SLOWEST)
            kept = 0.5 ** (mark.size / HALVING_BYTES + seconds / HALVING_SECONDS)
            self._bytes = self._bytes * kept + mark.size
            self._seconds = self._seconds * kept + seconds
            self._rate = self._bytes / (self._seconds + JITTER)
            self.strain.note(now, mark.size, seconds, self._lag, self._rate)
        self._answered, self._free = now, now - self._round_trip
        for later in self._marks:
            later.done = self._free = max(self._free, later.time) + later.size / self._rate
