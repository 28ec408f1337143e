"""A player at a terminal: a stack of screens, with keys going in and frames coming out.

Whatever goes wrong in here ends this session alone, and every ending restores the terminal.
"""

from __future__ import annotations

from time import monotonic
from typing import TYPE_CHECKING

from mazehall.server import logs
from mazehall.server.commands.base import Caller
from mazehall.server.commands.table import run as run_command
from mazehall.server.errors import BUG
from mazehall.server.screens.home import Home
from mazehall.server.screens.screen import Screen
from mazehall.server.session.display import Display, FullScreen, Scrolling
from mazehall.server.session.errands import Errands, Request
from mazehall.server.session.keyboard import Keyboard
from mazehall.server.session.notices import Notices
from mazehall.server.session.pacer import Pacer
from mazehall.server.session.preferences import applied, choose
from mazehall.server.session.prompt import Prompt
from mazehall.server.session.vigil import Vigil
from mazehall.server.tasks import Timers
from mazehall.server.terminal.profile import Glyphs, Mode

if TYPE_CHECKING:
    from mazehall.server.hall.hall import Hall
    from mazehall.server.hall.roster import Player
    from mazehall.server.session.pipe import Pipe
    from mazehall.server.terminal.terminal import Terminal

FAREWELL = "Thanks for playing Mazehall."
MOST_SCREENS = 8


class Session:
    def __init__(self, hall: Hall, terminal: Terminal, player: Player) -> None:
        self.hall = hall
        self.terminal = terminal
        self.player = player
        self.screens: list[Screen] = []
        self.screen: Screen  # the top one
        self.prompt: Prompt | None = None
        self.closed = self._expecting = False
        self.profile = applied(terminal.profile, player.settings)
        self._display = self._new_display()
        self._keyboard = Keyboard(terminal, self._press)
        self._pacer = Pacer(self._draw)
        self._errands = Errands(self, self._keyboard)
        self._timers = Timers(self.fail)
        self.notices = Notices(self._timers, self.refresh)
        self._vigil = Vigil(self, self._pacer, self._timers)

    def begin(self, screen: Screen, notices: list[str], pipe: Pipe) -> None:
        """Take the terminal over from the pipe that has held its input so far."""
        self.terminal.listener = self
        self.hall.sessions[self.player.id] = self
        self._keyboard.adapt(self.profile)
        self.terminal.hold_input(False)
        self.terminal.write(self._display.enter())
        self.open(screen)
        for notice in notices:
            self.notify(notice)
        self._vigil.check()
        self._pacer.now()
        self.received(bytes(pipe.unread))
        if pipe.gone:
            self.lost()
        elif pipe.ended:
            self.input_ended()

    # What screens may ask for.

    @property
    def game(self) -> Screen | None:
        return next((screen for screen in self.screens if screen.is_game), None)

    @property
    def single_keys(self) -> bool:
        return self._display.single_keys

    @property
    def slow(self) -> bool:
        """Whether the link has lately failed to keep up."""
        return self._pacer.skipped_lately or self.profile.glyphs is Glyphs.PETSCII

    def open(self, screen: Screen) -> None:
        """Put a screen on top. A game takes the place of any other game."""
        if screen.is_game and (game := self.game):
            self._drop_from(self.screens.index(game))
        elif len(self.screens) >= MOST_SCREENS:
            self._retire(next(below for below in self.screens[1:] if not below.is_game))
        screen.session, screen.timers = self, Timers(self.fail)
        self.screens.append(screen)
        self._show_top()
        screen.start()

    def leave(self, screen: Screen, notice: str = "") -> None:
        """Close a screen, and any on top of it. A notice says why, if the player didn't ask.

        Leaving the last screen ends the visit, but being put out of it leads home.
        """
        if screen not in self.screens:
            return
        if screen is self.screens[0] and not notice:
            self.close(screen.farewell or FAREWELL)
            return
        self._drop_from(self.screens.index(screen))
        if self.screens:
            self._show_top()
            self.screen.uncovered()
        else:
            self.open(Home(returning=False))
        if notice:
            self.notify(notice)

    def uncover(self, screen: Screen) -> None:
        if screen is not self.screen:
            self.leave(self.screens[self.screens.index(screen) + 1])

    def refresh(self, *, gap: float | None = None, whole: bool = False) -> None:
        """Draw again soon. A change that the player didn't make gives a gap between frames."""
        self._pacer.whole |= whole
        if not self.closed:
            self._pacer.soon(gap)

    def wipe(self) -> None:
        """Clear the screen before the frame that answers this key."""
        if self._display.wipes:
            self._pacer.whole = True

    def expect(self) -> None:
        """This key will show in a frame that is soon to come, so draw none for it now."""
        self._expecting = True

    def notify(self, notice: str) -> None:
        self.notices.add(notice)

    def command(self, line: str) -> None:
        if line.strip():
            caller = Caller(self.hall, self.player, self.terminal, session=self)
            self.perform(lambda: run_command(caller, line))

    def perform(self, request: Request) -> None:
        """Do something that takes a moment and show what comes of it. Keys wait meanwhile."""
        self._errands.run(request)

    def prefer(self, name: str, value: str) -> None:
        """Change a setting now, and keep it if the player has a key."""
        choose(self.player.settings, name, value)
        self.adapt()
        self._timers.after(0.3, self._save_settings)

    def adapt(self) -> None:
        profile = applied(self.terminal.profile, self.player.settings)
        if profile.glyphs is not Glyphs.PETSCII and any(screen.ascii for screen in self.screens):
            profile = profile._replace(glyphs=Glyphs.ASCII)
        if profile != self.profile:
            before, self.profile = self._display, profile
            self._display = self._new_display()
            self._keyboard.adapt(profile)
            if type(before) is not type(self._display):
                self.terminal.write(before.leave() + self._display.enter())
            self.refresh(whole=True)

    def close(self, farewell: str = FAREWELL, *, dropped: bool = False, status: int = 0) -> None:
        """End the visit. A game that was dropped, not left, is held for its player's return."""
        if self.closed:
            return
        self.closed = True
        self._keyboard.close()
        self._pacer.stop()
        if self._timers.cancel(self._save_settings):
            self._save_settings()
        self._timers.close()
        del self.hall.sessions[self.player.id]
        self.terminal.write(self._display.leave(farewell))
        self.terminal.close(status)
        self._drop_from(0, dropped=dropped)
        self.hall.tasks.spawn(self.hall.roster.leave(self.player))

    # What the terminal tells us.

    def received(self, data: bytes) -> None:
        if self._keyboard.paused and b"\x03" in data:
            self.close()
        elif not self.closed:
            self._keyboard.feed(data)

    def input_ended(self) -> None:
        """Nothing: `ssh -tt host steiner </dev/null` may watch for as long as it likes."""

    def resized(self) -> None:
        if isinstance(self._display, FullScreen):
            self._display.resized()
            self.refresh(gap=0.1, whole=True)

    def drained(self) -> None:
        if self._pacer.owed:
            self.refresh()

    def lost(self) -> None:
        self.close("", dropped=True)

    def dispatch(self, key: str) -> None:
        """Give a key to the line being typed, or else to the top screen."""
        if prompt := self.prompt:
            if key in ("enter", "escape") or (key == "backspace" and not prompt.text):
                self.prompt = None
                prompt.submit(prompt.text if key == "enter" else "")
            elif prompt.change and key in ("up", "down"):
                self.screen.key(key)
            else:
                prompt.edit(key)
                if prompt.change:
                    prompt.change(prompt.text)
        elif key == "/":
            self.prompt = Prompt("/", self.command)
        else:
            self.screen.key(key.lower())

    def _press(self, key: str, flood: bool) -> None:
        self._vigil.active = monotonic()
        try:
            if key in ("ctrl-c", "ctrl-d"):
                self.close()
            elif key == "ctrl-l":
                self._display.resized()
                self._pacer.whole = True
            else:
                if self.notices.waiting and not self.screen.scrolling:
                    self.notices.dismiss(gently=self.screen.is_game)
                self._display.press(key)
        except Exception as error:
            self.fail(error)
        if self._expecting:
            self._expecting = False
        elif flood or self._keyboard.paused:
            self.refresh(gap=0.05)
        elif not self.closed:
            self._pacer.now()

    def fail(self, error: Exception) -> None:
        logs.fault("session", error)
        self.close(BUG, dropped=True, status=1)

    def _draw(self, whole: bool) -> float | None:
        if self.terminal.congested or self.closed:
            return None
        try:
            if data := self._display.draw(whole):
                self.terminal.write(data)
        except Exception as error:
            self.fail(error)
            return None
        return self._display.lull(len(data))

    def _drop_from(self, depth: int, *, dropped: bool = False) -> None:
        while len(self.screens) > depth:
            self._retire(self.screens[-1], dropped=dropped)

    def _retire(self, screen: Screen, *, dropped: bool = False) -> None:
        self.screens.remove(screen)
        screen.timers.close()
        screen.stop(dropped=dropped)

    def _show_top(self) -> None:
        self.screen, self.prompt = self.screens[-1], None
        self.adapt()
        if not self.screen.scrolling:
            self.notices.take()  # they were about the screen before
        self.refresh(whole=True)
        if (doing := game.doing() if (game := self.game) else {}) != self.player.doing:
            self.player.doing = doing
            self.hall.tasks.spawn(self.hall.roster.update(self.player))

    def _new_display(self) -> Display:
        return (FullScreen if self.profile.mode is Mode.SCREEN else Scrolling)(self, self.profile)

    def _save_settings(self) -> None:
        self.hall.tasks.spawn(self.hall.roster.save_settings(self.player))
