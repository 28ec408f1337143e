"""A floor above the last: rooms and looping passages, a vault, a secret, and the stairs."""

from itertools import product

from mazehall.games.modes.descent.floors.depths import EXTENT, Depth
from mazehall.games.modes.descent.floors.sketch import CELLS, FloorPlan, rectangle
from mazehall.maps.generate.dice import Dice
from mazehall.maps.geometry import COMPASS, Cell, Direction, Edge, beside
from mazehall.maps.things import OPENERS, ThingKind

_LONGEST_RUN = 4  # of a passage that is dug in one go
_LOOPED = 0.7  # the share of dead ends that are opened up


class Warren:
    """One try at a floor. It may be unsound, so its maker checks it."""

    def __init__(self, depth: Depth, stairs: Cell, landings: set[Cell], dice: Dice) -> None:
        """Pits are dug only over `landings`."""
        self.sketch = FloorPlan()
        self._depth = depth
        self._dice = dice
        self._free = [cell for cell in CELLS if cell != stairs]  # not set apart from the passages
        self._bare: set[Cell] = set()  # which must have nothing in them
        self.sketch.put(stairs, ThingKind.DOWN)
        self._attach(stairs, dice.pick([s for s in COMPASS if beside(stairs, s) in EXTENT]))
        barrier, side = self._closet(2)
        self.sketch.put(barrier, depth.barrier, depth.colour)
        self._attach(barrier, side)
        self._attach(*self._closet(1), Edge.HIDDEN)
        self._rooms = self._dig_rooms()
        self._dig_passages()
        self._add_loops()
        self._hang_doors()
        self._lay_ice()
        self._dig_pits(landings)
        self._furnish()

    def _attach(self, cell: Cell, side: Direction, edge: Edge = Edge.OPEN) -> None:
        self.sketch.join(cell, side, edge)
        self._bare.add(beside(cell, side))

    def _closet(self, length: int) -> tuple[Cell, Direction]:
        """Sets a row of cells apart. Gives the outer one, and the side by which it is entered."""
        while True:
            cells, side = [self._dice.pick(self._free)], self._dice.pick(COMPASS)
            for _ in range(length):
                cells.append(beside(cells[-1], side))
            if all(cell in self._free and cell not in self._bare for cell in cells):
                self.sketch.hollow(cells[:-1])
                self._free = [cell for cell in self._free if cell not in cells[:-1]]
                return cells[-2], side

    def _dig_rooms(self) -> dict[Cell, Cell]:
        """Gives each cell of a room the first cell of that room."""
        dice = self._dice
        rooms: dict[Cell, Cell] = {}
        for _ in range(40):
            room = rectangle(*dice.pick(self._free), dice.between(2, 4), dice.between(2, 3))
            if all(cell in self._free and cell not in rooms for cell in room):
                self.sketch.hollow(room)
                rooms |= dict.fromkeys(room, room[0])
            if len(set(rooms.values())) == self._depth.rooms:
                break
        return rooms

    def _dig_passages(self) -> None:
        """Joins all parts, in straight runs, which give charges and arrows their room."""
        parts = {cell: self._rooms.get(cell, cell) for cell in self._free}

        def part(cell: Cell) -> Cell:
            while parts[cell] != cell:
                cell = parts[cell]
            return cell

        for cell, side in self._dice.shuffled(product(self._free, COMPASS)):
            for _ in range(_LONGEST_RUN):
                if (beyond := beside(cell, side)) not in parts or part(beyond) == part(cell):
                    break
                parts[part(beyond)] = part(cell)
                self.sketch.join(cell, side)
                cell = beyond

    def _add_loops(self) -> None:
        sketch, one_ways = self.sketch, self._depth.one_ways
        for cell in self._dice.shuffled(self._free):
            walls = [side for side in COMPASS if side not in sketch.exits(cell)]
            sides = [side for side in walls if beside(cell, side) in self._free]
            if len(walls) == 3 and sides and self._dice.chance(_LOOPED):
                if one_ways:
                    sketch.set_side(cell, self._dice.pick(sides), Edge.OPEN)
                    one_ways -= 1
                else:
                    sketch.join(cell, self._dice.pick(sides))

    def _hang_doors(self) -> None:
        sketch, rooms = self.sketch, self._rooms
        for cell in rooms:
            for side in sketch.exits(cell):
                beyond = beside(cell, side)
                leaves = beyond in self._free and rooms.get(beyond) != rooms[cell]
                two_way = side.back in sketch.exits(beyond)
                if leaves and two_way and self._dice.chance(self._depth.doors):
                    sketch.join(cell, side, Edge.DOOR)

    def _plain_cells(self) -> list[Cell]:
        """Empty, and with no door or one-way passage, so that nothing in them is a surprise."""
        sketch = self.sketch
        return [
            cell
            for cell in self._dice.shuffled(self._free)
            if cell not in sketch.things and cell not in self._bare
            if all(
                sketch.edge(cell, side)
                is sketch.edge(beside(cell, side), side.back)
                is not Edge.DOOR
                for side in COMPASS
                if beside(cell, side) in EXTENT
            )
        ]

    def _lay_ice(self) -> None:
        plain = self._plain_cells()
        for cell in [cell for cell in plain if len(self.sketch.exits(cell)) > 1][: self._depth.ice]:
            side = self._dice.pick(self.sketch.exits(cell))
            for _ in range(3):
                self.sketch.put(cell, ThingKind.ICE)
                if side not in self.sketch.exits(cell) or (cell := beside(cell, side)) not in plain:
                    break

    def _dig_pits(self, landings: set[Cell]) -> None:
        """In rooms and dead ends, where there is a way round, and by ice if there is any."""
        sketch = self.sketch

        def is_by_ice(cell: Cell) -> bool:
            near = (sketch.things.get(beside(cell, side)) for side in sketch.exits(cell))
            return any(thing and thing.kind is ThingKind.ICE for thing in near)

        cells = [
            cell
            for cell in self._plain_cells()
            if cell in landings and (cell in self._rooms or len(sketch.exits(cell)) == 1)
        ]
        for cell in sorted(cells, key=is_by_ice, reverse=True)[: self._depth.pits]:
            sketch.put(cell, ThingKind.PIT)

    def _furnish(self) -> None:
        sketch, depth = self.sketch, self._depth
        cells = self._plain_cells()
        kinds = [ThingKind.TORCH] * depth.torches + [ThingKind.GEM] * depth.gems
        if depth.barrier is not ThingKind.GATE or not self._set_portcullis(cells):
            kinds.insert(0, OPENERS[depth.barrier])
        cells = [cell for cell in cells if cell not in sketch.things]
        cells.sort(key=lambda cell: len(sketch.exits(cell)) > 1)  # dead ends first
        for cell, kind in zip(cells, kinds, strict=False):
            if kind in OPENERS.values():
                sketch.put(cell, kind, depth.colour)
            else:
                sketch.put(cell, kind)

    def _set_portcullis(self, cells: list[Cell]) -> bool:
        """An open gate in a passage, and the lever two steps on, to drop it on a pursuer."""
        sketch = self.sketch
        for gate in cells:
            if len(exits := sketch.exits(gate)) == 2 and gate not in self._rooms:
                between = beside(gate, side := exits[0])
                lever = beside(between, side)
                if between in cells and lever in cells and side in sketch.exits(between):
                    sketch.put(gate, ThingKind.GATE, self._depth.colour, open=True)
                    sketch.put(lever, ThingKind.LEVER, self._depth.colour)
                    return True
        return False
