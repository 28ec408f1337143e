"""What a bot wants in each mode. It goes by what is in sight, what it remembers, and hints."""

from abc import ABC, abstractmethod
from collections.abc import Collection

from mazehall.games.contests.hints import Hint, Reach, cells_of, danger, hint, hunters, quarry
from mazehall.games.contests.memory import ALWAYS, NEVER, Aim, Memory
from mazehall.games.contests.state import AFOOT, SECOND, Mode, Snapshot, Status
from mazehall.maps.generate.dice import Dice
from mazehall.maps.geometry import Cell
from mazehall.maps.model import Map

PATIENCE = 15 * SECOND  # with no treasure found for this long, a bot takes more than its share
COLD_TRAIL = 15 * SECOND  # with nobody seen for this long, It looks where it has never been

_GUESSES = {Reach.CLOSE: 2, Reach.NEAR: 4, Reach.WITHIN_EARSHOT: 6, Reach.FAR: 12}


class Tactics(ABC):
    panic = 0  # it runs from a threat within so many steps

    def __init__(self, map: Map, seat: int, memory: Memory, dice: Dice) -> None:
        self._map, self._seat, self._memory, self._dice = map, seat, memory, dice
        self._hunch = self._anywhere()

    @abstractmethod
    def aim(self, snapshot: Snapshot) -> Aim:
        """What to do while nothing threatens."""

    def threat(self, snapshot: Snapshot) -> Cell | None:
        """Where something to run from is, or seems to be."""
        heard = danger(snapshot, self._seat)
        if not heard:
            return None
        if seen := self._nearest_seen(hunters(snapshot)):
            return seen
        pursued = snapshot.hunting or not snapshot.minotaur
        return self._guess(heard) if pursued and heard.reach is Reach.CLOSE else None

    def stroll(self) -> Aim:
        return Aim("stroll", self._anywhere(), since=ALWAYS)

    @property
    def _cell(self) -> Cell:
        return self._map.cell(self._memory.here)

    def _anywhere(self) -> Cell:
        return self._map.cell(self._dice.pick(range(len(self._map.edges))))

    def _nearest(self, cells: Collection[Cell]) -> Cell | None:
        x, y = self._cell
        return min(cells, key=lambda c: (abs(c[0] - x) + abs(c[1] - y), c), default=None)

    def _nearest_seen(self, cells: Collection[Cell]) -> Cell | None:
        return self._nearest([cell for cell in cells if cell in self._memory.in_sight])

    def _guess(self, heard: Hint) -> Cell:
        (x, y), (dx, dy) = self._cell, heard.bearing
        steps = _GUESSES[heard.reach] // (2 if dx and dy else 1)
        return x + dx * steps, y + dy * steps

    def _seek(self, errand: object, cells: Collection[Cell], since: int = NEVER) -> Aim | None:
        """Go to one of these that is in sight, or else follow the hint to the nearest."""
        if seen := self._nearest_seen(cells):
            return _go_to(seen)
        heard = hint(self._cell, cells)
        return Aim(errand, self._guess(heard), since=since) if heard else None


class Racer(Tactics):
    def aim(self, snapshot: Snapshot) -> Aim:
        goal = self._nearest(self._memory.goals)
        return _go_to(goal) if goal else Aim("explore", self._hunch, pull=0.3)


class Tagger(Tactics):
    panic = 6
    _warm = 0  # the last tick at which it wasn't It, or had someone in sight

    def aim(self, snapshot: Snapshot) -> Aim:
        tick = snapshot.tick
        if snapshot.runners[self._seat].status is not Status.IT:
            self._warm = tick
            return self.stroll()
        since = max(0, tick - 2 * SECOND) if tick < self._warm + COLD_TRAIL else NEVER
        chase = self._seek(("chase", tick // SECOND), quarry(snapshot), since)
        if (chase and chase.exact) or tick > self._warm + 2 * COLD_TRAIL:
            self._warm = tick
        return chase or self.stroll()


class Adventurer(Tactics):
    panic = 3

    def __init__(self, map: Map, seat: int, memory: Memory, dice: Dice) -> None:
        super().__init__(map, seat, memory, dice)
        self._hoard: set[Cell] = set()  # treasure that it has seen, and not seen gone
        self._lying, self._last_find = 0, 0
        self._captives, self._last_cry = 0, 0

    def aim(self, snapshot: Snapshot) -> Aim:
        tick, in_sight = snapshot.tick, self._memory.in_sight
        self._hoard.difference_update(in_sight)
        self._hoard.update(cell for cell in snapshot.treasure if cell in in_sight)
        captives = cells_of(snapshot, Status.CAUGHT)
        if len(snapshot.treasure) != self._lying:
            self._lying, self._last_find = len(snapshot.treasure), tick
        if len(captives) != self._captives:
            self._captives, self._last_cry = len(captives), tick
        if rescue := self._seek("rescue", captives, self._last_cry):
            return rescue
        if snapshot.exit:
            goal = self._nearest(self._memory.goals)
            return _go_to(goal) if goal else self._seek("exit", [snapshot.exit]) or self.stroll()
        if self._has_its_share(snapshot) and tick < self._last_find + PATIENCE:
            return self.stroll()
        known = self._nearest(self._hoard)
        if known and not self._has_gone(known, snapshot):
            return _go_to(known)
        return self._seek("treasure", snapshot.treasure) or self.stroll()

    def _has_gone(self, cell: Cell, snapshot: Snapshot) -> bool:
        """Whether the hint shows that no treasure is as near as one that it remembers."""
        heard, expected = hint(self._cell, snapshot.treasure), hint(self._cell, [cell])
        if gone := bool(heard and expected and heard.reach > expected.reach):
            self._hoard.remove(cell)
        return gone

    def _has_its_share(self, snapshot: Snapshot) -> bool:
        """Bots leave treasure for the others, so that a slower person has a part to play."""
        total = len(snapshot.treasure) + sum(runner.score for runner in snapshot.runners)
        team = sum(runner.status in AFOOT for runner in snapshot.runners)
        return snapshot.runners[self._seat].score * team >= total


TACTICS: dict[Mode, type[Tactics]] = {Mode.RACE: Racer, Mode.TAG: Tagger, Mode.MINOTAUR: Adventurer}


def _go_to(cell: Cell) -> Aim:
    return Aim(cell, cell, pull=3, exact=True)
