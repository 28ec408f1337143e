"""The cameras between one pose and the next."""

import math
from typing import NamedTuple

from mazehall.games.engine.moves import Pose
from mazehall.games.perception.cone import STILL, Stance
from mazehall.maps.geometry import beside

STRIDE = 1 / 3  # of a step
SWING = math.pi / 6


class Camera(NamedTuple):
    pose: Pose
    stance: Stance = STILL


def glide(before: Pose, after: Pose) -> list[Camera]:
    """A third and two thirds of the way through one step or turn. Anything else is a jump."""
    cell, facing = before
    if after == (beside(cell, facing), facing):
        stance = Stance(advance=STRIDE)
    elif after == (beside(cell, facing.back), facing):
        stance = Stance(advance=-STRIDE)
    elif after == (cell, facing.right):
        stance = Stance(turn=SWING)
    elif after == (cell, facing.left):
        stance = Stance(turn=-SWING)
    else:
        return []
    return [Camera(before, stance), Camera(after, Stance(-stance.advance, -stance.turn))]
