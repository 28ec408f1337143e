"""What can be seen from a cell. Sight passes only open edges, as the nearer cell has them."""

from functools import lru_cache
from weakref import ref

from mazehall.maps.geometry import Cell, Direction, Edge, beside
from mazehall.maps.model import Floor
from mazehall.maps.step import step

RANGE = 6
DARK_RANGE = 2  # in both x and y


def visible(floor: Floor, origin: Cell, *, dark: bool = False) -> frozenset[Cell]:
    """The cells in range whose middle can be seen from the middle of this one, all round."""
    return _visible(ref(floor), origin, dark)


def is_near(origin: Cell, cell: Cell) -> bool:
    """Whether a cell is in range in the dark."""
    return max(abs(cell[0] - origin[0]), abs(cell[1] - origin[1])) <= DARK_RANGE


@lru_cache(maxsize=2048)
def _visible(weak: ref[Floor], origin: Cell, dark: bool) -> frozenset[Cell]:
    """The reference is weak, so that the cache keeps no large map alive."""
    floor = weak()
    assert floor
    seen = {origin}
    for rays in _DARK_RAYS if dark else _RAYS:
        for ray in rays:
            cell = origin
            for side in ray:
                if not step(floor, cell, side) or floor.edge(cell, side) is not Edge.OPEN:
                    break
                cell = beside(cell, side)
            else:
                seen.add(cell)
    return frozenset(seen)


def _rays(dx: int, dy: int) -> set[tuple[Direction, ...]]:
    """The edges that a straight line crosses. Through a corner, it may pass on either side."""
    across = Direction.EAST if dx > 0 else Direction.WEST
    down = Direction.SOUTH if dy > 0 else Direction.NORTH
    crossings = [((2 * n + 1) * abs(dy), across) for n in range(abs(dx))]
    crossings += [((2 * n + 1) * abs(dx), down) for n in range(abs(dy))]
    orders = (crossings, crossings[::-1])
    return {tuple(side for _, side in sorted(order, key=lambda c: c[0])) for order in orders}


_SPAN = range(-RANGE, RANGE + 1)
_RAYS = [_rays(dx, dy) for dx in _SPAN for dy in _SPAN if 0 < dx * dx + dy * dy <= RANGE * RANGE]
_DARK_RAYS = [_rays(dx, dy) for dx in _SPAN for dy in _SPAN if is_near((0, 0), (dx, dy))]
