"""The whole map at the end of a run, with the way that the player took."""

from mazehall.games import theme
from mazehall.games.frame import Layer, Size
from mazehall.games.views.overhead.window import Overhead, full_size
from mazehall.games.walk import Walk
from mazehall.server.screens import widgets
from mazehall.server.screens.trail import Trail
from mazehall.server.screens.widgets import Rect

NEXT_FLOOR = " · Tab: the next"
GAP = 2  # columns between floors
MIN_PITCH = 9  # room for a floor's caption


def wanted(walk: Walk) -> Size:
    (columns, rows), floors = full_size(walk.sight), len(walk.sight.known_floors)
    return Size((floors - 1) * _pitch(walk) + columns, rows + (walk.sight.floors > 1))


def floor_columns(walk: Walk) -> int:
    """What is wanted when the floors take turns."""
    return full_size(walk.sight).columns


def columns_within(walk: Walk, room: Size) -> int | None:
    """The columns that one floor takes in this room, if all of it fits."""
    columns = Overhead(walk.sight, room).size.columns
    fits = columns >= full_size(walk.sight)[0] or (
        not walk.sight.is_dungeon and columns == 2 * walk.map.width + 1
    )
    if not fits or wanted(walk).rows > room.rows:
        return None
    return max(columns, len(f"floor 1{NEXT_FLOOR}")) if walk.sight.floors > 1 else columns


def trail_of(walk: Walk) -> Trail:
    return Trail(walk.sight, walk.map, walk.trodden(), sorted(walk.sight.known_floors))


def layers(walk: Walk, trail: Trail, area: Rect) -> list[Layer]:
    """The floors that were visited, side by side or, with no room for that, each in its turn."""
    if walk.sight.floors == 1:
        return trail.layers(area)
    floors, hint = trail.floors, ""
    if len(floors) > 1 and wanted(walk).columns > area.columns:
        floors, hint = [trail.floor], NEXT_FLOOR
    pitch, shown = _pitch(walk), list[Layer]()
    for place, floor in enumerate(floors):
        x = area.x + place * pitch
        shown.append((x, area.y, widgets.label(f"floor {floor}{hint}", theme.FAINT)))
        shown += trail.floor_layers(floor, Rect(x, area.y + 1, area.columns, area.rows - 1))
    return shown


def _pitch(walk: Walk) -> int:
    return max(full_size(walk.sight)[0] + GAP, MIN_PITCH)
