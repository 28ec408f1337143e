"""A solo game, from above or in first person."""

import asyncio
from functools import partial

from mazehall.games.engine.moves import View
from mazehall.games.frame import Frame, Size
from mazehall.games.modes import solo
from mazehall.games.words import stopwatch
from mazehall.maps import campaign
from mazehall.server.screens import controls, widgets
from mazehall.server.screens.confirm import Confirm
from mazehall.server.screens.page import TextPage
from mazehall.server.screens.screen import Screen
from mazehall.server.screens.solo.finish import FinishScreen
from mazehall.server.screens.solo.hud import HOTKEYS, Hud
from mazehall.server.screens.solo.level_finish import LevelFinish
from mazehall.server.screens.viewport import LiveViewport
from mazehall.server.services.player import Activity
from mazehall.server.services.progress import Progress
from mazehall.server.services.solo_play import SoloPlay

GIVE_UP = "Give up today's ranked attempt and start again? Later ones are unranked."
GAVE_UP = "You gave up today's ranked attempt. This one is unranked."
SUSPENDED = "Your ranked attempt waits, and its clock runs. 'daily' returns to it."
HELP = """\
  x         Restart
  g         Race a ghost: the record, your best, or none
"""
TICK_SLACK = 0.25  # seconds for which the clock waits, in case a move is about to draw it


class SoloScreen(Screen):
    is_game = True

    def __init__(
        self,
        progress: Progress,
        play: SoloPlay,
        *,
        ascii: bool = False,
        remark: str = "",
    ) -> None:
        self.play = play
        self.ascii = ascii
        self._progress = progress
        self._viewport = LiveViewport(self, original=play.attempt.original)
        self._remark = remark
        self._view = play.attempt.walk.view
        self._first_person = self._view is View.FIRST_PERSON
        self._hud = Hud(play, self._viewport)
        if not self._first_person:
            self.least = Size(26, 8)

    def start(self) -> None:
        self.play.begin(partial(self.back, "Your game went to your newer connection."))
        self._tick()

    def stop(self, *, dropped: bool) -> None:
        self.play.leave(dropped=dropped)
        if self.play.attempt.at_stake and not self.play.evicted:
            # Once the next screen is up, or that would clear it away.
            asyncio.get_running_loop().call_soon(self.session.notify, SUSPENDED)

    def activity(self) -> Activity:
        return Activity(f"{self._view} {self.play.attempt.map_name}")

    def key(self, key: str) -> None:
        if (action := self.keymap.moves[self._view].get(key)) is not None:
            self._move(action)
        elif key == "x" and self.play.attempt.at_stake:
            self.session.open(Confirm(GIVE_UP, partial(self.session.perform, self._give_up)))
        elif key == "x":
            self.restart()
        elif key == "g":
            self.session.perform(self._next_ghost)
        elif key == "?":
            legend = controls.legend(self.play.attempt.walk.sight)
            self.session.open(TextPage("help", f"{self.keymap.help(self._view)}\n{HELP}{legend}"))
        elif key == "q":
            if self.play.attempt.at_stake:
                self.farewell = SUSPENDED
            self.back()
        elif key == "escape":
            self._remark = "q leaves the game."
        elif self._first_person:
            self._viewport.key(key)

    def typed(self, line: str) -> None:
        keys = self.keymap.keys_in(line, self._view)
        if keys is None:
            self.session.notify(self._spoken_hints())
        for key in keys or ():
            self.key(key)

    def frame(self, size: Size) -> Frame:
        return self._hud.frame(size, self.keymap, self._remark)

    def text(self) -> list[str]:
        hud, walk = self._hud, self.play.attempt.walk
        seen = self._viewport.text(walk.sight)
        if self.described:
            lines = [self._remark, seen]
        else:
            status = hud.status(160, self._remark, progress=True)
            lines = [seen, status, self.keymap.prompt(self._view)]
        code = f" Code: {hud.code}." if hud.code else ""
        aim = " Find the goal." if self.described and walk.map.par is not None else ""
        return ["\n".join(filter(None, lines)), f"{hud.title}.{aim}{code} {self._spoken_hints()}"]

    def restart(self) -> None:
        self.play.restart()
        self._restarted()

    def race_the_record(self) -> None:
        self.play.ghost = None
        self.restart()
        self.session.perform(self._next_ghost)

    def _restarted(self) -> None:
        self._remark = ""
        self.timers.cancel(self._move_ghost)
        self.session.wipe()

    async def _next_ghost(self) -> None:
        await self.play.next_ghost()
        self._restarted()
        if ghost := self.play.ghost:
            self._remark = f"Race the ghost of {ghost.name}: {stopwatch(ghost.ms)}."

    async def _give_up(self) -> str:
        await self.play.give_up()
        self._restarted()
        return GAVE_UP

    def _move(self, action: int) -> None:
        first = self.play.attempt.began is None
        if not (events := self.play.move(action)):
            return
        if first:
            self._tick()
        self._remark = solo.remark(events)
        if not (self._first_person and self._viewport.wide):
            self.session.wipe()
        if self.play.ghost:
            self._move_ghost()
        if self.play.attempt.walk.finished:
            self.session.perform(self._finish)

    def _tick(self) -> None:
        """Draws the clock at each whole second, for as long as it runs."""
        if self.play.clock_runs:
            self.timers.after(1 - self.play.attempt.elapsed_ms % 1000 / 1000, self._tick)
            if not self.scrolling:
                self.session.refresh(gap=TICK_SLACK)

    def _move_ghost(self) -> None:
        if (seconds := self.play.move_ghost()) is not None:
            self.timers.after(seconds, self._move_ghost)
        self.session.refresh(gap=0.1)

    async def _finish(self) -> Screen:
        await self.play.wait_for_saving()
        attempt = self.play.attempt
        if level := campaign.BY_NAME.get(attempt.map_name):
            record = await self._progress.campaign_soon(attempt.player)
            finish: Screen = LevelFinish(self, self.play, level, record)
        else:
            finish = FinishScreen(self, self.play, await self._progress.next_after(attempt))
        self.farewell = finish.farewell
        return finish

    def _spoken_hints(self) -> str:
        return widgets.spoken((self.keymap.hint(self._view), *HOTKEYS))
