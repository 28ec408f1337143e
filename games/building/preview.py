"""What a player would see from the cursor. Only the cells in reach are made into a map."""

from dataclasses import replace

from mazehall.games.engine.moves import View
from mazehall.games.perception.cone import REACH
from mazehall.games.perception.sight import Sight
from mazehall.maps.geometry import Direction, Position
from mazehall.maps.sketch.model import Sketch, SketchFloor

_PERIOD = 10  # cells, after which the walls' shades and ornaments repeat


def sight_from(sketch: Sketch, at: Position, facing: Direction) -> Sight:
    (x, y), floor = at
    left, top = (max(0, n - REACH - 2) // _PERIOD * _PERIOD for n in (x, y))
    across, down = slice(left, x + REACH + 1), slice(top, y + REACH + 1)
    tiles = tuple(row[across] for row in sketch.floors[floor - 1].tiles[down])
    edges = b"" if sketch.is_dungeon else sketch.edge_array(floor)[down, across].tobytes()
    near = replace(sketch, floors=(SketchFloor(tiles, edges),), facing=facing)
    return Sight(near.as_map(Position((x - left, y - top))), View.FIRST_PERSON)
