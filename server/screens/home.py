"""The first screen: a short menu, and what is going on in the hall."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import cache, partial
from time import monotonic
from typing import NamedTuple

from mazehall.games import theme
from mazehall.games.engine.moves import View
from mazehall.games.frame import Frame, Layer, Row, Size
from mazehall.games.modes.table import lobby_modes
from mazehall.games.perception.sight import Sight
from mazehall.games.views.classic.view import view
from mazehall.games.words import counted
from mazehall.maps import bundled, formats
from mazehall.maps.campaign import LEVELS
from mazehall.server.runtime.branding import Branding
from mazehall.server.runtime.errors import EXPECTED
from mazehall.server.runtime.rates import Bucket
from mazehall.server.screens import news_panel, widgets
from mazehall.server.screens.home_menus import HomeMenus
from mazehall.server.screens.logo import logo_of
from mazehall.server.screens.menu import Item, Menu
from mazehall.server.screens.screen import Screen
from mazehall.server.screens.viewport import LiveViewport
from mazehall.server.screens.widgets import Rect
from mazehall.server.services.daily import Daily
from mazehall.server.services.maps.catalogue import Catalogue
from mazehall.server.services.news import HallNews
from mazehall.server.services.progress import Achieved, Progress
from mazehall.server.services.stars import MAX_STARS
from mazehall.server.store.arrivals import Traces

TAGLINE = "Get lost, together."
TEXT_COLUMNS = 59
STAMP = Size(16, 15)
WIDE_PICTURES = (Size(96, 30), Size(52, 18))
GRACE = 0.5  # seconds after home appears, before which nobody can have read it and chosen
_CORRIDOR = b"start: 1,3\nWD.E WN.E\nW... ..SE\nW.SE WNSE\n"


class WaitingGame(NamedTuple):
    map_name: str
    ranked: bool  # today's attempt at the daily maze
    take_up: Callable[[], Awaitable[Screen]]
    label: str = ""  # of a descent


class HomeServices(NamedTuple):
    catalogue: Catalogue
    daily: Daily
    news: HallNews
    progress: Progress
    branding: Branding
    waiting: Callable[[], Awaitable[list[WaitingGame]]]


class Home(Menu):
    hints = (("↑↓", "choose"), ("Enter", "select"), ("/", "command"), ("?", "help"), ("q", "quit"))

    def __init__(
        self,
        services: HomeServices,
        traces: Traces,
        welcome: Callable[[], Awaitable[Screen | None]] | None = None,
    ) -> None:
        self._services = services
        self._traces = traces  # what the first look reads
        self._welcome = welcome  # puts the player back in a lobby that they dropped from
        self._waiting: list[WaitingGame] = []
        self._achieved = Achieved({}, {})
        self._looking = False  # for those two
        self._looks = Bucket(1, 5)
        self._untouched_until = 0.0
        self._news_told = False
        self._viewport = LiveViewport(self)

    def start(self) -> None:
        self._menus = HomeMenus(self.session, self._services.catalogue, self._services.progress)
        if self._welcome:
            self.session.perform(self._welcome)
        if self.session.player.stored or self.session.player.descent_code:
            self._look_soon(self._traces)

    def uncovered(self) -> None:
        self._look_soon(Traces())

    def stop(self, *, dropped: bool) -> None:
        self._services.news.forget(self._news_changed)

    def items(self) -> Sequence[Item]:
        menus = self._menus
        return [
            *map(self._resumption, self._waiting),
            self._campaign(),
            Item(
                "Daily maze",
                partial(menus.daily, self._services.daily, self._achieved.streak),
                self._daily_words(),
            ),
            Item("Quick match", "lobby", "play others, now"),
            Item("Lobbies", menus.lobbies, ", ".join(lobby_modes())),
            Item("Maze", partial(menus.maps, View.FIRST_PERSON), "in first person"),
            Item("Dungeon", partial(menus.maps, View.ABOVE), "seen from above"),
            Item("Descent", menus.descent, "a crawl with one life"),
            Item("Build", "drafts", "make a maze, and share it"),
            Item("Steiner chain", "steiner", "circles in circles"),
            Item(
                "More",
                partial(menus.more, welcome=bool(self._services.branding.welcome)),
                "scores and settings",
            ),
            Item("Quit", self.back),
        ]

    def preface(self, columns: int) -> list[Row]:
        return widgets.paragraph(self._services.branding.name, columns)

    def key(self, key: str) -> None:
        self._untouched_until = 0
        if key != "escape":  # one Escape too many shouldn't hang up
            super().key(key)

    def frame(self, size: Size) -> Frame:
        player, count = self.session.player, len(self.items())
        picture, tall = self._picture_size(size), size.rows >= 24
        words = min(TEXT_COLUMNS, size.columns - (picture.columns + 5 if picture.columns else 0))
        left = (size.columns - words - picture.columns) // 2
        top = max(0, (size.rows - max(picture.rows, 17) - 8) * 2 // 5) + tall
        logo = logo_of(self._services.branding, not self.session.profile.has_half_blocks)
        menu = Rect(left, top + 5, words, min(count, size.rows - top - 8))
        who = f"You are {player.name}, a guest." if player.guest else f"You are {player.name}."
        below = menu.y + menu.rows + 1
        layers: list[Layer] = [
            ((size.columns - logo.width) // 2, top, logo),
            ((size.columns - len(TAGLINE)) // 2, top + 3, widgets.label(TAGLINE, theme.FAINT)),
            *self.layers(menu),
            (left + 3, below, widgets.label(who, theme.FAINT)),
            widgets.footer(size, self.hints),
        ]
        if summary := self._services.news.read(self._news_changed):
            room = Size(words - 4, size.rows - below - 2 - tall)
            layers.append((left + 3, below + 1, news_panel.panel(summary, player.id, room)))
        if picture == STAMP:
            layers += view(_corridor(), left + words, menu.y)
        elif picture.columns:
            layers += self._viewport.first_person(
                Rect(left + words, menu.y, *picture), _courtyard()
            )
        return tuple(layers)

    def _picture_size(self, size: Size) -> Size:
        """A large window has the wide view beside the menu, and a small one has no picture."""
        if size.columns < 62 or size.rows < 24:
            return Size(0, 0)
        fitting = (
            wide
            for wide in WIDE_PICTURES
            if wide.columns + TEXT_COLUMNS + 5 <= size.columns and wide.rows + 10 <= size.rows
        )
        return next(fitting, STAMP) if self._viewport.wide else STAMP

    def text(self) -> list[str]:
        return [*super().text(), f"You are {self.session.player.name}.", *self._news_in_words()]

    def _news_in_words(self) -> list[str]:
        """Once only, since what scrolls can't be taken back."""
        if self._news_told or not (summary := self._services.news.read(self._news_changed)):
            return []
        if self._looking:
            return []
        self._news_told = True
        self._services.news.forget(self._news_changed)
        sentences = news_panel.spoken(summary, self.session.player.id)
        if streak := self._achieved.streak:
            sentences.append(f"Your daily streak is {counted(streak, 'day')}.")
        return [" ".join(sentences)] if sentences else []

    def _news_changed(self) -> None:
        self.session.refresh(gap=0.1)

    def _resumption(self, game: WaitingGame) -> Item:
        resume = partial(self.session.perform, game.take_up)
        if game.label:
            return Item(game.label, resume, game.map_name)
        if game.ranked:
            return Item("Resume daily", resume, "ranked try is waiting")
        return Item("Resume", resume, f"{game.map_name} is waiting")

    def _campaign(self) -> Item:
        """A newcomer goes straight to the first level. Others get the list, at their next one."""
        record = self._achieved.campaign(self.session.player)
        words = f"{len(LEVELS)} puzzles"
        if record.total and not self.scrolling:  # a scrolling menu keeps its words, or it repeats
            words = f"{record.total} of {MAX_STARS} stars"
        return Item("Campaign", "campaign --list" if record.total else "campaign", words)

    def _daily_words(self) -> str:
        streak = self._achieved.streak
        if self.scrolling or not streak:
            return "one try, every day"
        return (
            f"★ done, streak {streak}" if self._achieved.today else f"keep your streak of {streak}"
        )

    def _look_soon(self, traces: Traces) -> None:
        self._untouched_until = monotonic() + GRACE
        if any(traces) and not self._looking:
            self._looking = True
            self.session.spawn(self._look(traces))

    async def _look(self, traces: Traces) -> None:
        """Reads what is the player's own, in the background."""
        with suppress(*EXPECTED):
            await asyncio.sleep(self._looks.spend())
            waiting = await self._services.waiting() if traces.games else []
            if traces.achievements:
                self._achieved = await self._services.progress.recall(self.session.player)
            self._offer(waiting)
        self._looking = False
        self.session.refresh()

    def _offer(self, waiting: list[WaitingGame]) -> None:
        """Puts these first. Once the player may be choosing, their choice keeps its meaning."""
        untouched = monotonic() < self._untouched_until
        if self.scrolling and not self.session.single_keys and not untouched:
            if len(waiting) > len(self._waiting):  # the numbers on their screen must stand
                self.session.notify("A game is waiting: /resume takes it up.")
            return
        before = [item.label for item in self.items()]
        chosen, self._waiting = before[min(self.cursor, len(before) - 1)], waiting
        self.cursor = self.find(chosen.lower()) or 0
        if untouched and self.items()[0].label not in before:
            self.cursor = 0


@cache
def _corridor() -> Sight:
    return Sight(formats.read(_CORRIDOR).map, View.FIRST_PERSON)


@cache
def _courtyard() -> Sight:
    return Sight(formats.read(bundled.source("open-house")).map, View.FIRST_PERSON)
