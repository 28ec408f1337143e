"""The editor's document: immutable, and as its file has it, with a character for each cell.

It may lack a start or a goal, or have half a portal. It keeps its author's marks and notes.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from mazehall.maps import build
from mazehall.maps.geometry import BLOCK, EDGES, GOAL, PLAYER, Direction, Edge, Extent, Position
from mazehall.maps.model import Floor, Map
from mazehall.maps.things import Thing

BARE = " "
LABELS = ("facing", "title", "author", "theme", "view", "dark")  # as a `Map` has them


class NoteLine(NamedTuple):
    row: int  # how many lines stand above it, in its drawing or among the headers
    line: str


class SketchFloor(NamedTuple):
    tiles: tuple[str, ...]  # the rows of cells
    edges: bytes = b""  # as in `Floor`; none in a dungeon
    notes: tuple[NoteLine, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Sketch:
    floors: tuple[SketchFloor, ...]
    things: Mapping[str, Thing] = field(default_factory=dict)  # as declared, by their marks
    facing: Direction = Direction.NORTH
    title: str = ""
    author: str = ""
    theme: str = ""
    view: str = ""
    dark: bool = False
    notes: tuple[NoteLine, ...] = ()  # those among the headers

    @property
    def extent(self) -> Extent:
        tiles = self.floors[0].tiles
        return Extent(len(tiles[0]), len(tiles))

    @property
    def is_dungeon(self) -> bool:
        return not self.floors[0].edges

    def tile(self, at: Position) -> str:
        (x, y), floor = at
        return self.floors[floor - 1].tiles[y - 1][x - 1]

    def is_block(self, at: Position) -> bool:
        return self.is_dungeon and self.tile(at) == BLOCK

    def thing_at(self, at: Position) -> Thing | None:
        return self.things.get(self.tile(at))

    def edge(self, at: Position, side: Direction) -> Edge:
        """Of a maze."""
        return EDGES[self.floors[at.floor - 1].edges[self.extent.index(at.cell)] >> 2 * side & 3]

    def edge_array(self, number: int) -> build.Edges:
        floor = self.floors[number - 1]
        if self.is_dungeon:
            return build.edges_around(build.tiles_of(floor.tiles) == ord(BLOCK))
        return np.frombuffer(floor.edges, np.uint8).reshape(len(floor.tiles), -1)

    def find(self, tile: str) -> Iterator[Position]:
        """Floor by floor, in reading order."""
        extent = self.extent
        for number, floor in enumerate(self.floors, 1):
            cells, index = "".join(floor.tiles), -1
            while (index := cells.find(tile, index + 1)) >= 0:
                yield Position(extent.cell(index), number)

    def count(self, tile: str) -> int:
        return sum("".join(floor.tiles).count(tile) for floor in self.floors)

    @property
    def start(self) -> Position | None:
        return next(self.find(PLAYER), None)

    def as_map(self, start: Position) -> Map:
        """With no par, and no promise that it can be played: see `faults.of_things`."""
        floors = [self._floor(number) for number in range(1, len(self.floors) + 1)]
        labels = {label: getattr(self, label) for label in LABELS}
        return replace(build.stacked(floors, start), **labels)

    def _floor(self, number: int) -> Floor:
        tiles, extent = self.floors[number - 1].tiles, self.extent
        blanks = str.maketrans(dict.fromkeys([PLAYER, *self.things], BARE))
        return Floor(
            extent.width,
            extent.height,
            edges=self.edge_array(number).tobytes(),
            goal_mask=(build.tiles_of(tiles) == ord(GOAL)).tobytes(),
            rows=tuple(row.translate(blanks) for row in tiles) if self.is_dungeon else (),
            things={
                (x, y): self.things[tile]
                for y, row in enumerate(tiles, 1)
                if not self.things.keys().isdisjoint(row)
                for x, tile in enumerate(row, 1)
                if tile in self.things
            },
        )
