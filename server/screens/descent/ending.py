"""The end of a descent: a tombstone or a triumph, and what to do next."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from time import monotonic

from mazehall.games import theme
from mazehall.games.frame import PLAIN, Block, Layer, Row, Size
from mazehall.games.words import counted, ordinal
from mazehall.server.runtime.errors import EXPECTED
from mazehall.server.screens import widgets
from mazehall.server.screens.descent import route
from mazehall.server.screens.descent.route import DescentTrail, RouteScreen
from mazehall.server.screens.menu import Item, Menu
from mazehall.server.screens.screen import Screen
from mazehall.server.screens.widgets import Rect
from mazehall.server.services import days
from mazehall.server.services.descent.crawl import Crawl
from mazehall.server.services.descent.descents import DescentRank, Descents
from mazehall.server.services.descent.share_line import DescentLine
from mazehall.server.services.results import trouble
from mazehall.server.store.descents import Kept

SETTLING = 0.8  # seconds in which a key still belongs to the fight
STONE_COLUMNS = 26
WITH_ROUTE = Size(STONE_COLUMNS + 3 + route.SIZE.columns, 24)


class Tombstone(Menu):
    hints = (("↑↓", "choose"), ("Enter", "select"), ("x", "again"), ("q", "back"))

    def __init__(
        self,
        game: Screen,
        descents: Descents,
        crawl: Crawl,
        last_words: Sequence[str],
        line: DescentLine,
    ) -> None:
        assert crawl.result
        self._game = game
        self._descents = descents
        self._crawl = crawl
        self._result = crawl.result
        self._ending = crawl.ending
        self._last_words = " ".join(last_words[-3:])
        self._line = line
        self._standing: DescentRank | None = None
        self._route: DescentTrail | None = None
        self.title = "triumph" if self._ending.won else "the end of a descent"

    async def prepare(self) -> None:
        self._route = DescentTrail(self._crawl.run, await self._descents.route(self._crawl))
        if kept := self._kept:
            self._standing = await self._descents.standing(kept)

    def start(self) -> None:
        self._opened = monotonic()
        if not self._result.done():
            self._result.add_done_callback(self._saved_late)

    def preface(self, columns: int) -> list[Row]:
        lines = [
            (self._last_words, PLAIN),
            (f"{'★ ' * self._ending.won}{self._ending.fate}.", theme.STRONG),
            (self._score(), theme.STRONG),
            (self._rank(), PLAIN),
            (str(self._line), theme.ACCENT),
        ]
        return [row for text, s in lines if text for row in widgets.paragraph(text, columns, s)]

    def items(self) -> Sequence[Item]:
        crawl, items = self._crawl, [Item("Descend again", self._again)]
        # Once the day has changed, --daily would spend the new day's ranked try.
        if crawl.saved.day in (None, days.yesterday() if crawl.player.guest else days.today()):
            same = "descent --daily" if crawl.saved.day else f"descent --seed {crawl.seed}"
            items.append(Item("Same floors, unranked", same))
        if kept := self._kept:
            items.append(Item("Watch the replay", f"replay {kept.id}"))
        if shown := self._route:
            items.append(Item("Your route", lambda: self.session.open(RouteScreen(shown))))
        if not crawl.player.client.local:
            day = f"-{crawl.saved.day}" if crawl.saved.day else ""
            items.append(Item("Leaderboard", f"scores descent{day}"))
        return [*items, Item("Back", self.back)]

    def wanted(self) -> Size:
        return Size(WITH_ROUTE.columns + 2, WITH_ROUTE.rows + 2)

    def body(self, size: Size) -> list[Layer]:
        """The stone and the menu, with the route beside them and the line to share below."""
        beside = self._route if size.columns >= WITH_ROUTE.columns and size.rows >= 24 else None
        columns = size.columns - 2
        below = widgets.paragraph(self._rank(), columns)
        if len(widgets.wrapped(both := f"{self._last_words} {self._rank()}".strip(), columns)) == 1:
            below = widgets.paragraph(both, columns)
        below += widgets.paragraph(self._line.result, columns, theme.ACCENT)
        below += widgets.paragraph(f"Play: {self._line.command}", columns, theme.ACCENT)
        items, stone = len(self.items()), self._stone()
        if not beside and stone.height + items + len(below) + 2 > size.rows:
            stone = widgets.prose(f"{self._ending.fate}. {self._score()}", columns, theme.STRONG)
        gap = int(stone.height + items + len(below) + 5 <= size.rows)
        menu = Rect(1, 1 + stone.height + 2 * gap, STONE_COLUMNS + 1, items)
        foot = max(menu.y + items + gap, route.SIZE.rows + 2 if beside else 0)
        return [
            widgets.header(size.columns, self.title),
            (1, 1 + gap, stone),
            *self.layers(menu),
            *(beside.captioned(STONE_COLUMNS + 3, 1) if beside else ()),
            (1, foot, widgets.block(*below[: size.rows - 1 - foot])),
        ]

    def key(self, key: str) -> None:
        if key != "q" and monotonic() < self._opened + SETTLING:
            return
        if key == "x":
            self._again()
        elif key in ("left", "right", "tab") and self._route:
            self._route.turn(-1 if key == "left" else 1)
        else:
            super().key(key)

    def typed(self, line: str) -> None:
        self._opened = 0.0
        super().typed(line)

    def back(self, notice: str = "") -> None:
        self._game.back(notice)

    @property
    def _kept(self) -> Kept | None:
        return None if trouble(self._result) else self._result.result()

    def _again(self) -> None:
        self.session.command("descent --ranked")

    def _saved_late(self, _: asyncio.Future[Kept]) -> None:
        async def catch_up() -> None:
            with suppress(*EXPECTED):
                await self.prepare()
            self.session.refresh()

        if not self.timers.closed:
            self.session.spawn(catch_up())

    def _stone(self) -> Block:
        ending, inside = self._ending, STONE_COLUMNS - 2
        top, edge = ("★ ★ ★", theme.ACCENT) if ending.won else ("R I P", theme.WALL)
        words = [
            (top if ending.won or ending.died else "", edge),
            (self._crawl.player.name, theme.STRONG),
            *((line, PLAIN) for line in widgets.wrapped(ending.fate, inside - 4)),
            (f"score {ending.score:,}", theme.ACCENT),
            (counted(ending.turns, "turn"), theme.FAINT),
        ]
        rows: list[Row] = [((f" ╭{'─' * (inside - 2)}╮", edge),)]
        rows += [((" │", edge), (text.center(inside - 2), s), ("│", edge)) for text, s in words]
        return widgets.block(*rows, ((f"─┴{'─' * (inside - 2)}┴─", edge),))

    def _score(self) -> str:
        return f"Score {self._ending.score:,}, in {counted(self._ending.turns, 'turn')}."

    def _rank(self) -> str:
        kept, player = self._kept, self._crawl.player
        if player.client.local:
            return ""
        if not kept:
            return trouble(self._result)
        private = self._crawl.code and not player.watchable
        replay = f"Replay {kept.id}{f' --code {player.replay_code}' if private else ''}."
        if not kept.board:
            return f"Unranked. {replay}"
        if not (self._standing and (best := self._standing.best)):
            return replay
        place = f"{ordinal(best.place)} of {self._standing.players:,}"
        if self._crawl.saved.day:
            return f"You are {place} that day. {replay}"
        if best.run_id == kept.id:
            return f"Your best! You are {place}. {replay}"
        return f"Your best is {best.score:,}, {place}. {replay}"
