"""The things in a window from above, laid into the rows of its walls."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from mazehall.games.frame import Block, Row, Run, Sheet, merged
from mazehall.games.perception.seen_thing import SeenThing
from mazehall.games.views.overhead.axis import Axis
from mazehall.games.views.things.table import by_glyph, look_of
from mazehall.maps.geometry import Cell
from mazehall.maps.things import OPENERS

RUNNER = "@"  # in place of an initial, where letters are things
RUBBLE = ","  # in place of decoration that could pass for a thing


class ThingMarks:
    """It lasts until the window scrolls."""

    def __init__(self, across: Axis, down: Axis) -> None:
        self._across = across
        self._down = down
        self._things: dict[Cell, SeenThing] = {}
        self._cells: dict[SeenThing, set[Cell]] = {}
        self._marks: dict[int, dict[int, Run]] = {}  # by row and column
        self._rows: dict[int, tuple[Row, Row]] = {}  # each as it was, and with its marks
        self.changed = True  # since they were last laid

    @property
    def sorts(self) -> frozenset[SeenThing]:
        return frozenset(sort for sort, cells in self._cells.items() if cells)

    def barriers(self, colours: int) -> list[Cell]:
        """The cells of the locks and gates in a set of colours."""
        sorts = (sort for sort in self._cells if sort.kind in OPENERS and sort.colour & colours)
        return [cell for sort in sorts for cell in self._cells[sort]]

    def update(self, things: Iterable[tuple[Cell, SeenThing | None]]) -> None:
        across, down = self._across, self._down
        for cell, thing in things:
            if thing == (was := self._things.get(cell)):
                continue
            column = across.origin + cell[0] * across.pitch
            marks = self._marks.setdefault(row := down.origin + cell[1] * down.pitch, {})
            first = column - (across.pitch > 3)
            if was:
                self._cells[self._things.pop(cell)].remove(cell)
                for at in range(first, 2 * column - first + 1):
                    del marks[at]
            if thing:
                self._things[cell], look = thing, look_of(thing)
                self._cells.setdefault(thing, set()).add(cell)
                text, style = look.glyph.join(look.flanks), look.style
                for at, glyph in enumerate(text if first < column else look.glyph, first):
                    marks[at] = glyph, style
            self._rows.pop(row, None)
            self.changed = True

    def laid_on(self, sheet: Sheet) -> Block:
        self.changed = False
        return Block(self._marked(sheet.rows)) if self._marks else sheet

    def _marked(self, rows: Iterable[Row]) -> Iterator[Row]:
        for number, row in enumerate(rows):
            if not (marks := self._marks.get(number)):
                yield row
                continue
            if self._rows.get(number, (None,))[0] != row:
                cells = [(glyph, style) for text, style in row for glyph in text]
                self._rows[number] = row, merged(marks.get(*cell) for cell in enumerate(cells))
            yield self._rows[number][1]


@lru_cache(maxsize=256)
def lookalikes(things: frozenset[SeenThing]) -> re.Pattern[str]:
    """Decoration that some terminal would show as it does one of these things."""
    glyphs = "".join(look_of(thing).glyphs for thing in by_glyph(things).values())
    return re.compile(f"[{re.escape(glyphs)}{RUNNER}]|[^\n -~·≈♣♠]", re.IGNORECASE)
