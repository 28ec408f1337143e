"""The one map model: immutable, a few bytes a cell, and known by its content hash.

Every cell has its own four edges, and neighbours may disagree. A dungeon also keeps the
characters that it is drawn with. Things are a sparse overlay. A map is its own first floor, and
holds any further ones, which are of its size and kind. Make maps with `mazehall.maps.build`.
"""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from mazehall.maps.geometry import BLOCK, EDGES, Cell, Direction, Edge, Extent, Position
from mazehall.maps.things import Thing, ThingKind

# Of a map with things or floors.
MAX_FLOORS = 8
MAX_CELLS = 16_384

# What a map's `view` may be.
ABOVE, FIRST_PERSON = "above", "first-person"

_BYTES_A_THING = 400


class MapError(Exception):
    """A refusal, worded for the person who made the map."""


@dataclass(frozen=True, eq=False, kw_only=True, slots=True, weakref_slot=True)
class Floor(Extent):
    """One flat rectangle. A dungeon's lines are blank under its things."""

    edges: bytes = field(repr=False)  # a byte a cell, in reading order; bits 2d, 2d+1 hold side d
    goal_mask: bytes = field(repr=False)  # 1 for each goal, in the same order
    rows: tuple[str, ...] = field(repr=False)  # a dungeon's lines, padded; empty for an edge maze
    things: Mapping[Cell, Thing] = field(default_factory=dict, repr=False)

    def __eq__(self, other: object) -> bool:
        return self is other

    def __hash__(self) -> int:
        return id(self)

    def goals(self) -> Iterator[Cell]:
        """Those on this floor."""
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


@dataclass(frozen=True, eq=False, kw_only=True, slots=True)
class Map(Floor):
    start: Cell
    facing: Direction
    par: int | None  # None for a free walk
    title: str = ""
    author: str = ""
    further: tuple[Floor, ...] = field(default=(), repr=False)
    start_floor: int = 1
    theme: str = ""  # as its author named it; see `known_theme`
    view: str = ""  # ABOVE, FIRST_PERSON, or nothing if its author chose neither
    dark: bool = False
    # These follow from the rest.
    plain: bool = field(init=False, repr=False)  # one floor, and no things
    numbers: Mapping[Position, int] = field(init=False, repr=False)  # of things, in reading order
    portals: Mapping[Position, Position] = field(init=False, repr=False)  # each to its other end
    _digest: str = field(default="", init=False, repr=False)

    def __post_init__(self) -> None:
        numbers: dict[Position, int] = {}
        portals: dict[Position, Position] = {}
        first_ends: dict[str, Position] = {}
        for position, thing in self.all_things():
            numbers[position] = len(numbers)
            if thing.kind is ThingKind.PORTAL:
                other = first_ends.setdefault(thing.mark, position)
                portals[position], portals[other] = other, position
        object.__setattr__(self, "plain", not (numbers or self.further))
        object.__setattr__(self, "numbers", numbers)
        object.__setattr__(self, "portals", portals)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Map) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    @property
    def digest(self) -> str:
        """The content hash. Stored runs refer to maps by it, so it must never change."""
        if not self._digest:
            head = [self.width, self.height, self.start, self.facing, self.title, self.author]
            body = "\n".join(row for floor in self.floors for row in floor.rows).encode()
            object.__setattr__(self, "_digest", self._hash(head, self.extras(), body))
        return self._digest

    @property
    def layout(self) -> str:
        """A hash of all that affects play. Stored boards refer to it, so it must never change.

        It leaves out looks and words: theme, view, marks, signs' texts, and pits against stairs.
        """
        head = [self.width, self.height, self.start, self.facing, bool(self.rows)]
        extras = self.extras()
        extras = {name: extras[name] for name in ("dark", "start_floor") if name in extras}
        if not self.plain:
            extras["things"] = [
                (at, _played_as(thing.kind), thing.colour, thing.open, self.portals.get(at))
                for at, thing in self.all_things()
            ]
        return self._hash(head, extras, b"")

    def extras(self) -> dict[str, Any]:
        """The fields that most maps leave at their defaults, if this one doesn't, for JSON."""
        extras = {
            "theme": self.theme,
            "view": self.view,
            "dark": self.dark,
            "start_floor": self.start_floor if self.start_floor > 1 else None,
            "things": list(self.all_things()),
        }
        return {name: value for name, value in extras.items() if value}

    @property
    def memory_size(self) -> int:
        """Roughly the memory that it takes."""
        cells = len(self.edges) * len(self.floors)
        return cells * (3 if self.rows else 2) + len(self.numbers) * _BYTES_A_THING

    @property
    def floors(self) -> tuple[Floor, ...]:
        return (self, *self.further)

    def floor(self, number: int) -> Floor:
        """Floors count from 1."""
        return self if number == 1 else self.further[number - 2]

    @property
    def start_position(self) -> Position:
        return Position(self.start, self.start_floor)

    @property
    def from_above(self) -> bool:
        """Whether it is shown from above, unless the player chooses."""
        return self.view == ABOVE if self.view else bool(self.rows)

    def thing_at(self, position: Position) -> Thing | None:
        """As the map starts. `step.thing_for` knows what a runner has taken."""
        return self.floor(position.floor).things.get(position.cell)

    def all_things(self) -> Iterator[tuple[Position, Thing]]:
        """Floor by floor, in reading order."""
        for number, floor in enumerate(self.floors, 1):
            for cell in sorted(floor.things, key=self.index):
                yield Position(cell, number), floor.things[cell]

    def all_goals(self) -> Iterator[Position]:
        for number, floor in enumerate(self.floors, 1):
            for cell in floor.goals():
                yield Position(cell, number)

    @property
    def goal_count(self) -> int:
        return sum(floor.goal_mask.count(1) for floor in self.floors)

    def count(self, kind: ThingKind) -> int:
        return sum(thing.kind is kind for floor in self.floors for thing in floor.things.values())

    def with_edges(self, changes: Iterable[tuple[Cell, Direction, Edge]]) -> "Map":
        """A copy in which these sides of the first floor's cells are changed. It keeps its par."""
        edges = bytearray(self.edges)
        for cell, side, edge in changes:
            index = self.index(cell)
            edges[index] = edges[index] & ~(3 << 2 * side) | edge << 2 * side
        return replace(self, edges=bytes(edges))

    def _hash(self, head: list[Any], extras: dict[str, Any], body: bytes) -> str:
        if self.further:
            extras = extras | {"floors": len(self.floors)}
        line = json.dumps([*head, extras] if extras else head).encode()
        cells = (part for floor in self.floors for part in (floor.edges, floor.goal_mask))
        return hashlib.sha256(b"".join([line, *cells, body])).hexdigest()


def _played_as(kind: ThingKind) -> ThingKind:
    return ThingKind.DOWN if kind is ThingKind.PIT else kind
