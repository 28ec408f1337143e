"""The one map model: immutable, a few bytes a cell, and known by its content hash.

Every cell has its own four edges, and neighbours may disagree. A dungeon also keeps the
characters that it is drawn with. Make maps with `mazehall.maps.build`.
"""

import hashlib
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from mazehall.maps.geometry import BLOCK, EDGES, Cell, Direction, Edge, Extent


class MapError(Exception):
    """A refusal, worded for the person who made the map."""


@dataclass(frozen=True, eq=False, kw_only=True, slots=True, weakref_slot=True)
class Map(Extent):
    edges: bytes = field(repr=False)  # a byte a cell, in reading order; bits 2d, 2d+1 hold side d
    goal_mask: bytes = field(repr=False)  # 1 for each goal, in the same order
    rows: tuple[str, ...] = field(repr=False)  # a dungeon's lines, padded; empty for an edge maze
    start: Cell
    facing: Direction
    par: int | None  # None for a free walk
    title: str = ""
    author: str = ""
    _digest: str = field(default="", init=False, repr=False)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Map) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    @property
    def digest(self) -> str:
        """The content hash. Stored runs refer to maps by it, so it must never change."""
        if not self._digest:
            head = [self.width, self.height, self.start, self.facing, self.title, self.author]
            body = "\n".join(self.rows).encode()
            parts = (json.dumps(head).encode(), self.edges, self.goal_mask, body)
            object.__setattr__(self, "_digest", hashlib.sha256(b"".join(parts)).hexdigest())
        return self._digest

    @property
    def layout(self) -> str:
        """A hash of all that affects play. Stored boards refer to it, so it must never change."""
        head = [self.width, self.height, self.start, self.facing, bool(self.rows)]
        return hashlib.sha256(json.dumps(head).encode() + self.edges + self.goal_mask).hexdigest()

    @property
    def memory_size(self) -> int:
        """Roughly the memory that it takes."""
        return len(self.edges) * (3 if self.rows else 2)

    def goals(self) -> Iterator[Cell]:
        index = -1
        while (index := self.goal_mask.find(1, index + 1)) >= 0:
            yield self.cell(index)

    def is_goal(self, cell: Cell) -> bool:
        (x, y), width = cell, self.width
        return (
            0 < x <= width and 0 < y <= self.height and self.goal_mask[(y - 1) * width + x - 1] > 0
        )

    def is_block(self, cell: Cell) -> bool:
        return bool(self.rows) and cell in self and self.rows[cell[1] - 1][cell[0] - 1] == BLOCK

    def edge(self, cell: Cell, side: Direction) -> Edge:
        """One side of a cell that is inside the map."""
        return EDGES[self.edges[(cell[1] - 1) * self.width + cell[0] - 1] >> 2 * side & 3]

    def with_edges(self, changes: Iterable[tuple[Cell, Direction, Edge]]) -> "Map":
        """A copy in which these sides of cells are changed. It keeps this map's par."""
        edges = bytearray(self.edges)
        for cell, side, edge in changes:
            index = self.index(cell)
            edges[index] = edges[index] & ~(3 << 2 * side) | edge << 2 * side
        return replace(self, edges=bytes(edges))
