"""A player at a terminal: a stack of screens, with keys going in and frames coming out.

Whatever goes wrong in here ends this session alone, and every ending restores the terminal.
"""

import asyncio
from collections.abc import Callable, Coroutine
from functools import partial
from time import monotonic
from typing import Any

from msgspec.structs import replace

from mazehall.server.commands.base import Caller
from mazehall.server.commands.resuming import home_screen
from mazehall.server.commands.services import Services
from mazehall.server.commands.table import run as run_command
from mazehall.server.runtime import logs
from mazehall.server.runtime.errors import BUG
from mazehall.server.runtime.settings import Settings
from mazehall.server.runtime.tasks import Tasks, Timers
from mazehall.server.screens.home import Home
from mazehall.server.screens.prompt import Prompt
from mazehall.server.screens.screen import LinkSpeed, Screen
from mazehall.server.screens.welcome import greet
from mazehall.server.screens.widgets import HALL_NAME
from mazehall.server.services.player import Activity, Player
from mazehall.server.services.preferences import applied, choose
from mazehall.server.session.command_runner import CommandRunner, Request
from mazehall.server.session.display import Display, FullScreen, Scrolling
from mazehall.server.session.focus import Focus
from mazehall.server.session.idle_timeout import IdleTimeout
from mazehall.server.session.keyboard import Keyboard
from mazehall.server.session.notices import Notices
from mazehall.server.session.pacer import Pacer
from mazehall.server.session.paste import Paste
from mazehall.server.terminal.keys import UNDO_ESCAPE
from mazehall.server.terminal.offer import Offer
from mazehall.server.terminal.pipe import Pipe
from mazehall.server.terminal.profile import DisplayMode, Glyphs
from mazehall.server.terminal.terminal import Terminal

FAREWELL = "Thanks for playing Mazehall."
MAX_SCREENS = 8
SAVE_DELAY = 0.3  # seconds, so that stepping through a setting's values costs one write
CROWDED_WAIT = 0.5  # seconds between tries to draw, while the address has too much unread
_SPEEDS = LinkSpeed.QUICK, LinkSpeed.SLOW, LinkSpeed.CRAWLING  # by a link's strain


class Session:
    def __init__(
        self,
        settings: Settings,
        services: Services,
        tasks: Tasks,
        terminal: Terminal,
        player: Player,
        ended: Callable[[], object],
    ) -> None:
        self.terminal = terminal
        self.player = player
        self.screens: list[Screen] = []
        self.focus = Focus(self.command, self.notify)
        self._settings = settings
        self._services = services
        self._tasks = tasks
        self._ended = ended
        self._timers = Timers(self.fail)
        self.notices = Notices(self._timers, self.refresh)
        self.closed = self._expecting = False
        self._unsaved_settings: set[str] = set()
        self._release_output: Callable[[], None] | None = None  # while a frame is unread
        self.profile = applied(terminal.profile, player.settings)
        self.display = self._new_display()
        self._keyboard = Keyboard(terminal, self._press, self._saw_utf8)
        self._pacer = Pacer(self._draw, partial(services.shares.draw, player.address))
        self._commands = CommandRunner(self, self._keyboard)
        self._paste = Paste(self, self._keyboard, self._timers)
        self._idle_timeout = IdleTimeout(self, settings.idle_timeout, self._pacer, self._timers)

    def begin(self, screen: Screen, notices: list[str], pipe: Pipe) -> None:
        """Take the terminal over from the pipe that has held its input so far."""
        self.terminal.listener = self
        self._keyboard.adapt(self.profile)
        self.terminal.hold_input(False)
        self.terminal.write(self.display.enter())
        self.open(screen)
        greet(self, self._services.branding, at_home=isinstance(screen, Home))
        for notice in notices:
            self.notify(notice)
        self._idle_timeout.check()
        self._pacer.now()
        self.received(bytes(pipe.unread))
        if pipe.gone:
            self.lost()
        elif pipe.ended:
            self.input_ended()

    # What screens may ask for: see `ScreenSession`.

    @property
    def game(self) -> Screen | None:
        return next((screen for screen in self.screens if screen.is_game), None)

    @property
    def single_keys(self) -> bool:
        return self.display.single_keys

    @property
    def link_speed(self) -> LinkSpeed:
        if (gauge := self.terminal.gauge) and gauge.trusted:
            return _SPEEDS[gauge.strain.level]
        slow = self._pacer.skipped_lately or self.profile.glyphs is Glyphs.PETSCII
        return LinkSpeed.SLOW if slow else LinkSpeed.QUICK

    def open(self, screen: Screen) -> None:
        if screen.is_game and (game := self.game):
            self._drop_from(self.screens.index(game))
        elif len(self.screens) >= MAX_SCREENS:
            self._retire(next(below for below in self.screens[1:] if not below.is_game))
        screen.session, screen.timers = self, Timers(self.fail)
        self.screens.append(screen)
        self._show_top()
        screen.start()

    def leave(self, screen: Screen, notice: str = "") -> None:
        """Leaving the last screen ends the visit, but being put out of it leads home.

        So does leaving what a link opened, since a browser has no shell to return to.
        """
        if screen not in self.screens:
            return
        linked = self.player.client.in_browser and not isinstance(screen, Home)
        if screen is self.screens[0] and not (notice or linked):
            self.close(screen.farewell or FAREWELL)
            return
        self._drop_from(self.screens.index(screen))
        if self.screens:
            self._show_top()
            self.focus.screen.uncovered()
        else:
            self.open(home_screen(self._services, self.player))
        if notice:
            self.notify(notice)

    def start_over(self, notice: str) -> None:
        """Goes home, for a connection that has become another player's."""
        if self.screens:
            self.leave(self.screens[0], notice)

    def uncover(self, screen: Screen) -> None:
        if screen is not self.focus.screen:
            self.leave(self.screens[self.screens.index(screen) + 1])

    def refresh(self, *, gap: float | None = None, whole: bool = False) -> None:
        self._pacer.whole |= whole
        if not self.closed:
            self._pacer.soon(gap)

    def wipe(self) -> None:
        if self.display.wipes and self.link_speed is LinkSpeed.QUICK:
            self._pacer.whole = True

    def expect(self) -> None:
        self._expecting = True

    def ask(self, prompt: Prompt) -> None:
        self.focus.prompt = prompt

    def notify(self, notice: str) -> None:
        self.notices.add(notice)

    def command(self, line: str) -> None:
        if line.strip():
            caller = Caller(self._services, self.player, self.terminal, session=self)
            self.perform(lambda: run_command(caller, line))

    def perform(self, request: Request) -> None:
        self._commands.run(request)

    def spawn(self, work: Coroutine[Any, Any, object]) -> None:
        self._tasks.spawn(work)

    def prefer(self, name: str, value: str) -> None:
        self.apply_setting(name, value)
        self._unsaved_settings.add(name)
        self._timers.after(SAVE_DELAY, self._save_settings)

    def apply_setting(self, name: str, value: str) -> None:
        choose(self.player.settings, name, value)
        if name == "view":
            self.player.wide = None
        self.adapt()

    def adapt(self) -> None:
        if self._follow_profile():
            self.refresh(whole=True)

    def close(self, farewell: str = FAREWELL, *, dropped: bool = False, status: int = 0) -> None:
        """End the visit. A game that was dropped, not left, is held for its player's return."""
        if self.closed:
            return
        self.closed = True
        self._keyboard.close()
        self._pacer.stop()
        self._save_settings()
        self._timers.close()
        self._ended()
        to_share = str(self.player.share_line or ""), self.player.descent_line
        self.terminal.write(self.display.leave(farewell, *to_share))
        self.terminal.close(status)
        if self._release_output:  # the transport keeps the last frame for so long at most
            patience = self._settings.login_timeout
            asyncio.get_running_loop().call_later(patience, self._release_output)
            self._release_output = None
        self._drop_from(0, dropped=dropped)
        self.spawn(self._services.roster.leave(self.player))

    # What the terminal tells us.

    def received(self, data: bytes) -> None:
        # After an ESC, Ctrl-C may be part of a chord or a paste, so it waits to be decoded.
        if self._keyboard.paused and b"\x03" in data and b"\x1b" not in data:
            self.close()
        elif not self.closed:
            self._keyboard.feed(data)

    def input_ended(self) -> None:
        """Nothing: `ssh -tt host steiner </dev/null` may watch for as long as it likes."""

    def resized(self) -> None:
        self._follow_profile()
        if isinstance(self.display, FullScreen):
            self.display.resized()
            self.refresh(gap=0.1, whole=True)

    def drained(self) -> None:
        if self._release_output and not self.terminal.congested:
            self._release_output()
            self._release_output = None
        if self._pacer.owed:
            self.refresh()

    def lost(self) -> None:
        self.close("", dropped=True)

    def _press(self, key: str, flood: bool) -> None:
        self._idle_timeout.active = monotonic()
        try:
            if self._paste.takes(key):
                pass
            elif key in ("ctrl-c", "ctrl-d"):
                self.close()
            elif key == "ctrl-l":
                self.display.resized()
                self._pacer.whole = True
            elif key == UNDO_ESCAPE:
                self.focus.undo_escape()
            else:
                if self.notices.waiting and not self.focus.screen.scrolling:
                    self.notices.dismiss(gently=self.focus.screen.is_game)
                self.display.press(key)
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
        gauge = self.terminal.gauge if self.display.gauged else None
        if gauge and (wait := gauge.wait()):
            self._timers.after(wait, self.drained)
            return None
        shares, address, start = self._services.shares, self.player.address, monotonic()
        if self.focus.screen.watching and not shares.has_output_room(address):
            self._timers.after(CROWDED_WAIT, self.drained)
            return None
        HALL_NAME.set(self._settings.name)
        try:
            data = self.display.draw(whole)
            if data and gauge:
                gauge.send(self.terminal.write, data)
            elif data:
                self.terminal.write(data)
            if self.terminal.takes_offers:
                self.terminal.offer(self._offer())
        except Exception as error:
            self.fail(error)
            return None
        if self.focus.screen.watching:
            self._pacer.rest(shares.watch(address, monotonic() - start, len(data)))
        if self.terminal.congested:
            self._release_output = shares.hold_output(address, len(data))
        return self.display.lull(len(data))

    def _offer(self) -> Offer:
        prompt, line, screens = self.focus.prompt, self.display.line, self.screens[::-1]
        result = "" if self.focus.screen.is_game else str(self.player.share_line or "")
        return replace(
            self.display.offer(),
            line=(prompt or line).label if line else None,
            typed=line.text if line else "",
            share=next((one.share for one in screens if one.share), result),
            way_back=next((one.way_back for one in screens if one.way_back), ""),
        )

    def _drop_from(self, depth: int, *, dropped: bool = False) -> None:
        while len(self.screens) > depth:
            self._retire(self.screens[-1], dropped=dropped)

    def _retire(self, screen: Screen, *, dropped: bool = False) -> None:
        self.screens.remove(screen)
        screen.timers.close()
        screen.stop(dropped=dropped)

    def _show_top(self) -> None:
        self.focus.move_to(self.screens[-1])
        self._keyboard.expect_mouse(self.focus.screen.mouse)
        self.adapt()
        if not self.focus.screen.scrolling:
            self.notices.take()  # they were about the screen before
        self.refresh(whole=True)
        activity = self.game.activity() if self.game else Activity()
        if activity != self.player.activity:
            self.player.activity = activity
            self.spawn(self._services.roster.update(self.player))

    def _saw_utf8(self) -> None:
        self.terminal.profile = self.terminal.profile.with_utf8()
        self.resized()

    def _follow_profile(self) -> bool:
        """Take up any change to the terminal or the settings, and say whether there was one."""
        profile = applied(self.terminal.profile, self.player.settings)
        if profile.glyphs is not Glyphs.PETSCII and any(screen.ascii for screen in self.screens):
            profile = profile._replace(glyphs=Glyphs.ASCII)
        if profile == self.profile:
            return False
        before, self.profile = self.display, profile
        self._keyboard.adapt(profile)
        if profile.mode is before.profile.mode:
            before.profile = profile
            before.resized()
        else:
            self.display = self._new_display()
            if type(before) is not type(self.display):
                self.terminal.write(before.leave() + self.display.enter())
        return True

    def _new_display(self) -> Display:
        kind = FullScreen if self.profile.mode is DisplayMode.SCREEN else Scrolling
        return kind(self.terminal, self.focus, self.notices, self.profile)

    def _save_settings(self) -> None:
        while self._unsaved_settings:
            name = self._unsaved_settings.pop()
            self.spawn(self._services.roster.save_setting(self.player, name))
