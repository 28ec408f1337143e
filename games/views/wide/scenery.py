"""The colours of walls and floors, each as a ramp from darkness to full light.

Light comes in few steps, so that pictures are made of long runs of one colour. Every shade lies
near one of the 256 colours, and no two of a ramp near the same, so that all terminals show as much.
"""

from bisect import bisect
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from mazehall.games.frame import FlatPixels, flat_colours

# The depths, in cells, at which the viewer's own light falls by a step.
FALLOFF = (2.6, 7.1, 10.6)


class Ramp:
    def __init__(self, shades: str) -> None:
        self.colours = flat_colours(np.frombuffer(bytes.fromhex(shades), np.uint8).reshape(-1, 3))

    def dimmed(self, steps: ArrayLike) -> FlatPixels:
        """So many steps down from the brightest."""
        shades: FlatPixels = self.colours[::-1].take(np.asarray(steps), mode="clip")
        return shades


@dataclass(frozen=True, eq=False)
class Scenery:
    wall: Ramp
    glow: Ramp  # of a wall near a torch
    floor: Ramp
    ceiling: Ramp


def dimness(depth: float) -> int:
    """The steps of light that are lost at a depth."""
    return bisect(FALLOFF, depth)


STONE = Scenery(
    wall=Ramp("0c0c1c 1c1c34 2c2c4c 444464 545484 8484bc b4b4e4"),
    glow=Ramp("0c0c1c 2c2434 443c4c 84646c b48c8c dcb494 fcdcac"),
    floor=Ramp("1c1414 3c2c2c 7c5444 ac7c54"),
    ceiling=Ramp("14141c 2c2c3c"),
)
WOOD = Ramp("2c1c14 8c4c0c b45c0c")
TRIM = Ramp("1c1c24 44444c 6c6c7c 94949c bcbcc4 e4e4e4")
FLAME = Ramp("ac5c04 fc8404 fcac1c fcd45c fcfcd4")
PASSAGE = Ramp("0c040c 24142c 5c0464 8c04ac ac5cdc d484fc")
STARS = Ramp("000000 8c8c8c c4c4c4 ffffff")
