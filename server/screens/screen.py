"""What every screen has in common."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Coroutine
from enum import IntEnum
from typing import Any, Protocol

from mazehall.games.frame import Frame, Size
from mazehall.server.runtime.tasks import Timers
from mazehall.server.screens import controls
from mazehall.server.screens.prompt import Prompt
from mazehall.server.services.player import Activity, Player
from mazehall.server.terminal.profile import DisplayMode, Profile

BACK = ("q", "escape")


class LinkSpeed(IntEnum):
    """How well a link has lately kept up."""

    CRAWLING = 0  # pictures lose their detail too
    SLOW = 1  # moves don't glide
    QUICK = 2


class ScreenSession(Protocol):
    """All that a screen may ask of its session."""

    player: Player
    profile: Profile  # the terminal's, with the player's settings applied

    @property
    def single_keys(self) -> bool:
        """False for a client that sends whole lines."""

    @property
    def link_speed(self) -> LinkSpeed: ...

    def open(self, screen: Screen) -> None:
        """Puts a screen on top. A game takes the place of any other game."""

    def leave(self, screen: Screen, notice: str = "") -> None:
        """Closes a screen, and any on top of it. A notice says why, if the player didn't ask."""

    def uncover(self, screen: Screen) -> None: ...

    def ask(self, prompt: Prompt) -> None: ...

    def notify(self, notice: str) -> None: ...

    def refresh(self, *, gap: float | None = None) -> None:
        """Draws again soon. A change that the player didn't make gives a gap between frames."""

    def wipe(self) -> None:
        """Clears the screen before the frame that answers this key."""

    def expect(self) -> None:
        """Draws no frame for this key, since it will show in one that is soon to come."""

    def command(self, line: str) -> None: ...

    def perform(self, request: Callable[[], Awaitable[Screen | str | None]]) -> None:
        """Does something that takes a moment and shows what comes of it. Keys wait meanwhile."""

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """Does something in the background."""

    def prefer(self, name: str, value: str) -> None:
        """Changes a setting now, and keeps it if the player has a key."""


class Screen(ABC):
    session: ScreenSession  # set, with the timers, just before `start`
    timers: Timers

    least = Size(40, 20)
    is_game = False  # a session has at most one game, with other screens above and below it
    watching = False  # whoever watches is not idle
    ascii = False
    keypad = True  # whether 2, 4, 6 and 8 are arrows, in a game
    mouse = False  # whether it takes the mouse's reports, which stop a player selecting text
    farewell = ""  # left on the terminal if the visit ends with this screen
    way_back = ""  # the command that leads back here, when a browser reloads
    share = ""  # for a browser's button that copies it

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

    def activity(self) -> Activity:
        """What a game tells `who` and `watch` of its player."""
        return Activity("watching")

    def back(self, notice: str = "") -> None:
        self.session.leave(self, notice)

    @property
    def keymap(self) -> controls.Keymap:
        return controls.keymap(self.session.player.settings)

    @property
    def scrolling(self) -> bool:
        """Whether the player gets `text` and not frames."""
        return self.session.profile.mode is not DisplayMode.SCREEN

    @property
    def described(self) -> bool:
        return self.session.profile.mode is DisplayMode.DESCRIBED
