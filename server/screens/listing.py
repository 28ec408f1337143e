"""A table that a command gives: printed over plain SSH, and a list to choose from on a screen."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from mazehall.games import theme
from mazehall.games.frame import Frame, Row, Size, width
from mazehall.server.screens import widgets
from mazehall.server.screens.menu import Item, Menu

WIDEST_CELL = 120
NARROWEST_CUT = 20  # a last column with less room than this is left out


@dataclass(frozen=True)
class Listing:
    title: str
    headings: Sequence[str]  # the most important first; a narrow window drops the last ones
    rows: Sequence[Sequence[str]]
    commands: Sequence[str | None] = ()  # what Enter does on each row
    empty: str = "There are none."
    remark: str = ""
    verb: str = "open"

    @cached_property
    def widths(self) -> list[int]:
        columns = zip(self.headings, *self.rows, strict=True)
        return [min(max(map(width, column)), WIDEST_CELL) for column in columns]

    def lines(self, room: int = 1000) -> list[str]:
        """The headings and then each row, in as many columns as fit."""
        widths = list(self.widths)
        while len(widths) > 2 and sum(widths) + 2 * len(widths) - 2 > room:
            left = room - sum(widths) - 2 * len(widths) + 2 + widths.pop()
            if left >= NARROWEST_CUT:
                widths.append(left)
        return [
            "  ".join(map(widgets.fitted, row, widths)).rstrip()
            for row in (self.headings, *self.rows)
        ]

    def __str__(self) -> str:
        return "\n".join(
            filter(None, [self.remark, *(self.lines() if self.rows else [self.empty])])
        )


class ListingScreen(Menu):
    def __init__(self, listing: Listing) -> None:
        self.title = listing.title
        self._listing = listing
        self._lay_out(76)
        verb = (("Enter", listing.verb),) * any(listing.commands)
        self.hints = (("↑↓", "choose"), *verb, ("/", "command"), ("q", "back"))

    def items(self) -> Sequence[Item]:
        return self._items

    def preface(self, columns: int) -> list[Row]:
        listing = self._listing
        texts = [listing.remark, "" if listing.rows else listing.empty]
        return [row for text in texts if text for row in widgets.paragraph(text, columns)]

    def frame(self, size: Size) -> Frame:
        if self._room != size.columns - 6:
            self._lay_out(size.columns - 6)
        preface = self.preface(size.columns - 4)
        top = 2 + len(preface) + bool(preface)
        return (
            widgets.header(size.columns, self.title),
            (2, 2, widgets.block(*preface)),
            (4, top, widgets.label(self._headings if self._items else "", theme.FAINT)),
            *self.layers(widgets.Rect(1, top + 1, size.columns - 2, size.rows - top - 3)),
            widgets.footer(size, self.hints),
        )

    def _lay_out(self, room: int) -> None:
        self._room = room
        self._headings, *lines = self._listing.lines(room)
        commands = self._listing.commands or [None] * len(lines)
        self._items = [Item(line, command) for line, command in zip(lines, commands, strict=True)]
