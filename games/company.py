"""Everyone and everything that stands in a round, as figures, and who can see which."""

from collections.abc import Sequence
from functools import cached_property

from mazehall.games import theme
from mazehall.games.contests.state import Snapshot, Status
from mazehall.games.figure import Figure, Kind
from mazehall.games.frame import Ink
from mazehall.games.sight import visible
from mazehall.maps.geometry import Cell
from mazehall.maps.model import Map

_KINDS = {Status.PLAYING: Kind.PLAYER, Status.IT: Kind.IT, Status.CAUGHT: Kind.CAUGHT}
MAX_IN_A_CELL = 3  # all that the 16x15 view has room for


def ink_of(seat: int) -> Ink:
    return theme.PLAYER_INKS[seat % len(theme.PLAYER_INKS)]


class Company:
    """Made once for each snapshot, and shared by all who draw it."""

    def __init__(self, map: Map, snapshot: Snapshot, names: Sequence[str]) -> None:
        self.map = map
        self.snapshot = snapshot
        self.names = names

    @cached_property
    def _by_cell(self) -> dict[Cell, list[Figure]]:
        snapshot = self.snapshot
        figures = [Figure(Kind.TREASURE, cell, theme.GOLD) for cell in snapshot.treasure]
        for seat, runner in enumerate(snapshot.runners):
            if kind := _KINDS.get(runner.status):
                figures.append(Figure(kind, runner.pose.cell, ink_of(seat), self.names[seat]))
        if snapshot.minotaur:
            figures.append(Figure(Kind.MINOTAUR, snapshot.minotaur, theme.BLOOD))
        by_cell: dict[Cell, list[Figure]] = {}
        for figure in sorted(figures, key=lambda figure: figure.kind):
            by_cell.setdefault(figure.cell, []).append(figure)
        return by_cell

    @cached_property
    def standings(self) -> tuple[tuple[int, int, Status, int], ...]:
        """Each runner's place, number, status and score, from first to last."""
        runners = enumerate(self.snapshot.runners)
        return tuple(sorted([(one.place, n, one.status, one.score) for n, one in runners]))

    def everyone(self) -> tuple[Figure, ...]:
        return tuple(figure for crowd in self._by_cell.values() for figure in crowd)

    def seen_from(self, cell: Cell, own_name: str) -> tuple[Figure, ...]:
        """Those in a clear line from a cell, in any direction."""
        by_cell = self._by_cell
        seen: list[Figure] = []
        for near in sorted(by_cell.keys() & visible(self.map, cell)):
            others = [figure for figure in by_cell[near] if figure.name != own_name]
            seen += others[-MAX_IN_A_CELL:]
        return tuple(seen)
