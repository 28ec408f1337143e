"""The way-finding that all the bots share: the floor as a sight remembers it, as a `Terrain`."""

from collections.abc import Mapping

from mazehall.games.modes.descent.ground import Terrain
from mazehall.games.modes.descent.sight import DescentSight
from mazehall.games.modes.descent.spots import Placement, Spots
from mazehall.maps import build
from mazehall.maps.geometry import COMPASS, Cell, Direction, Edge, Position, beside
from mazehall.maps.things import Belongings, Thing, ThingKind

_ROCK = sum(Edge.WALL << 2 * side for side in COMPASS)


class Atlas:
    """Of one floor. A cell that has not been seen is a dead end, and a wall by a clue may open."""

    ground: Terrain

    def __init__(self, sight: DescentSight) -> None:
        self._sight = sight
        self._drawn_for: object = None
        self._edges = b""
        self._solid: set[tuple[Cell, Direction]] = set()  # walls by a clue that have been tried
        self._spots: Spots | None = None
        self._field_for: object = None
        self._field: dict[Placement, int] = {}
        self.things: dict[Cell, Thing] = {}
        self.unseen: list[Cell] = []

    @property
    def here(self) -> Placement:
        return Placement(self._sight.pose.cell, self.ground)

    def bumped(self, side: Direction) -> None:
        self._solid.add((self._sight.pose.cell, side))

    def update(self) -> None:
        explored = self._sight.known.explored
        if (wanted := (explored.changes, explored.revisions, len(self._solid))) != self._drawn_for:
            self._drawn_for = wanted
            self._draw()

    def field(self, goals: Mapping[Cell, int], tolls: Mapping[Cell, int]) -> dict[Placement, int]:
        """As `Spots.steps_to`."""
        if not self._spots or self.here not in self._spots.sources:
            self._spots, self._field_for = Spots(self.here), None
        if (goals, tolls) != self._field_for:
            self._field_for, self._field = (goals, tolls), self._spots.steps_to(goals, tolls)
        return self._field

    def _draw(self) -> None:
        sight, extent, held = self._sight, self._sight.extent, self._sight.actor.held
        memories = [sight.known.memory(index) for index in range(extent.width * extent.height)]
        self.unseen = [extent.cell(index) for index, memory in enumerate(memories) if not memory]
        edges = bytearray(memory & 255 if memory else _ROCK for memory in memories)
        for cell in sight.clues:
            for side in COMPASS:
                hopeful = (cell, side) not in self._solid and beside(cell, side) in extent
                if hopeful and sight.known.edge(cell, side) is Edge.WALL:
                    edges[extent.index(cell)] ^= (Edge.WALL ^ Edge.HIDDEN) << 2 * side
        # A gate is given as it began, so that the player's own levers apply to it.
        self.things = {
            cell: Thing("", seen.kind, seen.colour, seen.shut == bool(held.levers & seen.colour))
            for cell, seen in sight.known.things()
        }
        map = build.with_things(
            build.maze(extent.width, bytes(edges)),
            {Position(cell): thing for cell, thing in self.things.items()},
        )
        old = self.ground.variants if self._edges else {}
        self.ground = Terrain(map, 1, Belongings(held.keys, held.levers))
        changed = {extent.cell(n) for n, was in enumerate(self._edges) if was != edges[n]}
        for phase, ground in old.items():  # most ways are as they were, and are costly to find
            self.ground.holding(phase).ways.update(
                (cell, ways)
                for cell, ways in ground.ways.items()
                if cell not in changed
                and all(way.cells[-1] not in changed for way in ways.values())
            )
        self._edges, self._spots = bytes(edges), None

    def cells_of(self, kind: ThingKind) -> list[Cell]:
        return [cell for cell, thing in self.things.items() if thing.kind is kind]
