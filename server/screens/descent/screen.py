"""A descent, in first person or from above."""

from collections import deque
from contextlib import suppress

from mazehall.games.engine.moves import View
from mazehall.games.frame import Frame, Size
from mazehall.games.modes.descent import wording
from mazehall.server.runtime.errors import EXPECTED
from mazehall.server.screens import widgets
from mazehall.server.screens.confirm import Confirm
from mazehall.server.screens.descent import hud, keys, words
from mazehall.server.screens.descent.ending import Tombstone
from mazehall.server.screens.page import TextPage
from mazehall.server.screens.screen import Screen
from mazehall.server.screens.viewport import LiveViewport
from mazehall.server.services import days
from mazehall.server.services.broadcasts import Broadcast, Broadcasts
from mazehall.server.services.descent.crawl import Crawl
from mazehall.server.services.descent.descents import Descents
from mazehall.server.services.descent.share_line import share_line
from mazehall.server.services.invitations import Invitations
from mazehall.server.services.player import Activity
from mazehall.server.services.results import refusal, trouble

FIRST_WORDS = "Find the stairs down. Walk into a monster to strike it."
GIVE_UP = "Give up this descent? It ends here, with the score that you have."
NOT_KEPT = "Leave this descent? With no server, it is not kept."
SEED_DIGITS = 11  # that the header has room for
MAX_PASSED = 12  # sentences that are kept from one typed line of moves


class DescentScreen(Screen):
    is_game = True
    keypad = False

    def __init__(
        self, descents: Descents, broadcasts: Broadcasts, invitations: Invitations, crawl: Crawl
    ) -> None:
        self.crawl = crawl
        self._descents = descents
        self._keeper = descents.keeper
        self._broadcasts = broadcasts
        self._broadcast: Broadcast | None = None
        self._invitations = invitations
        self._sight = crawl.run.sight
        self._viewport = LiveViewport(self)
        self._local = crawl.player.client.local
        self._code = "" if self._local else crawl.code
        self._told = self._opening()
        self._told_stays = True  # while the player turns on the spot. Word of a wall doesn't
        self.way_back = f"resume {self._code}" if self._code else "descent --resume"

    def start(self) -> None:
        self.crawl.evict = self.back
        self._keeper.hold(self.crawl)
        self._broadcast = self._broadcasts.open(self.crawl)
        if self.crawl.run.over:  # by rules that have changed since it was saved
            self._moved()

    def stop(self, *, dropped: bool) -> None:
        if self._broadcast:
            self._broadcasts.close(self.crawl.player)
            self._keeper.leave(self.crawl)

    def activity(self) -> Activity:
        return Activity("in the daily descent" if self.crawl.saved.day else "in the descent")

    def key(self, key: str) -> None:
        if (action := keys.action_of(key, self.keymap, self._sight.view)) is not None:
            self._act(action)
        elif key in ("v", "tab"):
            above = self._sight.view is View.ABOVE
            view = View.FIRST_PERSON if above else View.ABOVE
            self._sight.view = self.crawl.player.descent_view = view
            self.session.wipe()
        elif key == "?":
            text, legends = words.explanation(self._sight, self.crawl.graves)
            text += f"\n\n{keys.help(self.keymap, self._sight.view)}"
            self.session.open(TextPage("what you see", text, legends=legends))
        elif key == "x":
            self.session.open(Confirm(GIVE_UP, self._give_up))
        elif key == "q" and self._local and self._sight.hero.turns:
            self.session.open(Confirm(NOT_KEPT, self.back))
        elif key == "q":
            self._leave()
        elif key == "escape":
            self._told = ["q leaves the game."]
        elif key == "m":
            self._viewport.key(key)

    def typed(self, line: str) -> None:
        """A string of moves stops at the first sign of danger, since its typist can't."""
        pressed = keys.keys_in(line, self.keymap, self._sight.view)
        if pressed is None:
            self.session.notify(self._spoken_hints())
            return
        sight, passed = self._sight, deque[str](maxlen=MAX_PASSED)
        for number, key in enumerate(pressed, 1):
            health, floor, monsters, self._told = sight.hero.health, sight.floor, sight.monsters, []
            self.key(key)
            passed += self._told
            warned = sight.threatened or sight.hero.dark_strikes
            news = sight.hero.health < health or sight.floor != floor
            if self.crawl.run.over:
                break
            if number < len(pressed) and (warned or news or len(sight.monsters) > len(monsters)):
                passed.append(f"You stop after {number} of {len(pressed)} keys.")
                break
        self._told = list(passed)

    def frame(self, size: Size) -> Frame:
        return self._viewport.frame(size, self._sight, self._compose)

    def _compose(self, size: Size) -> Frame:
        sight = self._sight
        _, layers = hud.show(size, self._viewport, sight, self._told)
        title, corner = f"floor {sight.floor}/{sight.floors}", self._corner()
        if size.columns >= hud.ROOMY:
            title, corner = words.floor_name(sight.floor), f"{self._sort()}  {corner}".strip()
        header = widgets.header(size.columns, title, corner)
        return header, *layers, widgets.footer(size, keys.hints(self.keymap, sight.view))

    def text(self) -> list[str]:
        passages = words.passages(self._viewport.text(self._sight), self._sight, self._told)
        code = f" Code: {self._code}." if self._code else ""
        unsaved = ["Not saved yet."] * self._keeper.is_behind(self.crawl)
        return [*passages, *unsaved, f"The Descent.{code} {self._spoken_hints()}"]

    def _opening(self) -> list[str]:
        saved, sight = self.crawl.saved, self._sight
        if sight.hero.turns:
            return ["Your descent goes on.", *wording.happenings(sight)]
        if saved.is_daily_try:
            return ["Your one ranked try today.", FIRST_WORDS]
        if saved.day == days.today():
            return ["Unranked: you have had today's try.", FIRST_WORDS]
        if saved.day:
            return ["Yesterday's, unranked.", FIRST_WORDS]
        return [wording.BRIEF, FIRST_WORDS]

    def _sort(self) -> str:
        saved, seed = self.crawl.saved, self.crawl.seed
        if saved.day:
            return "daily" if saved.ranked else "daily, unranked"
        if saved.ranked or self._local:
            return ""
        return f"seed {seed}" if len(str(seed)) <= SEED_DIGITS else "unranked"

    def _corner(self) -> str:
        if self._keeper.is_behind(self.crawl):
            return "not saved yet"
        watched = "watched" if self._broadcast and self._broadcast.watched else ""
        return f"{watched}  resume {self._code}".strip() if self._code else watched

    def _spoken_hints(self) -> str:
        return widgets.spoken(keys.hints(self.keymap, self._sight.view))

    def _act(self, action: int) -> None:
        sight, before = self._sight, self._sight.hero
        floor = sight.floor
        if not (events := self.crawl.act(action)):
            return
        told, took_a_turn = wording.told(sight, events), sight.hero.turns != before.turns
        if told or took_a_turn or self.scrolling or not self._told_stays:
            self._told, self._told_stays = told, took_a_turn
        self._moved(urgent=sight.hero.health < before.health or sight.floor != floor)

    def _give_up(self) -> None:
        if not self.timers.closed:
            self.crawl.run.give_up()
            self._told = []
            self._moved()

    def _moved(self, *, urgent: bool = False) -> None:
        crawl = self.crawl
        self._keeper.moved(crawl, urgent=urgent)
        if self._broadcast:
            self._broadcast.publish()
        if crawl.run.over:
            self.way_back = ""
            self.session.perform(self._finish)

    async def _finish(self) -> Screen | None:
        crawl = self.crawl
        assert crawl.result
        await self._keeper.wait_briefly(crawl.result)
        if refusal(crawl.result):  # the run may go on elsewhere, so its floors stay secret
            self.back(f"{crawl.ending.fate}. {trouble(crawl.result)}")
            return None
        line = share_line(crawl, self._invitations)
        self.share = crawl.player.descent_line = str(line)
        tombstone = Tombstone(self, self._descents, crawl, self._told, line)
        with suppress(*EXPECTED):
            await tombstone.prepare()
        return tombstone

    def _leave(self) -> None:
        session, saved = self.session, self.crawl.saved
        if not self._local:
            daily = "descent --daily" if saved.ranked else "descent --resume"
            again = daily if saved.day else "descent"
            again = f"resume {self._code}" if self._code else again
            until = " for a day" if self._code else " until 01:00 UTC" * saved.is_daily_try
            self.farewell = f"Your descent waits{until}. '{again}' goes on with it."
        self.back()
        session.notify(self.farewell)
