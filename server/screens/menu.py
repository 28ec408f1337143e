"""A list to choose from with the arrow keys or, in line mode, by number."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple, overload

from mazehall.games import theme
from mazehall.games.frame import PLAIN, Block, Frame, Layer, Row, Size, text_of, width
from mazehall.server.screens import card, widgets
from mazehall.server.screens.screen import BACK, Screen
from mazehall.server.screens.widgets import Hints, Rect

LINES_A_PAGE = 20
MAX_TYPED_LABELS = 100  # later items are chosen by number
CHOOSE, PAGE = ("↑↓", "choose"), ("←→", "page")  # hints that show only when they apply


class Item(NamedTuple):
    label: str
    act: str | Callable[[], object] | None = None  # a string is a command
    value: str = ""
    turn: Callable[[int], object] | None = None  # steps the value back or on
    note: str = ""
    marks: str = ""  # such as stars, which stand out before the value
    editable: bool = False  # the value is a setting that `act` changes, and not a remark


class LazyItems(Sequence[Item]):
    """A long list whose items are made only when they are looked at."""

    def __init__(self, count: int, make: Callable[[int], Item]) -> None:
        self._numbers = range(count)
        self._make = make

    def __len__(self) -> int:
        return len(self._numbers)

    @overload
    def __getitem__(self, index: int) -> Item: ...
    @overload
    def __getitem__(self, index: slice) -> list[Item]: ...
    def __getitem__(self, index: int | slice) -> Item | list[Item]:
        if isinstance(index, slice):
            return list(map(self._make, self._numbers[index]))
        return self._make(self._numbers[index])


class MenuRows(Block):
    """A page of a menu. It says where the cursor is, for a terminal whose rows can be tapped."""

    __slots__ = ("columns", "cursor")

    def __init__(self, rows: Sequence[Row], columns: int, cursor: int) -> None:
        super().__init__(rows)
        self.columns = columns
        self.cursor = cursor


_menu_rows = lru_cache(maxsize=1024)(MenuRows)


class Menu(Screen):
    title = ""
    hints: Hints = (CHOOSE, ("Enter", "select"), ("/", "command"), ("q", "back"))
    cursor = 0
    _page = 10

    @abstractmethod
    def items(self) -> Sequence[Item]: ...

    def preface(self, columns: int) -> list[Row]:
        """What stands above the list."""
        return []

    def key(self, key: str) -> None:
        items = self.items()
        item = items[min(self.cursor, len(items) - 1)] if items else Item("")
        leaps = {"left": -self._page, "right": self._page, "home": -len(items), "end": len(items)}
        leaps |= {"page-up": -self._page, "page-down": self._page}
        if key in BACK:
            self.back()
        elif key in ("enter", " "):
            self._choose(item)
        elif key == "?":
            self.session.command("help")
        elif key in ("left", "right") and item.turn:
            item.turn(1 if key == "right" else -1)
        elif key in ("up", "down") and items:
            self.cursor = (self.cursor + (1 if key == "down" else -1)) % len(items)
        elif key in leaps and len(items) > self._page:
            self.cursor = max(0, min(self.cursor + leaps[key], len(items) - 1))

    def typed(self, line: str) -> None:
        items = self.items()
        if line.isascii() and line.isdigit() and 0 < int(line) <= len(items):
            named: int | None = int(line) - 1
        else:
            named = self.find(line.lower())
        if named is not None:
            self.cursor = named
            self._choose(items[named])
        elif line == "+":
            following = (self.cursor // LINES_A_PAGE + 1) * LINES_A_PAGE
            self.cursor = following if following < len(items) else 0
        elif line:
            super().typed(line)

    def find(self, label: str) -> int | None:
        """The number of the item that has this label, in lower case."""
        items = enumerate(self.items()[:MAX_TYPED_LABELS])
        return next((number for number, item in items if item.label.lower() == label), None)

    def frame(self, size: Size) -> Frame:
        room = card.room(size, self.wanted())
        layers = self.body(room)  # which settles the length of a page
        count = len(self.items())
        idle = {CHOOSE: not count, PAGE: count <= self._page}
        hints = tuple(hint for hint in self.hints if not idle.get(hint))
        return card.frame(size, room, layers, hints)

    def wanted(self) -> Size:
        """The room that shows all of it, which is what it gets in a large window."""
        items = self.items()
        notes = 3 if items and items[0].note else 0
        return Size(card.COLUMNS, len(self.preface(card.COLUMNS - 4)) + len(items) + notes + 5)

    def body(self, size: Size) -> list[Layer]:
        """All but the hints."""
        preface = self.preface(size.columns - 4)
        top = 2 + len(preface) + bool(preface)
        return [
            widgets.header(size.columns, self.title),
            (2, 2, widgets.block(*preface)),
            *self.layers(Rect(1, top, min(size.columns - 2, 100), size.rows - top - 2)),
        ]

    def layers(self, area: Rect) -> list[Layer]:
        """The page of the list that holds the cursor, and under it the chosen item's note."""
        items = self.items()
        if not items:
            return []
        self.cursor = min(self.cursor, len(items) - 1)
        note = widgets.prose(items[self.cursor].note, area.columns - 2, theme.FAINT)
        noted = bool(items[0].note or items[-1].note)
        self._page = max(1, area.rows - 3 * noted)
        first = self.cursor - self.cursor % self._page
        shown = items[first : first + self._page]
        labels = min(max(width(item.label) for item in shown), area.columns - 4)
        rows = [
            _row(item, labels, area.columns, number == self.cursor)
            for number, item in enumerate(shown, first)
        ]
        page = _menu_rows(tuple(rows), area.columns, self.cursor - first)
        layers: list[Layer] = [(area.x, area.y, page)]
        if len(items) > self._page:
            place = widgets.label(f"── {self.cursor + 1:,} of {len(items):,} ──", theme.FAINT)
            layers.append((area.x + 3, area.y + self._page, place))
        if noted:
            layers.append((area.x + 1, area.y + min(len(items), self._page) + 1, note))
        return layers

    def text(self) -> list[str]:
        items = self.items()
        preface = [text_of(row) for row in self.preface(78)]
        opening = "\n".join(filter(None, [self.title.capitalize(), *preface]))
        if self.session.single_keys and items:
            cursor = min(self.cursor, len(items) - 1)
            chosen = f"{_words(items[cursor])}, {cursor + 1} of {len(items)}. {items[cursor].note}"
            return [opening, "Up and down choose, Enter selects, q goes back.", chosen.strip()]
        first = self.cursor - self.cursor % LINES_A_PAGE
        page = map(_words, items[first : first + LINES_A_PAGE])
        lines = [f"{number:3}. {entry}" for number, entry in enumerate(page, first + 1)]
        more = ", + for more" if len(items) > LINES_A_PAGE else ""
        return ["\n".join([opening, *lines, f"Type a number{more}, a /command, or q to go back."])]

    def _choose(self, item: Item) -> None:
        if isinstance(item.act, str):
            self.session.command(item.act)
        elif item.act:
            item.act()
        elif item.turn:
            item.turn(1)


class FixedMenu(Menu):
    """A menu whose items don't change."""

    def __init__(self, title: str, items: Sequence[Item], *preface: str) -> None:
        self.title = title
        self._items = items
        self._preface = preface

    def items(self) -> Sequence[Item]:
        return self._items

    def preface(self, columns: int) -> list[Row]:
        return [row for text in self._preface for row in widgets.paragraph(text, columns)]


def _words(item: Item) -> str:
    return " ".join(filter(None, (item.label.rstrip(), item.value)))


def _row(item: Item, labels: int, columns: int, chosen: bool) -> Row:
    mark, style = (" › ", theme.CHOSEN) if chosen else ("   ", PLAIN)
    label = (f"{mark}{widgets.fitted(item.label, labels)} ", style)
    value = f"← {item.value} →" if item.turn and chosen else f"  {item.value}".rstrip()
    if not (item.turn or item.editable):
        value = item.value
    marks = [(f" {item.marks}", theme.ACCENT)] if item.marks else []
    room = columns - labels - 5 - sum(width(text) for text, _ in marks)
    if not value or room < 3:
        return label, *marks
    text = widgets.fitted(value, room).rstrip()
    style = theme.STRONG if chosen else PLAIN if item.turn or item.editable else theme.FAINT
    return label, *marks, (f" {text}", style)


def stepped(choices: Sequence[str], current: str, step: int) -> str:
    return choices[(choices.index(current) + step) % len(choices)]
