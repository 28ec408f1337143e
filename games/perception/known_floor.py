"""What one player remembers of one floor: the automap's source, and all that a bot knows of it.

Of a lit floor, that is all of it. A thing is remembered by its cell, and is given as the player
has it now, since they know what they took and which levers they pulled.
"""

from collections.abc import Iterable, Iterator

from mazehall.games.perception.appearance import Appearance
from mazehall.games.perception.explored import (
    ALL_SIDES,
    CELL_SEEN,
    GOAL_SHIFT,
    SEEN_SHIFT,
    Explored,
)
from mazehall.games.perception.seen_thing import SeenThing
from mazehall.maps.geometry import BLOCK, EDGES, GOAL, Cell, Direction, Edge, Position

_ALL_SEEN = CELL_SEEN | ALL_SIDES << SEEN_SHIFT


class KnownFloor:
    def __init__(self, appearance: Appearance, explored: Explored) -> None:
        self.explored = explored
        self.lit = self.dark = False  # as the sight has them
        self.jumps: dict[Cell, Position] = {}  # where each that the player has made led
        self._appearance = appearance

    def memory(self, index: int) -> int:
        """Of a cell, as `Explored` keeps it. 0 if it has not been seen."""
        if not self.lit:
            return self.explored.cells[index]
        appearance = self._appearance
        goal = appearance.goals and appearance.floor.goal_mask[index]
        return appearance.edges(index) | _ALL_SEEN | goal << GOAL_SHIFT

    def edge(self, cell: Cell, side: Direction) -> Edge | None:
        memory = self._memory_of(cell)
        return EDGES[memory >> 2 * side & 3] if memory >> SEEN_SHIFT + side & 1 else None

    def thing(self, cell: Cell) -> SeenThing | None:
        return self._appearance.thing(cell) if self.lit or self._memory_of(cell) else None

    def things(self, among: Iterable[Cell] | None = None) -> Iterator[tuple[Cell, SeenThing]]:
        """In some cells, or on the whole floor."""
        furnished = self._appearance.floor.things
        for cell in furnished if among is None else filter(furnished.__contains__, among):
            if thing := self.thing(cell):
                yield cell, thing

    def things_near(self, cell: Cell) -> Iterator[tuple[Cell, SeenThing]]:
        """The nearest first. Of a crowded floor, only the nearest few hundred."""
        return self.things(self._appearance.furnished_near(cell))

    def goals(self, start: Cell, side: Direction) -> Iterator[Cell]:
        """Those in a cell's row, from that cell westward or from the next one eastward."""
        floor = self._appearance.floor
        if not (self._appearance.goals and start in floor):
            return
        first, index = floor.index((1, start[1])), floor.index(start) + (side is Direction.WEST)
        while True:
            if side is Direction.WEST:
                index = floor.goal_mask.rfind(1, first, index)
            else:
                index = floor.goal_mask.find(1, index + 1, first + floor.width)
            if index < 0:
                return
            if self.memory(index):
                yield floor.cell(index)

    def lit_tiles(self, y: int, start: int, stop: int) -> str:
        """Part of a line of a lit dungeon. All three count from 0."""
        assert self.lit
        tiles = self._appearance.floor.rows[y][start:stop]
        return tiles if self._appearance.goals else tiles.replace(GOAL, " ")

    def tiles_around(self, x: int, y: int) -> list[tuple[int, int, str]]:
        """The tile of a dungeon's cell that has been seen, and the blocks that touch it, from 0.

        In the dark those blocks may be out of sight, so each is remembered by itself.
        """
        floor, left = self._appearance.floor, max(x - 1, 0)
        if not self.memory(y * floor.width + x):
            return []
        tile = floor.rows[y][x]
        tiles = [(x, y, " " if tile == GOAL and not self._appearance.goals else tile)]
        if tile != BLOCK and not self.dark:
            for near in range(max(y - 1, 0), min(y + 2, floor.height)):
                line = enumerate(floor.rows[near][left : x + 2], left)
                tiles += [(column, near, BLOCK) for column, tile in line if tile == BLOCK]
        return tiles

    def _memory_of(self, cell: Cell) -> int:
        floor = self._appearance.floor
        return self.memory(floor.index(cell)) if cell in floor else 0
