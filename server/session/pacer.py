"""When to draw. Only the newest state is ever drawn, so a slow client skips frames."""

import asyncio
from collections.abc import Callable
from time import monotonic

from mazehall.server.runtime.rates import Bucket

COSTLY = 0.001  # seconds; a frame that takes longer to make is charged to its session
SHARE, BURST = 0.1, 0.1  # of the event loop, for such frames: seconds a second, and at once
MAX_REST = 0.5
# Seconds. Timed frames all fall on this beat: several in a row cost less than each by itself.
BEAT = 0.04
SLOW_FOR = 20.0  # seconds for which a link counts as slow, after it made us skip a frame


class Pacer:
    def __init__(
        self, draw: Callable[[bool], float | None], charge: Callable[[float], float]
    ) -> None:
        """`draw` gives the lull that should follow, or None if the terminal can take nothing.

        `charge` takes seconds from the address's share, and gives the seconds to pause for.
        """
        self._draw = draw
        self._charge = charge
        self._loop = asyncio.get_running_loop()
        self._timer: asyncio.TimerHandle | None = None
        self._budget = Bucket(SHARE, BURST)
        self._due = 0.0
        self._rested = self._lull = 0.0
        self.drawn = self._gap_from = monotonic()
        self.whole = True
        self.owed = False
        self._skipped = -SLOW_FOR

    @property
    def skipped_lately(self) -> bool:
        return monotonic() - self._skipped < SLOW_FOR

    def now(self, *, timed: bool = False) -> None:
        """Draw in answer to a key, which is charged as input, or else for a timer."""
        start = monotonic()
        if start < self._rested:
            self._at(self._rested)
            return
        if self._timer:
            self.stop()
        self._gap_from = start  # a frame may ask for the next, whose gap counts from this one
        lull = self._draw(self.whole)
        self.owed = lull is None
        if lull is None:
            self._skipped = start
        else:
            self.whole = False
            self.drawn = self._gap_from = end = monotonic()
            self._lull = lull
            if end - start > COSTLY:
                self.rest(min(self._budget.spend(end - start), MAX_REST))
            if (timed or end - start > COSTLY) and (pause := self._charge(end - start)):
                self.rest(pause)

    def rest(self, seconds: float) -> None:
        """Draw nothing for so long."""
        self._rested = max(self._rested, monotonic() + seconds)

    def soon(self, gap: float | None) -> None:
        """Draw after this turn of the loop or, given a gap, that long after the last frame."""
        if gap is None:
            self._at(0)
        else:
            self._at(round((self._gap_from + max(gap, self._lull)) / BEAT) * BEAT)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _at(self, due: float) -> None:
        if not self._timer or due < self._due:
            self.stop()
            self._due = due
            self._timer = self._loop.call_later(max(0, due - monotonic()), self._fire)

    def _fire(self) -> None:
        self._timer = None
        if self._due >= self._rested:
            self._rested = 0  # a timer may fire a shade early
        self.now(timed=True)
