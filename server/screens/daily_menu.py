"""The way in to the daily maze, with the player's streak and their line to share."""

from collections.abc import Sequence

from mazehall.games import theme
from mazehall.games.frame import Row
from mazehall.games.words import counted
from mazehall.server.screens import widgets
from mazehall.server.screens.menu import Item, Menu
from mazehall.server.services import days
from mazehall.server.services.daily import Daily
from mazehall.server.services.share_line import STARS, STAYS, ShareLine

ABOUT = (
    "One maze for everyone, new each day at midnight UTC.",
    "With an SSH key or a browser, your first attempt counts. "
    "If you leave it, its clock runs until you return.",
    "Guests get yesterday's.",
)


class DailyMenu(Menu):
    title = "daily maze"

    def __init__(self, daily: Daily, streak: int) -> None:
        self._daily = daily
        self._streak = streak

    def items(self) -> Sequence[Item]:
        line = self.session.player.share_line
        done = line and line.ranked and line.day == days.today()
        return [
            Item("Play", "daily", "again, unranked" if done else ""),
            Item("Today's board", "scores daily"),
            Item("Yesterday's board", f"scores {days.name_of(days.yesterday())}"),
        ]

    def preface(self, columns: int) -> list[Row]:
        guest = self.session.player.guest
        whose, day = ("Yesterday's", days.yesterday()) if guest else ("Today's", days.today())
        if not (twist := self._daily.twist(day)):
            return self._about(columns)
        words = f"{whose} twist is {twist.name}. {twist.explanation}"
        return [*widgets.paragraph(words, columns, theme.STRONG), *self._about(columns)]

    def _about(self, columns: int) -> list[Row]:
        if line := self.session.player.share_line:
            return [*widgets.paragraph(ABOUT[0], columns), (), *share_rows(line, columns)]
        rows = [row for text in ABOUT for row in widgets.paragraph(text, columns)]
        if self._streak:
            streak = f"Your streak is {counted(self._streak, 'day')}."
            rows += [(), *widgets.paragraph(streak, columns, theme.ACCENT)]
        return rows


def share_rows(line: ShareLine, columns: int) -> list[Row]:
    """The command has a row of its own, so that wrapping doesn't split it."""
    return [
        *widgets.paragraph(line.result, columns, theme.ACCENT),
        *widgets.paragraph(f"Play: {line.command}", columns, theme.ACCENT),
        *widgets.paragraph(STARS, columns, theme.FAINT),
        *widgets.paragraph(STAYS, columns, theme.FAINT),
    ]
