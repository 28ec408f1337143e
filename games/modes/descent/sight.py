"""What the player of a descent knows. It is the same in both views, and whichever way they face.

The lamp shows each cell that the wide view would, if the player turned all the way round. Walls,
things, items and clues are remembered. Monsters are known only while they are lit or next to one.
"""

from collections.abc import Sequence
from functools import lru_cache
from weakref import ref

from mazehall.games.engine.moves import Pose, View
from mazehall.games.figure import Figure
from mazehall.games.modes.descent import looks
from mazehall.games.modes.descent.bestiary import Monster
from mazehall.games.modes.descent.floors.depths import DEPTHS
from mazehall.games.modes.descent.state import LIT_REACH, DescentState, Hero, Loot, Note
from mazehall.games.perception.cone import ALL_RAYS, STILL, Stance, spot_at
from mazehall.games.perception.explored import ALL_SIDES
from mazehall.games.perception.first_person import Seen, cast, darkened
from mazehall.games.perception.line_of_sight import DARK_RANGE
from mazehall.games.perception.sight import Sight
from mazehall.games.perception.situation import Situation
from mazehall.maps.geometry import COMPASS, OFFSETS, Cell, Edge, beside, cells_apart
from mazehall.maps.model import Floor, Map


class DescentSight(Sight):
    """`view` may be changed at any time. Call `see` before reading anything."""

    hero: Hero
    monsters: tuple[Monster, ...] = ()  # the nearest first
    loot: Loot = ()
    clues: tuple[Cell, ...] = ()
    notes: tuple[Note, ...] = ()  # what the player could tell of the latest turn
    graves: Sequence[Figure] = ()  # of any floor, from `looks.grave`. They come from outside
    lamplit: frozenset[Cell] = frozenset()

    def __init__(self, map: Map, view: View) -> None:
        self._charted: set[int] = set()  # floors
        super().__init__(map, view)

    def see(self, situation: Situation, seat: int = 0) -> None:
        state: DescentState = situation.snapshot.state
        super().see(situation, seat)
        self.hero, memory, index = state.hero, self.known.memory, self.extent.index
        if state.hero.charted and self.floor not in self._charted:
            self._chart()
        here = self.pose.cell
        known = (one for one in state.monsters if one.cell in self.lamplit or self._hears(one.cell))
        self.monsters = tuple(
            sorted(known, key=lambda one: (cells_apart(one.cell, here), one.cell))
        )
        self.loot = tuple(found for found in state.loot if memory(index(found[0])))
        self.clues = tuple(cell for cell in state.clues if self._is_clue(cell))
        self.notes = tuple(one for one in state.notes if not one.cell or one.cell in self.lamplit)

    @property
    def figures(self) -> Sequence[Figure]:
        memory, index = self.known.memory, self.extent.index
        here = (one for one in self.graves if one.floor == self.floor and one.cell in self.extent)
        graves = [one for one in here if memory(index(one.cell))]
        return graves + looks.figures(self.monsters, self.loot, self.clues, self.floor)

    @property
    def threatened(self) -> bool:
        """Whether a blow will land on the player's own cell."""
        return any(self.pose.cell in monster.marks for monster in self.monsters)

    def look(self, pose: Pose, stance: Stance) -> list[Seen]:
        """A view that glides may pass a cell that the lamp never lit, so sight ends there."""
        seen = cast(self._appearance, pose, spot_at(stance, self._reach, 0, 0), None)
        memory, index = self.known.memory, self.extent.index
        unlit = {one[1] for one in seen if not memory(index(one[1]))}
        return list(darkened(seen, unlit)) if unlit else seen

    def cells_in_view(self) -> list[Cell]:
        return list(self.lamplit)

    @property
    def _reach(self) -> int:
        return DARK_RANGE if self.dark else LIT_REACH

    def _in_line(self) -> frozenset[Cell]:
        return self.lamplit

    def _look_about(self) -> None:
        before = self.lamplit
        self.lamplit = _lamplit(ref(self._appearance.floor), self.pose.cell, self._reach)
        for cell in sorted(self.lamplit - before):
            self._noter.note(self.extent.index(cell), ALL_SIDES)

    def _present(self, floor: int) -> None:
        super()._present(floor)
        self.theme, self.lamplit = DEPTHS[floor - 1].theme, frozenset()

    def _chart(self) -> None:
        self._charted.add(self.floor)
        floor = self._appearance.floor
        for index in range(len(floor.edges)):
            if any(floor.edge(floor.cell(index), side) is not Edge.WALL for side in COMPASS):
                self._noter.note(index, ALL_SIDES)

    def _hears(self, cell: Cell) -> bool:
        """Whether a cell is next to the player's, by a door or a one-way passage."""
        here, floor = self.pose.cell, self._appearance.floor
        if cells_apart(cell, here) != 1:
            return False
        side = next(side for side in COMPASS if beside(here, side) == cell)
        return self.edge(side) is not Edge.WALL or floor.edge(cell, side.back) is Edge.OPEN

    def _is_clue(self, cell: Cell) -> bool:
        index = self.extent.index(cell)
        return bool(self.known.memory(index)) and index not in self._appearance.found


@lru_cache(maxsize=2048)
def _lamplit(weak: ref[Floor], origin: Cell, reach: int) -> frozenset[Cell]:
    """The cells that `cast` meets, for all four facings. The cache keeps no map alive."""
    floor = weak()
    assert floor
    lit = set()
    for facing, (dx, dy) in enumerate(OFFSETS):
        waiting = [(spot_at(STILL, reach, 0, 0), ALL_RAYS)]
        for spot, rays in waiting:
            cell = origin[0] + spot.y * dx - spot.x * dy, origin[1] + spot.y * dy + spot.x * dx
            if cell in floor:
                lit.add(cell)
                edges = floor.edges[floor.index(cell)]
                for face in spot.faces:
                    is_open = not edges >> 2 * ((facing + face.side) % 4) & 3
                    if is_open and face.beyond and rays & face.rays:
                        waiting.append((face.beyond, rays & face.rays))
    return frozenset(lit)
