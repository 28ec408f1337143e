import itertools
import string

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazehall.games.engine.events import Stepped
from mazehall.games.engine.moves import Pose, View
from mazehall.games.engine.snapshot import Actor
from mazehall.games.figure import Figure
from mazehall.games.frame import Size
from mazehall.games.looks import PLAYER
from mazehall.games.modes.minotaur.looks import MINOTAUR
from mazehall.games.perception.cone import REACH, STILL, spans_of
from mazehall.games.perception.sight import Sight
from mazehall.games.picture import rgb_of
from mazehall.games.theme import TEAL
from mazehall.games.views.wide.draw import MAX_SIZE, draw
from mazehall.games.views.wide.glide import STRIDING, TURNING, Camera
from mazehall.games.views.wide.scenery import PASSAGE, WOOD
from mazehall.games.views.wide.stage import Detail
from mazehall.games.views.wide.themes import SCENERIES
from mazehall.maps import build
from mazehall.maps.geometry import COMPASS, Direction, Edge
from mazehall.server.terminal import colours
from tests.games.drawn import LOOKS
from tests.games.views.wide.halls import USUAL, corridor, facing, hall, picture

STONE = SCENERIES["stone"]
LONG = corridor("#" + ". " * 19 + ".#")


def player(x, y=1, name="", look=PLAYER):
    return Figure(look, (x, y), TEAL, name)


def differences(one, other):
    return (one != other).any(axis=2)


def covered(sight, camera, *figures):
    return differences(picture(sight, camera, figures), picture(sight, camera))


def made_of(ramp, pixels):
    return np.isin(colours.true(pixels), colours.true(rgb_of(ramp.colours[1:])))


def cameras_at(cell):
    return [Camera(Pose(cell, way), how) for way in COMPASS for how in (STILL, STRIDING, TURNING)]


class TestEdges:
    def test_only_the_nearer_cell_s_edge_stops_sight(self):
        one_way, clear, shut = map(corridor, ("#. .>. .#", "#. . . .#", "#. .#. .#"))
        east, west = facing(1), facing(4, 1, Direction.WEST)
        assert np.array_equal(picture(one_way, east), picture(clear, east))
        assert np.array_equal(picture(one_way, west), picture(shut, west))
        assert not np.array_equal(picture(clear, east), picture(shut, east))

    @pytest.mark.parametrize("camera", list(cameras_at((2, 2))))
    def test_a_hidden_passage_is_exactly_a_wall(self, camera):
        plan = ("#######", "#.H.H.#", "#H# #H#", "#.H. .#", "###H###", "#. . .#", "#######")
        walled = hall(*[line.replace("H", "#") for line in plan])
        assert np.array_equal(picture(hall(*plan), camera), picture(walled, camera))

    def test_a_passage_once_used_is_an_archway_from_both_sides(self):
        sight = corridor("#.H.H.#")
        step = Stepped(0, (1, 1), Direction.EAST, Edge.HIDDEN)
        sight.follow(Actor(Pose((2, 1), Direction.EAST), last_step=step))
        cameras = facing(1), facing(2, 1, Direction.WEST), facing(2)
        arches = [made_of(PASSAGE, picture(sight, camera)).any() for camera in cameras]
        assert arches == [True, True, False]

    def test_a_door_shows_and_stops_sight(self):
        pixels = picture(corridor("#.DG#"), facing(1), [player(2)])
        assert made_of(WOOD, pixels).sum() > 300
        assert np.array_equal(pixels, picture(corridor("#.D.#"), facing(1)))

    @pytest.mark.parametrize(("x", "way"), list(itertools.product((1, 2), COMPASS)))
    def test_shade_alternates_and_the_first_north_wall_is_dark(self, x, way):
        ahead = picture(corridor("#.#.#"), facing(x, 1, way), detail=Detail.PLAIN)[8:30, 25:55]
        stone = rgb_of(STONE.wall.dimmed((x + 1 + way) % 2 == 0))
        assert (ahead == stone).all(axis=2).mean() > 0.5

    def test_an_open_boundary_shows_the_void_and_no_floor(self):
        ahead = picture(corridor("#. "), facing(1))[8:32, 25:55]
        assert (ahead == 0).all(axis=2).mean() > 0.9

    @pytest.mark.parametrize("size", [Size(40, 16), USUAL, Size(200, 20), MAX_SIZE])
    def test_a_wall_ahead_leaves_floor_ceiling_and_sides_in_view(self, size):
        sight = hall("#####", "#.#.#", "# ###", "#.#.#", "#####")
        pixels = picture(sight, facing(1, 2), size=size)
        floor = made_of(STONE.floor, pixels)
        assert floor[-2:, size.columns // 2].all()
        assert (pixels[0, size.columns // 2] < 70).all()
        assert floor[:, 0].sum() > floor[:, -1].sum() + size.rows / 4  # open left, wall right

    def test_neighbouring_walls_differ_in_256_colours_however_far_off(self):
        for cells in range(1, REACH + 1):
            codes = colours.extended(picture(corridor("#" + ". " * cells + ".#"), facing(1)))
            end, floor = codes[17, 40], codes[17:, 40][codes[17:, 40] != codes[17, 40]][0]
            assert end not in (codes[0, 40], floor) and len(set(codes[17])) > 1

    def test_the_floor_has_a_pattern_in_256_colours(self):
        assert len(set(colours.extended(picture(LONG, facing(1)))[32, 25:55])) > 1


class TestFigures:
    def test_they_shrink_with_depth_and_show_a_dozen_cells_off(self):
        areas = [covered(LONG, facing(1), player(x)).sum() for x in (2, 3, 4, 6, 13)]
        assert areas == sorted(set(areas), reverse=True)
        assert areas[-1] > 0

    def test_the_goal_shows_from_afar_unless_the_game_has_none(self):
        plan = "#" + ". " * REACH + "G" + " ." * (19 - REACH) + "#"
        sight, plain = corridor(plan), picture(corridor(plan, shows_goals=False), facing(1))
        assert np.array_equal(plain, picture(LONG, facing(1)))
        assert differences(picture(sight, facing(1)), plain).sum() >= 12

    @pytest.mark.parametrize("look", LOOKS)
    def test_walls_hide_them_and_nobody_sees_behind(self, look):
        sight = hall("#########", "#. . .#.#", "#########", "#. . . .#", "#########")
        unseen = [player(x, y, "ada", look) for x, y in ((1, 1), (4, 1), (3, 2), (4, 2))]
        assert not covered(sight, facing(2), *unseen).any()

    def test_a_corner_hides_part_of_one(self):
        plan = ["#######", "#. . .#", "# # # #", "#. . .#", "#######"]
        beast = player(3, 2, look=MINOTAUR)
        whole = covered(hall(*plan), facing(1), beast).sum()
        plan[2] = "### # #"
        assert 0 < covered(hall(*plan), facing(1), beast).sum() < 0.7 * whole

    def test_every_kind_has_its_own_outline(self):
        outlines = [covered(LONG, facing(1), player(2, look=look)) for look in LOOKS]
        assert min((a ^ b).sum() for a, b in itertools.combinations(outlines, 2)) > 20

    @pytest.mark.parametrize("x", [1, 2, 3, 5])
    def test_every_initial_can_be_told_apart_when_near(self, x):
        names = string.ascii_lowercase + string.digits + "迷"
        pictures = {picture(LONG, facing(1), [player(x, name=name)]).tobytes() for name in names}
        assert len(pictures) == len(names)

    def test_several_in_a_cell_stand_side_by_side(self):
        alone, pair = (covered(LONG, facing(1), *[player(2)] * n).any(axis=0).sum() for n in (1, 2))
        assert pair > 1.8 * alone

    def test_a_crowd_in_my_own_cell_leaves_the_way_ahead_clear(self):
        mask = covered(LONG, facing(1), *[player(1, name="ada", look=look) for look in LOOKS] * 9)
        assert 0 < mask.mean() < 0.3
        assert not mask[:24, 34:46].any()


@given(
    edges=st.binary(min_size=9, max_size=9),
    camera=st.sampled_from([*cameras_at((1, 1)), *cameras_at((2, 2))]),
    size=st.builds(Size, st.integers(1, 90), st.integers(1, 30)),
    detail=st.sampled_from(Detail),
)
def test_any_maze_can_be_drawn_at_any_size_and_moment(edges, camera, size, detail):
    sight = Sight(build.maze(3, edges, goals=[(3, 3)]), View.FIRST_PERSON)
    figures = [player(1 + n % 3, 1 + n // 3, "é", look) for n, look in enumerate(LOOKS)]
    with np.errstate(all="raise", under="ignore"):
        pixels = picture(sight, camera, figures, size, detail)
    assert (pixels.shape, pixels.dtype) == ((2 * size.rows, size.columns, 3), np.uint8)


@given(
    edges=st.lists(st.sampled_from([0, 0, 0, 1, 4, 16, 64, 2, 17, 68]), min_size=25, max_size=25),
    camera=st.sampled_from(list(cameras_at((3, 3)))),
)
def test_the_picture_depends_on_nothing_that_is_not_then_remembered(edges, camera):
    sight = Sight(build.maze(5, bytes(edges)), View.FIRST_PERSON)
    pixels = picture(sight, camera)
    known = [
        [sight.known.edge((x, y), side) for side in COMPASS]
        for y in range(1, 6)
        for x in range(1, 6)
    ]
    doors = bytes(sum((2 if e is None else e) << 2 * n for n, e in enumerate(c)) for c in known)
    assert np.array_equal(pixels, picture(Sight(build.maze(5, doors), sight.view), camera))


@given(
    edges=st.lists(st.sampled_from([0, 0, 0, 0, 0, 1, 4, 16, 64]), min_size=81, max_size=81),
    camera=st.sampled_from(list(cameras_at((5, 9)))),
    columns=st.integers(1, 200),
)
def test_strips_lie_side_by_side_with_no_gap(edges, camera, columns):
    sight = Sight(build.maze(9, bytes(edges)), View.FIRST_PERSON)
    strips = draw(sight, camera, Size(columns, 3), Detail.PLAIN).strips
    left = strips[0].left
    bounds = itertools.accumulate((strip.draw().shape[1] for strip in strips), initial=left)
    assert [*(strip.left for strip in strips), left + columns] == list(bounds)


def test_a_figure_changes_only_the_strips_that_it_stands_before():
    sight = corridor("#" + ". " * 5 + ".#")
    empty = draw(sight, facing(1), USUAL, Detail.PATTERNED).strips
    sight.show([player(4)])
    strips = draw(sight, facing(1), USUAL, Detail.PATTERNED).strips
    assert strips != empty and (strips[0], strips[-1]) == (empty[0], empty[-1])


def test_a_set_of_rays_may_be_broken():
    assert spans_of(0b1110_0110) == [range(1, 3), range(5, 8)]
