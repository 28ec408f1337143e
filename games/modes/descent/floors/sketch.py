"""A floor while it is being made. It begins as solid rock."""

from itertools import product

from mazehall.games.modes.descent.floors.depths import EXTENT
from mazehall.maps.geometry import COMPASS, EDGES, Cell, Direction, Edge, beside
from mazehall.maps.model import Floor
from mazehall.maps.things import Thing, ThingColour, ThingKind

CELLS = [EXTENT.cell(index) for index in range(EXTENT.width * EXTENT.height)]
_SOLID = sum(Edge.WALL << 2 * side for side in COMPASS)


def rectangle(left: int, top: int, width: int, height: int) -> list[Cell]:
    return list(product(range(left, left + width), range(top, top + height)))


class FloorPlan:
    def __init__(self) -> None:
        self.edges = bytearray([_SOLID] * len(CELLS))
        self.things: dict[Cell, Thing] = {}
        self.goal: Cell | None = None

    def edge(self, cell: Cell, side: Direction) -> Edge:
        return EDGES[self.edges[EXTENT.index(cell)] >> 2 * side & 3]

    def exits(self, cell: Cell) -> list[Direction]:
        return [side for side in COMPASS if self.edge(cell, side) is not Edge.WALL]

    def set_side(self, cell: Cell, side: Direction, edge: Edge) -> None:
        index = EXTENT.index(cell)
        self.edges[index] = self.edges[index] & ~(3 << 2 * side) | edge << 2 * side

    def join(self, cell: Cell, side: Direction, edge: Edge = Edge.OPEN) -> None:
        self.set_side(cell, side, edge)
        self.set_side(beside(cell, side), side.back, edge)

    def hollow(self, room: list[Cell]) -> None:
        for cell, side in product(room, COMPASS):
            if beside(cell, side) in room:
                self.join(cell, side)

    def put(
        self,
        cell: Cell,
        kind: ThingKind,
        colour: ThingColour = ThingColour.NONE,
        *,
        open: bool = False,
    ) -> None:
        self.things[cell] = Thing(kind[0], kind, colour, open)

    def floor(self) -> Floor:
        return Floor(
            width=EXTENT.width,
            height=EXTENT.height,
            edges=bytes(self.edges),
            goal_mask=bytes(cell == self.goal for cell in CELLS),
            rows=(),
            things=dict(self.things),
        )
