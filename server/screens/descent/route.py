"""The floors of a finished descent, one at a time, with the way that the player took."""

from mazehall.games import theme
from mazehall.games.frame import Frame, Layer, Size, flattened
from mazehall.games.modes.descent.run import Run
from mazehall.games.words import counted
from mazehall.maps.geometry import Position
from mazehall.server.screens import card, widgets
from mazehall.server.screens.descent import words
from mazehall.server.screens.screen import BACK, Screen
from mazehall.server.screens.solo.route import floor_layers
from mazehall.server.screens.widgets import Rect

SIZE = Size(49, 17)  # of a whole floor
HINTS = (("←→", "floor"), ("q", "back"))


class Trail:
    def __init__(self, run: Run, trodden: set[Position]) -> None:
        self._run = run
        self._trodden = trodden
        self.floor = run.sight.floor
        self._drawn: tuple[object, list[Layer]] = None, []

    @property
    def title(self) -> str:
        return f"floor {self.floor} · {words.floor_name(self.floor)}"

    def turn(self, step: int) -> None:
        self.floor = (self.floor - 1 + step) % self._run.sight.floor + 1

    def layers(self, area: Rect) -> list[Layer]:
        if self._drawn[0] != (wanted := (area, self.floor)):
            sight, map = self._run.sight, self._run.game.map
            self._drawn = wanted, floor_layers(sight, map, self.floor, self._trodden, area)
        return self._drawn[1]

    def captioned(self, x: int, y: int) -> list[Layer]:
        hint = " · ← →" if self._run.sight.floor > 1 else ""
        caption = widgets.label(f"{self.title}{hint}", theme.FAINT)
        return [(x, y, caption), *self.layers(Rect(x, y + 1, *SIZE))]

    def in_words(self) -> str:
        cells = sum(at.floor == self.floor for at in self._trodden)
        return (
            f"Floor {self.floor}, {words.floor_name(self.floor)}: {counted(cells, 'cell')} walked."
        )


class RouteScreen(Screen):
    def __init__(self, route: Trail) -> None:
        self._route = route

    def key(self, key: str) -> None:
        if key in BACK:
            self.back()
        else:
            self._route.turn(-1 if key in ("left", "up") else 1)

    def frame(self, size: Size) -> Frame:
        room = card.room(size, Size(SIZE.columns, SIZE.rows + 3))
        area = Rect(1, 1 + (room.rows > 20), room.columns - 2, room.rows - 2)
        layers = widgets.header(room.columns, self._route.title), *self._route.layers(area)
        return card.frame(size, room, layers, HINTS)

    def text(self) -> list[str]:
        picture = [] if self.described else flattened(self._route.layers(Rect(0, 0, *SIZE)))
        shown = "\n".join([*picture, self._route.in_words()])
        return [shown, "Enter shows the next floor, and q goes back."]
