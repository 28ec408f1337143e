"""What one player has seen of a map: the automap's source, and all that a bot knows."""

from functools import lru_cache

from mazehall.games.moves import Pose, View
from mazehall.games.sight import visible
from mazehall.maps.geometry import COMPASS, OFFSETS, Cell, Direction, Edge, beside
from mazehall.maps.model import Map

MOST_CELLS = 30_000  # past this, the cells that were seen first are forgotten
MOST_RECENT = 48
DEPTH = 3  # of the 16x15 view

# Reading a member from its enum is slow, and these are needed for every move.
_ABOVE, _HIDDEN = View.ABOVE, Edge.HIDDEN
_WAYS = dict(zip(OFFSETS, COMPASS, strict=True))
_DEPTHS = range(DEPTH)
# The way ahead, the bits of the three sides in sight, and those of the far edge.
_FACING = [(*OFFSETS[way], 0b1111 ^ 1 << way.back, 3 << 2 * way) for way in COMPASS]


class Survey:
    def __init__(self, map: Map, view: View, *, lit: bool = False, goals: bool = True) -> None:
        self.map = map
        self.view = view
        self.lit = lit  # whether the whole map is in plain sight
        self.goals = goals  # whether goals are shown; in tag they mean nothing
        self.sides: dict[Cell, int] = {}  # a bit for each side of the cell that has been seen
        self.found: dict[Cell, int] = {}  # a bit for each hidden passage that has been used
        self.changes = 0
        self.recent: list[Cell] = []  # the cells of the latest changes
        self.crossed = Edge.OPEN  # by the latest step
        self._last: Cell | None = None

    def visit(self, pose: Pose) -> None:
        """Take in the sight from a pose, and any hidden passage on the way from the last one."""
        if (cell := pose.cell) != self._last:
            if cell not in self.map:
                return
            if self._last:
                self._cross(self._last, cell)
            self._last = cell
        if self.lit:
            return
        if self.view is _ABOVE:
            for seen in visible(self.map, cell):
                self._see(seen, 0b1111)
        else:
            self._look_ahead(cell, pose.facing)

    def looks(self, cell: Cell, side: Direction) -> Edge:
        """An edge as it appears: a hidden passage is a wall until it has been used."""
        edge = self.map.edge(cell, side)
        if edge is Edge.HIDDEN and not self.found.get(cell, 0) >> side & 1:
            return Edge.WALL
        return edge

    def known(self, cell: Cell, side: Direction) -> Edge | None:
        """An edge as it appears, if it has been seen."""
        seen = cell in self.map if self.lit else self.sides.get(cell, 0) >> side & 1
        return self.looks(cell, side) if seen else None

    def _look_ahead(self, cell: Cell, facing: Direction) -> None:
        map, (x, y), (dx, dy, ahead, far) = self.map, cell, _FACING[facing]
        for _ in _DEPTHS:
            if self.sides.get(cell, 0) & ahead != ahead:
                self._see(cell, ahead)
            if map.rows:  # in a room, a thin line of floor would be a poor record of the sight
                for side in (facing.left, facing.right):
                    if not map.edge(cell, side):
                        self._see(beside(cell, side), 1 << facing)
            if map.edges[(y - 1) * map.width + x - 1] & far:
                break
            x, y = cell = x + dx, y + dy
            if not (0 < x <= map.width and 0 < y <= map.height):
                break

    def _cross(self, before: Cell, after: Cell) -> None:
        side = _WAYS.get((after[0] - before[0], after[1] - before[1]))
        if side is not None:
            if not (self.lit or self.sides.get(before, 0) >> side & 1):
                self._see(before, 1 << side)
            self.crossed = self.map.edge(before, side)
            if self.crossed is _HIDDEN:
                self._find(before, side)
                self._find(after, side.back)

    def _find(self, cell: Cell, side: int) -> None:
        self.found[cell] = self.found.get(cell, 0) | 1 << side
        self._changed(cell)

    def _see(self, cell: Cell, sides: int) -> None:
        before = self.sides.get(cell, 0)
        if before | sides != before:
            self.sides[cell := _shared(cell)] = before | sides
            self._changed(cell)
            if len(self.sides) > MOST_CELLS:
                oldest = next(iter(self.sides))
                del self.sides[oldest]
                self.found.pop(oldest, None)

    def _changed(self, cell: Cell) -> None:
        self.changes += 1
        self.recent.append(cell)
        if len(self.recent) > MOST_RECENT:
            del self.recent[: MOST_RECENT // 2]


@lru_cache(maxsize=4096)
def _shared(cell: Cell) -> Cell:
    """One copy of a cell, for all who have seen it."""
    return cell
