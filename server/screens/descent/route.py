"""The floors of a finished descent, one at a time, with the way that the player took."""

from mazehall.games import theme
from mazehall.games.frame import Layer, Size, flattened
from mazehall.games.modes.descent.floors.depths import DEPTHS
from mazehall.games.modes.descent.run import Run
from mazehall.games.perception.sight import Sight
from mazehall.games.words import counted
from mazehall.maps.geometry import Position
from mazehall.server.screens import widgets
from mazehall.server.screens.descent import words
from mazehall.server.screens.trail import Trail, TrailScreen
from mazehall.server.screens.widgets import Rect

SIZE = Size(49, 17)  # of a whole floor


class DescentTrail(Trail):
    def __init__(self, run: Run, trodden: set[Position]) -> None:
        super().__init__(run.sight, run.game.map, trodden, range(1, run.sight.floor + 1))

    @property
    def title(self) -> str:
        return f"floor {self.floor} · {words.floor_name(self.floor)}"

    def whole(self, floor: int) -> Sight:
        sight = super().whole(floor)
        sight.theme = DEPTHS[floor - 1].theme
        return sight

    def captioned(self, x: int, y: int) -> list[Layer]:
        hint = " · ← →" if len(self.floors) > 1 else ""
        caption = widgets.label(f"{self.title}{hint}", theme.FAINT)
        return [(x, y, caption), *self.layers(Rect(x, y + 1, *SIZE))]


class RouteScreen(TrailScreen):
    def text(self) -> list[str]:
        trail, floor = self._trail, self._trail.floor
        picture = [] if self.described else flattened(trail.layers(Rect(0, 0, *SIZE)))
        cells = counted(sum(at.floor == floor for at in trail.trodden), "cell")
        walked = f"Floor {floor}, {words.floor_name(floor)}: {cells} walked."
        return ["\n".join([*picture, walked]), "Enter shows the next floor, and q goes back."]
