"""The cells of one floor that a player has seen.

A cell's memory is a number: its four edges as in `Map.edges`, then a bit for each side that has
been seen, a bit for a goal, and a bit for the cell itself. An edge that has not been seen is 0.
"""

from array import array
from collections.abc import Sequence

from mazehall.maps.geometry import COMPASS

SEEN_SHIFT, GOAL_SHIFT = 8, 12
CELL_SEEN = 1 << 13
ALL_SIDES = 0b1111

MAX_DENSE = 128 * 128  # cells of a map whose memory has a place for every one
MAX_CELLS = 30_000  # of a larger map; past this, the cells that were seen first are forgotten
MAX_RECENT = 256

_EDGE_BITS = [sum(3 << 2 * side for side in COMPASS if sides >> side & 1) for sides in range(16)]


class _Sparse(dict[int, int]):
    def __missing__(self, index: int) -> int:
        return 0

    def __setitem__(self, index: int, memory: int) -> None:
        super().__setitem__(index, memory)
        if len(self) > MAX_CELLS:
            del self[next(iter(self))]


class Explored:
    def __init__(self, cells: int) -> None:
        """With 0 cells, or too many, only those that are seen take any room."""
        self.cells = array("H", bytes(2 * cells)) if 0 < cells <= MAX_DENSE else _Sparse()
        self.changes = 0
        self.revisions = 0  # changes that no drawing can follow cell by cell
        self._recent = array("I")  # the indexes of the latest changes

    def note(self, index: int, sides: int, edges: int, goal: int) -> None:
        """Remembers how some sides of a cell look."""
        old, bits = self.cells[index], _EDGE_BITS[sides]
        new = old & ~bits | edges & bits | sides << SEEN_SHIFT | goal << GOAL_SHIFT | CELL_SEEN
        if new != old:
            self.cells[index] = new
            if (old ^ new) & _EDGE_BITS[old >> SEEN_SHIFT & ALL_SIDES]:
                self.revisions += 1
            self.touch(index)

    def touch(self, index: int) -> None:
        """Counts a cell as changed, as when its thing has been taken."""
        self.changes += 1
        self._recent.append(index)
        if len(self._recent) > MAX_RECENT:
            del self._recent[: MAX_RECENT // 2]

    def changed_since(self, changes: int) -> Sequence[int] | None:
        """The indexes of the cells, or None if there are too many to say."""
        first = len(self._recent) - (self.changes - changes)
        return self._recent[first:] if first >= 0 else None
