"""The end of a solo run: the result, and what to do next."""

from collections.abc import Sequence
from functools import cached_property
from time import monotonic
from typing import Protocol

from mazehall.games import theme
from mazehall.games.engine.moves import View
from mazehall.games.frame import PLAIN, Frame, Layer, Row, Size
from mazehall.games.modes.solo import result
from mazehall.games.words import gap, ordinal, stopwatch
from mazehall.server.screens import card, widgets
from mazehall.server.screens.daily_menu import share_rows
from mazehall.server.screens.menu import Item, Menu
from mazehall.server.screens.solo import route
from mazehall.server.screens.trail import Trail, TrailScreen
from mazehall.server.screens.widgets import Hints, Rect
from mazehall.server.services import days
from mazehall.server.services.maps.map_index import MapEntry
from mazehall.server.services.replays import opener
from mazehall.server.services.results import trouble
from mazehall.server.services.share_line import ShareLine
from mazehall.server.services.solo_play import SoloPlay
from mazehall.server.store.runs import Saved

MAX_ROUTE = Size(120, 41)
MIN_WORDS = 42  # columns for the result and the hints, when the map stands beside them
MORE = "m shows the rest"
MAX_TRACED = 2000  # moves
SETTLING = 0.6  # seconds in which Enter and the arrows still belong to the last move

HINTS: Hints = (("↑↓", "choose"), ("Enter", "select"), ("x", "again"), ("q", "back"))


class GameScreen(Protocol):
    """The screen under this one."""

    def restart(self) -> None: ...

    def race_the_record(self) -> None: ...

    def back(self, notice: str = "") -> None: ...


class FinishScreen(Menu):
    def __init__(self, game: GameScreen, play: SoloPlay, next_map: MapEntry | None) -> None:
        self._game = game
        self._attempt = attempt = play.attempt
        self._saving = play.saving
        self._next_map = next_map
        self._route: tuple[Rect, list[Layer]] | None = None
        self._traced = len(attempt.walk.game.recording) <= MAX_TRACED
        self._opened = monotonic()
        walk, par = attempt.walk, attempt.walk.map.par
        self._result = result(walk.actor, par)
        if gems := walk.sight.gems:
            self._result += f" Gems {walk.actor.held.gems} of {gems}."
        self._against_ghost = ""
        if (ghost := play.ghost) and ghost.gap_ms is not None:
            self._against_ghost = f"Against the ghost of {ghost.name}: {gap(ghost.gap_ms)}."
        self.title = attempt.map_name
        if not self._to_share():  # which is left anyway, and gives less away
            self.farewell = f"{attempt.map_name}: {self._result}"

    def start(self) -> None:
        if self._saving and not self._saving.done():
            self._saving.add_done_callback(lambda _: self.session.refresh())

    @cached_property
    def _trail(self) -> Trail:
        return route.trail_of(self._attempt.walk)

    @property
    def _excuse(self) -> str:
        return trouble(self._saving) if self._saving else ""

    @property
    def _saved(self) -> Saved | None:
        return self._saving.result() if self._saving and not self._excuse else None

    def preface(self, columns: int) -> list[Row]:
        lines = [
            ("★ You reached the goal!", theme.GOOD),
            (self._result, theme.STRONG),
            (self._against_ghost, theme.STRONG),
            (self._standing(), theme.BAD if self._excuse else PLAIN),
        ]
        rows = widgets.paragraphs(lines, columns)
        if line := self._to_share():
            rows += [(), *share_rows(line, columns)]
        return rows

    def items(self) -> Sequence[Item]:
        name, view = self._attempt.map_name, self._attempt.walk.view
        items = [self._next(), Item("Play again", self._again)]
        if self._saved:
            items.append(Item("Watch the replay", self._replay(self._saved)))
            if name != "random":
                flag = "--above" if view is View.ABOVE else "--first-person"
                items.append(Item("Leaderboard", f"scores {name} {flag}"))
            if not days.day_of(name):
                items.append(Item("Race the record's ghost", self._race))
        return [*items, Item("Back", self.back)]

    def frame(self, size: Size) -> Frame:
        walk, room = self._attempt.walk, card.room(size, self.wanted())
        if route.wanted(walk).columns > min(room.columns - 31, MAX_ROUTE.columns):
            room = card.room(
                size,
                Size(31 + min(route.floor_columns(walk), MAX_ROUTE.columns), self.wanted().rows),
            )
        layers = self.body(room)
        has_more = self._traced and (not self._route or self._trail.scrolls)
        return card.frame(size, room, layers, (("m", "map"), *HINTS) if has_more else HINTS)

    def wanted(self) -> Size:
        columns, rows = map(min, route.wanted(self._attempt.walk), MAX_ROUTE)
        menu = super().wanted()
        return Size(31 + columns, menu.rows + max(0, rows - len(self.items())))

    def body(self, size: Size) -> list[Layer]:
        """With room to spare, the whole map at last, and the way that the player took."""
        walk, top = self._attempt.walk, 3 + len(self.preface(size.columns - 4))
        area = Rect(30, top, *map(min, (size.columns - 31, size.rows - top - 2), MAX_ROUTE))
        if area.columns < 25 or not self._traced:
            self._route = None
            return super().body(size)
        beside, words = Size(size.columns - MIN_WORDS - 1, size.rows - 1), size
        if route.wanted(walk).rows > area.rows and (columns := route.columns_within(walk, beside)):
            # It is too tall to stand under the result, so it takes the whole height beside it.
            area = Rect(size.columns - columns - 1, 1, columns, beside.rows)
            words = Size(area.x, size.rows)
        if not self._route or self._route[0] != area:
            shown = route.layers(walk, self._trail, area)
            if self._trail.scrolls:
                shown = [*shown, (area.x, area.y + area.rows, widgets.label(MORE, theme.FAINT))]
            self._route = area, shown
        _, *menu = super().body(words)
        return [widgets.header(size.columns, self.title), *menu, *self._route[1]]

    def key(self, key: str) -> None:
        if key == "x":
            self._again()
        elif key == "tab" and self._traced:
            self._trail.turn(1)
            self._route = None
        elif key == "m" and self._traced and not self.scrolling:
            self.session.open(TrailScreen(route.trail_of(self._attempt.walk)))
        elif len(key) == 1 or monotonic() > self._opened + SETTLING:
            super().key(key)

    def back(self, notice: str = "") -> None:
        self._game.back(notice)

    def _next(self) -> Item:
        attempt, entry = self._attempt, self._next_map
        command = attempt.walk.view if attempt.original else "play"
        label = widgets.fitted(f"Next: {entry.label if entry else 'a random map'}", 24).rstrip()
        generated = "random" if attempt.walk.map.plain else "random --things"
        return Item(label, f"{command} {entry.name if entry else generated}")

    def _to_share(self) -> ShareLine | None:
        line = self._attempt.player.share_line
        return line if line and line.day == days.day_of(self._attempt.map_name) else None

    def _standing(self) -> str:
        saved = self._saved
        if not saved:
            return self._excuse
        replay = f"Saved as {self._replay(saved)}."
        if not saved.place:
            return f"Unranked. {replay}"
        place = f"{ordinal(saved.place)} of {saved.players:,}"
        if saved.best:
            was = f", down from {stopwatch(saved.previous_ms)}" if saved.previous_ms else ""
            return f"Your best{was}! You are {place}. {replay}"
        return f"Your best is {stopwatch(saved.previous_ms or 0)}, {place}. {replay}"

    def _replay(self, saved: Saved) -> str:
        code = self._attempt.player.code_for_new_run
        return f"replay {saved.id}{opener(code, self._attempt.map_name)}"

    def _again(self) -> None:
        self.session.leave(self)
        self._game.restart()

    def _race(self) -> None:
        self.session.leave(self)
        self._game.race_the_record()
