"""The end of a solo run: the result, and what to do next."""

from __future__ import annotations

from collections.abc import Sequence
from time import monotonic
from typing import TYPE_CHECKING

from mazehall.games import theme
from mazehall.games.frame import PLAIN, Row
from mazehall.games.moves import View
from mazehall.games.solo import Run
from mazehall.server.hall import daily
from mazehall.server.screens import widgets
from mazehall.server.screens.menu import Item, Menu
from mazehall.server.store.runs import Saved
from mazehall.server.text import counted, ordinal, stopwatch

if TYPE_CHECKING:
    from mazehall.server.screens.solo import Solo

SETTLING = 0.6  # seconds in which Enter and the arrows still belong to the last move


def result(run: Run) -> str:
    par = run.map.par or 0
    verdict = "a perfect run" if run.steps == par else f"{run.steps - par} over"
    return f"{counted(run.steps, 'step')}, par {par}: {verdict}. Time {stopwatch(run.ms)}."


class Finish(Menu):
    hints = (("↑↓", "choose"), ("Enter", "select"), ("x", "again"), ("q", "back"))

    def __init__(self, solo: Solo, saved: Saved | None, excuse: str) -> None:
        self.title = solo.attempt.map_name
        self._solo = solo
        self._attempt = attempt = solo.attempt
        self._saved = saved
        self._excuse = excuse
        self._opened = monotonic()
        run = attempt.run
        self._boast = attempt.day and daily.boast(attempt.day, run.steps, run.map.par or 1, run.ms)
        solo.farewell = self._boast or f"{attempt.map_name}: {result(run)}"

    def preface(self, columns: int) -> list[Row]:
        lines = [
            ("★ You reached the goal!", theme.GOOD),
            (result(self._attempt.run), theme.STRONG),
            (self._standing(), theme.BAD if self._excuse else PLAIN),
            (self._boast and f"To share: {self._boast}", theme.ACCENT),
        ]
        return [row for text, s in lines if text for row in widgets.paragraph(text, columns, s)]

    def items(self) -> Sequence[Item]:
        name, view = self._attempt.map_name, self._attempt.run.view
        offered = list(self.session.hall.catalogue.entries)
        following = (
            offered[(offered.index(name) + 1) % len(offered)] if name in offered else "random"
        )
        items = [
            Item("Next map", f"{view} {following}", following),
            Item("Play again", self._again),
        ]
        if self._saved:
            items.append(Item("Watch the replay", f"replay {self._saved.id}"))
            if name != "random":
                flag = "--above" if view is View.ABOVE else "--first-person"
                items.append(Item("Leaderboard", f"scores {name} {flag}"))
            if not daily.day_of(name):
                items.append(Item("Race the record's ghost", self._race))
        return [*items, Item("Back", self.back)]

    def key(self, key: str) -> None:
        if key == "x":
            self._again()
        elif len(key) == 1 or monotonic() > self._opened + SETTLING:
            super().key(key)

    def back(self, notice: str = "") -> None:
        self._solo.back(notice)

    def _standing(self) -> str:
        saved = self._saved
        if not saved:
            return self._excuse
        if not saved.place:
            return f"Unranked. Saved as replay {saved.id}."
        place = f"{ordinal(saved.place)} of {saved.players:,}"
        if saved.best:
            was = f", down from {stopwatch(saved.previous_ms)}" if saved.previous_ms else ""
            return f"Your best{was}! You are {place}. Saved as replay {saved.id}."
        best = stopwatch(saved.previous_ms or 0)
        return f"Your best is {best}, {place}. Saved as replay {saved.id}."

    def _again(self) -> None:
        self.session.leave(self)
        self._solo.restart()

    def _race(self) -> None:
        self._solo.ghost = None
        self._again()
        self.session.perform(self._solo.next_ghost)
