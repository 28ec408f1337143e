"""The floors of a finished solo game with the way that the player took, and a screen for them."""

from collections.abc import Sequence

from mazehall.games import theme
from mazehall.games.figure import Figure
from mazehall.games.frame import Frame, Layer, Size
from mazehall.games.looks import GHOST
from mazehall.games.perception.sight import Sight
from mazehall.games.routes.route_map import scrolled
from mazehall.games.views.overhead.window import Overhead, full_size
from mazehall.maps.geometry import Direction, Position
from mazehall.maps.model import Map
from mazehall.maps.things import ThingKind
from mazehall.server.screens import card, widgets
from mazehall.server.screens.screen import BACK, Screen
from mazehall.server.screens.widgets import Rect

_MARKS = {None: "•", ThingKind.ICE: "•", ThingKind.GEM: "✓"}  # other things stay in sight
_SIDES = {
    "up": Direction.NORTH,
    "right": Direction.EAST,
    "down": Direction.SOUTH,
    "left": Direction.WEST,
}


class Trail:
    """A window on one floor at a time. It opens on the place where the player ended."""

    def __init__(
        self, sight: Sight, map: Map, trodden: set[Position], floors: Sequence[int]
    ) -> None:
        self.sight = sight
        self.trodden = trodden
        self.floors = floors
        self._map = map
        self._focus, self.floor = sight.actor.position
        self._span = map.width, map.height  # the cells in the window
        self._drawn: tuple[object, list[Layer]] = None, []

    @property
    def title(self) -> str:
        return f"floor {self.floor}" if self.sight.floors > 1 else "your route"

    @property
    def scrolls(self) -> bool:
        """Whether the latest drawing left some of the floor out."""
        return self._span != (self._map.width, self._map.height)

    def turn(self, step: int) -> None:
        self.floor = self.floors[(self.floors.index(self.floor) + step) % len(self.floors)]

    def scroll(self, side: Direction) -> None:
        self._focus = scrolled(self._focus, side, self._span, self._map)

    def layers(self, area: Rect) -> list[Layer]:
        if self._drawn[0] != (wanted := (area, self.floor, self._focus)):
            self._drawn = wanted, self.floor_layers(self.floor, area)
        return self._drawn[1]

    def whole(self, floor: int) -> Sight:
        return self.sight.whole(floor)

    def floor_layers(self, floor: int, area: Rect) -> list[Layer]:
        whole = self.whole(floor)
        things = {at: self._map.thing_at(at) for at in self.trodden}
        whole.show(
            Figure(GHOST, at.cell, theme.AMBER, mark, floor=at.floor)
            for at, thing in things.items()
            if (mark := _MARKS.get(thing.kind if thing else None))
        )
        overhead = Overhead(whole, Size(area.columns, area.rows))
        self._span = overhead.span
        return overhead.layers(area.x, area.y, self._focus)


class TrailScreen(Screen):
    def __init__(self, trail: Trail) -> None:
        self._trail = trail

    def key(self, key: str) -> None:
        if key in BACK:
            self.back()
        elif key in _SIDES and self._trail.scrolls and not self.scrolling:
            self._trail.scroll(_SIDES[key])
        else:
            self._trail.turn(-1 if key in ("left", "up") else 1)

    def frame(self, size: Size) -> Frame:
        trail, whole = self._trail, full_size(self._trail.sight)
        room = card.room(size, Size(whole.columns + 2, whole.rows + 3))
        top = 1 + (room.rows > whole.rows + 3)
        area = Rect(1, top, room.columns - 2, room.rows - top - 1)
        layers = widgets.header(room.columns, trail.title), *trail.layers(area)
        hints = [("↑↓←→", "scroll")] if trail.scrolls else []
        if len(trail.floors) > 1:
            hints.append(("Tab" if trail.scrolls else "←→", "floor"))
        return card.frame(size, room, layers, (*hints, ("q", "back")))

    def text(self) -> list[str]:
        return ["The map of your route needs full screen mode. q goes back."]
