"""What every screen has in common."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from mazehall.games.frame import Frame, Size
from mazehall.server.cluster.bus import Message
from mazehall.server.runtime.tasks import Timers
from mazehall.server.terminal.profile import DisplayMode

if TYPE_CHECKING:
    from mazehall.server.session.session import Session

BACK = ("q", "escape")


class Screen(ABC):
    session: Session  # set, with the timers, just before `start`
    timers: Timers

    least = Size(40, 20)
    is_game = False  # a session has at most one game, with other screens above and below it
    watching = False  # whoever watches is not idle
    ascii = False
    farewell = ""  # left on the terminal if the visit ends with this screen

    @abstractmethod
    def key(self, key: str) -> None:
        """Take a key. Letters come in lower case."""

    @abstractmethod
    def frame(self, size: Size) -> Frame: ...

    @abstractmethod
    def text(self) -> list[str]:
        """The screen as passages of plain text, the main one first. Only new ones are printed."""

    def typed(self, line: str) -> None:
        """Take a line from a client that sends no single keys."""
        if len(line) > 1:
            self.session.notify("Type one letter, or a command that starts with /. Try /help.")
        else:
            self.key(line.lower() or "enter")

    def start(self) -> None:  # noqa: B027 - optional
        pass

    def uncovered(self) -> None:  # noqa: B027 - optional
        pass

    def stop(self, *, dropped: bool) -> None:  # noqa: B027 - optional
        """The screen has closed: by the player's choice, or because they were dropped."""

    def doing(self) -> Message:
        """What a game tells `who` and `watch` of its player."""
        return {}

    def back(self, notice: str = "") -> None:
        self.session.leave(self, notice)

    @property
    def scrolling(self) -> bool:
        """Whether the player gets `text` and not frames."""
        return self.session.profile.mode is not DisplayMode.SCREEN

    @property
    def described(self) -> bool:
        return self.session.profile.mode is DisplayMode.DESCRIBED
