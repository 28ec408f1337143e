"""The whole map at the end of a run, with the way that the player took."""

from mazehall.games import theme
from mazehall.games.figure import Figure
from mazehall.games.frame import Layer, Size
from mazehall.games.looks import GHOST
from mazehall.games.views.overhead.window import Overhead, full_size
from mazehall.games.walk import Walk
from mazehall.maps.geometry import Position
from mazehall.server.screens import widgets
from mazehall.server.screens.widgets import Rect

GAP = 2  # columns between floors
MIN_PITCH = 9  # room for a floor's caption


def wanted(walk: Walk) -> Size:
    (columns, rows), floors = full_size(walk.sight), len(walk.sight.known_floors)
    return Size((floors - 1) * _pitch(walk) + columns, rows + (walk.sight.floors > 1))


def layers(walk: Walk, area: Rect, turn: int) -> list[Layer]:
    """The floors that were visited, side by side or, with no room for that, each in its turn."""
    trodden, floors = walk.trodden(), sorted(walk.sight.known_floors)
    if walk.sight.floors == 1:
        return _floor(walk, 1, trodden, area)
    hint = ""
    if len(floors) > 1 and wanted(walk).columns > area.columns:
        floors = [floors[(floors.index(walk.actor.floor) + turn) % len(floors)]]
        hint = " · Tab: the next"
    pitch, shown = _pitch(walk), list[Layer]()
    for place, floor in enumerate(floors):
        x = area.x + place * pitch
        shown.append((x, area.y, widgets.label(f"floor {floor}{hint}", theme.FAINT)))
        shown += _floor(walk, floor, trodden, Rect(x, area.y + 1, area.columns, area.rows - 1))
    return shown


def _floor(walk: Walk, floor: int, trodden: set[Position], area: Rect) -> list[Layer]:
    whole = walk.sight.whole(floor)
    bare = [at for at in trodden if not walk.map.thing_at(at)]
    whole.show(Figure(GHOST, at.cell, theme.AMBER, "•", floor=at.floor) for at in bare)
    return Overhead(whole, Size(area.columns, area.rows)).layers(area.x, area.y)


def _pitch(walk: Walk) -> int:
    return max(full_size(walk.sight)[0] + GAP, MIN_PITCH)
