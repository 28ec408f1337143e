"""What one player has seen of a map: the automap's source, and all that a bot knows."""

from array import array

from mazehall.games.moves import Pose, View
from mazehall.games.sight import visible
from mazehall.maps.geometry import COMPASS, EDGES, OFFSETS, Cell, Direction, Edge
from mazehall.maps.model import Map

MAX_DENSE = 128 * 128  # cells of a map whose survey takes a byte for every one
MAX_CELLS = 30_000  # of a larger map; past this, the cells that were seen first are forgotten
MAX_RECENT = 48
DEPTH = 3  # of the 16x15 view

# Reading a member from its enum is slow, and these are needed for every move.
_ABOVE, _HIDDEN = View.ABOVE, Edge.HIDDEN
_DEPTHS = range(DEPTH)
_WAYS = dict(zip(OFFSETS, COMPASS, strict=True))
# The way ahead, the bits of the three sides in sight, and those of the far edge.
_FACING = [(*OFFSETS[way], 0b1111 ^ 1 << way.back, 3 << 2 * way) for way in COMPASS]


def apparent(edges: int, found: int) -> int:
    """A cell's edges, with walls for the hidden passages that have not been used."""
    for side in COMPASS:
        if edges >> 2 * side & 3 == Edge.HIDDEN and not found >> side & 1:
            edges ^= (Edge.HIDDEN ^ Edge.WALL) << 2 * side
    return edges


class _Sparse(dict[int, int]):
    def __missing__(self, index: int) -> int:
        return 0

    def __setitem__(self, index: int, sides: int) -> None:
        super().__setitem__(index, sides)
        if len(self) > MAX_CELLS:
            del self[next(iter(self))]


class Survey:
    def __init__(self, map: Map, view: View, *, lit: bool = False, goals: bool = True) -> None:
        self.map = map
        self.view = view
        self.lit = lit  # whether the whole map is in plain sight
        self.goals = goals  # whether goals are shown; in tag they mean nothing
        # By a cell's index: a bit for each side that has been seen, and each hidden passage used.
        dense = not lit and len(map.edges) <= MAX_DENSE
        self.sides = bytearray(len(map.edges)) if dense else _Sparse()
        self.found = _Sparse()
        self.changes = 0
        self.recent = array("I")  # the indexes of the latest changes
        self.crossed = Edge.OPEN  # by the latest step from one cell of the map to the next
        self._last: Cell | None = None

    def visit(self, pose: Pose, stepped: bool = True) -> None:
        """Take in the sight from a pose and, if one step led here, any hidden passage it used."""
        map, cell, facing = self.map, pose.cell, pose.facing
        (x, y), width, height = cell, map.width, map.height
        if not (0 < x <= width and 0 < y <= height):
            return
        index = (y - 1) * width + x - 1
        if (last := self._last) != cell:
            self._last = cell
            if stepped and last and (side := _WAYS.get((x - last[0], y - last[1]))) is not None:
                self._cross((last[1] - 1) * width + last[0] - 1, side, index)
        if self.lit:
            return
        if self.view is _ABOVE:
            for seen in visible(map, cell):
                self._see(map.index(seen), 0b1111)
            return
        dx, dy, ahead, far = _FACING[facing]
        for _ in _DEPTHS:
            if self.sides[index] & ahead != ahead:
                self._see(index, ahead)
            if map.rows:  # in a room, a thin line of floor would be a poor record of the sight
                self._glance((x, y), facing)
            if map.edges[index] & far:
                break
            x, y, index = x + dx, y + dy, index + dy * width + dx
            if not (0 < x <= width and 0 < y <= height):
                break

    def has_seen(self, cell: Cell) -> bool:
        return self.lit or self.sides[self.map.index(cell)] > 0

    def looks(self, cell: Cell, side: Direction) -> Edge:
        """An edge as it appears: a hidden passage is a wall until it has been used."""
        edge = self.map.edge(cell, side)
        if edge is Edge.HIDDEN and not self.found[self.map.index(cell)] >> side & 1:
            return Edge.WALL
        return edge

    def known(self, cell: Cell, side: Direction) -> Edge | None:
        """An edge as it appears, if it has been seen."""
        seen = cell in self.map and (self.lit or self.sides[self.map.index(cell)] >> side & 1)
        return self.looks(cell, side) if seen else None

    def _glance(self, cell: Cell, facing: Direction) -> None:
        for side in (facing.left, facing.right):
            if neighbour := self.map.onward(cell, side):
                self._see(self.map.index(neighbour), 1 << facing)

    def _cross(self, before: int, side: Direction, after: int) -> None:
        if not (self.lit or self.sides[before] >> side & 1):
            self._see(before, 1 << side)
        self.crossed = EDGES[self.map.edges[before] >> 2 * side & 3]
        if self.crossed is _HIDDEN:
            for index, way in ((before, side), (after, side.back)):
                self.found[index] |= 1 << way
                self._changed(index)

    def _see(self, index: int, sides: int) -> None:
        if self.sides[index] & sides != sides:
            self.sides[index] |= sides
            self._changed(index)

    def _changed(self, index: int) -> None:
        self.changes += 1
        self.recent.append(index)
        if len(self.recent) > MAX_RECENT:
            del self.recent[: MAX_RECENT // 2]
