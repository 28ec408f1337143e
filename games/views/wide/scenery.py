"""What a theme is made of, and the colours of what is the same in every theme.

Light comes in few steps, so that pictures are made of long runs of one colour. Every shade lies
near one of the 256 colours, and no two of a ramp near the same, so that all terminals show as much.
"""

from bisect import bisect
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache

from mazehall.games.picture import FlatPixels
from mazehall.games.views.wide.surface import Ground, Ramp, Surface, Texture


@dataclass(frozen=True, eq=False)
class Scenery:
    wall: Ramp
    wall_pattern: Callable[[Surface], Texture]
    floor: Ramp  # a plain floor or ceiling is one step down its ramp
    floor_pattern: Callable[[Ground], Texture]
    ceiling: Ramp
    ceiling_pattern: Callable[[Ground], Texture]
    ornament: Callable[[FlatPixels, Surface], None]  # paints on one wall in five, as a landmark
    # The depths, in cells, at which the viewer's own light falls by a step.
    falloff: tuple[float, ...] = (2.6, 7.1, 10.6)
    open_air: bool = False  # whether its ceiling is a sky

    def dimness(self, depth: float) -> int:
        """The steps of light that are lost at a depth."""
        return bisect(self.falloff, depth)


@cache
def in_the_dark(scenery: Scenery) -> Scenery:
    """With light for only two cells, none overhead, and no ornaments, since some of them shine."""
    return replace(
        scenery,
        ceiling=Ramp("000000"),
        ceiling_pattern=lambda ground: Texture(),
        ornament=lambda colours, surface: None,
        falloff=(0, 1.45, 2.45),
    )


WOOD = Ramp("2c1c14 8c4c0c b45c0c")
TRIM = Ramp("1c1c24 44444c 6c6c7c 94949c bcbcc4 e4e4e4")
FLAME = Ramp("ac5c04 fc8404 fcac1c fcd45c fcfcd4")
PASSAGE = Ramp("0c040c 24142c 5c0464 8c04ac ac5cdc d484fc")
STARS = Ramp("000000 8c8c8c c4c4c4 ffffff")
