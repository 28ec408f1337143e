"""Puts what a player sees and crosses into their memory of one floor."""

from collections.abc import Iterable
from itertools import product

from mazehall.games.engine.events import Stepped
from mazehall.games.engine.moves import Pose
from mazehall.games.perception.appearance import Appearance
from mazehall.games.perception.explored import ALL_SIDES, Explored
from mazehall.games.perception.first_person import DEPTH, things_ahead
from mazehall.games.perception.known_floor import KnownFloor
from mazehall.games.perception.line_of_sight import is_near
from mazehall.maps.geometry import OFFSETS, Cell, Direction, Edge, beside
from mazehall.maps.step import step


class Noter:
    def __init__(self, appearance: Appearance, explored: Explored) -> None:
        self.appearance = appearance
        self.known = KnownFloor(appearance, explored)

    def note(self, index: int, sides: int) -> None:
        appearance = self.appearance
        goal = appearance.goals and appearance.floor.goal_mask[index]
        self.known.explored.note(index, sides, appearance.edges(index), goal)

    def look_ahead(self, pose: Pose) -> None:
        """As far as the 16x15 view goes."""
        floor, (cell, facing) = self.appearance.floor, pose
        (dx, dy), in_front = OFFSETS[facing], ALL_SIDES ^ 1 << (facing + 2) % 4
        for _ in range(DEPTH):
            self.note(index := floor.index(cell), in_front)
            if floor.rows:  # a dungeon has wide rooms, so the cells on either side are seen too
                for side in (facing.left, facing.right):
                    if neighbour := step(floor, cell, side):
                        self.note(floor.index(neighbour), 1 << facing)
            cell = cell[0] + dx, cell[1] + dy
            if floor.edges[index] >> 2 * facing & 3 or cell not in floor:
                break
        if floor.things:
            for cell, _ in things_ahead(self.appearance, pose):
                self.note(floor.index(cell), 0)

    def feel_blocks(self, origin: Cell, cells: Iterable[Cell]) -> None:
        """In a dark dungeon: the blocks that touch these cells, and are near enough to be seen."""
        floor, around = self.appearance.floor, tuple(product((-1, 0, 1), repeat=2))
        for cell in sorted({(x + dx, y + dy) for x, y in cells for dx, dy in around}):
            if is_near(origin, cell) and floor.is_block(cell):
                self.note(floor.index(cell), 0)

    def cross(self, crossing: Stepped) -> None:
        """A step, and all that a slide passes through."""
        floor, (_, cell, side, edge, _, length) = self.appearance.floor, crossing
        sides = 1 << side
        while True:
            if edge is Edge.HIDDEN:
                self._find(cell, side)
                self._find(beside(cell, side), side.back)
            if not self.known.lit and cell in floor:
                self.note(floor.index(cell), sides)
            if not (length := length - 1):
                return
            cell, sides = beside(cell, side), ALL_SIDES
            edge = floor.edge(cell, side)

    def _find(self, cell: Cell, side: Direction) -> None:
        self.appearance.find(index := self.appearance.floor.index(cell), side)
        if self.known.lit:
            self.known.explored.revisions += 1
        elif self.known.edge(cell, side) is not None:
            self.note(index, 1 << side)
