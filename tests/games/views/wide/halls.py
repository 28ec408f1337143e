"""Little mazes drawn as text, and pictures of them."""

from dataclasses import replace

from mazehall.games.engine.moves import Pose, View
from mazehall.games.frame import Size
from mazehall.games.perception.sight import Sight
from mazehall.games.views.wide.draw import draw
from mazehall.games.views.wide.glide import Camera
from mazehall.games.views.wide.stage import Detail
from mazehall.maps import build
from mazehall.maps.geometry import COMPASS, OFFSETS, Direction, Edge

USUAL = Size(80, 21)
MARKS = {" ": Edge.OPEN, "#": Edge.WALL, "D": Edge.DOOR, "H": Edge.HIDDEN}


def hall(*lines, shows_goals=True, theme=""):
    """Cells and edges alternate. `G` is a goal; `>` is a wall only from the east, `<` the west."""
    width, height = len(lines[0]) // 2, len(lines) // 2
    cells = [(x, y) for y in range(1, height + 1) for x in range(1, width + 1)]

    def edge(x, y, side):
        mark = lines[2 * y - 1 + OFFSETS[side][1]][2 * x - 1 + OFFSETS[side][0]]
        if mark in "<>":
            return Edge.OPEN if (mark == ">") == (side is Direction.EAST) else Edge.WALL
        return MARKS[mark]

    edges = bytes(sum(edge(x, y, side) << 2 * side for side in COMPASS) for x, y in cells)
    goals = [(x, y) for x, y in cells if lines[2 * y - 1][2 * x - 1] == "G"]
    map = replace(build.maze(width, edges, goals=goals), theme=theme)
    return Sight(map, View.FIRST_PERSON, goals=shows_goals)


def corridor(middle, **options):
    """One row of cells, from west to east."""
    return hall("#" * len(middle), middle, "#" * len(middle), **options)


def facing(x, y=1, way=Direction.EAST):
    return Camera(Pose((x, y), way))


def picture(sight, camera, figures=(), size=USUAL, detail=Detail.PATTERNED):
    """The figures are not sifted by line of sight, so only walls can hide them."""
    sight._figures = figures
    return draw(sight, camera, size, detail).pixels
