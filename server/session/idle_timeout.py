"""Ends a session that has gone idle, after a warning, or whose client has stopped reading."""

from __future__ import annotations

from time import monotonic
from typing import TYPE_CHECKING

from mazehall.server.runtime.tasks import Timers
from mazehall.server.session.pacer import Pacer

if TYPE_CHECKING:
    from mazehall.server.session.session import Session

WARNING = 60  # seconds before the end
MAX_STALL = 120  # seconds for which a client may take nothing of what we have to send


class IdleTimeout:
    def __init__(self, session: Session, pacer: Pacer, timers: Timers) -> None:
        self.active = monotonic()  # when a key was last pressed
        self._session = session
        self._pacer = pacer
        self._timers = timers

    def check(self) -> None:
        session, now = self._session, monotonic()
        limit = session.hall.settings.idle_timeout
        if session.game and session.game.watching:
            self.active = now
        left, warning = self.active + limit - now, min(WARNING, limit / 2)
        if self._pacer.owed and now - self._pacer.drawn > min(limit, MAX_STALL):
            session.lost()
        elif left <= 0:
            session.close("You were idle for too long. Come back any time.", dropped=True)
        elif left <= warning:
            question = f"Still there? Press a key within {round(left)} seconds to stay."
            session.notices.add(question, left)
            self._timers.after(left + 0.01, self.check)
        else:
            self._timers.after(min(left - warning, MAX_STALL) + 0.01, self.check)
