"""A solo game, from above or in first person."""

import asyncio
from collections import deque
from functools import partial

from mazehall.games.engine.moves import View
from mazehall.games.frame import Frame, Size
from mazehall.games.modes import solo
from mazehall.games.views.things.telling import holdings, told, with_sign
from mazehall.games.words import stopwatch
from mazehall.maps import campaign
from mazehall.server.runtime.text import clean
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
MAX_PASSED = 8  # remarks that are kept from one typed line of moves
TICK_SLACK = 0.25  # seconds for which the clock waits, in case a move is about to draw it


class SoloScreen(Screen):
    is_game = True
    way_back = "resume"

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
        self._remark = remark or told(play.attempt.walk.actor)  # as it was left, if resumed
        self._view = play.attempt.walk.view
        self._first_person = self._view is View.FIRST_PERSON
        self._hud = Hud(play, self._viewport)
        if not self._first_person:
            self.least = Size(26, 8)

    def start(self) -> None:
        self.play.begin(partial(self.back, "Your game went to your newer connection."))
        self._tick()
        if self.play.needs_traps:
            self.session.spawn(self._find_traps())

    def stop(self, *, dropped: bool) -> None:
        self.play.leave(dropped=dropped)
        if self.play.attempt.at_stake and not self.play.evicted:
            # Once the next screen is up, or that would clear it away.
            asyncio.get_running_loop().call_soon(self.session.notify, SUSPENDED)

    def activity(self) -> Activity:
        return Activity(f"{self._view}", map_name=self.play.attempt.map_name)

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
            sight = self.play.attempt.walk.sight
            keys = f"{self.keymap.help(self._view)}\n{HELP}"
            text = controls.signs_read(sight) + keys + controls.legend(sight)
            self.session.open(TextPage("help", text, legends=controls.glyph_styles(sight)))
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
        passed: deque[str] = deque(maxlen=MAX_PASSED)  # what things did on the way
        for number, key in enumerate(keys or ()):
            if number and self.play.attempt.walk.actor.met and not self.play.attempt.walk.finished:
                passed.append(self._remark)
            self.key(key)
        self._remark = " ".join([*passed, self._remark]).strip()

    def frame(self, size: Size) -> Frame:
        return self._viewport.frame(size, self.play.attempt.walk.sight, self._compose)

    def _compose(self, size: Size) -> Frame:
        return self._hud.frame(size, self.keymap, self._told)

    def text(self) -> list[str]:
        hud, walk = self._hud, self.play.attempt.walk
        seen, bearing = self._viewport.text(walk.sight), self.play.attempt.bearing
        facts = [holdings(walk.sight), f"The goal is {bearing.words}." if bearing else ""]
        if self.described:
            lines = [self._told, seen]  # each fact is a passage, so it is said when it changes
        else:
            status = hud.status(160, self._told, progress=True)
            lines = [seen, status, " ".join(facts).strip(), self.keymap.prompt(self._view)]
            facts = []
        code = f" Code: {hud.code}." if hud.code else ""
        aim = " Find the goal." if self.described and walk.map.par is not None else ""
        opening = f"{hud.title}.{aim}{code} {self._spoken_hints()}"
        return ["\n".join(filter(None, lines)), *filter(None, facts), opening]

    @property
    def _told(self) -> str:
        words = self._remark
        if not self.scrolling:  # where it would be said again at every turn
            words = with_sign(words, self.play.attempt.walk.sight)
        return clean(f"{words} {solo.TRAPPED}".lstrip() if self.play.trapped else words)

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

    async def _find_traps(self) -> None:
        await self.play.find_traps()
        if self.play.trapped:
            self.session.refresh()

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
        self._remark = solo.remark(events, self.play.attempt.walk.sight)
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
