"""Ends a session that has gone idle, after a warning, or whose client has stopped reading."""

from time import monotonic
from typing import Protocol

from mazehall.server.runtime.tasks import Timers
from mazehall.server.screens.screen import Screen
from mazehall.server.session.notices import Notices
from mazehall.server.session.pacer import Pacer

WARNING = 60  # seconds before the end
MAX_STALL = 120  # seconds for which a client may take nothing of what we have to send


class TimedSession(Protocol):
    """What the timeout needs of a session."""

    notices: Notices

    @property
    def game(self) -> Screen | None: ...

    def close(self, farewell: str, *, dropped: bool) -> None: ...


class IdleTimeout:
    def __init__(self, session: TimedSession, limit: float, pacer: Pacer, timers: Timers) -> None:
        self._limit = limit
        self.active = monotonic()  # when a key was last pressed
        self._session = session
        self._pacer = pacer
        self._timers = timers

    def check(self) -> None:
        session, limit, now = self._session, self._limit, monotonic()
        if session.game and session.game.watching:
            self.active = now
        left, warning = self.active + limit - now, min(WARNING, limit / 2)
        if self._pacer.owed and now - self._pacer.drawn > min(limit, MAX_STALL):
            session.close("", dropped=True)
        elif left <= 0:
            session.close("You were idle for too long. Come back any time.", dropped=True)
        elif left <= warning:
            question = f"Still there? Press a key within {round(left)} seconds to stay."
            session.notices.add(question, left)
            self._timers.after(left + 0.01, self.check)
        else:
            self._timers.after(min(left - warning, MAX_STALL) + 0.01, self.check)
