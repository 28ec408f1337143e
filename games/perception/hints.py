"""What a player can tell without seeing: a rough bearing and a rough distance, through walls.

The status line puts these into words, and bots get nothing more exact.
"""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from mazehall.maps.geometry import Cell, Direction, ahead_and_right


class Reach(IntEnum):
    """How far off something is: at most so many cells across and down."""

    CLOSE = 2
    NEAR = 4
    WITHIN_EARSHOT = 8
    FAR = 1 << 16


_BEARINGS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
_COMPASS = "north north-east east south-east south south-west west north-west"
_RELATIVE = "ahead ahead-right right behind-right behind behind-left left ahead-left"
_COMPASS_WAYS, _RELATIVE_WAYS = (
    dict(zip(_BEARINGS, ways.split(), strict=True)) for ways in (_COMPASS, _RELATIVE)
)
_ALARMS = {Reach.CLOSE: 3, Reach.NEAR: 2, Reach.WITHIN_EARSHOT: 1, Reach.FAR: 0}


class Wording(NamedTuple):
    """A hint's words, for each place in a sentence."""

    where: str  # "far north", "nearby, to the left"
    toward: str  # "to the north", "ahead"
    source: str  # "from the north", "from behind"


class Hint(NamedTuple):
    bearing: tuple[int, int]  # each is -1, 0 or 1; both are 0 for the player's own cell
    reach: Reach

    @property
    def here(self) -> bool:
        return self.bearing == (0, 0)

    def way(self, facing: Direction | None) -> str:
        """Such as "ahead-left" or, with no facing, "north-east". The hint must not be `here`."""
        if facing is None:
            return _COMPASS_WAYS[self.bearing]
        ahead, right = ahead_and_right(*self.bearing, facing)
        return _RELATIVE_WAYS[right, -ahead]

    def worded(self, facing: Direction | None) -> Wording:
        """For someone who faces this way in first person or, with None, who looks from above."""
        if self.here:
            return Wording("right here", "right here", "right here")
        way = self.way(facing)
        bare = way.startswith(("ahead", "behind"))
        toward, source = (way, f"from {way}") if bare else (f"to the {way}", f"from the {way}")
        brief = way if facing is None else toward  # "just right" would mean something else
        where = {
            Reach.CLOSE: f"just {brief}",
            Reach.NEAR: f"nearby, {brief}",
            Reach.WITHIN_EARSHOT: toward,
            Reach.FAR: f"far {brief}",
        }
        return Wording(where[self.reach], toward, source)

    @property
    def alarm(self) -> int:
        """How urgent it is, from 0 to 3, if it is of a threat."""
        return _ALARMS[self.reach]


_REACHES = tuple(Reach)


def hint(origin: Cell, cells: Iterable[Cell]) -> Hint | None:
    """A hint to the nearest of these cells."""
    x, y = origin
    offsets = [(abs(cx - x) + abs(cy - y), cx - x, cy - y) for cx, cy in cells]
    if not offsets:
        return None
    gap, dx, dy = min(offsets)
    bearing = (_leaning(dx, dy), _leaning(dy, dx))
    return Hint(bearing, next(reach for reach in _REACHES if gap <= reach))


def within_earshot(origin: Cell, cell: Cell) -> Hint | None:
    heard = hint(origin, [cell])
    return heard if heard and heard.reach is not Reach.FAR else None


def _leaning(along: int, across: int) -> int:
    return 0 if 2 * abs(along) <= abs(across) else 1 if along > 0 else -1
