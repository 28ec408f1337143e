"""What a player can tell without seeing: a rough bearing and a rough distance, through walls.

The status line puts these into words, and bots get nothing more exact.
"""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from mazehall.games.contests.state import Snapshot, Status
from mazehall.maps.geometry import Cell


class Reach(IntEnum):
    """How far off something is: at most so many cells across and down."""

    CLOSE = 2
    NEAR = 4
    WITHIN_EARSHOT = 8
    FAR = 1 << 16


class Hint(NamedTuple):
    bearing: tuple[int, int]  # each is -1, 0 or 1; both are 0 for the player's own cell
    reach: Reach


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


def danger(snapshot: Snapshot, seat: int) -> Hint | None:
    """The minotaur or It, if within earshot of someone who has reason to fear it."""
    me = snapshot.runners[seat]
    heard = hint(me.pose.cell, hunters(snapshot)) if me.status is Status.PLAYING else None
    return heard if heard and heard.reach is not Reach.FAR else None


def hunters(snapshot: Snapshot) -> list[Cell]:
    return [snapshot.minotaur] if snapshot.minotaur else cells_of(snapshot, Status.IT)


def quarry(snapshot: Snapshot) -> list[Cell]:
    """Where the runners are whom It can tag."""
    spared = snapshot.safe + snapshot.dozing
    return [
        runner.pose.cell
        for seat, runner in enumerate(snapshot.runners)
        if runner.status is Status.PLAYING and seat not in spared
    ]


def cells_of(snapshot: Snapshot, status: Status) -> list[Cell]:
    return [runner.pose.cell for runner in snapshot.runners if runner.status is status]


def _leaning(along: int, across: int) -> int:
    return 0 if 2 * abs(along) <= abs(across) else 1 if along > 0 else -1
