"""The whole truth of a game at one moment. Each player's `Sight` takes its own part of it."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, Protocol

from mazehall.games.engine.snapshot import Snapshot
from mazehall.games.figure import Figure
from mazehall.games.perception.line_of_sight import visible
from mazehall.maps.geometry import Cell
from mazehall.maps.model import Map

MAX_IN_A_CELL = 3  # all that the 16x15 view has room for


class ModeLooks(Protocol):
    """What perception needs of a mode."""

    shows_goals: bool
    shows_runners: bool

    def figures(self, snapshot: Snapshot, names: Sequence[str]) -> Iterable[Figure]: ...

    def senses(self, snapshot: Snapshot, seat: int) -> Any: ...


class Situation:
    """Made once for each snapshot, and shared by all who look at it."""

    def __init__(self, mode: ModeLooks, map: Map, snapshot: Snapshot, names: Sequence[str]) -> None:
        self.mode = mode
        self.original_map = map
        self.snapshot = snapshot
        self.names = names

    def after(self, snapshot: Snapshot) -> "Situation":
        """The same game at another moment."""
        later = Situation(self.mode, self.original_map, snapshot, self.names)
        if snapshot.edits == self.snapshot.edits:
            later.map = self.map
        return later

    @cached_property
    def map(self) -> Map:
        edits = self.snapshot.edits
        return self.original_map.with_edges(edits) if edits else self.original_map

    def everyone(self, floor: int = 1) -> tuple[Figure, ...]:
        return tuple(figure for crowd in self._crowds.get(floor, {}).values() for figure in crowd)

    def seen_from(self, cell: Cell, floor: int, own_seat: int | None) -> tuple[Figure, ...]:
        """Those in a clear line from a cell, in any direction."""
        if not (by_cell := self._crowds.get(floor)):
            return ()
        seen: list[Figure] = []
        for near in sorted(by_cell.keys() & visible(self.map.floor(floor), cell)):
            others = [one for one in by_cell[near] if one.seat is None or one.seat != own_seat]
            seen += others[-MAX_IN_A_CELL:]
        return tuple(seen)

    @cached_property
    def _crowds(self) -> dict[int, dict[Cell, list[Figure]]]:
        """By floor and cell."""
        crowds: dict[int, dict[Cell, list[Figure]]] = {}
        figures = self.mode.figures(self.snapshot, self.names)
        for figure in sorted(figures, key=lambda figure: figure.look.rank):
            crowds.setdefault(figure.floor, {}).setdefault(figure.cell, []).append(figure)
        return crowds
