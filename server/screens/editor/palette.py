"""Everything that can be placed, in rows, to choose from."""

from collections.abc import Callable

from mazehall.games import theme
from mazehall.games.building.brushes import Brush, brush_look, palette
from mazehall.games.engine.moves import View
from mazehall.games.frame import PLAIN, Frame, Row, Size
from mazehall.maps.geometry import OFFSETS
from mazehall.server.screens import card, widgets
from mazehall.server.screens.screen import BACK, Screen
from mazehall.server.terminal.keys import Mouse

HINTS = (("arrows", "choose"), ("Enter", "place"), ("q", "back"))
PITCH = 9


class PaletteScreen(Screen):
    mouse = True

    def __init__(self, in_hand: Brush, chosen: Callable[[Brush], object], *, dungeon: bool) -> None:
        self._rows = palette(dungeon=dungeon)
        self._chosen = chosen
        self._places = {(x, y): it for y, row in enumerate(self._rows) for x, it in enumerate(row)}
        self._at = next((at for at, it in self._places.items() if it == in_hand), (0, 0))
        self._origin = 0, 0

    def key(self, key: str) -> None:
        if mouse := Mouse.of(key):
            at = (mouse.column - self._origin[0]) // PITCH, mouse.row - self._origin[1]
            if mouse.action == "click" and at in self._places:
                self._at = at
                self.key("enter")
        elif (side := self.keymap.moves[View.ABOVE].get(key)) is not None:
            (x, y), (dx, dy) = self._at, OFFSETS[side]
            row = self._rows[y := (y + dy) % len(self._rows)]
            self._at = (x + dx) % len(row) if dx else min(x, len(row) - 1), y
        elif key in (*BACK, "p", "enter", " "):
            self.back()
            if key in ("enter", " "):
                self._chosen(self._places[self._at])

    def frame(self, size: Size) -> Frame:
        room = card.room(size, Size(0, len(self._rows) + 7))
        grid = widgets.block(*map(self._row, range(len(self._rows))))
        words = widgets.prose(self._words, room.columns - 4, theme.STRONG)
        layers = widgets.header(room.columns, "palette"), (1, 2, grid), (2, 3 + grid.height, words)
        frame = card.frame(size, room, layers, HINTS)
        self._origin = next((x, y) for x, y, art in frame if art is grid)
        return frame

    def text(self) -> list[str]:
        return [self._words, widgets.spoken(HINTS)]

    @property
    def _words(self) -> str:
        look = brush_look(self._places[self._at])
        return f"{look.name.capitalize()}: {look.use}."

    def _row(self, y: int) -> Row:
        row: Row = ()
        for x, look in enumerate(map(brush_look, self._rows[y])):
            label = f" {look.label}".ljust(PITCH - 2)
            chosen = theme.CHOSEN if (x, y) == self._at else PLAIN
            row += ((" ", PLAIN), (look.glyph, look.style), (label, chosen))
        return row
