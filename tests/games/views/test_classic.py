import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mazehall.games import theme
from mazehall.games.engine.events import Stepped
from mazehall.games.engine.moves import View
from mazehall.games.figure import Figure
from mazehall.games.looks import PLAYER
from mazehall.games.perception.sight import Sight
from mazehall.games.views.classic.canvas import LEFT, RIGHT, Canvas
from mazehall.games.views.classic.view import _half, _uncovered, view
from mazehall.games.views.palettes import PALETTES
from mazehall.games.walk import Walk
from mazehall.maps import build, bundled, formats
from mazehall.maps.geometry import Direction, Edge, beside
from mazehall.server.terminal.colours import nearest_extended
from mazehall.server.terminal.glyphs import in_ascii
from tests.examples import FOLDER, maze_views
from tests.games.drawn import LOOKS, drawn, seen, standing, walked
from tests.games.scatter import MAPS, WALKS, act

SAMPLE = formats.read((FOLDER / "sample-maze.txt").read_bytes()).map
STONE = PALETTES["stone"]
CORRIDOR = drawn("start: 1,4\nWN.E\nW..E\nW..E\nW.SE")
# Every edge that the view from (2,3), facing north, can show.
IN_VIEW = [(x, y, Direction.NORTH) for x in (1, 2, 3) for y in (1, 2, 3)]
IN_VIEW += [(2, y, side) for y in (1, 2, 3) for side in (Direction.WEST, Direction.EAST)]


def with_edge(x, y, side, edge):
    edges = bytearray(9)
    edges[(y - 1) * 3 + x - 1] = edge << 2 * side
    return build.maze(3, bytes(edges))


def test_all_hundred_views_of_the_sample_maze():
    views = maze_views()
    assert len(views) == 100
    for place, rows in views.items():
        assert list(map(in_ascii, seen(SAMPLE, *place))) == rows, place


def test_the_bundled_sample_is_that_maze():
    assert formats.read(bundled.source("sample")).map.edges == SAMPLE.edges


def test_unicode_diagonals():
    rows = seen(CORRIDOR, 1, 4)
    assert (rows[0], rows[-1]) == ("◣              ◢", "◤              ◥")


@pytest.mark.parametrize(("x", "y", "side"), IN_VIEW)
def test_a_door_shows_and_a_hidden_passage_does_not(x, y, side):
    maps = {edge: with_edge(x, y, side, edge) for edge in Edge}
    views = {
        edge: view(standing(Sight(map, View.FIRST_PERSON), 2, 3)) for edge, map in maps.items()
    }
    assert views[Edge.HIDDEN] == views[Edge.WALL] != views[Edge.OPEN]
    assert "▒" in "".join(seen(maps[Edge.DOOR], 2, 3))


def test_a_hidden_passage_shows_once_it_has_been_used():
    map = drawn("start: 1,2\nWNHE\nWHSE")
    walk = walked(map, "fb")
    assert walk.actor.pose.cell == (1, 2)
    assert "·" in "".join(seen(map, 1, 2, sight=walk.sight))
    assert "·" not in "".join(seen(map, 1, 2))


def test_a_diagonal_has_its_walls_shade_over_what_is_behind_it():
    rows = view(Sight(CORRIDOR, View.FIRST_PERSON))[0][2].rows
    (glyph, style), (wall, wall_style) = rows[0][0], rows[1][0]
    assert (glyph, style.bg) == ("◣", theme.NIGHT)
    assert style.fg == (wall_style.fg if wall == "▓" else wall_style.bg)


def test_light_and_dark_walls_stay_apart_and_coloured_in_256_colours():
    for (light, _), (dark, _) in STONE.shades:
        assert nearest_extended(light.rgb) != nearest_extended(dark.rgb) < 232


def test_a_grid_has_walls_for_blocks_and_for_its_edge():
    assert seen(drawn("# #\n# #\n# #\n#p#"), 2, 4) == seen(
        drawn("start: 2,4\n" + "WNSE W..E\n" * 4), 2, 4
    )
    assert seen(drawn("#p#"), 2, 1)[1][1:15] == "░" * 14


def test_a_figure_is_smaller_further_off_and_hidden_by_a_wall():
    def marks(map, y):
        figure = Figure(PLAYER, (1, y), theme.TEAL, "zed")
        pairs = zip(
            "".join(seen(map, 1, 4, figures=[figure])), "".join(seen(map, 1, 4)), strict=True
        )
        return [mark for mark, plain in pairs if mark != plain]

    assert "Z" in marks(CORRIDOR, 3) and "Z" in marks(CORRIDOR, 2)
    assert len(marks(CORRIDOR, 3)) > 2 * len(marks(CORRIDOR, 2))
    assert marks(CORRIDOR, 1) == []
    assert marks(drawn("start: 1,4\nWN.E\nW..E\nWN.E\nW.SE"), 2) == []


def test_each_kind_of_figure_has_a_shape_of_its_own():
    for y in (2, 3, 4):
        views = {
            in_ascii("".join(seen(CORRIDOR, 1, 4, figures=[Figure(look, (1, y), theme.TEAL, "a")])))
            for look in LOOKS
        }
        assert len(views) == len(LOOKS)


@given(st.tuples(*[st.integers(0, 3)] * 9))
@settings(max_examples=500)
def test_leaving_out_covered_walls_changes_nothing(walls):
    # A sight gives no centre cell beyond the first far edge that isn't open.
    last = next((depth for depth in range(3) if walls[3 * depth]), 2)
    known = tuple(0 if n // 3 > last and n % 3 < 2 else edge for n, edge in enumerate(walls))
    assert _half(STONE, RIGHT, 0, _uncovered(known)).rows == _half(STONE, RIGHT, 0, walls).rows


@given(MAPS, WALKS)
@settings(max_examples=30)
def test_the_view_is_every_apparent_edge_painted_from_far_to_near(map, moves):
    walk = Walk.solo(map, View.FIRST_PERSON)
    used = set()
    for event in [event for number in moves for event in act(walk, number)]:
        if isinstance(event, Stepped) and event.edge is Edge.HIDDEN:
            used |= {
                (event.origin, event.side),
                (beside(event.origin, event.side), event.side.back),
            }

    def apparent(cell, side):
        edge = map.edge(cell, side)
        return Edge.WALL if edge is Edge.HIDDEN and (cell, side) not in used else edge

    for facing in Direction:
        canvas, cell = Canvas(STONE), walk.actor.pose.cell
        line = [cell, cell := beside(cell, facing), beside(cell, facing)]
        for depth, cell in reversed([*enumerate(filter(map.__contains__, line))]):
            dark = (sum(cell) + facing) % 2 == 0
            for across, side in ((LEFT, facing.left), (RIGHT, facing.right)):
                if (neighbour := beside(cell, side)) in map:
                    canvas.flat(depth, across, apparent(neighbour, facing), not dark)
            canvas.flat(depth, 0, apparent(cell, facing), dark)
            for across, side in ((LEFT, facing.left), (RIGHT, facing.right)):
                canvas.slant(depth, across, apparent(cell, side), not dark)
        painted = ["".join(glyph for glyph, _ in row) for row in canvas.cells]
        assert seen(map, *walk.actor.pose.cell, facing.name, sight=walk.sight) == painted
