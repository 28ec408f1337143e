"""The whole map at the end of a run, with the way that the player took."""

from mazehall.games import theme
from mazehall.games.figure import Figure
from mazehall.games.frame import Layer, Size
from mazehall.games.looks import GHOST
from mazehall.games.perception.sight import Sight
from mazehall.games.views.overhead.window import Overhead, full_size
from mazehall.games.walk import Walk
from mazehall.maps.geometry import Position
from mazehall.maps.model import Map
from mazehall.maps.things import ThingKind
from mazehall.server.screens import widgets
from mazehall.server.screens.widgets import Rect

NEXT_FLOOR = " · Tab: the next"
GAP = 2  # columns between floors
MIN_PITCH = 9  # room for a floor's caption
_MARKS = {None: "•", ThingKind.ICE: "•", ThingKind.GEM: "✓"}  # other things stay in sight


def wanted(walk: Walk) -> Size:
    (columns, rows), floors = full_size(walk.sight), len(walk.sight.known_floors)
    return Size((floors - 1) * _pitch(walk) + columns, rows + (walk.sight.floors > 1))


def columns_within(walk: Walk, room: Size) -> int | None:
    """The columns that one floor takes in this room, if all of it fits."""
    columns = Overhead(walk.sight, room).size.columns
    fits = columns >= full_size(walk.sight)[0] or (
        not walk.sight.is_dungeon and columns == 2 * walk.map.width + 1
    )
    if not fits or wanted(walk).rows > room.rows:
        return None
    return max(columns, len(f"floor 1{NEXT_FLOOR}")) if walk.sight.floors > 1 else columns


def layers(walk: Walk, area: Rect, turn: int) -> list[Layer]:
    """The floors that were visited, side by side or, with no room for that, each in its turn."""
    trodden, floors = walk.trodden(), sorted(walk.sight.known_floors)
    if walk.sight.floors == 1:
        return floor_layers(walk.sight, walk.map, 1, trodden, area)
    hint = ""
    if len(floors) > 1 and wanted(walk).columns > area.columns:
        floors = [floors[(floors.index(walk.actor.floor) + turn) % len(floors)]]
        hint = NEXT_FLOOR
    pitch, shown = _pitch(walk), list[Layer]()
    for place, floor in enumerate(floors):
        x = area.x + place * pitch
        shown.append((x, area.y, widgets.label(f"floor {floor}{hint}", theme.FAINT)))
        room = Rect(x, area.y + 1, area.columns, area.rows - 1)
        shown += floor_layers(walk.sight, walk.map, floor, trodden, room)
    return shown


def floor_layers(
    sight: Sight, map: Map, floor: int, trodden: set[Position], area: Rect
) -> list[Layer]:
    whole = sight.whole(floor)
    marks = {at: _MARKS.get(it.kind if (it := map.thing_at(at)) else None) for at in trodden}
    whole.show(
        Figure(GHOST, at.cell, theme.AMBER, mark, floor=at.floor)
        for at, mark in marks.items()
        if mark
    )
    return Overhead(whole, Size(area.columns, area.rows)).layers(area.x, area.y)


def _pitch(walk: Walk) -> int:
    return max(full_size(walk.sight)[0] + GAP, MIN_PITCH)
