"""How the minotaur moves. It never leaves the arena, and tires before a player does.

It hunts whoever it sees or hears, as far as the place where it last did. Otherwise it prowls:
to where treasure was just taken, or to a place picked at random, well clear of its captives.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from mazehall.games.engine.moves import View
from mazehall.games.modes.contest import SECOND
from mazehall.games.modes.terrain import Arena
from mazehall.games.perception.line_of_sight import RANGE, visible
from mazehall.maps.generate.dice import Dice
from mazehall.maps.geometry import Cell
from mazehall.maps.routes import Trail, route

ASLEEP = 10 * SECOND  # at the start, while players find their bearings
WITHDRAWN = 3 * SECOND  # after a catch, it walks away and hunts nobody
STAMINA = 7 * SECOND  # then it gives up a hunt in the same way
HEARING = 5  # in steps along the passages
CLEARANCE = 6  # steps between a captive and anywhere that it prowls to


class Gait(NamedTuple):
    prowl_ms: int
    hunt_ms: int
    corner_ms: int


# From above, players see all round and turn for nothing, so it is quicker there.
GAITS = {View.FIRST_PERSON: Gait(400, 300, 250), View.ABOVE: Gait(300, 200, 0)}


class Beast:
    def __init__(self, arena: Arena, haunts: list[int], lair: int, view: View, dice: Dice) -> None:
        self._map, self._grid, self._haunts, self._dice = arena.map, arena.grid, haunts, dice
        self._gait = GAITS[view]
        self._index = lair
        self._stride = 0
        self._route: list[int] = []
        self._hunts_from = 0  # ms
        self._hunt_began = 0  # ms
        self.cell = arena.map.cell(lair)
        self.due = ASLEEP  # when it next moves
        self.hunting = False

    def move(
        self, now: int, prey: Sequence[Cell], noisy: Collection[Cell], captives: Sequence[Cell]
    ) -> None:
        """Take a step, or turn a corner."""
        if not self.hunting:
            self._hunt_began = now
        elif now >= self._hunt_began + STAMINA:
            self.withdraw(now)
        if now >= self._hunts_from and (chase := self._notice(prey, noisy)):
            self._route, self.hunting = chase, True
        if not self._route:
            self._route, self.hunting = self._prowl(captives), False
        stride = self._route[-1] - self._index
        if stride != self._stride and self._gait.corner_ms:
            wait_ms = self._gait.corner_ms
        else:
            self._index = self._route.pop()
            self.cell = self._map.cell(self._index)
            wait_ms = self._gait.hunt_ms if self.hunting else self._gait.prowl_ms
        self._stride = stride
        self.due = now + wait_ms

    def lure(self, cell: Cell, now: int) -> None:
        """Draw it to a noise that carries through the whole maze."""
        if not self.hunting and now >= self._hunts_from:
            self._route = self._way_to(self._map.index(cell))

    def withdraw(self, now: int) -> None:
        self._route, self.hunting, self._hunts_from = [], False, now + WITHDRAWN

    def _notice(self, prey: Sequence[Cell], noisy: Collection[Cell]) -> list[int]:
        """The way to the nearest runner that it sees or hears."""
        x, y = self.cell
        near = {
            self._map.index(cell): cell
            for cell in prey
            if abs(cell[0] - x) <= RANGE and abs(cell[1] - y) <= RANGE
        }
        trail: Trail = {}
        for steps, layer in enumerate(self._grid.spread(self._index, trail)):
            if not near or steps > 2 * RANGE:
                break
            for index in layer:
                if cell := near.pop(index, None):
                    heard = steps <= HEARING and cell in noisy
                    if heard or cell in visible(self._map, self.cell):
                        return route(trail, index)
        return []

    def _prowl(self, captives: Sequence[Cell]) -> list[int]:
        shunned = {self._index}
        for cell in captives:
            shunned.update(self._grid.steps(self._map.index(cell), CLEARANCE))
        places = [index for index in self._haunts if index not in shunned]
        places = places or [index for index in self._haunts if index != self._index]
        return self._way_to(self._dice.pick(places))

    def _way_to(self, index: int) -> list[int]:
        trail: Trail = {}
        for _ in self._grid.spread(self._index, trail):
            if index in trail:
                break
        return route(trail, index)
