"""A table that a command gives: printed over plain SSH, and a list to choose from on a screen."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from mazehall.games import theme
from mazehall.games.frame import Layer, Row, Size, width
from mazehall.server.screens import widgets
from mazehall.server.screens.menu import CHOOSE, Item, LazyItems, Menu

MAX_CELL_WIDTH = 120
MIN_CUT = 20  # a last column with less room than this is left out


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
        return [min(max(map(width, column)), MAX_CELL_WIDTH) for column in columns]

    def line(self, row: Sequence[str], room: int = 1000) -> str:
        """A row, or the headings, in as many columns as fit."""
        widths = list(self.widths)
        while len(widths) > 2 and sum(widths) + 2 * len(widths) - 2 > room:
            left = room - sum(widths) - 2 * len(widths) + 2 + widths.pop()
            if left >= MIN_CUT:
                widths.append(left)
        return "  ".join(map(widgets.fitted, row, widths)).rstrip()

    @cached_property
    def _text(self) -> str:
        lines = map(self.line, (self.headings, *self.rows)) if self.rows else [self.empty]
        return "\n".join(filter(None, [self.remark, *lines]))

    def __str__(self) -> str:
        return self._text


class ListingScreen(Menu):
    def __init__(self, listing: Listing) -> None:
        self.title = listing.title
        self._listing = listing
        self._room, self._heading_columns = 76, 0
        self._items = LazyItems(len(listing.rows), self._item)
        verb = [("Enter", listing.verb)] if any(listing.commands) else []
        self.hints = (CHOOSE, *verb, ("/", "command"), ("q", "back"))

    def items(self) -> Sequence[Item]:
        return self._items

    def preface(self, columns: int) -> list[Row]:
        listing = self._listing
        texts = [listing.remark, "" if listing.rows else listing.empty]
        return [row for text in texts if text for row in widgets.paragraph(text, columns)]

    def wanted(self) -> Size:
        widths = self._listing.widths
        return Size(sum(widths) + 2 * len(widths) + 4, super().wanted().rows + 1)

    def body(self, size: Size) -> list[Layer]:
        self._room = size.columns - 6
        headings = self._listing.line(self._listing.headings, self._room) if self._items else ""
        self._heading_columns = width(headings)
        preface = self.preface(size.columns - 4)
        top = 2 + len(preface) + bool(preface)
        return [
            widgets.header(size.columns, self.title),
            (2, 2, widgets.block(*preface)),
            (4, top, widgets.label(headings, theme.FAINT)),
            *self.layers(widgets.Rect(1, top + 1, size.columns - 2, size.rows - top - 3)),
        ]

    def _item(self, number: int) -> Item:
        listing = self._listing
        command = listing.commands[number] if listing.commands else None
        line = listing.line(listing.rows[number], self._room)
        # The cursor's bar is as long as the headings.
        return Item(line + " " * (self._heading_columns - width(line)), command)
