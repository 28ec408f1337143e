"""What every view returns: a stack of blocks of styled text, and pictures.

Blocks and pictures are immutable and compared by identity. A view that hands back the same
block for the same scene lets the painter reuse its bytes, and skip what has not changed.
Views always draw in Unicode and full colour; painters reduce both to suit the terminal.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, repeat
from typing import NamedTuple

from wcwidth import wcwidth

from mazehall.games.picture import Picture


class Ink(NamedTuple):
    """A colour, with its stand-in among the 16 ANSI colours."""

    rgb: int
    basic: int


class Style(NamedTuple):
    fg: Ink | None = None
    bg: Ink | None = None
    bold: bool = False
    reverse: bool = False


class Size(NamedTuple):
    columns: int
    rows: int


PLAIN = Style()
_UNUSUAL = re.compile("[^ -~¬·•…›←-↓─-◥★✓]")

Run = tuple[str, Style]
Row = tuple[Run, ...]


class Block:
    """Rows of styled text. A row covers what lies under it only as far as it reaches."""

    __slots__ = ("height", "rows", "solid", "width")

    def __init__(self, rows: Iterable[Row]) -> None:
        self.rows = tuple(rows)
        self.height = len(self.rows)
        texts = list(map(text_of, self.rows))
        narrow = is_narrow("".join(texts))
        widths = set(map(len if narrow else width, texts))
        self.width = max(widths, default=0)
        self.solid = narrow and len(widths) <= 1  # it surely covers its whole rectangle


@dataclass(frozen=True, eq=False, slots=True)
class Shading:
    """One style for most of a text, and others for any stretches that a pattern finds."""

    usual: Style
    pattern: re.Pattern[str] | None = None  # one group, which never holds a line end
    styles: Callable[[str], Style] = lambda _: PLAIN  # by a stretch's first character


class Sheet(Block):
    """Narrow lines of one length, kept as one string, which is far quicker to make and paint."""

    __slots__ = ("_rows", "shading", "text")

    def __init__(self, text: str, width: int, height: int, shading: Shading) -> None:
        self.text = text
        self.width = width
        self.height = height
        self.solid = True
        self.shading = shading
        self._rows: tuple[Row, ...] = ()

    @property
    def rows(self) -> tuple[Row, ...]:  # type: ignore[override]
        if not self._rows:
            self._rows = tuple(map(_shaded, self.text.split("\n"), repeat(self.shading)))
        return self._rows


@lru_cache(maxsize=2048)  # a sheet has most of the lines of the one before it
def _shaded(line: str, shading: Shading) -> Row:
    parts = enumerate(shading.pattern.split(line) if shading.pattern else [line])
    return tuple(
        (run, shading.styles(run[0]) if n % 2 else shading.usual) for n, run in parts if run
    )


Layer = tuple[int, int, Block | Picture]  # column and row from 0; later layers lie on top
Frame = tuple[Layer, ...]


def width(text: str) -> int:
    """The columns that text takes. It must hold no control characters."""
    return len(text) if is_narrow(text) else sum(map(wcwidth, text))


def is_narrow(text: str) -> bool:
    """A quick way to know that each character takes one column, as nearly all that we draw do."""
    return text.isascii() or not _UNUSUAL.search(text)


def text_of(row: Row) -> str:
    return "".join([text for text, _ in row])


def flattened(layers: Sequence[Layer]) -> list[str]:
    """The text of a block, with the marks that lie on it. All must be narrow."""
    lines: list[str] = []
    for x, y, art in layers:
        assert isinstance(art, Block)
        lines += [""] * (y + art.height - len(lines))
        for number, text in enumerate(map(text_of, art.rows), y):
            lines[number] = lines[number][:x].ljust(x) + text + lines[number][x + len(text) :]
    return lines


def merged(cells: Iterable[Run]) -> Row:
    """One run for each stretch of one style."""
    stretches = groupby(cells, key=lambda cell: cell[1])
    return tuple(("".join([text for text, _ in run]), style) for style, run in stretches)


def sliced(row: Row, start: int, stop: int) -> Row:
    """What lies between two columns. Half of a wide character becomes a space."""
    kept: list[Run] = []
    for text, style in row:
        if stop <= 0:
            break
        narrow = is_narrow(text)
        needed = len(text) if narrow else width(text)
        if start <= 0 and needed <= stop:
            kept.append((text, style))
        elif start < needed:
            kept.append((text[max(start, 0) : stop] if narrow else _cut(text, start, stop), style))
        start, stop = start - needed, stop - needed
    return tuple(kept)


def _cut(text: str, start: int, stop: int) -> str:
    kept, column, whole = "", 0, False
    for character in text:
        if needed := wcwidth(character):
            inside = len(range(max(column, start), min(column + needed, stop)))
            whole, column = inside == needed, column + needed
            kept += character if whole else " " * inside
        elif whole:
            kept += character  # an accent goes with its letter
    return kept
