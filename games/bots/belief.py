"""A map with things as a bot remembers it, and where the step rule says that moves lead there.

A side that hasn't been seen is taken to be open. A state is a number, for a spot, which is a cell
of any floor, and a phase, which is a runner's keys and levers.
"""

from collections import Counter
from collections.abc import Iterator

from mazehall.games.engine.events import Met
from mazehall.games.perception.explored import GOAL_SHIFT
from mazehall.games.perception.sight import Sight
from mazehall.maps.geometry import COMPASS, Cell, Direction, Edge, Position, beside
from mazehall.maps.step import Move, Verb, advance
from mazehall.maps.things import Belongings, Thing, ThingKind

UNKNOWN = -1  # the state after a move whose end can't be told
_NOWHERE = Position((0, 0), 0)
_LEVER_SHIFT = 4


class _Portals(dict[Position, Position]):
    def __missing__(self, position: Position) -> Position:
        return _NOWHERE


class _Floor:
    """The walls of one floor, for the step rule."""

    def __init__(self, sight: Sight, number: int) -> None:
        self._sight, self._number = sight, number
        self.passages: set[tuple[Cell, Direction]] = set()  # hidden, with something shut behind

    def __contains__(self, cell: Cell) -> bool:
        return cell in self._sight.extent

    def is_block(self, cell: Cell) -> bool:
        return False

    def edge(self, cell: Cell, side: Direction) -> Edge:
        return Edge.HIDDEN if (cell, side) in self.passages else self.seen(cell, side) or Edge.OPEN

    def seen(self, cell: Cell, side: Direction) -> Edge | None:
        known = self._sight.known_floors.get(self._number)
        return known.edge(cell, side) if known else None


class Belief:
    def __init__(self, sight: Sight) -> None:
        self._sight, self._extent = sight, sight.extent
        self._area = sight.extent.width * sight.extent.height
        self.spots = self._area * sight.floors
        self._floors = [_Floor(sight, number) for number in range(1, sight.floors + 1)]
        self._changes = Counter[int]()  # of each floor's memory, when last taken in
        # The states that the four moves lead to. By spot, in phase 0, where phases don't matter.
        self._simple: dict[int, tuple[int, ...]] = {}
        self._phased: dict[int, dict[int, tuple[int, ...]]] = {}  # by spot, then by state
        self.seen: set[int] = set()  # spots
        self.goals: set[int] = set()
        self.torches: set[int] = set()
        self.portals = _Portals()
        self.numbers = Counter[Position]()  # all 0: what has been taken is no longer remembered

    # What the step rule asks of a map.

    def floor(self, number: int) -> _Floor:
        return self._floors[number - 1]

    def thing_at(self, position: Position) -> Thing | None:
        known = self._sight.known_floors.get(position.floor)
        if not (seen := known and known.thing(position.cell)):
            return None
        flipped = bool(self._sight.actor.held.levers & seen.colour)
        return Thing("", seen.kind, seen.colour, open=seen.shut == flipped)

    # Taking things in.

    def look(self) -> None:
        for number, known in self._sight.known_floors.items():
            changed = known.explored.changed_since(self._changes[number])
            self._changes[number] = known.explored.changes
            for index in filter(known.memory, range(self._area)) if changed is None else changed:
                position = Position(self._extent.cell(index), number)
                self._note(position, is_goal=bool(known.memory(index) >> GOAL_SHIFT & 1))
        for met in self._sight.actor.met:
            self._learn(met)

    def forget_moves(self) -> None:
        """For when what was taken lies in its place again."""
        self._simple.clear()
        self._phased.clear()

    # States.

    @property
    def here(self) -> int:
        return self._state(self._sight.actor.position, self._sight.actor.held)

    def position(self, state: int) -> Position:
        floor, index = divmod(state % self.spots, self._area)
        return Position(self._extent.cell(index), floor + 1)

    def keys(self, state: int) -> int:
        return state // self.spots % (1 << _LEVER_SHIFT)

    def onward(self, state: int) -> tuple[int, ...]:
        """The state after each move, by side. It is UNKNOWN if that isn't in a cell once seen."""
        spot = state % self.spots
        if ends := self._simple.get(spot):
            phase = state - spot
            return tuple([end if end < 0 else end + phase for end in ends]) if phase else ends
        return self._phased.get(spot, {}).get(state) or self._work_out(state)

    def walls(self, state: int) -> Iterator[tuple[Direction, int]]:
        """The sides that look like walls inside the map, each with the spot behind it."""
        cell, number = self.position(state)
        for side in COMPASS:
            beyond = beside(cell, side)
            if beyond in self._extent and self.floor(number).edge(cell, side) is Edge.WALL:
                yield side, self._spot(Position(beyond, number))

    def _spot(self, position: Position) -> int:
        return (position.floor - 1) * self._area + self._extent.index(position.cell)

    def _state(self, position: Position, held: Belongings) -> int:
        return (held.keys | held.levers << _LEVER_SHIFT) * self.spots + self._spot(position)

    def _work_out(self, state: int) -> tuple[int, ...]:
        position, spot = self.position(state), state % self.spots
        held = Belongings(self.keys(state), state // self.spots >> _LEVER_SHIFT)
        moves = [advance(self, position, held, side) for side in COMPASS]
        ends = tuple(self._end(position, side, moves[side]) for side in COMPASS)
        if any(effect.thing.colour for move in moves for effect in move.effects):
            self._phased.setdefault(spot, {})[state] = ends
        else:
            self._simple[spot] = tuple(end if end < 0 else end % self.spots for end in ends)
        return ends

    def _end(self, origin: Position, side: Direction, move: Move) -> int:
        if move.position == _NOWHERE or self._spot(move.position) not in self.seen:
            return UNKNOWN
        floor = self.floor(origin.floor)
        if any(
            floor.seen(cell, side) is None for cell in self._ice_from(origin, side, move.length)
        ):
            return UNKNOWN  # a wall may end this slide sooner
        return self._state(move.position, move.held)

    def _ice_from(self, origin: Position, side: Direction, most: int) -> Iterator[Cell]:
        cell = origin.cell
        for _ in range(most):
            thing = self.thing_at(Position(cell := beside(cell, side), origin.floor))
            if not thing or thing.kind is not ThingKind.ICE:
                return
            yield cell

    def _note(self, position: Position, *, is_goal: bool) -> None:
        spot, thing = self._spot(position), self.thing_at(position)
        if is_goal:
            self.goals.add(spot)
        if thing and thing.kind is ThingKind.TORCH:
            self.torches.add(spot)
        self._forget_moves_into(position)
        if spot not in self.seen:
            self.seen.add(spot)
            for floor in (position.floor - 1, position.floor + 1):  # stairs may lead here
                if self.thing_at(stairs := Position(position.cell, floor)):
                    self._forget_moves_into(stairs)

    def _learn(self, met: Met) -> None:
        actor = self._sight.actor
        if met.thing.kind is ThingKind.PORTAL:
            self.portals[met.at], self.portals[actor.position] = actor.position, met.at
        elif met.verb is Verb.STOPPED:
            cell = actor.pose.cell
            side = next(side for side in COMPASS if beside(cell, side) == met.at.cell)
            self.floor(actor.floor).passages.add((cell, side))
        else:
            return
        self._forget_moves_into(met.at)
        self._forget_moves_into(actor.position)

    def _forget_moves_into(self, position: Position) -> None:
        """And those out of it, and those that slide up to it."""
        cells = [position.cell]
        for side in COMPASS:
            line = [position.cell, *self._ice_from(position, side, self._area)]
            cells += [beside(cell, side) for cell in line]
        for cell in filter(self._extent.__contains__, cells):
            spot = self._spot(Position(cell, position.floor))
            self._simple.pop(spot, None)
            self._phased.pop(spot, None)
