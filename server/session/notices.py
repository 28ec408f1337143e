"""Lines for a player that belong to no screen. The full screen shows the latest, for a while."""

from collections.abc import Callable

from mazehall.server.runtime.tasks import Timers

MAX_SIZE = 32
SECONDS = 10


class Notices:
    def __init__(self, timers: Timers, changed: Callable[[], None]) -> None:
        self.waiting: list[str] = []
        self._timers = timers
        self._changed = changed

    def add(self, notice: str, seconds: float = SECONDS) -> None:
        self.waiting = [*self.waiting[1 - MAX_SIZE :], notice]
        self._timers.after(seconds, self._expire)
        self._changed()

    def take(self) -> list[str]:
        taken, self.waiting = self.waiting, []
        return taken

    def dismiss(self, *, gently: bool) -> None:
        """Keys come thick and fast in a game, so there a notice stays long enough to be read."""
        if gently:
            self._timers.sooner(SECONDS / 2, self._expire)
        else:
            self.take()

    def _expire(self) -> None:
        if self.take():
            self._changed()
