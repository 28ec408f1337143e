import numpy as np
import pytest

from mazehall.games.engine.moves import Pose
from mazehall.games.views.wide.glide import Camera, glide
from mazehall.maps.geometry import Direction
from tests.games.views.wide.halls import hall, picture

START = Pose((2, 2), Direction.EAST)
MOVED = [
    Pose((3, 2), Direction.EAST),
    Pose((1, 2), Direction.EAST),
    Pose((2, 2), Direction.SOUTH),
    Pose((2, 2), Direction.NORTH),
]


@pytest.mark.parametrize("after", MOVED)
def test_a_step_or_a_turn_passes_through_pictures_of_its_own(after):
    sight = hall(
        "#########", "#. .#. .#", "# # ### #", "#. . . .D", "### # ###", "#. . . .#", "#" * 9
    )
    cameras = [Camera(START), *glide(START, after), Camera(after)]
    assert len({picture(sight, camera).tobytes() for camera in cameras}) == len(cameras) > 2


def test_a_wall_grows_as_one_walks_up_to_it():
    sight = hall("#######", "#. . .#", "#     #", "#. . .D", "#     #", "#. . .#", "#######")
    cameras = [Camera(START), *glide(START, MOVED[0]), Camera(MOVED[0])]
    areas = [np.sum(picture(sight, camera)[..., 2] < 20) for camera in cameras]  # of the door
    assert areas == sorted(set(areas))


@pytest.mark.parametrize(
    "after", [START, Pose((9, 2), Direction.EAST), Pose((2, 2), Direction.WEST)]
)
def test_anything_else_is_a_jump(after):
    assert glide(START, after) == []
