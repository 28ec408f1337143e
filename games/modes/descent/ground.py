"""One floor's ways, as the step rule gives them. Each is worked out when it is first needed."""

from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from mazehall.maps.geometry import COMPASS, Cell, Direction, Edge, Position, beside
from mazehall.maps.model import Map
from mazehall.maps.step import THING_RULES, advance, step
from mazehall.maps.things import Belongings, ThingKind

SCENT = 10  # the most steps from which a monster can follow the player
MAX_SCENTS = 24  # that are kept
HOLES = (ThingKind.PIT, ThingKind.DOWN)

Key = TypeVar("Key")
Value = TypeVar("Value")


class Table(dict[Key, Value], Generic[Key, Value]):
    """Fills itself in."""

    def __init__(self, work_out: Callable[[Key], Value]) -> None:
        self._work_out = work_out

    def __missing__(self, key: Key) -> Value:
        self[key] = value = self._work_out(key)
        return value


class Way(NamedTuple):
    """One of the player's moves."""

    cells: tuple[Cell, ...]  # those entered: more than one on ice
    hole: ThingKind | None  # in the last of them
    held: Belongings  # the keys and levers afterwards


class MonsterStep(NamedTuple):
    """A step of one cell that is open to monsters."""

    side: Direction
    cell: Cell
    door: bool


class Terrain:
    """For one state of the keys and levers."""

    def __init__(self, map: Map, number: int, held: Belongings) -> None:
        self.map = map
        self.number = number
        self.floor = map.floor(number)
        self.held = Belongings(held.keys, held.levers)
        self.ways = Table(self._ways)
        self.links = Table(self._links)
        self.lines = Table(self._line)
        self._sources = Table(self._links_into)
        self._scents: dict[tuple[Cell, bool], dict[Cell, int]] = {}
        self.variants = {self.held: self}

    def holding(self, held: Belongings) -> "Terrain":
        """The same floor, after a `Way`."""
        if held not in self.variants:
            self.variants[held] = other = Terrain(self.map, self.number, held)
            other.variants = self.variants
        return self.variants[held]

    def kind(self, cell: Cell) -> ThingKind | None:
        thing = self.floor.things.get(cell)
        return thing.kind if thing else None

    def bars(self, cell: Cell) -> bool:
        """Whether a thing keeps monsters out of a cell. They have no keys."""
        if not (thing := self.floor.things.get(cell)):
            return False
        return THING_RULES[thing.kind].stops(thing, Belongings(levers=self.held.levers))

    def scent(self, target: Cell, doors: bool) -> dict[Cell, int]:
        """The steps to a cell as monsters reckon them: they go round holes, and forget ice."""
        if (target, doors) not in self._scents:
            if len(self._scents) >= MAX_SCENTS:
                self._scents.clear()
            steps, queue = {target: 0}, [target]
            for cell in queue:
                if (further := steps[cell] + 1) > SCENT:
                    break
                for _, source, door in self._sources[cell]:
                    if source not in steps and (doors or not door):
                        steps[source] = further
                        queue.append(source)
            self._scents[target, doors] = steps
        return self._scents[target, doors]

    def lined_up(self, origin: Cell, target: Cell, reach: int) -> Direction | None:
        """The way to a cell that is in a straight line, and clear from both ends."""
        east, south = target[0] - origin[0], target[1] - origin[1]
        if (east and south) or abs(east + south) > reach:
            return None
        side = COMPASS[(1 if east > 0 else 3) if east else (2 if south > 0 else 0)]
        clear = target in self.lines[origin, side] and origin in self.lines[target, side.back]
        return side if clear else None

    def around(self, origin: Cell) -> tuple[Cell, ...]:
        """The other cells within two steps, by edges that are open both ways."""
        near = self._next_to(origin)
        cells = {*near, *(far for cell in near for far in self._next_to(cell))}
        return tuple(sorted(cells - {origin}))

    def _next_to(self, origin: Cell) -> list[Cell]:
        cells = (link.cell for link in self.links[origin])
        return [cell for cell in cells if self.lined_up(origin, cell, 1) is not None]

    def _ways(self, origin: Cell) -> dict[Direction, Way]:
        ways, start = {}, Position(origin, self.number)
        for side in COMPASS:
            if self.floor.edge(origin, side) is Edge.WALL:
                continue
            end, held, length, _ = advance(self.map, start, self.held, side)
            if length:
                cells = [beside(origin, side)]
                while len(cells) < length:
                    cells.append(beside(cells[-1], side))
                hole = self.kind(cells[-1]) if end.floor != self.number else None
                ways[side] = Way(tuple(cells), hole, Belongings(held.keys, held.levers))
        return ways

    def _link(self, origin: Cell, side: Direction) -> MonsterStep | None:
        cell, edge = step(self.floor, origin, side), self.floor.edge(origin, side)
        if not cell or edge is Edge.HIDDEN or self.bars(cell):
            return None
        return MonsterStep(side, cell, edge is Edge.DOOR)

    def _links(self, origin: Cell) -> list[MonsterStep]:
        return [link for side in COMPASS if (link := self._link(origin, side))]

    def _links_into(self, target: Cell) -> list[MonsterStep]:
        """Each has the cell that it comes from."""
        return [
            MonsterStep(link.side, source, link.door)
            for side in COMPASS
            if (source := beside(target, side)) in self.floor and self.kind(source) not in HOLES
            for link in self.links[source]
            if link.cell == target
        ]

    def _line(self, start: tuple[Cell, Direction]) -> tuple[Cell, ...]:
        """The cells straight on, as far as a wall, a door, a lock or a shut gate."""
        (cell, side), cells = start, []
        while (link := self._link(cell, side)) and not link.door:
            cells.append(cell := link.cell)
        return tuple(cells)
