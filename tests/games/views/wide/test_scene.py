import math
import pickle

import pytest

from mazehall.games.engine.moves import View
from mazehall.games.figure import Figure
from mazehall.games.frame import Size
from mazehall.games.looks import PLAYER
from mazehall.games.perception.sight import Sight
from mazehall.games.theme import TEAL
from mazehall.games.views.wide.scene import MAX_SIZE, SIGHT, Camera, compose, glide
from mazehall.maps import build
from mazehall.maps.geometry import Direction
from tests.games.views.wide.halls import USUAL, corridor, facing


def test_a_scene_holds_only_what_is_in_range():
    sight = Sight(build.maze(300, bytes(300 * 300)), View.FIRST_PERSON, lit=True)
    near, far = (Figure(PLAYER, (x, 150), TEAL, "ada") for x in (155, 250))
    sight.show([near, far])
    scene = compose(sight, facing(150, 150), USUAL)
    assert len(scene.edges) == (2 * SIGHT + 1) ** 2
    assert scene.figures == (near,)
    assert {scene: "cached"}[pickle.loads(pickle.dumps(scene))] == "cached"


def test_the_size_is_capped():
    sight = corridor("#.#")
    assert compose(sight, facing(1), Size(9999, 9999)).size == MAX_SIZE
    assert compose(sight, facing(1), Size(0, -3)).size == (1, 1)


def test_a_glide_runs_from_one_camera_to_the_other():
    before, after = facing(1), facing(2)
    places = [glide(before, after, tenths / 10).x for tenths in range(-1, 12)]
    assert places == sorted(places)
    assert (places[0], places[-1], len(set(places))) == (1, 2, 11)


def test_a_turn_goes_the_short_way():
    north, west = facing(1, 1, Direction.NORTH), facing(1, 1, Direction.WEST)
    assert -math.pi / 2 < glide(north, west, 0.5).angle < 0
    assert 1.5 * math.pi < glide(west, north, 0.5).angle < math.tau


@pytest.mark.parametrize("before", [Camera(1.4, 1, 0), Camera(1, 1.4, 0)])
def test_a_step_cut_short_does_not_cut_the_corner(before):
    for tenths in range(11):
        x, y, _ = glide(before, facing(2, 2), tenths / 10)
        assert min(abs(x - round(x)), abs(y - round(y))) < 1e-9


def test_a_jump_does_not_glide():
    assert glide(facing(1), facing(9), 0.1) == facing(9)
