"""How much a link's frames must give up. It is quick to give way, and slow to ask for more."""

LATE = 0.12  # seconds beyond the round trip
ENOUGH = 0.6  # seconds spent on late frames in a row, for a step down
HOPELESS = 2.0  # the same, for both steps at once
MIN_RATE = 1000  # bytes a second. What a frame takes beyond that is a hiccup, not the link's speed
# For each step: the seconds that one frame must take to cause it, and to undo it.
STEPS = ((0.0, 0.025), (0.2, 0.08))
HOLD = 8.0  # seconds for which a step stays, at least
RETRY = 60.0  # and without a late frame, at most: the screen may be a lighter one by then


class Strain:
    def __init__(self) -> None:
        self.level = 0  # the steps taken: 1 drops the glide, and 2 the detail too
        self._sizes = [0] * len(STEPS)  # of the frame that caused each
        self._late_seconds = 0.0
        self._last_late = 0.0

    def note(self, now: float, size: int, seconds: float, lag: float, rate: float) -> None:
        """A frame took the link `seconds`, and arrived `lag` later than an idle link's mark."""
        if lag > LATE:
            self._last_late = now
            self._late_seconds += min(seconds, size / MIN_RATE)
            if self._late_seconds >= ENOUGH:
                for _ in range(2 if self._late_seconds >= HOPELESS else 1):
                    self._step_down(size, rate)
                self._late_seconds = 0
            return
        self._late_seconds = 0
        if self.level and (calm := now - self._last_late) >= HOLD:
            # Lighter frames arriving in time prove nothing: the heavy ones must fit.
            heavy, (_, light) = self._sizes[self.level - 1], STEPS[self.level - 1]
            if heavy / rate < light or calm >= RETRY:
                self.level -= 1
                self._last_late = now

    def _step_down(self, size: int, rate: float) -> None:
        if self.level < len(STEPS) and size / rate >= STEPS[self.level][0]:
            self._sizes[self.level] = size
            self.level += 1
