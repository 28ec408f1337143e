"""The cameras between one pose and the next."""

import math
from typing import NamedTuple

from mazehall.games.engine.moves import Pose
from mazehall.games.engine.snapshot import Actor
from mazehall.games.perception.cone import STILL, Stance
from mazehall.maps.geometry import OFFSETS, beside

STRIDING = Stance(advance=0.45)
TURNING = Stance(turn=math.pi / 4)
MAX_SLID = 6  # cells at the end of a slide that are shown going by


class Camera(NamedTuple):
    pose: Pose
    stance: Stance = STILL


def passing(before: Actor, after: Actor) -> list[Camera]:
    """The cameras of one move. Each is on the floor where it ends, at a place that it passed."""
    if before.floor != after.floor:
        return []
    step, ((x, y), facing) = after.last_step, after.pose
    if step and step.length > 1 and step.floor == after.floor:
        (dx, dy), length = OFFSETS[step.side], step.length
        if before.pose.cell == step.origin == (x - length * dx, y - length * dy):
            behind = range(min(length - 1, MAX_SLID), 0, -1)
            return [Camera(Pose((x - n * dx, y - n * dy), facing)) for n in behind]
    return glide(before.pose, after.pose)


def glide(before: Pose, after: Pose) -> list[Camera]:
    """Half-way through one step or turn. Anything else is a jump.

    One camera is enough to show the way that the player moved, and each costs a whole frame.
    """
    for start, end in (before, after), (after, before):
        cell, facing = start
        if end == (beside(cell, facing), facing):
            return [Camera(start, STRIDING)]
        if end == (cell, facing.right):
            return [Camera(start, TURNING)]
    return []
