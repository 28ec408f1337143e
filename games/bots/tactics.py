"""What a bot wants. Each mode has its own tactics, and these explore until a goal is seen."""

from collections.abc import Collection

from mazehall.games.bots.memory import ALWAYS, NEVER, Aim, Memory
from mazehall.games.figure import Figure, Look
from mazehall.games.perception.hints import Hint, Reach
from mazehall.games.perception.sight import Sight
from mazehall.maps.generate.dice import Dice
from mazehall.maps.geometry import Cell, cells_apart

_GUESSES = {Reach.CLOSE: 2, Reach.NEAR: 4, Reach.WITHIN_EARSHOT: 6, Reach.FAR: 12}


def go_to(cell: Cell) -> Aim:
    return Aim(cell, cell, pull=3, exact=True)


class Tactics:
    panic = 0  # it runs from a threat within so many steps
    chasing = False  # then it hurries, and fears nothing
    safe = False  # then it dares to run past a threat

    def __init__(self, sight: Sight, memory: Memory, dice: Dice) -> None:
        self.sight = sight
        self.memory = memory
        self._dice = dice
        self._hunch = self._anywhere()

    def aim(self, ms: int) -> Aim:
        """What to do while nothing threatens. It is asked first in each decision."""
        goal = self.nearest(self.memory.goals)
        return go_to(goal) if goal else Aim("explore", self._hunch, pull=0.3)

    def threat(self) -> Cell | None:
        """Where something to run from is, or seems to be."""
        return None

    def stroll(self) -> Aim:
        return Aim("stroll", self._anywhere(), since=ALWAYS)

    def in_view(self, look: Look) -> list[Figure]:
        figures, cells = self.sight.figures, self.memory.in_sight
        return [figure for figure in figures if figure.look == look and figure.cell in cells]

    def nearest(self, cells: Collection[Cell]) -> Cell | None:
        here = self.sight.pose.cell
        return min(cells, key=lambda cell: (cells_apart(cell, here), cell), default=None)

    def guess(self, heard: Hint) -> Cell:
        (x, y), (dx, dy) = self.sight.pose.cell, heard.bearing
        steps = _GUESSES[heard.reach] // (2 if dx and dy else 1)
        return x + dx * steps, y + dy * steps

    def seek(
        self, purpose: object, seen: Collection[Figure], heard: Hint | None, since: int = NEVER
    ) -> Aim | None:
        """Go to the nearest that is in view, or else follow the hint."""
        if cell := self.nearest([figure.cell for figure in seen]):
            return go_to(cell)
        return Aim(purpose, self.guess(heard), since=since) if heard else None

    def danger(self, look: Look, heard: Hint | None, *, pursued: bool) -> Cell | None:
        """Where a hunter that can be heard is seen or, if it is close behind, guessed to be."""
        if not heard:
            return None
        if seen := self.nearest([figure.cell for figure in self.in_view(look)]):
            return seen
        return self.guess(heard) if pursued and heard.reach is Reach.CLOSE else None

    def _anywhere(self) -> Cell:
        extent = self.sight.extent
        return extent.cell(self._dice.pick(range(extent.width * extent.height)))
