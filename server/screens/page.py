"""A page of text that scrolls: help, and the longer answers to commands."""

from collections.abc import Mapping

from mazehall.games import theme
from mazehall.games.frame import PLAIN, Block, Frame, Row, Size, Style, width
from mazehall.server.screens import card, widgets
from mazehall.server.screens.screen import BACK, Screen

Legends = Mapping[str, Mapping[str, Style]]  # by heading, the styles of the glyphs under it

HINTS = (("↑↓", "scroll"), ("q", "back"))


class TextPage(Screen):
    def __init__(
        self, title: str, text: str, *, remarks: bool = False, legends: Legends | None = None
    ) -> None:
        self._remarks = remarks
        self._legends = legends or {}
        self._title = title
        self._text = text
        self._widest = max(map(width, text.split("\n")))
        self._top = 0
        self._rows = 1

    def key(self, key: str) -> None:
        moves = {"up": -1, "down": 1, "page-up": -self._rows, "page-down": self._rows}
        if key in (*BACK, "enter", "?"):
            self.back()
        else:
            self._top += moves.get("page-down" if key == " " else key, 0)

    def frame(self, size: Size) -> Frame:
        columns = card.room(size, Size(self._widest + 2, 0)).columns
        rows = self._laid_out(columns - 2)
        window, size = size, card.room(size, Size(columns, len(rows) + 4))
        self._rows = size.rows - 4
        self._top = max(0, min(self._top, len(rows) - self._rows))
        shown = rows[self._top : self._top + self._rows]
        more = "more ↓" if self._top + self._rows < len(rows) else ""
        hints = HINTS if len(rows) > self._rows else HINTS[1:]
        layers = widgets.header(size.columns, self._title, more), (1, 2, Block(shown))
        return card.frame(window, size, layers, hints)

    def text(self) -> list[str]:
        return [self._text, "Enter goes back."]

    def _laid_out(self, columns: int) -> list[Row]:
        rows: list[Row] = []
        glyphs: Mapping[str, Style] = {}
        for line in self._text.split("\n"):
            if not line.startswith(" "):
                glyphs = self._legends.get(line, {})
            rows += _remark(line, columns) if self._remarks else _rows(glyphs, line, columns)
        return rows


def _remark(line: str, columns: int) -> list[Row]:
    """Later lines are indented, so that nobody can forge the start of another's remark."""
    return [((text, PLAIN),) for text in widgets.wrapped(line, columns, 2)]


def _rows(glyphs: Mapping[str, Style], line: str, columns: int) -> list[Row]:
    """An indented line is a term, two spaces and its meaning."""
    term, gap, meaning = line[2:].partition("  ")
    if not (line.startswith("  ") and gap):
        return widgets.paragraph(line, columns, theme.STRONG if line.endswith(":") else PLAIN)
    hang = len(line) - len(meaning.lstrip())
    if hang > columns // 2:
        below = widgets.wrapped("    " + meaning.lstrip(), columns, 4)
        terms = widgets.paragraph(term, columns, theme.ACCENT)
        return terms + [((text, PLAIN),) for text in below]
    first, *rest = widgets.wrapped(line, columns, hang)
    head: Row = ((first[:hang], theme.ACCENT), (first[hang:], PLAIN))
    if term in glyphs:
        head = (("  ", PLAIN), (term, glyphs[term]), (first[2 + len(term) :], PLAIN))
    return [head, *(((text, PLAIN),) for text in rest)]
