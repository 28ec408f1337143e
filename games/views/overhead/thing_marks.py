"""The things in a window from above, laid into the rows of its walls."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from mazehall.games.frame import Block, Row, Run, Sheet, merged
from mazehall.games.perception.seen_thing import SeenThing
from mazehall.games.views.overhead.axis import Axis
from mazehall.games.views.things.table import by_glyph, look_of
from mazehall.maps.geometry import Cell

RUNNER = "@"  # in place of an initial, where letters are things
RUBBLE = ","  # in place of decoration that could pass for a thing


class ThingMarks:
    """It can only be added to, and lasts until the window scrolls."""

    def __init__(self, across: Axis, down: Axis) -> None:
        self._across = across
        self._down = down
        self._marks: dict[int, dict[int, Run]] = {}  # by row and column
        self._rows: dict[int, tuple[Row, Row]] = {}  # each as it was, and with its marks
        self.sorts: frozenset[SeenThing] = frozenset()
        self.changed = True  # since they were last laid

    def add(self, things: Iterable[tuple[Cell, SeenThing]]) -> None:
        across, down = self._across, self._down
        for (x, y), thing in things:
            column, row = across.origin + x * across.pitch, down.origin + y * down.pitch
            look, marks = look_of(thing), self._marks.setdefault(row, {})
            if column not in marks:
                text = look.glyph.join(look.flanks) if across.pitch > 3 else look.glyph
                for at, glyph in enumerate(text, column - len(text) // 2):
                    marks[at] = glyph, look.style
                if thing not in self.sorts:
                    self.sorts |= {thing}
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
